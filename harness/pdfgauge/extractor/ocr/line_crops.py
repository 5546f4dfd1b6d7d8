"""Cutting a preprocessed image into line crops, each rotated to run horizontally."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from pdfgauge.extractor.ocr.connected_components import Boxes, Components
from pdfgauge.extractor.ocr.line_detection import PixelBox, find_lines, vertical_mask, with_marks
from pdfgauge.extractor.ocr.preprocessing import WHITE, PreprocessedImage

# These are fractions of a crop's thickness.
_MARGIN = 0.16
_SIDE = 0.3
# An intricate ideograph, or a vowelled word, has about ten.
_MAX_COMPONENTS_PER_SQUARE = 20


@dataclass(frozen=True, eq=False)
class LineCrop:
    """The image of one line, padded by `side` pixels at each end. `box` bounds its ink."""

    box: PixelBox
    runs_down: bool
    image: Image.Image
    side: int
    thickness: int
    # The middle of its ink, across the line. Ascenders and dots hardly move it.
    middle: float
    # The thickness that most of the lines in its direction have.
    usual: float
    # The share of its box that is ink.
    density: float

    @property
    def length(self) -> int:
        return self.image.width - 2 * self.side

    @property
    def is_usual(self) -> bool:
        return 0.35 < self.thickness / self.usual < 1.6

    @property
    def is_bullet(self) -> bool:
        return self.density > 0.68 and 0.75 < self.length / self.thickness < 1.33

    @property
    def is_wordlike(self) -> bool:
        return 0.08 < self.density < 0.6 and self.length > self.thickness

    @property
    def is_line(self) -> bool:
        return self.is_wordlike and self.length > 6 * self.thickness


class LineCropper:
    def __init__(self, preprocessed: PreprocessedImage, rules: Boxes) -> None:
        self._image, self._components = preprocessed, Components.of(preprocessed.ink)
        self._lines: dict[bool, list[PixelBox]] = {}
        if len(self._components.boxes):
            is_down = vertical_mask(self._components, preprocessed.letter_size)
            for down in (False, True):
                sides = _sides(down)
                boxes = self._components.boxes[is_down == down][:, sides]
                ink = preprocessed.ink.T if down else preprocessed.ink
                self._lines[down] = find_lines(
                    ink, boxes, rules[:, sides], preprocessed.letter_size
                )

    def crops(self, *, down: bool, has_ruby: bool = False) -> list[LineCrop]:
        lines = with_marks(self._lines.get(down, []), self._image.letter_size, has_ruby=has_ruby)
        sizes = [(bottom - top, right - left) for left, top, right, bottom in lines]
        usual = typical_thickness(sizes)
        return [crop for line in lines if (crop := self._crop(line, down, usual))]

    def _crop(self, line: PixelBox, down: bool, usual: float) -> LineCrop | None:
        """Return a line's crop, or None if it has so many components that it must be a photo."""
        left, top, right, bottom = line
        grey, labels = self._image.grey, self._components.labels
        grey, labels = (grey.T, labels.T) if down else (grey, labels)
        # The pale tips of strokes lie outside the box of the ink.
        rim = max((bottom - top) // 12, 1)
        x, y = max(left - rim, 0), max(top - rim, 0)
        where = np.s_[y : bottom + rim, x : right + rim]
        cut, inside = grey[where].copy(), labels[where]
        present = np.unique(inside[inside > 0])
        if len(present) > _MAX_COMPONENTS_PER_SQUARE * max((right - left) / (bottom - top), 1):
            return None
        _, upper, _, lower = self._components.boxes[present - 1][:, _sides(down)].T
        shared = np.minimum(lower, bottom) - np.maximum(upper, top)
        intruders = present[shared < 0.4 * np.minimum(lower - upper, bottom - top)]
        if intruders.size:
            cut[ndimage.maximum_filter(np.isin(inside, intruders), 3)] = WHITE
        darkness = (WHITE - cut).sum(axis=1, dtype=float) + 1
        middle = y + float(np.average(np.arange(len(darkness)) + 0.5, weights=darkness))
        # A word without ascenders must not look larger than its neighbours.
        band = max(bottom - top, min(usual, 1.35 * (bottom - top)))
        margin = max(round((band * (1 + 2 * _MARGIN) - len(cut)) / 2), 0)
        side = round(_SIDE * band) + rim
        ends = (side - (left - x), side - (x + cut.shape[1] - right))
        cut = np.pad(cut, ((margin, margin), ends), constant_values=WHITE)
        box = (top, left, bottom, right) if down else line
        # Transposing has mirrored it.
        image = Image.fromarray(cut[::-1] if down else cut)
        ink_pixels = float(np.count_nonzero(labels[top:bottom, left:right]))
        density = ink_pixels / (bottom - top) / (right - left)
        return LineCrop(box, down, image, side, bottom - top, middle, usual, density)


def typical_thickness(thicknesses_and_lengths: Sequence[tuple[float, int]]) -> float:
    """Return the median thickness of lines, weighted by their lengths."""
    if not thicknesses_and_lengths:
        return 0
    thicknesses, lengths = zip(*thicknesses_and_lengths, strict=True)
    return float(np.percentile(thicknesses, 50, weights=lengths, method="inverted_cdf"))


def _sides(down: bool) -> list[int]:
    return [1, 0, 3, 2] if down else [0, 1, 2, 3]
