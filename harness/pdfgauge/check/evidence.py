"""The evidence on each PDF: its sampled pages, the backends' outputs, and the OCR reference."""

import shutil
from dataclasses import dataclass, field
from functools import cache

from pdfgauge.backends.extraction import Extraction
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.errors import InputError
from pdfgauge.external import tesseract
from pdfgauge.runs.pdf_preflight import InputFile


@dataclass
class Evidence:
    """The outputs and OCR references for one PDF's sampled pages.

    `pages` holds the indices of those pages, and a `place` is an index into `pages`.
    """

    file: InputFile
    pages: list[int]
    # A PDF of the sampled pages alone, unless the file itself serves.
    pdf: bytes = b""
    outputs: dict[str, Extraction] = field(default_factory=dict)
    # By place.
    references: dict[int, OcrReference] = field(default_factory=dict)
    # Why Tesseract could not read a page, if it could not.
    ocr_failure: str = ""

    def read(self) -> bytes:
        return self.pdf or self.file.read()

    def output_pages(self, backend: str) -> list[str] | None:
        return split_pages(self.outputs[backend].text, len(self.pages))

    def text_of(self, backend: str, places: list[int]) -> str:
        pages = self.output_pages(backend)
        return "\f".join(pages[place] for place in places) if pages else self.outputs[backend].text

    def texts_of_page(self, place: int) -> list[str]:
        """Return the page's text from each backend that did not fail."""
        read = (label for label, output in self.outputs.items() if output.status == "ok")
        return [self.text_of(label, [place]) for label in read]


def split_pages(output: str, pages: int | None) -> list[str] | None:
    """Return an output's pages, or None if it does not show where they end."""
    texts = output.split("\f")
    while len(texts) > (pages or 0) and not texts[-1].strip():
        texts.pop()
    if pages and len(texts) == pages:
        return texts
    return [output] if pages == 1 else None


@cache
def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def check_language(language: str | None) -> None:
    """Refuse a `--lang` that the installed Tesseract cannot read."""
    if language and has_tesseract() and not tesseract.models_for(language):
        raise InputError(f"--lang {language}: Tesseract has no such model installed")
