"""Telling when the order of drawing says nothing of a page, since it goes across the columns."""

from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from pdfgauge.extractor.layout.cell_texts import is_wide
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams


def is_drawn_across(segments: Iterable[Segment], params: ExtractorParams) -> bool:
    """Return whether most long lines are followed by one beside them, and not under them."""
    lines = sorted((line for line in segments if is_wide(line, params)), key=attrgetter("order"))
    crossings = sum(
        (one.right < other.left or other.right < one.left)
        and abs(one.middle - other.middle) < params.max_line_spacing * one.size
        for one, other in pairwise(lines)
    )
    return crossings >= max(params.min_crossings, len(lines) / 2)
