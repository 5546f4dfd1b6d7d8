"""The horizontal borders inside a table, and where they end its head."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from pdfgauge.extractor.geometry import merged
from pdfgauge.extractor.layout.table_columns import Columns
from pdfgauge.extractor.layout.table_rows import Line
from pdfgauge.extractor.layout.table_rules import Rule, Rules, Ruling
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


class Borders:
    """The rules and the edges of shading that divide a table into bands."""

    def __init__(
        self,
        box: Box,
        columns: Columns,
        em: float,
        ruling: Ruling,
        shading: Rules,
        params: ExtractorParams,
    ) -> None:
        self._box, self._columns, self._em, self._params = box, columns, em, params
        self.is_ruled = bool(ruling.upright.all)
        self.rules = Rules(self._row_rules(ruling.level, shading))
        # The top and the bottom of each border, which may be a double rule.
        heights = ((rule.place, rule.place) for rule in self.rules.all)
        self.places = merged(heights, params.min_row_height * em)

    def _row_rules(self, level: Rules, shading: Rules) -> list[Rule]:
        """Return the horizontal rules inside the table, without those that underline a cell."""
        _, top, _, bottom = self._box
        margin = self._params.min_row_height * self._em
        rules = level.between(top + margin, bottom - margin)
        if self.is_ruled:
            rules = [rule for rule in rules if self.passed(rule)]
        else:
            passed = Counter[float]()
            for rule in rules:
                passed[rule.place] += len(self.passed(rule))
            rules = [rule for rule in rules if passed[rule.place] > 1 and self.passed(rule)]
        if self.is_ruled and len(rules) >= self._params.min_unruled_rows:
            return rules
        edges = shading.between(top + margin, bottom - margin)
        least = max(2, self._columns.count - 1)
        return rules + [edge for edge in edges if len(self.passed(edge)) >= least]

    def passed(self, rule: Rule) -> range:
        """Return the columns whose middles the rule passes."""
        slack = 0 if self.is_ruled else self._em
        ends = rule.start - slack, rule.end + slack
        return range(*(bisect_left(self._columns.middles, end) for end in ends))

    def is_closed(self, border: int, first: int, last: int) -> bool:
        """Return whether the border below a band is drawn in any of these columns."""
        passed = map(self.passed, self.rules.between(*self.places[border]))
        return any(columns.start <= last and first < columns.stop for columns in passed)


def head_line_count(
    lines: list[Line], columns: Columns, borders: Borders, stub: int, params: ExtractorParams
) -> int:
    """Count the lines above the first rule across the table, or else above its first data."""
    most = params.max_head_lines
    data = [index for index, line in enumerate(lines) if line.has_data(stub)]
    for index, (above, below) in enumerate(pairwise(lines[: most + 1]), 1):
        if sum(len(line.numbers) > 1 for line in lines[:index]) >= params.min_unruled_rows:
            break
        # A head may have numbers, but then no full line stands above them.
        if data and index > data[0]:
            is_full = (len(line.cells) >= len(lines[data[0]].cells) for line in lines[: data[0]])
            if any(is_full) or (data[1:] and index > data[1]):
                break
        if any(
            all(borders.is_closed(border, at, at) for at in range(columns.count))
            for border in range(above.band, below.band)
        ):
            # Heads over several columns may have a rule across the table too.
            spans = (columns.under(segment) for segment in above.segments)
            is_upper = stub not in below.cells and len(below.cells) > len(above.cells)
            if borders.is_ruled or not (is_upper and any(a < b for a, b in spans)):
                return index
    if borders.is_ruled or not data or data[0] > most or 3 * len(data) < len(lines):
        return 0
    count = data[0]
    while count and lines[count - 1].cells.keys() == {stub}:
        count -= 1
    return count
