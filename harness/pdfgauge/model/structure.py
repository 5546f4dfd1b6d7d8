"""The headings and tables of a document, apart from the rest of its text."""

from dataclasses import dataclass, field

from pdfgauge.model.document import Cell, Document

# The most rows times columns that the tables of one document may have together.
MAX_GRID_PLACES = 1_000_000


@dataclass(frozen=True)
class Heading:
    # The depth, from 1. It is 0 where the depth is unknown.
    level: int
    text: str


@dataclass(frozen=True)
class Table:
    """A table's cells, empty ones included, row by row in reading order."""

    cells: tuple[Cell, ...]
    # False if it was written in tabs or pipes, which have no way to show a span.
    can_span: bool = True
    # The index of its page, which tells a table that goes on over a page break from a split one.
    page: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Structure:
    headings: tuple[Heading, ...] = ()
    tables: tuple[Table, ...] = ()

    @classmethod
    def of(cls, document: Document) -> "Structure":
        headings, tables = [], []
        pages = enumerate(document.pages)
        for index, block in ((index, block) for index, page in pages for block in page.blocks):
            if block.role == "heading" and block.text.strip():
                headings.append(Heading(block.level, block.text))
            elif block.role == "table":
                cells = (
                    Cell(cell.text, cell.row, cell.column, cell.row_span, cell.column_span)
                    for cell in block.cells
                )
                tables.append(Table(tuple(cells), block.can_span, index))
        return cls(tuple(headings), tuple(tables))
