"""Parting text that stands side by side but is unrelated, so that no table is sought across it."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from pdfgauge.extractor.layout.cell_texts import NUMBER, mostly
from pdfgauge.extractor.layout.drawing_order import is_order_useless
from pdfgauge.extractor.layout.prose import are_text_columns, is_in_sentences, is_prose, is_wide
from pdfgauge.extractor.layout.segments import Rows, Segment, rows_of
from pdfgauge.extractor.layout.table_rules import Rules
from pdfgauge.extractor.params import ExtractorParams

_left = attrgetter("left")


class _Channel(NamedTuple):
    """White space that runs down through the lines from `start` up to `end`, at `x`."""

    start: int
    end: int
    x: float
    width: float


class Gutters:
    """Tells the gaps between the columns of a page, or between blocks, from those of a table."""

    def __init__(self, lines: Rows, level: Rules, params: ExtractorParams) -> None:
        orders = sorted({segment.order for line in lines for segment in line})
        self._ranks = {order: rank for rank, order in enumerate(orders)}
        self._has_order = len(orders) > 1 and not is_order_useless(chain(*lines), params)
        self._level, self._params = level, params

    def cut(self, lines: Rows) -> list[Rows]:
        """Return the lines above, below and on each side of the longest gutter, if there is one."""
        if sum(len(line) > 1 for line in lines) < 2:
            return []
        channels = sorted(self._channels(lines), key=lambda one: (one.start - one.end, -one.width))
        for channel in channels[: self._params.max_gutter_tries]:
            if run := self._unrelated_run(lines, channel):
                segments = [segment for index in run for segment in lines[index]]
                before = [segment for segment in segments if segment.left < channel.x]
                after = [segment for segment in segments if segment.left >= channel.x]
                sides = rows_of(before, self._params), rows_of(after, self._params)
                return [lines[: run.start], lines[run.stop :], *sides]
        return []

    def _channels(self, lines: Rows) -> Iterator[_Channel]:
        """Yield the channels that have text on both sides in some line."""
        least = self._params.gutter * sorted(line[0].size for line in lines)[len(lines) // 2]
        running: list[tuple[float, float, int]] = []
        for index, line in enumerate([*lines, []]):
            # The white spaces of the line, with those beyond its ends.
            lefts, rights = [-inf, *(part.right for part in line)], [*map(_left, line), inf]
            kept, continued = [], set()
            for left, right, start in running:
                met = range(bisect_left(rights, left), bisect_left(lefts, right))
                widths = [(min(right, rights[at]) - max(left, lefts[at]), at) for at in met]
                width, at = max(widths, default=(0, 0))
                if line and width > least:
                    kept.append((max(left, lefts[at]), min(right, rights[at]), start))
                    continued.add(at)
                    continue
                x = right - least / 2
                while start and not any(
                    part.left < x < part.right + least / 2 for part in lines[start - 1]
                ):
                    start -= 1
                if index - start > 1:
                    yield _Channel(start, index, x, right - left)
            fresh = (at for at in range(1, len(line)) if at not in continued)
            spaces = ((lefts[at], rights[at], index) for at in fresh)
            running = kept + [space for space in spaces if space[1] - space[0] > least]

    def _unrelated_run(self, lines: Rows, channel: _Channel) -> range | None:
        """Return the lines of a channel that nothing links across it, if they are enough."""
        x, params = channel.x, self._params
        runs: list[list[int]] = [[]]
        # Columns that are drawn row by row have short lines too, which look like cells.
        sides = _sides(lines[channel.start : channel.end], x)
        are_sentences = all(is_in_sentences(side, params) for side in sides)
        for index in range(channel.start, channel.end):
            line = lines[index]
            if runs[-1] and self._is_crossed(channel, lines[index - 1][0].middle, line[0].middle):
                runs.append([])
            at = bisect_left(line, x, key=_left)
            is_pair = 0 < at < len(line) and not are_sentences
            if is_pair and self._are_drawn_together(line[at - 1], line[at]):
                runs.append([])
            else:
                runs[-1].append(index)
        least = max(2, min(params.min_gutter_lines, 2 * (channel.end - channel.start) / 3))
        for run in sorted((run for run in runs if len(run) >= least), key=len, reverse=True):
            own = lines[run[0] : run[-1] + 1]
            if not self._is_labelled_band(own, channel) and self._are_unrelated(own, x):
                return range(run[0], run[-1] + 1)
        return None

    def _is_crossed(self, channel: _Channel, top: float, bottom: float) -> bool:
        """Return whether a rule between two heights runs from one side to the other."""
        rules = self._level.crossing(top, bottom, channel.x)
        return any(rule.start < channel.x - channel.width for rule in rules)

    def _is_labelled_band(self, lines: Rows, channel: _Channel) -> bool:
        """Return whether the lines lie between two rules, and one side is only their label."""
        x, segments = channel.x, [segment for line in lines for segment in line]
        sides = [[part for part in segments if (part.left < x) == side] for side in (True, False)]
        label, first, last = min(sides, key=len), lines[0][0], lines[-1][0]
        room = self._params.wide_column_gap * first.size
        return (
            len(label) < self._params.min_unruled_rows
            and not any(is_wide(part, self._params) for part in label)
            and self._is_crossed(channel, first.top - room, first.middle)
            and self._is_crossed(channel, last.middle, last.bottom + room)
        )

    def _are_drawn_together(self, before: Segment, after: Segment) -> bool:
        """Return whether two neighbours were drawn in turn, and are not lines of prose."""
        is_next = abs(self._ranks[after.order] - self._ranks[before.order]) <= 1
        if not (self._has_order and is_next):
            return False
        texts = (before.text, after.text)
        long = [text for text in texts if len(text) > self._params.min_prose_characters]
        return len(long) < 2 and not any(text[0].islower() for text in long)

    def _are_unrelated(self, lines: Rows, x: float) -> bool:
        params = self._params
        before, after = _sides(lines, x)
        level = 0
        for line in lines:
            at = bisect_left(line, x, key=_left)
            if 0 < at < len(line):
                offset = abs(line[at].middle - line[at - 1].middle)
                level += offset < params.level_slack * line[at].size
        fewer, more = sorted((len(before), len(after)))
        if not fewer:
            return False
        drawn = sorted(before + after, key=attrgetter("order"))
        turns = len(list(groupby(segment.left < x for segment in drawn))) - 1
        prose = [is_prose(side, params) for side in (before, after)]
        is_level = level >= params.min_level_share * fewer
        is_numeric = any(
            mostly(NUMBER.fullmatch, [segment.text for segment in side]) for side in (before, after)
        )
        # A title and a footer add turns, so more are allowed where the lines are out of step.
        most = 4 if 2 * level < fewer > params.min_unruled_rows else 2
        if not self._has_order or turns > max(most, fewer / params.min_gutter_lines):
            if not self._has_order and are_text_columns((before, after), params):
                return True
            if is_numeric or not any(prose) or fewer < params.min_gutter_lines / 2:
                return False
            if all(prose):
                return params.min_gutter_lines * _row_spaces(lines, params) < len(lines)
            return not is_level and not self._has_order
        if (
            fewer > params.min_gutter_lines
            and level < more
            and any(map(_counts_lines, (before, after)))
        ):
            return True
        # Some tables are drawn column by column.
        if is_level and is_numeric and (2 * level >= more or not any(prose)):
            return False
        return any(prose) or level < max(2 * params.min_unruled_rows, params.min_level_share * more)


def _sides(lines: Rows, x: float) -> tuple[list[Segment], list[Segment]]:
    """Return the segments that are next to a channel, on its left and on its right."""
    before: list[Segment] = []
    after: list[Segment] = []
    for line in lines:
        at = bisect_left(line, x, key=_left)
        before += line[max(at - 1, 0) : at]
        after += line[at : at + 1]
    return before, after


def _row_spaces(lines: Rows, params: ExtractorParams) -> int:
    """Count the places where both sides start again together after a space."""
    steps = [below[0].middle - above[0].middle for above, below in pairwise(lines)]
    usual = sorted(steps)[len(steps) // 4]
    return sum(
        len(line) > 1 and step > usual + params.row_spacing * line[0].size
        for step, line in zip(steps, lines[1:], strict=True)
    )


def _counts_lines(side: list[Segment]) -> bool:
    numbers = [int(text) for segment in side if (text := segment.text).isdecimal()]
    return numbers == list(range(1, len(side) + 1))
