"""The picture of a page that a vision model is sent. This runs in a worker."""

import hashlib
from functools import lru_cache
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pdfgauge.runs.pdf_inspection import copy_pages

_JPEG_QUALITY = 90
_A4_INCHES = 11.7


class PictureSource(NamedTuple):
    path: str
    sha256: str | None
    is_image: bool
    # Empty unless it needs one.
    passwords: tuple[str, ...]


def page_jpeg(payload: tuple[PictureSource, int, int]) -> bytes:
    """Return a page, or no bytes if the file has changed. The payload is (source, index, dpi)."""
    from pdfgauge.external.images import page_frames, upright
    from pdfgauge.external.raster import render_region

    source, index, dpi = payload
    if (document := _opened(source)) is None:
        return b""
    if source.is_image:
        frame = next(islice(page_frames(document), index, None))
        # The resolution that an image states is often wrong, so it counts as an A4 page.
        side = round(_A4_INCHES * dpi)
        (image := upright(frame, "RGB")[0]).thumbnail((side, side))
    else:
        image = render_region(document, index, (0, 0, 0, 0), dpi, with_text=True, in_colour=True)
    image.save(file := BytesIO(), "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


# Pages come in order, so a long document is read once and not for every page.
@lru_cache(maxsize=1)
def _opened(source: PictureSource) -> Any:
    from PIL import Image

    from pdfgauge.external.raster import open_for_rasterizing

    try:
        content = Path(source.path).read_bytes()
    except OSError:
        return None
    if hashlib.sha256(content).hexdigest() != source.sha256:
        return None
    if source.is_image:
        return Image.open(BytesIO(content))
    unlocked = copy_pages((content, source.passwords, [])) if source.passwords else content
    return open_for_rasterizing(unlocked)
