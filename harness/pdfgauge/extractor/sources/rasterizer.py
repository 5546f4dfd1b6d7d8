"""Images of a PDF's pages, for OCR. PDFium opens the file only if an image is needed."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdfgauge.external.page_checks import POINTS_PER_INCH, check_pixels
from pdfgauge.extractor.geometry import area_of, shared_area
from pdfgauge.extractor.page_content import PageContent
from pdfgauge.model.document import Box

if TYPE_CHECKING:
    from PIL import Image

_DPI = 300
_MIN_DPI, _MAX_DPI = 50, 400


class Rasterizer:
    def __init__(self, source: Path | bytes, password: str) -> None:
        self._source, self._password = source, password
        self._document: Any = None

    def rasterize(
        self, content: PageContent, area: Box, with_text: bool, dpi: float | None = None
    ) -> "Image.Image":
        from pdfgauge.external import raster

        for picture in content.pictures:
            check_pixels(picture.pixels_across, picture.pixels_down)
        self._document = self._document or raster.open_for_rasterizing(self._source, self._password)
        margins = [abs(edge - outer) for edge, outer in zip(area, content.visible_box, strict=True)]
        dpi = dpi or (_DPI if with_text or content.curves else _scan_dpi(content, area))
        # PDFium takes the file's units for points.
        margins, dpi = [margin / content.user_unit for margin in margins], dpi * content.user_unit
        image = raster.render_region(
            self._document, content.number - 1, margins, dpi, with_text=with_text, with_markup=False
        )
        scale = image.width / (area[2] - area[0])
        for box in content.blackouts:
            left, top, right, bottom = (
                round((edge - origin) * scale)
                for edge, origin in zip(box, area[:2] * 2, strict=True)
            )
            image.paste("white", (left, top, right, bottom))
        return image

    def close(self) -> None:
        if self._document:
            from pdfgauge.external import raster

            raster.close_rasterized(self._document)


def _scan_dpi(content: PageContent, area: Box) -> float:
    """Return the resolution of the pictures in an area, since resampling would blur them."""
    resolutions = [
        POINTS_PER_INCH * math.sqrt(across * down / area_of(box))
        for box, across, down in content.pictures
        if shared_area(box, area)
    ]
    return min(max(*resolutions, _MIN_DPI), _MAX_DPI) if resolutions else _DPI
