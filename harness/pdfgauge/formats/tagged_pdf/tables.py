"""The tables of a structure tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import regex

from pdfgauge.formats.html_tables import place_cells
from pdfgauge.formats.tagged_pdf.objects import UnusableTagsError
from pdfgauge.formats.tagged_pdf.pieces import Piece
from pdfgauge.formats.tagged_pdf.tree import Element
from pdfgauge.formats.text import WRAP_WITHOUT_SPACE, table_block
from pdfgauge.model.document import Block, Cell
from pdfgauge.model.structure import MAX_GRID_PLACES
from pdfgauge.text.characters import HYPHENS, SOFT_HYPHEN

# A table with a smaller share of full rows only lays out a form.
_MIN_FULL_ROWS = 0.5
# A row is one line of a truth, where a soft hyphen is what allows both readings of a break.
_BROKEN_WORD = regex.compile(rf"(?<=\p{{L}})[{HYPHENS}]\n(?=\p{{L}})")
_BREAK_AFTER_DASH = regex.compile(r"(?<=\S[\p{Pd}/])\n")


@dataclass(frozen=True)
class TaggedCell:
    text: str
    spans: dict[str, str]
    lines: list[Piece]


TaggedRow = list[TaggedCell]


def rows_of(table: Element) -> list[list[Element]]:
    """Return the cells of each row, or nothing if the table only lays out its content."""
    rows = [row.elements("TH", "TD") for row in _rows(table)]
    if table.holds("Table"):
        return []
    parts = [cell for row in rows for cell in row] + table.elements("Caption")
    is_all_in_cells = sum(map(_length, parts)) == _length(table)
    if not is_all_in_cells or len(rows) < 2:
        return []
    # Declared spans explain a short row. Even so, most rows of a real table have several cells.
    has_spans = any(cell.spans for row in rows for cell in row)
    full = 2 if has_spans else max(2, *map(len, rows))
    return rows if sum(len(row) >= full for row in rows) >= _MIN_FULL_ROWS * len(rows) else []


def continued(before: Sequence[TaggedRow], after: Sequence[TaggedRow]) -> bool:
    """Return True if a table is the rest of one that ended on the page before."""
    ended, begun = _pages(before), _pages(after)
    if not ended or not begun or max(ended) + 1 != min(begun):
        return False
    return max(map(len, before)) == max(map(len, after))


def table_of(rows: Sequence[TaggedRow]) -> tuple[Block, list[Piece]]:
    """Return a table, and the lines of the head rows that it repeats on later pages."""
    kept: list[TaggedRow] = []
    repeated: list[Piece] = []
    page, place_on_page = min(_pages(rows), default=0), 0
    is_first_page = True
    for row in rows:
        if (own_page := min(_pages([row]), default=page)) > page:
            page, place_on_page, is_first_page = own_page, 0, False
        head = kept[place_on_page] if not is_first_page and place_on_page < len(kept) else []
        if head and _texts(row) == _texts(head):
            repeated += [line for cell in row for line in cell.lines]
            place_on_page += 1
        elif row:
            kept.append(row)
            place_on_page = len(rows)
    contents = [[(_unwrapped(cell.text), cell.spans) for cell in row] for row in kept]
    cells = place_cells([contents], max_places=MAX_GRID_PLACES)
    if not cells:
        raise UnusableTagsError(f"a table is over {MAX_GRID_PLACES:,} rows times columns")
    return table_block(_with_short_rows_aligned(cells, kept), "all"), repeated


def _with_short_rows_aligned(cells: list[Cell], rows: Sequence[TaggedRow]) -> list[Cell]:
    """Move the cells of short rows to the columns that they stand in on the page.

    Some producers declare no spans, and those that do may leave out empty cells.
    """
    tagged = [cell for row in rows for cell in row]
    width = max(cell.column + cell.column_span for cell in cells)
    missing = [width] * len(rows)
    for cell in cells:
        for row in range(cell.row, cell.row + cell.row_span):
            missing[row] -= cell.column_span
    first_lines = [[cell.lines[0].left for cell in row if cell.lines] for row in rows]
    sign = -1 if sum(row[-1] - row[0] for row in first_lines if row) < 0 else 1
    edges = [[sign * x for line in cell.lines for x in (line.left, line.right)] for cell in tagged]
    column_ends = [-inf] * width
    for cell, own_edges in zip(cells, edges, strict=True):
        if not missing[cell.row] and cell.column_span == 1:
            column_ends[cell.column] = max([column_ends[cell.column], *own_edges])
    has_spans = any(cell.spans for cell in tagged)
    spanned_rows = {
        row
        for cell in cells
        if cell.row_span > 1
        for row in range(cell.row, cell.row + cell.row_span)
    }
    aligned: list[Cell] = []
    shift = 0
    for cell, own_edges in zip(cells, edges, strict=True):
        shift = shift if cell.column else 0
        while own_edges and shift < missing[cell.row] and cell.row not in spanned_rows:
            if not -inf < column_ends[cell.column + shift] <= min(own_edges):
                break
            if cell.column and not has_spans:
                aligned[-1].column_span += 1
            else:
                aligned.append(Cell("", cell.row, cell.column + shift))
            shift += 1
        aligned.append(replace(cell, column=cell.column + shift))
    return aligned


def _rows(element: Element) -> list[Element]:
    """Return the rows as they are shown, though the foot may be tagged before the body."""
    children = sorted(element.elements(), key=lambda child: child.role == "TFoot")
    return [row for child in children for row in ([child] if child.role == "TR" else _rows(child))]


def _length(element: Element) -> int:
    return sum(len(piece.text.strip()) for piece in element.pieces())


def _pages(rows: Sequence[TaggedRow]) -> set[int]:
    return {line.page for row in rows for cell in row for line in cell.lines}


def _texts(row: TaggedRow) -> list[str]:
    return [cell.text for cell in row]


def _unwrapped(text: str) -> str:
    text = _BREAK_AFTER_DASH.sub("", _BROKEN_WORD.sub(SOFT_HYPHEN, text))
    return WRAP_WITHOUT_SPACE.sub("", text).replace("\n", " ")
