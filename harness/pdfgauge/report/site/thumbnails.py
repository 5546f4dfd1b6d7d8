"""Thumbnails of pages. They are drawn in a worker, since a damaged file may crash its reader."""

from io import BytesIO
from itertools import islice

from pdfgauge.model.file_types import FileType

_MAX_PAGES = 8
_PIXELS = 1200


def draw_thumbnails(payload: tuple[bytes, FileType]) -> list[bytes]:
    """Return the first pages of a PDF or an image as WebP files."""
    from pdfgauge.external.images import image_previews
    from pdfgauge.external.raster import previews

    content, file_type = payload
    draw = previews if file_type is FileType.PDF else image_previews
    thumbnails = []
    for image in islice(draw(content, _PIXELS), _MAX_PAGES):
        image.save(file := BytesIO(), "WEBP", quality=70, method=0)
        thumbnails.append(file.getvalue())
    return thumbnails
