"""Placing the cells of an HTML table on its grid."""

from collections.abc import Mapping, Sequence

from pdfgauge.model.document import Cell

# Pages write colspan="1000" for "the whole row".
_MAX_COLUMNS_SPANNED = 50


def place_cells(rows: Sequence[Sequence[tuple[str, Mapping[str, str | None]]]]) -> list[Cell]:
    """Return the cells for rows of (text, HTML attributes), following colspan and rowspan."""
    cells = []
    first_free_row: dict[int, int] = {}
    for row, contents in enumerate(rows):
        column = 0
        for text, attributes in contents:
            while first_free_row.get(column, 0) > row:
                column += 1
            row_span = min(_span(attributes.get("rowspan")), len(rows) - row)
            column_span = min(_span(attributes.get("colspan")), _MAX_COLUMNS_SPANNED)
            cells.append(Cell(text, row, column, row_span, column_span))
            if row_span > 1:
                first_free_row |= dict.fromkeys(range(column, column + column_span), row + row_span)
            column += column_span
    return cells


def _span(attribute: str | None) -> int:
    return max(int(attribute[:6]), 1) if attribute and attribute.isdecimal() else 1
