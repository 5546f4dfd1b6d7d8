"""The tables of a truth beside those of an output, paired as the scorer pairs them."""

from collections.abc import Iterator
from dataclasses import dataclass

from pdfgauge.report.site.cell_marks import causes_of_loss, mark_invented, mark_missed, mark_pair
from pdfgauge.report.site.grid_drawing import GridDrawing, draw_grid
from pdfgauge.scoring.structure.grid import Grid, has_letter
from pdfgauge.scoring.structure.tables import TableComparison, TablePair
from pdfgauge.text.direction import is_right_to_left
from pdfgauge.text.display import count, some_of

# No further table of a result is drawn once one of these is reached.
_MAX_TABLES = 8
_MAX_PLACES = 1000
_MAX_PARTS = 3
_MAX_NAMED = 5


@dataclass(frozen=True)
class DrawnTable:
    title: str
    verdict: str
    # It is "" for a table without letters, which runs as its document does.
    direction: str
    truth: GridDrawing | None
    parts: list[GridDrawing]

    @property
    def places(self) -> int:
        grids = [self.truth, *self.parts]
        return sum(grid.drawn_height * grid.width for grid in grids if grid)


@dataclass(frozen=True)
class TableView:
    summary: str
    tables: list[DrawnTable]
    left_out: int

    @property
    def has_pair(self) -> bool:
        return any(table.truth and table.parts for table in self.tables)


def table_view(tables: TableComparison) -> TableView:
    """Return the tables that are not right, as many as there is room for."""
    merged = {grid: grids for grids in tables.merged for grid in grids}
    damaged = {
        pair.truth: pair
        for pair in tables.pairs
        if pair.teds < 1 or pair.cells.wrong or len(pair.parts) > 1 or pair.truth in merged
    }
    drawn: list[DrawnTable] = []
    for table in _drawn_tables(tables, damaged, merged):
        drawn.append(table)
        if len(drawn) == _MAX_TABLES or sum(table.places for table in drawn) >= _MAX_PLACES:
            break
    faults = {"with errors": damaged, "missed": tables.missed, "invented": tables.invented}
    counts = {name: len(found) for name, found in faults.items()}
    tally = {"right": len(tables.pairs) - len(damaged), **counts}
    summary = ", ".join(f"{number:,} {name}" for name, number in tally.items() if number)
    if not tables.truth:
        summary += ". The truth marks no table, so TEDS is not measured"
    return TableView(f"{summary}.", drawn, sum(counts.values()) - len(drawn))


def _drawn_tables(
    tables: TableComparison, damaged: dict[Grid, TablePair], merged: dict[Grid, list[Grid]]
) -> Iterator[DrawnTable]:
    numbers = {grid: str(number) for number, grid in enumerate(tables.truth, 1)}
    missed = set(tables.missed)
    for grid, number in numbers.items():
        if pair := damaged.get(grid):
            others = [numbers[other] for other in merged.get(grid, []) if other is not grid]
            truth, parts = mark_pair(pair)
            yield DrawnTable(
                f"Table {number}",
                " ".join(_verdict(pair, others)),
                _direction(grid),
                draw_grid(truth, is_paired=True),
                [draw_grid(part, is_paired=True) for part in parts[:_MAX_PARTS]],
            )
        elif grid in missed:
            verdict = "Missed: no table of the output stands for it, so its TEDS is 0."
            drawing = draw_grid(mark_missed(grid), is_paired=False)
            yield DrawnTable(f"Table {number}", verdict, _direction(grid), drawing, [])
    for grid in tables.invented:
        verdict = "It stands for no table of the truth"
        verdict += ", so it counts as a TEDS of 0." if tables.truth else "."
        drawing = draw_grid(mark_invented(grid), is_paired=False)
        yield DrawnTable("Invented table", verdict, _direction(grid), None, [drawing])


def _verdict(pair: TablePair, merged_with: list[str]) -> Iterator[str]:
    cells = pair.cells
    yield f"TEDS {pair.teds:.3f}."
    if cells.wrong:
        causes = causes_of_loss(cells).most_common()
        listed = ", ".join(f"{number:,} {cause}" for cause, number in causes)
        why = f": {listed}" if len(causes) > 1 else f", {causes[0][0]}"
        share = f"{len(cells.wrong):,} of {count(len(cells.data), 'data cell')}"
        yield f"{share} {'is' if len(cells.wrong) == 1 else 'are'} wrong{why}."
    elif pair.own_parts and pair.teds < 1:
        yield "No data cell is wrong, but the heads, spans, rows or columns differ."
    if cells.is_mirrored:
        yield "The output's columns are in reverse order."
    if len(pair.parts) > 1:
        yield f"The output splits it into {len(pair.parts):,} tables, and TEDS pairs the largest."
    if len(pair.parts) > _MAX_PARTS:
        yield f"The first {_MAX_PARTS} are drawn."
    if merged_with:
        noun = "table" if len(merged_with) == 1 else "tables"
        yield f"The output merges it with {noun} {some_of(merged_with, _MAX_NAMED)}."
    if not pair.own_parts:
        yield "TEDS pairs the merged table with another, so this one counts as 0."
        yield "Any rows of the output that are far from it are left out."


def _direction(grid: Grid) -> str:
    text = " ".join(cell.text for cell in grid.filled)
    if not has_letter(text):
        return ""
    return "rtl" if is_right_to_left(text) else "ltr"
