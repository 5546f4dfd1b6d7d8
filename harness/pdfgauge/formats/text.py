"""Plain text: a line for each paragraph, and for each table row, with tabs between its cells."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from pdfgauge.model.document import FURNITURE, Block, Cell, Document, Page

# Which empty or spanned places get a tab: all, those before a row's last cell ends, or none.
# "terminated" is "all" with a tab after the last place too, and it keeps rows that have no text.
EmptyPlaces = Literal["all", "inner", "none", "terminated"]


def table_text(cells: Sequence[Cell], empty_places: EmptyPlaces) -> str:
    """Return a line for each row. Empty rows are dropped unless `empty_places` is "terminated"."""
    width = max((cell.column + cell.column_span for cell in cells), default=0)
    rows: dict[int, list[str]] = {}
    for cell in cells:
        row = rows.setdefault(cell.row, [] if empty_places == "inner" else [""] * width)
        row += [""] * (cell.column + cell.column_span - len(row))
        row[cell.column] += cell.text
    if empty_places == "terminated":
        return "\n".join("\t".join(row) + "\t" for row in rows.values())
    kept = (
        filter(None, row) if empty_places == "none" else row for row in rows.values() if any(row)
    )
    return "\n".join(map("\t".join, kept))


def table_block(cells: list[Cell], empty_places: EmptyPlaces, *, can_span: bool = True) -> Block:
    return Block("table", table_text(cells, empty_places), cells=cells, can_span=can_span)


def parse_text(text: str) -> Document:
    """Read each line as a paragraph, and consecutive lines with tabs between texts as a table."""
    blocks = []
    for is_table, lines in groupby(text.splitlines(), lambda line: "\t" in line.strip()):
        if is_table:
            cells = [
                Cell(content.strip(), row, column)
                for row, line in enumerate(lines)
                for column, content in enumerate(line.split("\t"))
            ]
            blocks.append(table_block(cells, "inner", can_span=False))
        else:
            blocks += [Block("paragraph", line.strip()) for line in lines if line.strip()]
    return Document([Page(blocks=blocks)])


def body_text(document: Document) -> str:
    """Return the text without running heads, page numbers, ruby, list markers and empty cells."""
    lines = []
    for block in document.blocks:
        if block.role == "table":
            lines += [rows] if (rows := table_text(block.cells, "none")) else []
        elif block.role not in ("ruby", *FURNITURE):
            lines.append(block.text)
    return "\n".join(lines) + "\n"
