"""Reading tables from CSV, as spreadsheets save it."""

import csv
import io

from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Cell, Document, Page


def parse_csv(text: str) -> Document:
    """Read one table, whose cells are separated by commas. Blank lines are ignored."""
    rows = [row for row in csv.reader(io.StringIO(text, newline="")) if row]
    cells = [
        Cell(content.strip(), row, column)
        for row, contents in enumerate(rows)
        for column, content in enumerate(contents)
    ]
    return Document([Page(blocks=[table_block(cells, "all", can_span=False)])])
