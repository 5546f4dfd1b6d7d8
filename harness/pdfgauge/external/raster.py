"""Rasterizing pages with PDFium, with their form fields and annotations."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from pdfgauge.external.page_checks import POINTS_PER_INCH
from pdfgauge.external.pdfium import LOCK, hide_markup, hide_text

# pypdfium2 warns about each XFA form, though it still draws the form's ordinary fields.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())

# A poster has large letters, and would take gigabytes at the usual resolution.
_MAX_SIDE_PIXELS = 7000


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


def render_region(
    document: pypdfium2.PdfDocument,
    index: int,
    margins: Sequence[float],
    dpi: float,
    *,
    with_text: bool,
    with_markup: bool = True,
    in_colour: bool = False,
) -> Image.Image:
    """Render a page, cropped by `margins`: left, top, right and bottom, in points."""
    left, top, right, bottom = margins
    with LOCK, closing(document[index]) as page:
        if not with_text:
            hide_text(page)
        if not with_markup:
            hide_markup(page)
        longest = max(page.get_width() - left - right, page.get_height() - top - bottom)
        # pypdfium2 rounds sizes up, and one pixel too many would resample a whole scan.
        scale = min(dpi / POINTS_PER_INCH, _MAX_SIDE_PIXELS / longest) * (1 - 5e-5)
        crop = (left, bottom, right, top)
        with closing(page.render(scale, crop=crop, grayscale=not in_colour)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
    return image


def page_images(pdf: bytes, dpi: int) -> Iterator[Image.Image]:
    with open_for_rasterizing(pdf) as document:
        for index in range(len(document)):
            yield render_region(document, index, (0, 0, 0, 0), dpi, with_text=True)


def previews(pdf: bytes, pixels: int) -> Iterator[Image.Image]:
    """Yield each page in colour, `pixels` long on its longer side."""
    with open_for_rasterizing(pdf) as document:
        for page in document:
            yield page.render(scale=pixels / max(page.get_size())).to_pil()
            page.close()
