"""Thumbnails of pages. They are drawn in a worker, since a damaged file may crash PDFium."""

from io import BytesIO
from itertools import islice

_MAX_PAGES = 8
_PIXELS = 1200


def draw_thumbnails(pdf: bytes) -> list[bytes]:
    """Return the first pages as WebP files."""
    from pdfgauge.external.raster import previews

    thumbnails = []
    for image in islice(previews(pdf, _PIXELS), _MAX_PAGES):
        image.save(file := BytesIO(), "WEBP", quality=70, method=0)
        thumbnails.append(file.getvalue())
    return thumbnails
