"""A table as a grid of places, and the changes to it that undo a notation."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import regex

from pdfgauge.model.structure import Table

# Later columns are read as part of the last one, which bounds the work on an absurd row.
MAX_COLUMNS = 100
MAX_HEAD_ROWS = 5

_LETTER = regex.compile(r"\p{L}")
_AMOUNT = regex.compile(r"(?!.*(?:19|20)\d\d(?![.,]\d))\P{L}*\d\P{L}*")


class GridCell(NamedTuple):
    row: int
    column: int
    text: str
    row_span: int = 1
    column_span: int = 1

    @property
    def rows(self) -> range:
        return range(self.row, self.row + self.row_span)

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.column_span)

    @property
    def has_span(self) -> bool:
        return self.row_span > 1 or self.column_span > 1


class Grid:
    """A table's cells in reading order. As in a browser, a line in which none starts vanishes."""

    def __init__(self, cells: Iterable[GridCell]) -> None:
        self.cells = sorted(cells)
        rows = sorted({cell.row for cell in self.cells})
        columns = sorted({cell.column for cell in self.cells})
        self.height, self.width = len(rows), len(columns)
        has_gaps = bool(rows) and (rows[-1] >= self.height or columns[-1] >= self.width)
        for index, cell in enumerate(self.cells):
            if has_gaps or cell.has_span:
                row, column = bisect_left(rows, cell.row), bisect_left(columns, cell.column)
                row_span = bisect_left(rows, cell.rows.stop) - row
                column_span = bisect_left(columns, cell.columns.stop) - column
                self.cells[index] = GridCell(row, column, cell.text, row_span, column_span)

    @classmethod
    def of(cls, table: Table, spell: Callable[[str], str]) -> "Grid":
        grid = cls(
            GridCell(cell.row, cell.column, spell(cell.text), cell.row_span, cell.column_span)
            for cell in table.cells
        )
        if grid.width <= MAX_COLUMNS:
            return grid
        last = MAX_COLUMNS - 1
        cells = [cell for cell in grid.cells if cell.column < last]
        for index, row in enumerate(grid.rows):
            text = " ".join(cell.text for cell in row if cell.column >= last and cell.text)
            cells.append(GridCell(index, last, text))
        return cls(cells)

    @cached_property
    def rows(self) -> list[list[GridCell]]:
        rows: list[list[GridCell]] = [[] for _ in range(self.height)]
        for cell in self.cells:
            rows[cell.row].append(cell)
        return rows

    @cached_property
    def filled(self) -> list[GridCell]:
        return [cell for cell in self.cells if cell.text]

    @cached_property
    def row_texts(self) -> list[tuple[str, ...]]:
        """The texts of the filled cells that start in each row."""
        return [tuple(cell.text for cell in row if cell.text) for row in self.rows]

    @cached_property
    def places(self) -> list[list[GridCell | None]]:
        """The cell that covers each place, or None where a row is short."""
        places: list[list[GridCell | None]] = [[None] * self.width for _ in range(self.height)]
        for cell in self.cells:
            for row in cell.rows:
                places[row][cell.column : cell.columns.stop] = [cell] * cell.column_span
        return places

    def text_at(self, row: int, column: int) -> str:
        return cell.text if (cell := self.places[row][column]) else ""

    def texts_down(self, column: int, rows: Iterable[int]) -> list[str]:
        """Return the texts of the filled cells that cover a column in these rows."""
        cells = dict.fromkeys(self.places[row][column] for row in rows)
        return [cell.text for cell in cells if cell and cell.text]

    def head_of(self, column: int) -> list[str]:
        return self.texts_down(column, range(self.head_depth))

    @cached_property
    def head_depth(self) -> int:
        """The number of rows that head the columns, judged by content, not by `th`."""
        if self.height < 2 or self._starts_with_data():
            return 0
        depth = 1
        while depth < min(MAX_HEAD_ROWS, self.height - 1) and self._continues_head(depth):
            depth += 1
        return depth

    def _starts_with_data(self) -> bool:
        """True if the first row has a label, and amounts wherever the second row has them."""
        below = [cell.column for cell in self.rows[1] if _AMOUNT.fullmatch(cell.text)]
        above = [self.text_at(0, column) for column in below]
        return bool(self.text_at(0, 0) and above) and all(map(_AMOUNT.fullmatch, above))

    def _continues_head(self, row: int) -> bool:
        if any(cell and cell.text and cell.row < row for cell in self.places[row]):
            return True
        # A head over several columns leaves places in which no text starts.
        starts = {cell.column for cell in self.rows[row - 1] if cell.text}
        if starts.issuperset(range(1, self.width)) or len(self.row_texts[row]) < 2:
            return False
        if not self.text_at(row, 0):
            return True
        is_title = starts == {0}
        return (is_title or not self.text_at(row - 1, 0)) and not self.has_amount(row)

    def has_amount(self, row: int) -> bool:
        return any(map(_AMOUNT.fullmatch, self.row_texts[row]))

    @cached_property
    def rows_with(self) -> dict[str, list[int]]:
        """The rows in which each text starts."""
        rows = defaultdict(list)
        for cell in self.filled:
            rows[cell.text].append(cell.row)
        return dict(rows)

    def padded(self) -> "Grid":
        """Return the grid with an empty cell in each place that has none."""
        missing = [
            GridCell(row, column, "")
            for row, places in enumerate(self.places)
            for column, cell in enumerate(places)
            if cell is None
        ]
        return Grid(self.cells + missing) if missing else self

    def flattened(self, like: "Grid") -> "Grid":
        """Return the grid without spans, as tabs or pipes hold it.

        A spanning text is in its first place, or in all if the other grid has it that often.
        """
        covered: Counter[str] = Counter()
        for cell in self.filled:
            covered[cell.text] += cell.row_span * cell.column_span
        cells = []
        for cell in self.cells:
            is_repeated = len(like.rows_with.get(cell.text, [])) >= covered[cell.text] > 0
            places = product(cell.rows, cell.columns) if is_repeated else [(cell.row, cell.column)]
            cells += [GridCell(row, column, cell.text) for row, column in places]
        return Grid(cells).padded()

    def mirrored(self) -> "Grid":
        return Grid(cell._replace(column=self.width - cell.columns.stop) for cell in self.cells)

    def trimmed(self, *, inner_rows: bool = False, inner_columns: bool = False) -> "Grid":
        """Return the padded grid less the empty rows and columns at its edges, or inside too."""
        rows = _kept({cell.row for cell in self.filled}, drop_inner=inner_rows)
        columns = _kept({cell.column for cell in self.filled}, drop_inner=inner_columns)
        if (len(rows), len(columns)) == (self.height, self.width):
            return self.padded()
        return Grid(
            cell for cell in self.cells if cell.row in rows and cell.column in columns
        ).padded()

    def compact(self) -> "Grid":
        return self.trimmed(inner_rows=True, inner_columns=True)


def stacked(grids: Sequence[Grid]) -> Grid:
    """Return the grids as one, each below the last, less the empty rows at their edges."""
    if len(grids) == 1:
        return grids[0]
    cells, top = [], 0
    for grid in grids:
        rows = _kept({cell.row for cell in grid.filled}, drop_inner=False)
        cells += [cell._replace(row=top + cell.row) for cell in grid.cells if cell.row in rows]
        top += grid.height
    return Grid(cells)


def has_letter(text: str) -> bool:
    return bool(_LETTER.search(text))


def _kept(filled: set[int], *, drop_inner: bool) -> set[int]:
    return filled if drop_inner or not filled else set(range(min(filled), max(filled) + 1))
