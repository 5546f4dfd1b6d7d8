"""A page's text layer, indexed by place so that it can be compared with what OCR reads there."""

import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pdfgauge.extractor.fallback.placed_lines import ImagePlacement, PlacedLine
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box

_Pairs = Counter[frozenset[str]]


class TextLayer:
    def __init__(self, content: PageContent, params: ExtractorParams) -> None:
        angled = list(content.angled_pieces())
        self.pieces, self._params = [piece for _, piece in angled], params
        self._boxes = np.array([piece.page_box(angle) for angle, piece in angled]).reshape(-1, 4)
        self._sizes = np.array([piece.size for piece in self.pieces])

    def under(self, line: PlacedLine) -> list[TextPiece]:
        """Return the pieces on a line, from the left or the top, without any watermark."""
        points, near = self._near(line.read.crop, line.placement)
        along = int(line.read.crop.runs_down)
        centres = (self._boxes[near, :2] + self._boxes[near, 2:]) / 2
        midline = np.interp(centres[:, along], points[:, along], points[:, 1 - along])
        is_on = np.abs(centres[:, 1 - along] - midline) < 0.6 * self._sizes[near]
        return [self.pieces[index] for index in near[is_on][np.argsort(centres[is_on, along])]]

    def touches(self, line: PlacedLine) -> bool:
        return bool(self._near(line.read.crop, line.placement)[1].size)

    def covers(self, crop: LineCrop, placement: ImagePlacement) -> bool:
        points, near = self._near(crop, placement)
        boxes = self._boxes[near, None]
        is_in = ((boxes[..., :2] <= points) & (points <= boxes[..., 2:])).all(axis=2)
        return bool(is_in.any(axis=0).mean() >= self._params.covered_share)

    def has_lines(self, lines: list[PlacedLine], area: Box) -> bool:
        """Return whether the text layer in `area` already holds much the same text as the lines.

        Exact positions are ignored, since an earlier OCR may have placed its text only roughly.
        """
        read = sum((_pairs(line.read.text) for line in lines), _Pairs())
        known = _pairs("".join(self.pieces[index].text for index in self._within(area)))
        is_alike = (read & known).total() > self._params.picture_agreement * read.total()
        return is_alike and read.total() >= self._params.min_letter_pairs

    def has_line(self, line: PlacedLine) -> bool:
        """Return whether the pieces under a line have much the same text as it."""
        text, read = "".join(piece.text for piece in self.under(line)), _pairs(line.read.text)
        enough = self._params.line_agreement * read.total()
        return bool(text) and (read & _pairs(text)).total() >= enough

    def contradicts(self, line: PlacedLine) -> bool:
        return line.read.score >= self._params.min_judging_score and not self.has_line(line)

    def judge_fonts(self, lines: list[PlacedLine]) -> dict[str, bool]:
        """Return whether each font's text agrees with OCR, for the fonts that OCR can judge."""
        totals: dict[str, NDArray[np.float64]] = {}
        for line in lines:
            if line.read.score >= self._params.min_judging_score and (pieces := self.under(line)):
                read, texts = _pairs(line.read.text), [piece.text for piece in pieces]
                # A ligature's letters are in the order of reading, which may not be the line's.
                known = _pairs("".join(texts)) | _pairs("".join(reversed(texts)))
                figures = np.array([(read & known).total(), line.read.score * read.total()])
                fonts = Counter(piece.font for piece in pieces for _ in piece.text)
                font = fonts.most_common(1)[0][0]
                totals[font] = totals.get(font, 0) + figures
        return {
            font: bool(agreed >= self._params.font_agreement * expected)
            for font, (agreed, expected) in totals.items()
            if expected >= self._params.min_letter_pairs
        }

    def _near(
        self, crop: LineCrop, placement: ImagePlacement
    ) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """Return points along a line, and the indexes of the pieces of about its size on it."""
        near = self._within(placement.page_box(crop.box))
        largest = 3.5 * placement.points_a_pixel * max(crop.thickness, crop.usual)
        return placement.points_along(crop), near[self._sizes[near] < largest]

    def _within(self, box: Box) -> NDArray[np.intp]:
        meets = (self._boxes[:, :2] <= box[2:]) & (self._boxes[:, 2:] >= box[:2])
        return np.flatnonzero(meets.all(axis=1))


def _pairs(text: str) -> _Pairs:
    """Count the unordered pairs (bigrams) of neighbouring letters and digits."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold())
    return Counter(map(frozenset, pairwise(letters)))
