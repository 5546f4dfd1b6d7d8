"""Placing the cells of an HTML table on its grid, by the table algorithm of the HTML standard."""

import re
from collections.abc import Mapping, Sequence
from math import inf

from pdfgauge.model.document import Cell

# The standard's limit.
MAX_COLUMN_SPAN = 1000

# Each cell's text and HTML attributes.
Row = Sequence[tuple[str, Mapping[str, str | None]]]

# Seven digits are past every limit, and whatever follows the digits is ignored.
_NUMBER = re.compile(r"\s*\+?0*([0-9]{1,7})")


def place_cells(
    row_groups: Sequence[Sequence[Row]],
    max_column_span: int = MAX_COLUMN_SPAN,
    max_places: float = inf,
) -> list[Cell]:
    """Return the table's cells, or none if its grid would have more than `max_places`.

    Only rowspan="0" stops at the end of its row group, so that `thead` changes no other table.
    """
    height = sum(map(len, row_groups))
    cells = []
    first_free_row: dict[int, int] = {}
    row = 0
    for group in row_groups:
        group_end = row + len(group)
        for contents in group:
            column = 0
            for text, attributes in contents:
                while first_free_row.get(column, 0) > row:
                    column += 1
                row_span = min(_span(attributes.get("rowspan")) or group_end - row, height - row)
                column_span = min(_span(attributes.get("colspan")) or 1, max_column_span)
                if (column + column_span) * height > max_places:
                    return []
                cells.append(Cell(text, row, column, row_span, column_span))
                if row_span > 1:
                    for covered in range(column, column + column_span):
                        end = max(row + row_span, first_free_row.get(covered, 0))
                        first_free_row[covered] = end
                column += column_span
            row += 1
    return cells


def _span(attribute: str | None) -> int:
    return int(found[1]) if attribute and (found := _NUMBER.match(attribute)) else 1
