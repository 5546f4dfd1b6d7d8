"""Parting text that stands side by side but is unrelated, so that no table is sought across it."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

from pdfgauge.extractor.layout.cell_texts import NUMBER, is_prose
from pdfgauge.extractor.layout.segments import Rows, Segment, rows_of
from pdfgauge.extractor.layout.table_rules import Rules
from pdfgauge.extractor.params import ExtractorParams


class _Channel(NamedTuple):
    """White space that runs down through the lines from `start` up to `end`."""

    start: int
    end: int
    left: float
    right: float


def flows(segments: list[Segment], level: Rules, params: ExtractorParams) -> Iterator[Rows]:
    """Yield the lines of each column of the page, and of each block that stands beside another."""
    ranks = {order: rank for rank, order in enumerate(sorted({part.order for part in segments}))}
    pending = [rows_of(segments, params)]
    while pending:
        lines = pending.pop()
        if sum(len(line) > 1 for line in lines) < 2:
            continue
        for channel in sorted(_channels(lines, params), key=lambda one: (one.start - one.end, one.left - one.right))[: params.max_gutter_tries]:
            if gutter := _gutter(lines, channel, ranks, level, params):
                sides = _sides(lines[gutter.start : gutter.end], gutter.left)
                pending += [lines[: gutter.start], lines[gutter.end :]]
                pending += [rows_of(side, params) for side in sides]
                break
        else:
            yield lines


def _sides(lines: Rows, x: float) -> tuple[list[Segment], list[Segment]]:
    segments = [segment for line in lines for segment in line]
    return [part for part in segments if part.left < x], [part for part in segments if part.left > x]


def _channels(lines: Rows, params: ExtractorParams) -> Iterator[_Channel]:
    """Yield the channels that have text on both sides in some line."""
    least = params.gutter * sorted(line[0].size for line in lines)[len(lines) // 2]
    running: list[tuple[float, float, int]] = []
    for index, line in enumerate([*lines, []]):
        lefts, rights = [-inf, *(part.right for part in line)], [*(part.left for part in line), inf]
        kept = []
        continued = set()
        for left, right, start in running:
            met = range(bisect_left(rights, left), bisect_left(lefts, right))
            width, at = max(((min(right, rights[at]) - max(left, lefts[at]), at) for at in met), default=(0, 0))
            if line and width > least:
                kept.append((max(left, lefts[at]), min(right, rights[at]), start))
                continued.add(at)
                continue
            while start and all(part.right <= left + least or right - least <= part.left for part in lines[start - 1]) and all(part.right < (left + right) / 2 or (left + right) / 2 < part.left for part in lines[start - 1]):
                start -= 1
            if index - start > 1:
                yield _Channel(start, index, (left + right) / 2, (left + right) / 2 + right - left)
        fresh = (at for at in range(1, len(line)) if at not in continued)
        running = kept + [(lefts[at], rights[at], index) for at in fresh if rights[at] - lefts[at] > least]


def _gutter(
    lines: Rows, channel: _Channel, ranks: dict[int, int], level: Rules, params: ExtractorParams
) -> _Channel | None:
    """Return the part of a channel that has unrelated text on its two sides, if there is one."""
    x = channel.left
    runs: list[list[int]] = [[]]
    two_sided = 0
    for index in range(channel.start, channel.end):
        line = lines[index]
        at = bisect_left(line, x, key=lambda segment: segment.left)
        two_sided += 0 < at < len(line)
        if index > channel.start and level.crossing(lines[index - 1][0].middle, line[0].middle, x):
            runs.append([])
        if len(ranks) > 1 and 0 < at < len(line) and abs(ranks[line[at].order] - ranks[line[at - 1].order]) < 2:
            runs.append([])  # It was drawn across the channel.
        else:
            runs[-1].append(index)
    for run in sorted(runs, key=len, reverse=True):
        if len(run) < max(2, min(params.min_gutter_lines, 2 * (channel.end - channel.start) / 3)):
            return None
        if _are_unrelated(lines[run[0] : run[-1] + 1], x, has_order=len(ranks) > 1, params=params):
            return channel._replace(start=run[0], end=run[-1] + 1)
    return None


def _are_unrelated(lines: Rows, x: float, *, has_order: bool, params: ExtractorParams) -> bool:
    before: list[Segment] = []
    after: list[Segment] = []
    level = 0
    for line in lines:
        at = bisect_left(line, x, key=lambda segment: segment.left)
        before += line[max(at - 1, 0) : at]
        after += line[at : at + 1]
        if 0 < at < len(line):
            level += abs(line[at].middle - line[at - 1].middle) < params.level_slack * line[at].size
    if not before or not after:
        return False
    drawn = sorted(before + after, key=lambda segment: segment.order)
    turns = len(list(groupby(segment.left < x for segment in drawn))) - 1
    fewer, more = sorted((len(before), len(after)))
    prose = [is_prose(side, params) for side in (before, after)]
    is_level = level >= params.min_level_share * fewer
    is_numeric = any(2 * sum(bool(NUMBER.fullmatch(part.text)) for part in side) > len(side) for side in (before, after))
    if not has_order or turns > max(2, fewer / params.min_gutter_lines):
        return any(prose) and not is_numeric and (not is_level or all(prose) and not has_order and fewer > params.min_gutter_lines) and (not has_order or fewer > params.min_gutter_lines and turns < fewer / 4)
    # Some tables are drawn column by column.
    if is_level and is_numeric and (level >= more / 2 or not any(prose)):
        return False
    return any(prose) or not is_level or level < max(2 * params.min_unruled_rows, params.min_level_share * more)
