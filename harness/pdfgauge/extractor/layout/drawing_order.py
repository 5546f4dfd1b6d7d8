"""Telling when the order of drawing says nothing of a page, since it crosses columns or jumps."""

from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from pdfgauge.extractor.layout.prose import is_wide
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams


def is_order_useless(segments: Iterable[Segment], params: ExtractorParams) -> bool:
    """Return whether most long lines are followed by one beside them, or by a distant one."""
    lines = _long_lines(segments, params)
    is_across = _crossings(lines, params) >= max(params.min_crossings, len(lines) / 2)
    return is_across or _is_shuffled(lines, params)


def is_order_doubtful(segments: Iterable[Segment], params: ExtractorParams) -> bool:
    """Return whether some long lines are followed by one beside them, or most by a distant one."""
    lines = _long_lines(segments, params)
    is_across = _crossings(lines, params) >= max(params.min_interleaved_lines, len(lines) / 3)
    return is_across or _is_shuffled(lines, params)


def _crossings(lines: list[Segment], params: ExtractorParams) -> int:
    return sum(
        (one.right < other.left or other.right < one.left)
        and abs(one.middle - other.middle) < params.max_line_spacing * one.size
        for one, other in pairwise(lines)
    )


def _is_shuffled(lines: list[Segment], params: ExtractorParams) -> bool:
    """Return whether most long lines are followed by a distant one, and few by the next."""
    steps = list(pairwise(lines))
    reach = params.max_line_spacing
    drops = [(other.middle - one.middle) / one.size for one, other in steps]
    up, down = sum(drop < -reach for drop in drops), sum(drop > reach for drop in drops)
    in_turn = sum(
        0 < drop < reach and one.left < other.right and other.left < one.right
        for drop, (one, other) in zip(drops, steps, strict=True)
    )
    # Entries that are far apart are drawn downwards, but a random order goes up as often.
    is_random = up + down >= max(params.min_crossings, len(steps) / 2) and 2 * up > down
    return is_random and in_turn < params.max_chance_share * len(steps)


def _long_lines(segments: Iterable[Segment], params: ExtractorParams) -> list[Segment]:
    return sorted((line for line in segments if is_wide(line, params)), key=attrgetter("order"))
