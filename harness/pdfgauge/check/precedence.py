"""What a page's image shows of its reading order: which segments must come before which.

It knows only Tesseract's words and their boxes. Our extractor's layout code and the PDF's tags
would favour the backends that use them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from pdfgauge.check.ocr_layout import Segment
from pdfgauge.external.ocr_words import Box, union

# Entry [a, b] says whether a stands in some relation to b.
Relation = NDArray[np.bool_]
Indices = NDArray[np.intp]

# Lengths are in heights of a line.
_MAX_LINE_GAP = 1.1
_MIN_PROSE_WIDTH = 12
_MAX_MISALIGNMENT = 0.5
_MIN_COLUMN_LINES = 3
_LONGEST_STACK = 6
# The narrower of two columns has this share of the other's width; less, and it is a sidebar.
_SIMILAR_WIDTH = 0.8
_ENDS_A_SENTENCE = regex.compile(r"[.!?:。؟।]\W*$")
_LETTER = regex.compile(r"\p{L}")


@dataclass(frozen=True)
class Precedence:
    """A paragraph is a chain of segments that run on, or else one segment, such as a cell."""

    # For each segment, the number of its paragraph.
    paragraph: Indices
    # Between segments: the first must come before the second.
    before: Relation
    # Between paragraphs: either may come first, but they must not be interleaved.
    beside: Relation


class _Boxes(NamedTuple):
    left: NDArray[np.float64]
    top: NDArray[np.float64]
    right: NDArray[np.float64]
    bottom: NDArray[np.float64]

    @classmethod
    def of(cls, boxes: Sequence[Box]) -> "_Boxes":
        return cls(*np.array(boxes).reshape(-1, 4).T)

    def above(self) -> Relation:
        overlaps = (self.left[:, None] < self.right) & (self.right[:, None] > self.left)
        middle = (self.top + self.bottom) / 2
        return overlaps & (middle[:, None] < self.top) & (self.bottom[:, None] < middle)

    def left_of(self) -> Relation:
        shared = np.minimum.outer(self.bottom, self.bottom) - np.maximum.outer(self.top, self.top)
        height = self.bottom - self.top
        is_level: Relation = shared > np.minimum.outer(height, height) / 3
        return is_level & (self.right[:, None] <= self.left)


def precedence_of(segments: Sequence[Segment]) -> Precedence:
    """Return the order that the page shows. Each segment must have a `frame_box`."""
    frame_boxes = [segment.frame_box or segment.box for segment in segments]
    lines = _Boxes.of(frame_boxes)
    height = float(np.median(lines.bottom - lines.top))
    paragraph = _components(len(segments), _run_ons(segments, lines, height))
    boxes = _merged(frame_boxes, paragraph)
    paragraphs = _Boxes.of(boxes)
    is_prose = (np.bincount(paragraph) > 1) & (
        paragraphs.right - paragraphs.left > _MIN_PROSE_WIDTH * height
    )
    members = [np.flatnonzero(paragraph == number).tolist() for number in range(len(boxes))]
    cells = [[segments[index] for index in indices] for indices in members]
    row = _components(len(boxes), _row_links(cells, paragraphs, height))
    is_in_row = np.bincount(row)[row] > 1
    left_of = paragraphs.left_of()
    before = paragraphs.above()
    before |= (row[:, None] == row) & (paragraphs.right[:, None] <= paragraphs.left)
    before |= _Boxes.of(_merged(boxes, row)).above()[np.ix_(row, row)] & np.outer(
        is_in_row, is_in_row
    )
    is_column = is_prose & ~is_in_row & (np.bincount(paragraph) >= _MIN_COLUMN_LINES)
    before |= _columns(paragraphs, np.flatnonzero(is_column))
    within = (paragraph[:, None] == paragraph) & (lines.top[:, None] < lines.top)
    beside = (left_of | left_of.T) & ~before & ~before.T
    return Precedence(paragraph, before[np.ix_(paragraph, paragraph)] | within, beside)


def _nearest(relation: Relation, place: NDArray[np.float64]) -> Indices:
    """Return for each item the related one with the least `place`, or -1."""
    return np.where(relation.any(axis=1), np.where(relation, place, np.inf).argmin(axis=1), -1)


def _run_ons(segments: Sequence[Segment], lines: _Boxes, height: float) -> list[tuple[int, int]]:
    """Return the pairs of lines, one under the other, through which a sentence runs on."""
    heights = np.maximum(lines.bottom - lines.top, height)
    gaps = lines.top - lines.bottom[:, None]
    close = lines.above() & (gaps < _MAX_LINE_GAP * np.minimum.outer(heights, heights))
    is_number = np.array([_is_number(segment) for segment in segments])
    next_cell = _nearest(lines.left_of(), lines.left)
    is_label = (next_cell >= 0) & is_number[next_cell]
    is_wide = lines.right - lines.left > _MIN_PROSE_WIDTH * height
    is_only = np.outer(close.sum(axis=1) == 1, close.sum(axis=0) == 1)
    pairs = []
    for upper, lower in np.argwhere(close & is_only).tolist():
        if is_number[upper] or (is_label[upper] and is_label[lower]):
            continue
        first = segments[lower].tokens[0][0]
        is_open = not _ENDS_A_SENTENCE.search(segments[upper].text)
        is_full = lines.right[upper] > lines.right[lower] - 3 * height
        is_caseless = first.isalpha() and not first.isupper() and len(segments[upper].tokens) > 3
        if first.islower() or (is_full and (is_wide[upper] or (is_open and is_caseless))):
            pairs.append((upper, lower))
    return pairs


def _is_number(segment: Segment) -> bool:
    return 2 * len(_LETTER.findall(segment.text)) < sum(map(len, segment.tokens))


def _row_links(cells: list[list[Segment]], boxes: _Boxes, height: float) -> set[tuple[int, int]]:
    """Return the pairs of neighbours that are in one row of a table.

    Paragraphs of two columns are often level by chance, so a pair counts only in a stack of pairs.
    """
    edges = boxes.top, (boxes.top + boxes.bottom) / 2, boxes.bottom
    offsets = np.minimum.reduce([abs(edge[:, None] - edge) for edge in edges])
    left_of = boxes.left_of()
    level = left_of & (offsets < _MAX_MISALIGNMENT * height)
    neighbour = _nearest(left_of, boxes.left).tolist()
    below = _nearest(boxes.above(), boxes.top).tolist()
    is_number = [all(map(_is_number, cell)) for cell in cells]

    def is_marker(left: int, right: int) -> bool:
        """Return True if the right one is a number that belongs to the text after it."""
        after = neighbour[right]
        if not is_number[right] or after < 0 or is_number[after]:
            return False
        return bool(boxes.left[after] - boxes.right[right] < boxes.left[right] - boxes.right[left])

    def are_columns(left: int, right: int) -> bool:
        """Return True if both are prose, and as equal in width as a page's columns."""
        narrow, wide = sorted(boxes.right[at] - boxes.left[at] for at in (left, right))
        is_long = min(len(cells[left]), len(cells[right])) >= _MIN_COLUMN_LINES
        return is_long and bool(narrow > max(_SIMILAR_WIDTH * wide, _MIN_PROSE_WIDTH * height))

    def is_table(stack: list[tuple[int, int]], goes_on_staggered: bool) -> bool:
        values = sum(is_number[right] and not is_marker(left, right) for left, right in stack)
        read_across = sum(cells[left][0].line == cells[right][0].line for left, right in stack)
        spaced = sum(
            min(boxes.top[list(lower)] - boxes.bottom[list(upper)]) > _MAX_LINE_GAP * height
            for upper, lower in pairwise(stack)
            if not are_columns(*upper)
        )
        return values >= 2 or read_across >= 3 or (spaced >= 2 and not goes_on_staggered)

    links = set()
    for left, right in enumerate(neighbour):
        stack: list[tuple[int, int]] = []
        while min(left, right) >= 0 and level[left, right] and len(stack) < _LONGEST_STACK:
            stack.append((left, right))
            left, right = below[left], below[right]
        # Two lists side by side may be level for a few entries, and then part again.
        goes_on = min(left, right) >= 0 and boxes.right[left] <= boxes.left[right]
        if is_table(stack, goes_on and not level[left, right]):
            links.update(stack)
    return links


