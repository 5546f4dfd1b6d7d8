"""Cutting a truth and an output into rows, so that what they share stands side by side."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from pdfgauge.report.site.error_marks import Mark, is_inside_unit
from pdfgauge.scoring.error_spans import AlignedTexts, Span

# Heights are estimated in characters, and a line break counts as so many.
_LINE_BREAK = 25
_TALL_ROW = 220
_MAX_DRIFT = 60
# The markup that opens a line, or else a word. It is matched backwards from the word.
_OPENER = regex.compile(
    r"(?r)(?<![^\n\r\f])(?:[-+#>|*_`\[ \t]|\d+[.)] |<\w[^<>\n]*>)+|(?<= )[*_`\[]+"
)


class Passage(NamedTuple):
    text: str
    marks: list[Mark]


class LevelRow(NamedTuple):
    truth: Passage
    output: Passage
    is_moved: bool


class _Column:
    """The passages of one text, which may stand in another order than the text has them."""

    def __init__(self, text: str, starts: list[int]) -> None:
        self._starts = starts
        self.order = sorted(range(len(starts)), key=starts.__getitem__)
        self._sorted = sorted(starts)
        ends = dict(zip(self.order, [*self._sorted[1:], len(text)], strict=True))
        self.passages = [Passage(text[start : ends[row]], []) for row, start in enumerate(starts)]

    def row_of(self, index: int) -> int:
        return self.order[bisect_right(self._sorted, index) - 1]

    def add(self, spans: list[Span], number: int, row_if_empty: int) -> None:
        for start, end in spans:
            if start == end:
                self._add(row_if_empty, start, end, number)
            while start < end:
                start = self._add(self.row_of(start), start, end, number)

    def _add(self, row: int, start: int, end: int, number: int) -> int:
        """Mark what the row has of the span, and return where that ends."""
        offset, passage = self._starts[row], self.passages[row]
        start, end = (min(max(index - offset, 0), len(passage.text)) for index in (start, end))
        passage.marks.append(Mark(start, end, number))
        return offset + end


def level_rows(aligned: AlignedTexts) -> list[LevelRow]:
    """Return the rows in the truth's order, with the errors numbered from 1."""
    cuts = [(0, 0), *_cuts(aligned)]
    truth = _Column(aligned.truth, [here for here, _ in cuts])
    output = _Column(aligned.output, [there for _, there in cuts])
    for number, error in enumerate(aligned.errors, 1):
        # The mark of what is missing stands in the row of what it misses.
        truth.add(error.truth, number, output.row_of(error.output[0][0]))
        output.add(error.output, number, truth.row_of(error.truth[0][0]))
    moves = Indel.editops(range(len(cuts)), output.order)
    moved = {move.src_pos for move in moves if move.tag == "delete"}
    rows = [
        LevelRow(left, right, row in moved and bool(right.text))
        for row, (left, right) in enumerate(zip(truth.passages, output.passages, strict=True))
    ]
    return [row for row in rows if any(row.truth) or any(row.output)] or rows[:1]


def _cuts(aligned: AlignedTexts) -> Iterator[tuple[int, int]]:
    """Yield the anchors at which a row starts: at a line's start if one comes in time."""
    truth, output = aligned.truth, aligned.output
    top = left = 0
    for (_, previous), (here, there) in pairwise([(0, 0), *_before_openers(aligned)]):
        starts = _starts_line(truth, here), _starts_line(output, there)
        is_even = abs(here - top - (there - left)) < _MAX_DRIFT
        if not any(starts) and is_even and here - top < 2 * _TALL_ROW:
            continue
        pieces = truth[top:here], output[left:there]
        # Equal pieces wrap alike, and so need no cut.
        if pieces[0] == pieces[1]:
            continue
        heights = [len(piece) + _LINE_BREAK * piece.count("\n") for piece in pieces]
        is_due = (
            there < previous
            or all(starts)
            or max(heights) > _TALL_ROW
            or abs(heights[0] - heights[1]) > _MAX_DRIFT
        )
        if is_due and _is_word_start(truth, here) and _is_word_start(output, there):
            yield (top := here), (left := there)


def _before_openers(aligned: AlignedTexts) -> Iterator[tuple[int, int]]:
    """Yield the anchors, each moved back over markup such as "# ", which belongs to its word."""
    in_truth, in_output = ({anchor[side] for anchor in aligned.anchors} for side in (0, 1))
    for here, there in aligned.anchors:
        yield _opening(aligned.truth, here, in_truth), _opening(aligned.output, there, in_output)


def _opening(text: str, index: int, anchors: set[int]) -> int:
    opener = _OPENER.match(text, endpos=index)
    # A sign that both texts have is text, and has an anchor of its own.
    return opener.start() if opener and anchors.isdisjoint(range(*opener.span())) else index


def _starts_line(text: str, index: int) -> bool:
    return not index or text[index - 1] in "\n\r\f"


def _is_word_start(text: str, index: int) -> bool:
    """Return False inside a word, unless its script has no case, as those without spaces do."""
    before = text[index - 1 : index]
    return before.lower() == before.upper() and not is_inside_unit(text, index)
