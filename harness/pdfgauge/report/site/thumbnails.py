"""Thumbnails of pages. They are drawn in a worker, since a damaged file may crash its reader."""

from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from pdfgauge.model.file_types import FileType
from pdfgauge.workers.limits import Limits

if TYPE_CHECKING:
    from PIL import Image

DRAWING_LIMITS = Limits(60)

_MAX_PAGES = 8
_PIXELS = 1200
# The degrees by which each of these EXIF orientations turns an image clockwise.
_EXIF_TURNS = {3: 180, 6: 90, 8: 270}


class Thumbnail(NamedTuple):
    webp: bytes
    size: tuple[int, int]


def draw_thumbnails(payload: tuple[bytes, FileType]) -> list[Thumbnail]:
    """Return the first pages of a PDF or an image."""
    from pdfgauge.external.images import image_previews
    from pdfgauge.external.raster import previews

    content, file_type = payload
    draw = previews if file_type is FileType.PDF else image_previews
    pages = islice(draw(content, _PIXELS), _MAX_PAGES)
    return [Thumbnail(_as_webp(page), page.size) for page in pages]


def read_turns(payload: tuple[bytes, FileType]) -> list[int]:
    """Return the degrees by which each thumbnail is turned clockwise from the stored page."""
    from PIL.ExifTags import Base

    from pdfgauge.external.images import open_image, page_frames
    from pdfgauge.external.raster import open_for_rasterizing

    content, file_type = payload
    if file_type is FileType.PDF:
        with open_for_rasterizing(content) as document:
            return [page.get_rotation() for page in islice(document, _MAX_PAGES)]
    with open_image(content, "the image") as image:
        frames = islice(page_frames(image), _MAX_PAGES)
        return [_EXIF_TURNS.get(frame.getexif().get(Base.Orientation, 1), 0) for frame in frames]


def draw_pages(pdf: bytes) -> list[bytes]:
    """Return all pages of a PDF as WebP files."""
    from pdfgauge.external.raster import previews

    return list(map(_as_webp, previews(pdf, _PIXELS)))


def _as_webp(image: "Image.Image") -> bytes:
    image.save(file := BytesIO(), "WEBP", quality=70, method=0)
    return file.getvalue()
