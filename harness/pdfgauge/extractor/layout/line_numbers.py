"""Finding the numbers that count a page's lines in its margin."""

from collections import Counter
from itertools import pairwise

from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams

_MAX_DIGITS = 5
# The numbers may be smaller than the lines that they count, by this factor.
_MAX_SIZE_RATIO = 1.5


def line_numbers(segments: list[Segment], params: ExtractorParams) -> list[Segment]:
    numbers = [
        segment
        for segment in segments
        if len(segment.clusters) <= _MAX_DIGITS and segment.text.isdecimal()
    ]
    if len(numbers) < params.min_line_numbers:
        return []
    outermost = min(numbers, key=lambda one: one.left), max(numbers, key=lambda one: one.right)
    found: list[Segment] = []
    for outer in outermost:
        column = [one for one in numbers if one.left < outer.right and outer.left < one.right]
        column.sort(key=lambda number: number.top)
        if column[0] not in found and _counts_lines(column, segments, params):
            found += column
    return found


def _counts_lines(column: list[Segment], segments: list[Segment], params: ExtractorParams) -> bool:
    """Return whether numbers rise evenly outside all the text, unlike those of a list or table."""
    if len(column) < params.min_line_numbers:
        return False
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(column))
    step, count = steps.most_common(1)[0]
    # The page's own number may stand in line with them.
    if (
        step not in (1, 5)
        or count < len(column) - 2
        or step * len(column) < params.min_numbered_lines
    ):
        return False
    left, right = min(one.left for one in column), max(one.right for one in column)
    reach = params.max_line_spacing * column[0].size
    top, bottom, own = column[0].top - reach, column[-1].bottom + reach, set(column)
    text = [one for one in segments if top < one.middle < bottom and one not in own]
    if not (all(one.left > right for one in text) or all(one.right < left for one in text)):
        return False
    # Entries of a list or of a table of contents have several lines each, or no long ones.
    prose = [one for one in text if one.right - one.left > 2 * params.min_prose_width * one.size]
    heights = sorted(below.top - above.top for above, below in pairwise(column))
    is_each_line = heights[len(heights) // 2] < step * reach * _MAX_SIZE_RATIO
    has_body = 2 * len(prose) > max(len(text) - len(column), step * count) and 2 * len(text) > len(
        segments
    ) - len(column)
    return is_each_line and has_body
