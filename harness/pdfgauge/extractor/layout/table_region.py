"""Growing the region of a table down the lines whose gaps run together."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from math import inf

from pdfgauge.extractor.geometry import Interval
from pdfgauge.extractor.layout.cell_texts import NUMBER, goes_on, runs_leftwards
from pdfgauge.extractor.layout.markers import CAPTION_OR_NOTE
from pdfgauge.extractor.layout.prose import is_wide
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.table_rules import Rule, Rules
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams


def _gaps(line: list[Segment]) -> list[Interval]:
    return [(before.right, after.left) for before, after in pairwise(line)]


def _is_text(line: list[Segment], params: ExtractorParams) -> bool:
    has_number = any(NUMBER.fullmatch(segment.text) for segment in line)
    return not has_number and any(is_wide(segment, params) for segment in line)


class Region:
    """The lines from `start` up to `end`, which keep to the gaps between the same columns."""

    def __init__(self, lines: Rows, start: int, level: Rules, params: ExtractorParams) -> None:
        self._lines, self._level, self._params = lines, level, params
        self.start, self.end, self.split_lines = start, start + 1, 1
        first = lines[start]
        self._gaps, self._left, self._right = _gaps(first), first[0].left, first[-1].right
        self._em = max(segment.size for segment in first)
        if self._gaps and not CAPTION_OR_NOTE.match(first[0].text):
            self._grow()

    def _grow(self) -> None:
        params, em = self._params, self._em
        # The lines across columns since the last row, and the widest space above any row.
        titles, usual = 0, 0.0
        for index in range(self.start + 1, len(self._lines)):
            line, space = self._lines[index], self._space_above(index)
            is_larger = min(segment.size for segment in line) > params.max_table_size_change * em
            reach = params.max_repeated_row_gap if self._repeats(line) else params.max_row_gap
            if is_larger or CAPTION_OR_NOTE.match(line[0].text) or space > reach * em:
                return
            gaps, blocked = self._narrowed(line)
            if len(line) == 1:
                # Prose under a running head leaves the wide gap in that open.
                blocked += self.split_lines == 1 and self._is_long(line[0])
                titles += blocked > 0
                if titles > params.max_section_lines or (blocked and self._is_note(index, titles)):
                    return
                continue
            if blocked and self.split_lines > 2 and _is_text(line, params):
                titles += 1
                if (
                    self._rules_above(index)
                    or space > usual + em / 2
                    or titles > params.max_section_lines
                ):
                    return
                continue
            is_apart = titles > 0 or space > max(usual + em, params.wide_column_gap * em)
            if not self._fits(index, blocked, is_apart=is_apart):
                return
            if 2 * blocked <= len(self._gaps):
                self._gaps = gaps
            self._left, self._right = (
                min(self._left, line[0].left),
                max(self._right, line[-1].right),
            )
            self.end, self.split_lines = index + 1, self.split_lines + 1
            titles, usual = 0, max(usual, space)

    def _repeats(self, line: list[Segment]) -> bool:
        """Return whether a line's cells start or end exactly as those of the last row do."""
        last = self._lines[self.end - 1]
        return len(line) == len(last) and all(
            min(abs(one.left - other.left), abs(one.right - other.right)) < 1
            for one, other in zip(line, last, strict=True)
        )

    def _is_note(self, index: int, titles: int) -> bool:
        """Return whether a line across columns is running text, and not the title of a section."""
        (segment,) = self._lines[index]
        is_after_end = self.split_lines > 2 and bool(self._rules_above(index))
        # A justified line may have a wide space after a sentence.
        is_after_prose = self.split_lines == 1 and all(
            right - left < self._params.wide_column_gap * self._em for left, right in self._gaps
        )
        return self._is_long(segment) and (
            titles > 1 or ((is_after_end or is_after_prose) and not segment.style & Style.BOLD)
        )

    def _is_long(self, segment: Segment) -> bool:
        limit = self._params.max_section_width * (self._right - self._left)
        return segment.right - segment.left > limit

    def _fits(self, index: int, blocked: int, *, is_apart: bool) -> bool:
        """Return whether a line of several segments keeps to the columns."""
        line, count = self._lines[index], len(self._gaps)
        shared = sum(bool(self._near(*gap)) for gap in _gaps(line))
        if is_apart:
            if self.split_lines == 1:
                is_full = len(line) == count + 1 or (
                    count > 1 and bool(self._rules_above(self.end))
                )
            else:
                # After a break, a few words at the sides are a footer or other text.
                numbers = sum(bool(NUMBER.fullmatch(segment.text)) for segment in line)
                is_next = index == self.end
                is_full = (
                    2 * len(line) > count + 1
                    or numbers > (0 if is_next else 1)
                    or self._repeats(line)
                )
            return is_full and 4 * blocked <= count and 3 * shared >= 2 * (len(line) - 1)
        if self.split_lines <= 2 and not blocked:
            return True  # The lower lines of a head have more columns.
        is_alike = 2 * blocked <= count or 2 * shared >= len(line) - 1
        return blocked < count and shared > 0 and is_alike

    def _near(self, left: float, right: float) -> list[Interval]:
        first = bisect_right(self._gaps, left, key=lambda gap: gap[1])
        return self._gaps[first : bisect_left(self._gaps, right, key=lambda gap: gap[0])]

    def _narrowed(self, line: list[Segment]) -> tuple[list[Interval], int]:
        """Return the gaps as they are with one more line, and how many of them it blocks."""
        least = self._params.min_valley_width * self._em
        gaps: list[Interval] = []
        kept = set()
        for left, right in [(-inf, line[0].left), *_gaps(line), (line[-1].right, inf)]:
            count = len(gaps)
            for low, high in self._near(left, right):
                if min(high, right) - max(low, left) > least:
                    gaps.append((max(low, left), min(high, right)))
                    kept.add(low)
            if len(gaps) == count and least < right - left < inf:
                gaps.append((left, right))
        return gaps, len(self._gaps) - len(kept)

    def _rules_above(self, index: int) -> list[Rule]:
        """Return the rules between a line and the one before it that pass the table's middle."""
        above, below = self._lines[index - 1][0], self._lines[index][0]
        return self._level.crossing(above.middle, below.middle, (self._left + self._right) / 2)

    def _space_above(self, index: int) -> float:
        """Return the white space above a line. That between two rules parts two tables."""
        top, bottom = self._lines[index - 1][0].bottom, self._lines[index][0].top
        places = [rule.place for rule in self._rules_above(index)]
        if places and places[-1] - places[0] > self._em:
            return inf
        return max(low - high for high, low in pairwise([top, *places, bottom]))

    def _has_rule(self, top: float, bottom: float) -> bool:
        """Return whether there is a rule as wide as the table between two heights."""
        slack = self._params.max_rule_overhang * self._em
        return any(
            self._left - slack < rule.start < self._left + self._em
            and self._right - self._em < rule.end < self._right + slack
            for rule in self._level.between(top, bottom)
        )

    def add_head(self, limit: int) -> None:
        """Take in the lines above that head some of the columns, back to the line `limit`."""
        params, em = self._params, self._em
        room = params.wide_column_gap * em
        is_leftwards = runs_leftwards(self._lines[self.start] + self._lines[self.end - 1])
        for index in reversed(range(max(limit, self.start - params.max_head_lines), self.start)):
            line, below = self._lines[index], self._lines[index + 1]
            left, right = line[0].left, line[-1].right
            is_larger = max(segment.size for segment in line) > params.max_head_size * em
            if is_larger or CAPTION_OR_NOTE.match(line[0].text):
                return
            if left < self._left - room or right > self._right + room:
                return
            space = self._space_above(index + 1)
            is_past_labels = right < self._gaps[-1][1] if is_leftwards else left > self._gaps[0][0]
            is_heads = len(line) > 1 or is_past_labels
            is_under_rule = self._has_rule(line[0].top - room, line[0].middle)
            if self._has_rule(line[0].middle, below[0].middle):
                is_head = is_under_rule and is_heads and space < em
            elif is_heads:
                is_head = space < (room if is_under_rule else em)
            else:
                is_close = space < params.max_wrap_gap * em and not self._narrowed(line)[1]
                is_head = is_close and (is_under_rule or goes_on(line[0], below[0]))
            if not is_head:
                return
            self.start = index

    def add_last_lines(self) -> None:
        """Take in the lines below to which the cells of the last row wrap."""
        while self.end < len(self._lines):
            line = self._lines[self.end]
            first = line[0]
            if (
                self._rules_above(self.end)
                or self._narrowed(line)[1]
                or CAPTION_OR_NOTE.match(first.text)
            ):
                return
            above = [
                segment
                for earlier in self._lines[self.end - 2 : self.end]
                for segment in earlier
                if segment.left < first.right and first.left < segment.right
            ]
            if not above or self._space_above(self.end) > self._params.max_wrap_gap * self._em:
                return
            is_inner = (
                self._left + self._em < first.left and line[-1].right < self._right - self._em
            )
            is_last_column = self._gaps[-1][0] < first.left and not runs_leftwards(line)
            is_over_rule = self._has_rule(first.middle, first.bottom + self._em)
            if not (is_inner or is_last_column or is_over_rule or goes_on(above[-1], first)):
                return
            self.end += 1
