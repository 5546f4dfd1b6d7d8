"""A page's text layer, held against what OCR sees in the same places."""

import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import Glyph, box_of
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.recognized import Placement, Recognized
from pdfgauge.model.document import Box

_Pairs = Counter[frozenset[str]]

_COVERED = 0.35
_SURE_LINE = 0.7
_MIN_PAIRS = 15
# Of the OCR's own merit. A sound layer reaches about 1, and a permuted one 0.2.
_AGREEMENT = 0.68


class Layer:
    def __init__(self, drawing: Drawing) -> None:
        placed = [(angle, each) for angle, glyphs in drawing.glyphs.items() for each in glyphs]
        self.glyphs = [glyph for _, glyph in placed]
        self._boxes = np.array([box_of(each, angle) for angle, each in placed]).reshape(-1, 4)
        self._sizes = np.array([each.size for each in self.glyphs])

    def under(self, crop: LineCrop, placement: Placement) -> list[Glyph]:
        """The glyphs on a line, from its start. A watermark that lies over it is not among them."""
        points, near = self._near(crop, placement)
        along = int(crop.runs_down)
        centres = (self._boxes[near, :2] + self._boxes[near, 2:]) / 2
        spine = np.interp(centres[:, along], points[:, along], points[:, 1 - along])
        is_on = np.abs(centres[:, 1 - along] - spine) < 0.6 * self._sizes[near]
        return [self.glyphs[each] for each in near[is_on][np.argsort(centres[is_on, along])]]

    def touches(self, crop: LineCrop, placement: Placement) -> bool:
        return bool(self._near(crop, placement)[1].size)

    def covers(self, crop: LineCrop, placement: Placement) -> bool:
        points, near = self._near(crop, placement)
        boxes = self._boxes[near, None]
        is_in = ((boxes[..., :2] <= points) & (points <= boxes[..., 2:])).all(axis=2)
        return bool(is_in.any(axis=0).mean() >= _COVERED)

    def has_already(self, found: list[Recognized], area: Box) -> bool:
        """An earlier OCR may have put its text anywhere on the picture."""
        seen = sum((_pairs(each.line.text) for each in found), _Pairs())
        known = _pairs("".join(self.glyphs[each].text for each in self._within(area)))
        return seen.total() >= _MIN_PAIRS and (seen & known).total() > 0.8 * seen.total()

    def judge_fonts(self, found: list[Recognized]) -> dict[str, bool]:
        """Whether each font's text is what the page shows, where the OCR is sure enough to tell."""
        totals: dict[str, NDArray[np.float64]] = {}
        for each in (each for each in found if each.line.merit >= _SURE_LINE):
            if glyphs := self.under(each.line.crop, each.placement):
                seen, text = _pairs(each.line.text), "".join(glyph.text for glyph in glyphs)
                # A ligature's letters are in the order of reading, which may not be the line's.
                known = _pairs(text) | _pairs("".join(glyph.text for glyph in glyphs[::-1]))
                figures = np.array([(seen & known).total(), each.line.merit * seen.total()])
                font = Counter(g.font for g in glyphs for _ in g.text).most_common(1)[0][0]
                totals[font] = totals.get(font, 0) + figures
        return {
            font: bool(agreed >= _AGREEMENT * expected)
            for font, (agreed, expected) in totals.items()
            if expected >= _MIN_PAIRS
        }

    def disagrees(self, found: Recognized) -> bool:
        return found.line.merit >= _SURE_LINE and not self.has(found)

    def has(self, found: Recognized) -> bool:
        """Whether the glyphs under a line say much the same."""
        text = "".join(each.text for each in self.under(found.line.crop, found.placement))
        seen = _pairs(found.line.text)
        return bool(text) and (seen & _pairs(text)).total() >= 0.45 * seen.total()

    def _near(
        self, crop: LineCrop, placement: Placement
    ) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        near = self._within(placement.on_page(placement.level(crop.box)))
        largest = 3.5 * placement.points_a_pixel * max(crop.thickness, crop.usual)
        return placement.points_along(crop), near[self._sizes[near] < largest]

    def _within(self, box: Box) -> NDArray[np.intp]:
        meets = (self._boxes[:, :2] <= box[2:]) & (self._boxes[:, 2:] >= box[:2])
        return np.flatnonzero(meets.all(axis=1))


def _pairs(text: str) -> _Pairs:
    """Of neighbouring letters and digits, in either order."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return Counter(map(frozenset, pairwise(letters)))
