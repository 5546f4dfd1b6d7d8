"""Pages as images, through PDFium."""

from collections.abc import Iterator

import pypdfium2
from PIL import Image

POINTS_PER_INCH = 72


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
