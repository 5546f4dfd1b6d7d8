"""Pictures of pages. They are drawn in a worker, since a damaged file may crash PDFium."""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from pdfgauge.backends.backend import Backend, Library, Request

_MAX_PAGES = 8
_PIXELS = 1200


def draw_pages(request: Request) -> Iterator[str]:
    from pdfgauge.external.raster import previews

    for image in islice(previews(request.pdf, _PIXELS), _MAX_PAGES):
        image.save(file := BytesIO(), "WEBP", quality=70, method=0)
        yield b64encode(file.getvalue()).decode()


PICTURES = Backend("pictures", draw_pages, Library("pypdfium2"), "")
