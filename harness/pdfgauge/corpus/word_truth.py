"""The truth that a Word file gives for the PDF that was printed from it."""

import logging
from dataclasses import replace
from pathlib import Path

from pypdf import PdfReader

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.errors import InputError
from pdfgauge.formats.docx.reader import read_docx

# An encrypted PDF's pages are not counted, so its own figure is trusted up to this.
_MAX_PAGES = 10_000

# What is wrong with a PDF is for the preflight to say.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def word_truth(path: Path, printed: Path | None) -> Truth:
    document, parts = read_docx(path, _page_count(printed) if printed else None)
    truth = Truth.of(document)
    if not truth.text.strip():
        raise InputError(f"{path}: has no text in its body")
    optional = (OptionalPart(kind, text, count) for (kind, text), count in parts.items())
    return replace(truth, optional=tuple(optional))


def _page_count(pdf: Path) -> int | None:
    """Return None for an image, or a PDF that is locked or damaged."""
    try:
        # PDFium could crash this process, which is no worker.
        with pdf.open("rb") as file:
            return min(len(PdfReader(file).pages), _MAX_PAGES)
    except Exception:
        return None
