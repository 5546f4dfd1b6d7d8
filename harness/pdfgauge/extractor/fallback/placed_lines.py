"""The lines that OCR read in an image, with their places on the page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

from pdfgauge.external.ocr_words import Word
from pdfgauge.extractor.geometry import DOWNWARDS, on_page, turned
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.ocr.page_reader import ReadLine
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.model.document import Box

# These fill only half of their em.
_OPENING, _CLOSING = regex.compile("[「『（(]"), regex.compile("[、。，」』）)]")
_POINTS_ON_A_LINE = 16


@dataclass(frozen=True)
class ImagePlacement:
    """Converts the pixels of a preprocessed image to points on the page that it came from."""

    area: Box
    preprocessed: PreprocessedImage
    pixels_across: int

    @cached_property
    def points_a_pixel(self) -> float:
        return (self.area[2] - self.area[0]) / self.pixels_across / self.preprocessed.scale

    def deskewed_box(self, pixels: Box) -> Box:
        """Return a box in points, on the page as it would be if it had been scanned straight."""
        height, width = self.preprocessed.grey.shape
        centred = _moved(pixels, -width / 2, -height / 2)
        left, top, right, bottom = (self.points_a_pixel * edge for edge in centred)
        return _moved((left, top, right, bottom), *self._centre)

    def skewed(self, deskewed: Box) -> Box:
        """Return where a deskewed box lies on the page as it was scanned."""
        x, y = self._centre
        return on_page(_moved(turned(_moved(deskewed, -x, -y), self.preprocessed.skew), x, y), 0)

    def page_box(self, pixels: Box) -> Box:
        return self.skewed(self.deskewed_box(pixels))

    def points_along(self, crop: LineCrop) -> NDArray[np.float64]:
        """Return evenly spaced points of the page along the middle of a line."""
        left, top, right, bottom = crop.box
        start, end = (top, bottom) if crop.runs_down else (left, right)
        places = np.linspace(start, end, 2 * _POINTS_ON_A_LINE + 1)[1::2]
        points = [(crop.middle, at) if crop.runs_down else (at, crop.middle) for at in places]
        return np.array([self.page_box((x, y, x, y))[:2] for x, y in points])

    @property
    def _centre(self) -> tuple[float, float]:
        return (self.area[0] + self.area[2]) / 2, (self.area[1] + self.area[3]) / 2


@dataclass(frozen=True, eq=False)
class PlacedLine:
    read: ReadLine
    placement: ImagePlacement

    @cached_property
    def box(self) -> Box:
        return self.placement.page_box(self.read.crop.box)

    @property
    def is_vertical(self) -> bool:
        return self.read.angle == DOWNWARDS and self.read.recognizer.is_vertical

    def box_of(self, words: list[Word]) -> Box:
        crop = self.read.crop
        start, end = min(word.start for word in words), max(word.end for word in words)
        if self.read.is_upside_down:
            start, end = crop.image.width - end, crop.image.width - start
        left, top, right, bottom = crop.box
        first, last = (top, bottom) if crop.runs_down else (left, right)
        start, end = (min(max(first + edge - crop.side, first), last) for edge in (start, end))
        part = (left, start, right, end) if crop.runs_down else (start, top, end, bottom)
        return self.placement.page_box(part)

    @cached_property
    def piece(self) -> TextPiece:
        """The line as layout takes it: one piece, since OCR has put its words in reading order."""
        line, crop = self.read, self.read.crop
        left, top, right, bottom = crop.box
        midline = (
            (crop.middle, top, crop.middle, bottom)
            if crop.runs_down
            else (left, crop.middle, right, crop.middle)
        )
        start, middle, end, _ = turned(self.placement.deskewed_box(midline), -line.angle)
        size = self.placement.points_a_pixel * line.size
        if line.recognizer.script == "Han":
            start -= size / 2 if _OPENING.match(line.text) else 0
            end += size / 2 if _CLOSING.match(line.text[-1]) else 0
        return TextPiece(line.text, start, end, middle, size, "")


def _moved(box: Box, x: float, y: float) -> Box:
    return float(box[0] + x), float(box[1] + y), float(box[2] + x), float(box[3] + y)
