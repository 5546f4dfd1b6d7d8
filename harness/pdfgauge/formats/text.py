"""Plain text: a line for each table row, with tabs between its cells."""

from collections.abc import Sequence
from typing import Literal

from pdfgauge.model.document import Cell

# Which empty or spanned places get a tab: all, those before a row's last cell ends, or none.
EmptyPlaces = Literal["all", "inner", "none"]


def table_text(cells: Sequence[Cell], empty_places: EmptyPlaces) -> str:
    """Return a table as lines. A row with no text is left out."""
    width = max((cell.column + cell.column_span for cell in cells), default=0)
    rows: dict[int, list[str]] = {}
    for cell in cells:
        row = rows.setdefault(cell.row, [""] * width if empty_places == "all" else [])
        row += [""] * (cell.column + cell.column_span - len(row))
        row[cell.column] += cell.text
    kept = (
        filter(None, row) if empty_places == "none" else row for row in rows.values() if any(row)
    )
    return "\n".join(map("\t".join, kept))
