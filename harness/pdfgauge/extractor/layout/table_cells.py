"""From the text and the rules of a table's region to its cells, with their spans."""

from bisect import bisect_left
from collections import Counter
from itertools import product

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.cell_texts import NUMBER, WORD, goes_on, runs_leftwards
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_borders import Borders, head_line_count
from pdfgauge.extractor.layout.table_columns import Columns, find_columns
from pdfgauge.extractor.layout.table_grid import GridCell, TableGrid
from pdfgauge.extractor.layout.table_rows import Line, body_rows
from pdfgauge.extractor.layout.table_rules import Rules, Ruling
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def build_grid(
    segments: list[Segment], box: Box, ruling: Ruling, shading: Rules, params: ExtractorParams
) -> TableGrid:
    """Return the table in a box. Vertical rules in `ruling` mean that its cells are drawn."""
    columns = find_columns(rows_of(segments, params), (box[0], box[2]), ruling.upright, params)
    parts = [part for segment in segments for part in columns.parts(segment, params)]
    return _Builder(parts, box, columns, ruling, shading, params).grid()


def _columns_of(cell: GridCell) -> range:
    return range(cell.column, cell.column + cell.column_span)


class _Builder:
    """Places the cells of one table. Each line of its head starts as a row by itself."""

    def __init__(
        self,
        segments: list[Segment],
        box: Box,
        columns: Columns,
        ruling: Ruling,
        shading: Rules,
        params: ExtractorParams,
    ) -> None:
        self._box, self._columns, self._params = box, columns, params
        self._upright, self._is_ruled = ruling.upright, bool(ruling.upright.all)
        self._em = sorted(segment.size for segment in segments)[len(segments) // 2]
        self._stub = columns.count - 1 if runs_leftwards(segments) else 0
        self._borders = borders = Borders(box, columns, self._em, ruling, shading, params)
        starts = [low for low, _ in borders.places]
        bands: list[list[Segment]] = [[] for _ in range(len(starts) + 1)]
        for segment in segments:
            bands[bisect_left(starts, segment.middle)].append(segment)
        lines = [
            Line.of(line, band, columns)
            for band, inside in enumerate(bands)
            for line in rows_of(inside, params)
        ]
        self._head = head = head_line_count(lines, columns, borders, self._stub, params)
        self._rows = [[line] for line in lines[:head]]
        self._rows += body_rows(lines[head:], self._stub, is_ruled=self._is_ruled, params=params)
        if self._is_ruled:
            ys = [box[1], *starts, box[3]]
            blank = [band for band, inside in enumerate(bands) if not inside]
            self._head += sum(head > 0 and band < lines[head - 1].band for band in blank)
            self._rows += [[Line(band, (ys[band] + ys[band + 1]) / 2)] for band in blank]
            self._rows.sort(key=lambda row: row[0].band)
        labelled = (row for row in self._rows if any(self._stub in line.cells for line in row))
        self._labels_in_band = Counter(row[0].band for row in labelled)
        self._slots: dict[tuple[int, int], GridCell] = {}

    def grid(self) -> TableGrid:
        cells = [cell for row in range(len(self._rows)) for cell in self._row_cells(row)]
        for cell in cells:
            self._take(cell, cell.row)
        for cell in cells:
            if cell.segments:
                self._extend_down(cell)
        cells = [cell for cell in cells if cell.segments]
        for cell in cells:
            while cell.row and self._is_open(cell, cell.row) and self._is_free(cell, cell.row - 1):
                cell.row, cell.row_span = cell.row - 1, cell.row_span + 1
                self._take(cell, cell.row)
        return self._finished(cells + (self._empty_labels() if self._is_ruled else []))

    def _empty_labels(self) -> list[GridCell]:
        """Return the empty labels with their spans, since turned text may yet fill them."""
        labels = []
        for row in range(len(self._rows)):
            if self._is_free(label := GridCell(row, self._stub), row):
                self._take(label, row)
                for below in range(row + 1, len(self._rows)):
                    if not (self._is_open(label, below) and self._is_free(label, below)):
                        break
                    self._take(label, below)
                    label.row_span += 1
                labels.append(label)
        return labels

    def _row_cells(self, row: int) -> list[GridCell]:
        cells: list[GridCell] = []
        placed = [
            (self._reach(segment, line, row), segment)
            for line in self._rows[row]
            for segment in line.segments
        ]
        for (first, last), segment in sorted(placed, key=lambda item: item[0]):
            if not cells or first >= cells[-1].column + cells[-1].column_span:
                cells.append(GridCell(row, first))
            cell = cells[-1]
            cell.column_span = max(cell.column_span, last + 1 - cell.column)
            cell.segments.append(segment)
        if not self._is_ruled and (row < self._head - 1 or len(cells) == 1):
            for cell in cells:
                self._centre(cell, cells)
        elif not self._is_ruled and row > self._head and cells:
            self._widen_total(cells[-1 if self._stub else 0], row)
        return cells

    def _reach(self, segment: Segment, line: Line, row: int) -> tuple[int, int]:
        """Return the first and the last column of a segment's cell, as far as rules show them."""
        first, last = self._columns.under(segment)
        if first < last:
            # Text that overflows its cell does not span one that has its own.
            others = (
                self._columns.under(part) for other in self._rows[row] for part in other.segments
            )
            own = {start for start, end in others if start == end}
            main = bisect_left(self._columns.edges, (segment.left + segment.right) / 2) - 1
            if first in own and first < main:
                first += 1
            if last in own and last > max(main, first):
                last -= 1
        if self._is_ruled:
            start, end = first, last
            while start and self._is_undrawn(start - 1, segment.middle, row):
                start -= 1
            while end < len(self._columns.gaps) and self._is_undrawn(end, segment.middle, row):
                end += 1
            reach = range(start, end + 1)
        elif row < self._head - 1:
            # A short rule under a head shows which columns it is over.
            low = self._rows[self._head - 1][0].middle
            under = self._borders.rules.crossing(
                segment.middle, low, (segment.left + segment.right) / 2
            )
            reach = self._borders.passed(under[0]) if under else range(0)
            if first not in reach or last not in reach or self._stub in reach:
                return first, last
        else:
            return first, last
        if len(reach) == 1:
            return first, last
        inside = [at for other in self._rows[row] for at in other.cells if at in reach]
        spans = (self._columns.under(part) for at in reach for part in line.cells.get(at, ()))
        is_alone = len(set(inside)) == 1 or (
            self._is_ruled and len(reach) < self._columns.count and any(a < b for a, b in spans)
        )
        return (reach[0], reach[-1]) if is_alone else (first, last)

    def _is_undrawn(self, index: int, height: float, row: int) -> bool:
        """Return whether a rule between two columns is left out at this height."""
        gap = self._columns.gaps[index]
        rules = self._upright.between(gap.left, gap.right)
        if any(rule.start <= height <= rule.end for rule in rules):
            return False
        return gap.is_ruled or row < self._head - 1

    def _centre(self, cell: GridCell, row: list[GridCell]) -> None:
        """Widen a head that stands over a gap to all the free columns that it is centred over."""
        left, _, right, _ = bounds(cell.segments)
        columns, first, last = self._columns, cell.column, cell.column + cell.column_span - 1
        is_inside = columns.edges[first] < left and right < columns.edges[first + 1]
        is_in_gap = any(gap.left < (left + right) / 2 < gap.right for gap in columns.gaps)
        is_alone = len(row) == 1 and cell.row == 0 and self._is_over_all(cell)
        if first <= self._stub <= last or (is_inside and not is_in_gap and not is_alone):
            return
        taken = {self._stub, -1, columns.count}.union(
            *(_columns_of(one) for one in row if one is not cell)
        )
        starts = range(max(at for at in taken if at < first) + 1, first + 1)
        ends = range(last, min(at for at in taken if at > last))
        slack = self._params.centring_slack * self._em
        # The next head needs as much room on its side.
        limits = [
            (bounds(one.segments)[0] + bounds(one.segments)[2] + left + right) / 4
            for one in row
            if one is not cell
        ]
        centred = [
            (end - start, start)
            for start, end in product(starts, ends)
            if abs(columns.middle(start, end) - (left + right) / 2) < slack
            and not any(columns.middles[start] < limit < columns.middles[end] for limit in limits)
        ]
        if centred:
            cell.column_span, cell.column = max(centred)[0] + 1, max(centred)[1]

    def _widen_total(self, cell: GridCell, row: int) -> None:
        """Let a label that is set against a total start at the side of the table."""
        body = [other[0] for other in self._rows[self._head : row][: self._params.max_head_lines]]
        last = cell.column + cell.column_span - 1
        inner = cell.column if self._stub else last
        is_label = inner != self._stub and not NUMBER.fullmatch(cell.segments[0].text)
        is_under_numbers = any(inner in line.numbers for line in body)
        is_last = not any(
            self._stub in other[0].cells
            for other in self._rows[row : row + self._params.max_head_lines]
        )
        if is_label and is_under_numbers and is_last and WORD.search(cell.segments[0].text):
            cell.column, cell.column_span = min(inner, self._stub), abs(inner - self._stub) + 1

    def _is_over_all(self, cell: GridCell) -> bool:
        """Return whether a first line is centred over all the values, and is no column's own."""
        below = self._rows[1][0].cells if self._head > 1 else {}
        if len(below) < self._columns.count - 1 or cell.column not in below:
            return False
        first = 0 if self._stub else 1
        middle = self._columns.middle(first, first + self._columns.count - 2)
        left, _, right, _ = bounds(cell.segments)
        is_centred = abs(middle - (left + right) / 2) < self._params.centring_slack * self._em
        return is_centred and not goes_on(cell.segments[0], below[cell.column][0])

    def _take(self, cell: GridCell, row: int) -> None:
        for column in _columns_of(cell):
            self._slots[row, column] = cell

    def _is_free(self, cell: GridCell, row: int) -> bool:
        return not any((row, column) in self._slots for column in _columns_of(cell))

    def _is_open(self, cell: GridCell, row: int) -> bool:
        """Return whether the cell may pass the top of a row."""
        upper, lower = self._rows[row - 1][0].band, self._rows[row][0].band
        last = cell.column + cell.column_span - 1
        if any(
            self._borders.is_closed(border, cell.column, last) for border in range(upper, lower)
        ):
            return False
        if row < self._head:
            # A head over several columns takes in its own next line, but no empty places.
            has_text_below = self._slots.get((row, cell.column), cell) is not cell
            return self._is_ruled or cell.column_span == 1 or has_text_below
        if upper != lower:
            return self._is_ruled and row != self._head
        # A label that is alone between two rules is that of all the rows there.
        if cell.column != self._stub or cell.column_span > 1 or len(self._borders.places) < 2:
            return False
        return self._labels_in_band[lower] == 1

    def _extend_down(self, cell: GridCell) -> None:
        for row in range(cell.row + 1, len(self._rows)):
            if not self._is_open(cell, row):
                return
            if not self._is_free(cell, row):
                below = self._slots.get((row, cell.column))
                if not below or _columns_of(below) != _columns_of(cell):
                    return
                if row >= self._head and not self._is_one_text(cell, below):
                    return
                cell.segments += below.segments
                below.segments = []
            cell.row_span += 1
            self._take(cell, row)

    def _is_one_text(self, above: GridCell, below: GridCell) -> bool:
        upper = max(above.segments, key=lambda segment: segment.middle)
        lower = min(below.segments, key=lambda segment: segment.middle)
        if NUMBER.fullmatch(upper.text) and NUMBER.fullmatch(lower.text):
            return False
        # What is level with its own row's cells is that row's, unless its wording goes on.
        beside = (part for line in self._rows[below.row] for part in line.segments)
        is_level = any(
            abs(part.middle - lower.middle) < 1 and not lower.left <= part.left <= lower.right
            for part in beside
        )
        earlier = (part.order for line in self._rows[below.row - 1] for part in line.segments)
        next_drawn = min((order for order in earlier if order > upper.order), default=0)
        is_drawn_on = 0 < lower.order < next_drawn
        return not is_level or is_drawn_on or goes_on(upper, lower)

    def _finished(self, cells: list[GridCell]) -> TableGrid:
        """Return the table with its empty cells, and without the rows that begin no cell."""
        count, rows = self._columns.count, self._rows
        starts = {cell.row for cell in cells}
        kept = [
            row
            for row in range(len(rows))
            if row in starts
            or not row
            or (
                rows[row][0].band != rows[row - 1][0].band
                and any((row, column) not in self._slots for column in range(count))
            )
        ]
        cells += [
            GridCell(*slot) for slot in product(kept, range(count)) if slot not in self._slots
        ]
        tops = [self._box[1], *map(self._top, kept[1:]), self._box[3]]
        edges = self._columns.edges
        for cell in cells:
            first, end = bisect_left(kept, cell.row), bisect_left(kept, cell.row + cell.row_span)
            cell.row, cell.row_span = first, end - first
            cell.box = (
                edges[cell.column],
                tops[first],
                edges[cell.column + cell.column_span],
                tops[end],
            )
        return TableGrid(cells, count, *self._box)

    def _top(self, row: int) -> float:
        above, below = self._rows[row - 1][-1], self._rows[row][0]
        if above.band != below.band:
            return sum(self._borders.places[below.band - 1]) / 2
        return (above.middle + below.middle) / 2
