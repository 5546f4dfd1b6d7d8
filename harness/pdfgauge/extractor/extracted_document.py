"""What `extract` returns: the model's document, with the forms that its users want."""

from pdfgauge.formats.markdown_writer import markdown_of
from pdfgauge.model.document import Document


class ExtractedDocument(Document):
    @property
    def markdown(self) -> str:
        return markdown_of(self.pages, running_heads=self.running_heads)
