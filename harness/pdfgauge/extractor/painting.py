"""Images of a PDF's pages, for OCR. PDFium opens the file only if one is needed."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdfgauge.external.page_checks import POINTS_PER_INCH, check_pixels
from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import overlap
from pdfgauge.model.document import Box

if TYPE_CHECKING:
    from PIL import Image

_DPI = 300
_MIN_DPI, _MAX_DPI = 50, 400


class Painter:
    def __init__(self, source: Path | bytes, password: str) -> None:
        self._source, self._password = source, password
        self._document: Any = None

    def paint(
        self,
        index: int,
        drawing: Drawing,
        paper: Box,
        area: Box,
        with_text: bool,
        dpi: float | None = None,
    ) -> "Image.Image":
        from pdfgauge.external import raster

        for picture in drawing.pictures:
            check_pixels(picture.width, picture.height)
        self._document = self._document or raster.open_for_rasterizing(self._source, self._password)
        margins = [abs(edge - outer) for edge, outer in zip(area, paper, strict=True)]
        dpi = dpi or (_DPI if with_text or drawing.curves else _resolution(drawing, area))
        return raster.part_image(
            self._document, index, margins, dpi, with_text=with_text, with_markup=False
        )

    def close(self) -> None:
        if self._document:
            from pdfgauge.external import raster

            raster.close_rasterized(self._document)


def _resolution(drawing: Drawing, area: Box) -> float:
    """That of the scan itself, whose grain and edges resampling would smear."""
    found = [
        POINTS_PER_INCH * math.sqrt(each.width * each.height / overlap(each.box, each.box))
        for each in drawing.pictures
        if overlap(each.box, area)
    ]
    return min(max(*found, _MIN_DPI), _MAX_DPI) if found else _DPI
