"""Pages as images, through PDFium."""

from collections.abc import Iterator

import pypdfium2
from PIL import Image

POINTS_PER_INCH = 72

_MOST_PIXELS_A_SIDE = 6000


def grey_image(page: pypdfium2.PdfPage, dpi: float) -> Image.Image:
    image: Image.Image = page.render(scale=dpi / POINTS_PER_INCH, grayscale=True).to_pil()
    return image


def affordable_dpi(page: pypdfium2.PdfPage, wanted: int) -> int:
    """A poster has large letters, and would take gigabytes at the usual resolution."""
    longest = max(page.get_size()) / POINTS_PER_INCH
    return max(int(min(wanted, _MOST_PIXELS_A_SIDE / longest)), 1)


def page_images(pdf: bytes, dpi: int) -> Iterator[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield grey_image(page, dpi)
            page.close()


def previews(pdf: bytes, pixels: int) -> Iterator[Image.Image]:
    """Pages in colour, `pixels` long on their longer side."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            yield page.render(scale=pixels / max(page.get_size())).to_pil()
            page.close()
