"""What `extract` returns: the model's document, with the forms that its users want."""

from pdfgauge.formats.extracted_table import ExtractedTable
from pdfgauge.formats.markdown_writer import markdown_pieces
from pdfgauge.model.chunks import Chunk, chunks_of
from pdfgauge.model.document import FURNITURE, Document


class ExtractedDocument(Document):
    @property
    def markdown(self) -> str:
        pieces = markdown_pieces(self.pages, running_heads=self.running_heads)
        return "".join(text for _, text in pieces)

    @property
    def chunks(self) -> list[Chunk]:
        """The whole paragraphs, tables and other blocks, without running heads and page numbers."""
        return [
            ExtractedTable(chunk.parts) if chunk.role == "table" else chunk
            for chunk in chunks_of(self.pages)
            if chunk.role not in FURNITURE
        ]

    @property
    def tables(self) -> list[ExtractedTable]:
        return [chunk for chunk in self.chunks if isinstance(chunk, ExtractedTable)]
