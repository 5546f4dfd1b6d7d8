"""Pages as images, through PDFium."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image

from pdfgauge.programs.pages import POINTS_PER_INCH
from pdfgauge.programs.pdfium import hide_text

# A poster has large letters, and would take gigabytes at the usual resolution.
_MOST_PIXELS_A_SIDE = 7000
# PDFium crashes if two threads use it, even on different documents.
_ONE_AT_A_TIME = threading.Lock()


def open_for_painting(source: Path | bytes, password: str) -> pypdfium2.PdfDocument:
    with _ONE_AT_A_TIME:
        return pypdfium2.PdfDocument(source, password or None)


def close_painted(document: pypdfium2.PdfDocument) -> None:
    with _ONE_AT_A_TIME:
        document.close()


def part_image(
    document: pypdfium2.PdfDocument,
    index: int,
    margins: Sequence[float],
    dpi: float,
    *,
    with_text: bool,
) -> Image.Image:
    """In grey, less the margins at the left, top, right and bottom, which are in points."""
    left, top, right, bottom = margins
    with _ONE_AT_A_TIME, closing(document[index]) as page:
        if not with_text:
            hide_text(page)
        longest = max(page.get_width() - left - right, page.get_height() - top - bottom)
        # It rounds sizes up, and one pixel too many would resample a whole scan.
        scale = min(dpi / POINTS_PER_INCH, _MOST_PIXELS_A_SIDE / longest) * (1 - 5e-5)
        crop = (left, bottom, right, top)
        with closing(page.render(scale, crop=crop, grayscale=True, draw_annots=False)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
    return image


def page_images(pdf: bytes, dpi: int) -> Iterator[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=dpi / POINTS_PER_INCH, grayscale=True).to_pil()
            page.close()


def previews(pdf: bytes, pixels: int) -> Iterator[Image.Image]:
    """Pages in colour, `pixels` long on their longer side."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=pixels / max(page.get_size())).to_pil()
            page.close()
