"""Pages as images, through PDFium, with their form fields and annotations."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from pdfgauge.external.page_checks import POINTS_PER_INCH
from pdfgauge.external.pdfium import LOCK, hide_markup, hide_text

# It asks for another build on each XFA form, whose ordinary fields it draws all the same.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())

# A poster has large letters, and would take gigabytes at the usual resolution.
_MAX_PIXELS_A_SIDE = 7000


def open_for_rasterizing(source: Path | bytes, password: str = "") -> pypdfium2.PdfDocument:
    with LOCK:
        document = pypdfium2.PdfDocument(source, password or None)
        document.init_forms()
        if document.formenv:
            # pypdfium2 tints the fields, as a viewer does to invite typing.
            raw.FPDF_RemoveFormFieldHighlight(document.formenv)
        return document


def close_rasterized(document: pypdfium2.PdfDocument) -> None:
    with LOCK:
        document.close()


def part_image(
    document: pypdfium2.PdfDocument,
    index: int,
    margins: Sequence[float],
    dpi: float,
    *,
    with_text: bool,
    with_markup: bool = True,
) -> Image.Image:
    """In grey, less the margins at the left, top, right and bottom, which are in points."""
    left, top, right, bottom = margins
    with LOCK, closing(document[index]) as page:
        if not with_text:
            hide_text(page)
        if not with_markup:
            hide_markup(page)
        longest = max(page.get_width() - left - right, page.get_height() - top - bottom)
        # It rounds sizes up, and one pixel too many would resample a whole scan.
        scale = min(dpi / POINTS_PER_INCH, _MAX_PIXELS_A_SIDE / longest) * (1 - 5e-5)
        crop = (left, bottom, right, top)
        with closing(page.render(scale, crop=crop, grayscale=True)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
    return image


def page_images(pdf: bytes, dpi: int) -> Iterator[Image.Image]:
    with open_for_rasterizing(pdf) as document:
        for index in range(len(document)):
            yield part_image(document, index, (0, 0, 0, 0), dpi, with_text=True)


def previews(pdf: bytes, pixels: int) -> Iterator[Image.Image]:
    """Pages in colour, `pixels` long on their longer side."""
    with open_for_rasterizing(pdf) as document:
        for page in document:
            yield page.render(scale=pixels / max(page.get_size())).to_pil()
            page.close()
