"""Marking the cells of a table and of its output, by the scorer's own matching of them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from pdfgauge.scoring.structure.cell_matching import CellMatching, data_cells
from pdfgauge.scoring.structure.grid import Grid, GridCell
from pdfgauge.scoring.structure.tables import TablePair

# These are also the classes of the style sheet. `cell_recall` counts the lost cells, and no others.
Mark = Literal["lost", "wrong", "differs"]


@dataclass(eq=False)
class MarkedGrid:
    grid: Grid
    marks: dict[GridCell, Mark] = field(default_factory=dict)
    # The rows that stand for marked rows of the other side, which a reader will look for.
    counterparts: set[int] = field(default_factory=set)


# Each filled cell that the scorer compares, with the grid and the cell that are drawn for it.
_Drawn = dict[GridCell, tuple[MarkedGrid, GridCell]]


def mark_missed(truth: Grid) -> MarkedGrid:
    side, compared = MarkedGrid(truth.trimmed()), truth.compact()
    drawn = _as_drawn(compared, [side])
    side.marks = {drawn[cell][1]: "lost" for cell in data_cells(compared)}
    return side


def mark_invented(output: Grid) -> MarkedGrid:
    grid = output.trimmed()
    return MarkedGrid(grid, dict.fromkeys(grid.filled, "wrong"))


def mark_pair(pair: TablePair) -> tuple[MarkedGrid, list[MarkedGrid]]:
    """Return the truth and each part of the output, with their empty rows and columns."""
    cells = pair.cells
    truth = MarkedGrid(pair.laid_out_truth.trimmed())
    parts = [MarkedGrid(part.trimmed()) for part in pair.parts]
    if cells.truth.cells == cells.output.cells:
        return truth, parts
    own = _as_drawn(cells.truth, [truth])
    other = _as_drawn(cells.output, parts, is_mirrored=cells.is_mirrored)
    for drawn, marks in zip((own, other), _marks(cells, pair.can_span), strict=True):
        for cell, mark in marks.items():
            side, shown = drawn[cell]
            side.marks[shown] = mark
    _mark_emptied(cells, other)
    _link_rows(cells, own, other)
    return truth, parts


def causes_of_loss(cells: CellMatching) -> Counter[str]:
    """Count the wrong data cells by what became of them."""

    def cause(cell: GridCell) -> str:
        if not (rows := [row for row in cell.rows if row in cells.rows]):
            return "in a row that was not found"
        if all(row in cells.lost_labels for row in rows):
            return "in a row that lost its label"
        if not any(column in cells.columns for column in cell.columns):
            return "in a column whose head was not found"
        return "with another text or none"

    return Counter(map(cause, cells.wrong))


def _as_drawn(compared: Grid, sides: list[MarkedGrid], *, is_mirrored: bool = False) -> _Drawn:
    """Pair the filled cells by their order, which taking out empty lines does not change."""
    filled = compared.filled
    if is_mirrored:
        filled = sorted(filled, key=lambda cell: (cell.row, -cell.column))
    drawn = ((side, cell) for side in sides for cell in side.grid.filled)
    return dict(zip(filled, drawn, strict=True))


def _marks(cells: CellMatching, can_span: bool) -> list[dict[GridCell, Mark]]:
    """Return the marks of the truth's filled cells, and those of the output's."""
    own: dict[GridCell, Mark] = dict.fromkeys(cells.wrong, "lost")
    other: dict[GridCell, Mark] = dict.fromkeys(cells.output.filled, "wrong")
    for cell in cells.truth.filled:
        copies = list(cells.copies(cell))
        if not copies and cell.row < cells.truth.head_depth:
            copies = _in_head(cells, cell)
        if not copies:
            own.setdefault(cell, "differs")
        for copy in copies:
            other.pop(copy, None)
            if can_span and (cell.row_span, cell.column_span) != (copy.row_span, copy.column_span):
                own[cell] = other[copy] = "differs"
    return [own, other]


def _in_head(cells: CellMatching, head: GridCell) -> list[GridCell]:
    """Return the copies of a head above its columns, since any row of the head will do."""
    columns = [cells.columns[column] for column in head.columns if column in cells.columns]
    found = (cells.output.places[row][column] for row, column in product(cells.head_rows, columns))
    return [cell for cell in found if cell and cell.text == head.text]


def _mark_emptied(cells: CellMatching, output: _Drawn) -> None:
    """Mark the output's empty cells that stand where the truth has a value."""
    rows = _drawn_rows(output)
    columns = {
        (side, cell.column): shown.column
        for cell, (side, shown) in output.items()
        if cell.column_span == 1
    }
    for cell in cells.wrong:
        if cell.row in cells.rows and cell.column in cells.columns:
            side, row = rows[cells.rows[cell.row]]
            column = columns.get((side, cells.columns[cell.column]))
            if column is not None and (found := side.grid.places[row][column]) and not found.text:
                side.marks[found] = "wrong"


def _link_rows(cells: CellMatching, truth: _Drawn, output: _Drawn) -> None:
    own, other = _drawn_rows(truth), _drawn_rows(output)
    sides = {side for side, _ in [*own.values(), *other.values()]}
    marked = {(side, cell.row) for side in sides for cell in side.marks}
    for here, there in cells.rows.items():
        if own[here] in marked or other[there] in marked:
            for side, row in (own[here], other[there]):
                side.counterparts.add(row)


def _drawn_rows(drawn: _Drawn) -> dict[int, tuple[MarkedGrid, int]]:
    return {cell.row: (side, shown.row) for cell, (side, shown) in drawn.items()}
