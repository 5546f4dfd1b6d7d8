"""An extractor's output as a reader sees it: its text, and its headings and tables."""

from dataclasses import dataclass
from functools import cached_property

from pdfgauge.formats.text import parse_text
from pdfgauge.model.document import Document
from pdfgauge.model.structure import Structure


@dataclass(frozen=True)
class Output:
    """The text without markup, with form feeds between pages."""

    text: str
    # What its Markdown declares, or None for plain text, where tabs give the tables.
    parsed: Document | None = None

    @classmethod
    def read(cls, raw: str, truth: str, *, markdown: bool) -> "Output":
        if not markdown:
            return cls(raw)
        from pdfgauge.formats.markdown import parse_markdown, plain_text

        return cls(plain_text(raw, truth), parse_markdown(raw))

    @cached_property
    def structure(self) -> Structure:
        return Structure.of(self.parsed or parse_text(self.text))