def _columns(paragraphs: _Boxes, prose: Indices) -> Relation:
    """Return which paragraphs of prose are in an earlier column than which, by Breuel's rule.

    The one on the left comes first, unless something that spans both lies between them.
    """
    left, top, right, bottom = paragraphs
    before = np.zeros((len(left), len(left)), bool)
    width = right - left
    for first in prose:
        for second in prose[left[prose] >= right[first]]:
            narrow, wide = sorted([width[first], width[second]])
            spans = (left < right[first]) & (right > left[second])
            upper, lower = sorted([top[first], top[second]])
            if narrow > _SIMILAR_WIDTH * wide and not (spans & (top > upper) & (top < lower)).any():
                before[first, second] = top[first] < bottom[second] or _has_neighbour(
                    paragraphs, first, second
                )
    return before


def _has_neighbour(paragraphs: _Boxes, first: int, second: int) -> bool:
    """Return True if the first's column reaches up beside the second, which lies higher."""
    left, top, right, bottom = paragraphs
    is_in_column = (left < right[first]) & (right > left[first]) & (right <= left[second])
    return bool((is_in_column & (top < bottom[second]) & (bottom > top[second])).any())


def _components(size: int, links: Iterable[tuple[int, int]]) -> Indices:
    """Return the number of each item's connected component."""
    labels = np.arange(size)
    for first, second in links:
        labels[labels == labels[second]] = labels[first]
    return np.unique(labels, return_inverse=True)[1]


def _merged(boxes: Sequence[Box], groups: Indices) -> list[Box]:
    return [
        union([boxes[index] for index in np.flatnonzero(groups == group).tolist()])
        for group in range(groups.max() + 1)
    ]
