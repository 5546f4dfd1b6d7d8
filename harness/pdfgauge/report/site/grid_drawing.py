"""A marked grid as the rows of an HTML table, cut down to its errors if it is large."""

from dataclasses import dataclass

from markupsafe import Markup

from pdfgauge.report.site.cell_marks import MarkedGrid
from pdfgauge.report.site.excerpts import excerpt, row_runs
from pdfgauge.scoring.structure.grid import GridCell
from pdfgauge.text.display import count

_MAX_ROWS = 30
_MAX_PLACES = 400
# A table that only one side has is wrong throughout, so its start tells all.
_MAX_UNPAIRED_ROWS = 6


@dataclass(frozen=True)
class GridDrawing:
    rows: Markup
    # The rows and columns of the whole grid.
    height: int
    width: int
    drawn_height: int


def draw_grid(side: MarkedGrid, *, is_paired: bool) -> GridDrawing:
    grid = side.grid
    limit = min(_MAX_ROWS if is_paired else _MAX_UNPAIRED_ROWS, _MAX_PLACES // grid.width)
    wanted = {0, *range(grid.head_depth - 1), *side.counterparts}
    marked_rows = {cell.row for cell in side.marks}
    html, drawn_height = [], 0
    for rows, is_shown in row_runs(grid.height, wanted | marked_rows, limit):
        if is_shown:
            html += [_row(side, row, rows) for row in rows]
            drawn_height += len(rows)
        else:
            note = f"{count(len(rows), 'row')} left out"
            if wrong := len(marked_rows.intersection(rows)):
                note += f", {wrong:,} with marks"
            html.append(f'<tr><td class="left-out" colspan="{grid.width}">{note}</td></tr>')
    return GridDrawing(Markup("".join(html)), grid.height, grid.width, drawn_height)


def _row(side: MarkedGrid, row: int, run: range) -> str:
    """Return one row of a run of rows. A span is cut off at both ends of the run."""
    cells = (
        _cell(side, cell, min(cell.rows.stop, run.stop) - row)
        for cell in dict.fromkeys(side.grid.places[row])
        if cell and row == max(cell.row, run.start)
    )
    return f"<tr>{''.join(cells)}</tr>"


def _cell(side: MarkedGrid, cell: GridCell, row_span: int) -> str:
    spans = {"rowspan": row_span, "colspan": cell.column_span}
    attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
    if mark := side.marks.get(cell):
        attributes += f' class="{mark}"'
    return f"<td{attributes}>{excerpt(cell.text)}</td>"
