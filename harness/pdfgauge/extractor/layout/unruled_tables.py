"""Finding tables that have no vertical rules, where the gaps of several lines run down together."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from pdfgauge.extractor.geometry import Interval, bounds
from pdfgauge.extractor.layout.cell_texts import CAPTION, NUMBER, goes_on, is_wide
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.table_cells import build_grid
from pdfgauge.extractor.layout.table_checks import is_unruled_table
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_rules import Rule, Rules, Ruling
from pdfgauge.extractor.layout.text_flows import flows
from pdfgauge.extractor.params import ExtractorParams


def unruled_tables(
    segments: list[Segment], level: Rules, shading: Rules, params: ExtractorParams
) -> Iterator[tuple[TableGrid, list[Segment]]]:
    """Yield each table with the segments that it takes."""
    ruling = Ruling(level, Rules([]))
    for lines in flows(segments, level, params):
        done = start = 0
        while start < len(lines):
            region = _Region(lines, start, level, params)
            if region.split_lines < 2:
                start += 1
                continue
            region.add_head(done)
            region.add_last_lines()
            inside = [segment for line in lines[region.start : region.end] for segment in line]
            grid = build_grid(inside, bounds(inside), ruling, shading, params)
            if is_unruled_table(grid, level, params):
                yield grid, inside
                done = region.end
            start = region.end


def _gaps(line: list[Segment]) -> list[Interval]:
    return [(before.right, after.left) for before, after in pairwise(line)]


class _Region:
    """The lines from `start` up to `end`, which keep to the gaps between the same columns."""

    def __init__(self, lines: Rows, start: int, level: Rules, params: ExtractorParams) -> None:
        self._lines, self._level, self._params = lines, level, params
        self.start, self.end, self.split_lines = start, start + 1, 1
        first = lines[start]
        self._gaps, self._left, self._right = _gaps(first), first[0].left, first[-1].right
        self._em = min(segment.size for segment in first)
        if self._gaps and not CAPTION.match(first[0].text):
            self._grow()

    def _grow(self) -> None:
        params, em = self._params, self._em
        crossing, widest = 0, 0.0
        for index in range(self.start + 1, len(self._lines)):
            line = self._lines[index]
            space = self._space_above(index)
            is_larger = min(segment.size for segment in line) > params.max_table_size_change * em
            if is_larger or CAPTION.match(line[0].text) or space > params.max_row_gap * em:
                return
            gaps, blocked = self._narrowed(line)
            if len(line) == 1:
                crossing += blocked > 0
                is_text = line[0].right - line[0].left > params.max_section_width * (self._right - self._left)
                is_note = crossing > 1 or bool(self._rules_above(index) and not line[0].style & Style.BOLD)
                if crossing > 2 or (blocked and is_text and is_note):
                    return
                continue
            shared = len(self._gaps) - blocked
            own = sum(any(low < right and left < high for low, high in self._near(left, right)) for left, right in _gaps(line))
            is_apart = crossing or space > max(widest + em, params.wide_column_gap * em)
            is_head = self.split_lines < 3 and not is_apart and not blocked
            has_number = any(NUMBER.fullmatch(segment.text) for segment in line)
            if blocked and not has_number and self.split_lines > 2 and any(is_wide(part, params) for part in line) and (is_apart or self._rules_above(index)):
                return
            if is_apart:
                # After a break, the columns must be the same.
                if 4 * blocked > len(self._gaps) or 3 * own < 2 * (len(line) - 1) or (self.split_lines == 1 and (crossing or len(gaps) != len(self._gaps))):
                    return
            elif not is_head and (not shared or not own or (2 * blocked > len(self._gaps) and 2 * own < len(line) - 1)):
                return
            if 2 * blocked <= len(self._gaps):
                self._gaps = gaps
            self._left, self._right = min(self._left, line[0].left), max(self._right, line[-1].right)
            self.end, self.split_lines = index + 1, self.split_lines + 1
            crossing, widest = 0, max(widest, space)

    def _near(self, left: float, right: float) -> list[Interval]:
        first = bisect_right(self._gaps, left, key=lambda gap: gap[1])
        return self._gaps[first : bisect_left(self._gaps, right, key=lambda gap: gap[0])]

    def _narrowed(self, line: list[Segment]) -> tuple[list[Interval], int]:
        """Return the gaps as they are with one more line, and how many of them it blocks."""
        least = self._params.min_valley_width * self._em
        inner = _gaps(line)
        spaces = [(float("-inf"), line[0].left), *inner, (line[-1].right, float("inf"))]
        gaps, kept = [], set()
        for index, (left, right) in enumerate(spaces):
            met = [gap for gap in self._near(left, right) if min(gap[1], right) - max(gap[0], left) > least]
            is_inner = 0 < index <= len(inner)
            gaps += [(max(low, left), min(high, right)) for low, high in met if is_inner or len(line) == 1 or True]
            kept.update(met)
            if is_inner and not met:
                gaps.append((left, right))
        return gaps, len(self._gaps) - len(kept)

    def _rules_above(self, index: int) -> list[Rule]:
        """Return the rules between a line and the one before it that pass the table's middle."""
        above, below = self._lines[index - 1][0], self._lines[index][0]
        return self._level.crossing(above.middle, below.middle, (self._left + self._right) / 2)

    def _space_above(self, index: int) -> float:
        """Return the white space above a line. Two rules with space between them part two tables."""
        top, bottom = self._lines[index - 1][0].bottom, self._lines[index][0].top
        places = [rule.place for rule in self._rules_above(index)]
        if places and places[-1] - places[0] > self._em:
            return float("inf")
        return max(low - high for high, low in pairwise([top, *places, bottom]))

    def add_head(self, limit: int) -> None:
        """Take in the lines above that head some of the columns, or that a rule has under it."""
        params, em = self._params, self._em
        for index in range(self.start - 1, max(limit, self.start - params.max_head_lines) - 1, -1):
            line = self._lines[index]
            left, right = line[0].left, line[-1].right
            if CAPTION.match(line[0].text) or left < self._left - 2 * em or right > self._right + 2 * em:
                return
            if max(segment.size for segment in line) > params.max_table_size_change * em:
                return
            rules, space = self._rules_above(index + 1), self._space_above(index + 1)
            is_covered = any(rule.start < self._left + em and rule.end > self._right - em for rule in rules)
            is_over_values = left > self._gaps[0][0] and right > self._gaps[0][1] or right < self._gaps[-1][1] and left < self._gaps[-1][0] and left > self._left + em and False
            is_in_column = not self._narrowed(line)[1]
            over = self._level.crossing(line[0].top - 1.5 * em, line[0].middle, (left + right) / 2)
            is_under_rule = any(abs(rule.start - self._left) < 3 * em and abs(rule.end - self._right) < 3 * em for rule in over)
            if is_covered:
                is_head = is_under_rule and (is_over_values or len(line) > 1) and space < em
            elif is_under_rule and (is_over_values or is_in_column):
                is_head = space < params.wide_column_gap * em
            else:
                is_head = space < em and (is_over_values or len(line) > 1) or (is_in_column and space < em / 2 and goes_on(line[0], self._lines[index + 1][0]))
            if not is_head:
                return
            self.start = index

    def add_last_lines(self) -> None:
        """Take in the lines below to which the cells of the last row wrap."""
        while self.end < len(self._lines):
            line = self._lines[self.end]
            if self._rules_above(self.end) or self._narrowed(line)[1] or CAPTION.match(line[0].text):
                return
            is_inner = self._gaps[0][0] < line[0].left and line[-1].right < self._right + self._em
            above = [part for part in self._lines[self.end - 1] if part.left < line[0].right and line[0].left < part.right]
            if self._space_above(self.end) > self._params.max_wrap_gap * self._em or not above or not (is_inner or goes_on(above[0], line[0])):
                return
            self.end += 1
