"""Cutting a preprocessed image into line crops, each rotated to run horizontally."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from pdfgauge.external.ocr_words import PixelBox
from pdfgauge.extractor.ocr.connected_components import Components
from pdfgauge.extractor.ocr.line_detection import DetectedLine
from pdfgauge.extractor.ocr.preprocessing import WHITE, Grey

# These are fractions of a crop's thickness.
_MARGIN, _SIDE = 0.16, 0.38


@dataclass(frozen=True, eq=False)
class LineCrop:
    """The image of one line, padded by `side` pixels at each end. `box` bounds its ink."""

    box: PixelBox
    runs_down: bool
    is_leftover: bool
    image: Image.Image
    side: int
    thickness: int
    length: int
    # The middle of its ink, across the line. Ascenders and dots hardly move it.
    middle: float
    # The thickness that most of the page's lines have.
    usual: float

    @property
    def is_usual(self) -> bool:
        return 0.35 < self.thickness / self.usual < 1.6

    @property
    def is_line(self) -> bool:
        return self.length > 6 * self.thickness

    @property
    def is_wordlike(self) -> bool:
        is_word = self.is_usual and self.length > 1.5 * self.thickness
        return is_word or (self.is_line and not self.is_leftover)


def line_crops(grey: Grey, components: Components, lines: Sequence[DetectedLine]) -> list[LineCrop]:
    sides = [sorted((right - left, bottom - top)) for (left, top, right, bottom), *_ in lines]
    usual = weighted_median([short for short, _ in sides], [long for _, long in sides])
    return [_crop(grey, components, line, usual) for line in lines]


def _crop(grey: Grey, components: Components, line: DetectedLine, usual: float) -> LineCrop:
    (left, top, right, bottom), down = line.box, line.runs_down
    labels, spans = components.labels, components.boxes[:, int(not down) :: 2]
    if down:
        grey, labels, left, top, right, bottom = grey.T, labels.T, top, left, bottom, right
    # A word without ascenders must not look larger than its neighbours.
    band = max(thickness := bottom - top, min(usual, 1.35 * thickness))
    side, margin = round(_SIDE * band), round(((1 + 2 * _MARGIN) * band - thickness) / 2)
    # The tips of strokes, a minus sign or a full stop may be too pale to count as ink.
    x, y = max(left - side, 0), max(top - margin, 0)
    where = np.s_[y : bottom + margin, x : right + side]
    cut, inside = grey[where].copy(), labels[where]
    others = np.setdiff1d(inside[:, left - x : right - x], [0, *line.members + 1])
    shared = np.minimum(spans[others - 1, 1], bottom) - np.maximum(spans[others - 1, 0], top)
    # A letter that touches the next line may have been given to that one.
    own = [0, *line.members + 1, *others[2 * shared > thickness]]
    cut[ndimage.maximum_filter(~np.isin(inside, own), 3)] = WHITE
    darkness = (WHITE - cut).sum(axis=1, dtype=float) + 1
    middle = y + float(np.average(np.arange(len(cut)) + 0.5, weights=darkness))
    image = Image.new("L", (right - left + 2 * side, thickness + 2 * margin), WHITE)
    image.paste(Image.fromarray(cut), (x - left + side, y - top + margin))
    if down:  # Transposing has mirrored it.
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return LineCrop(
        line.box, down, line.is_leftover, image, side, thickness, right - left, middle, usual
    )


def weighted_median(values: Sequence[float], weights: Sequence[int]) -> float:
    return float(np.percentile(values, 50, weights=weights, method="inverted_cdf")) if values else 0
