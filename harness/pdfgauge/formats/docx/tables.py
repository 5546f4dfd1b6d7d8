"""The grid of a Word table, and whether it is a table or only arranges the page."""

from bisect import bisect_left
from collections.abc import Iterator

from pdfgauge.formats.docx.elements import attribute, child, children, integer, is_on, is_set
from pdfgauge.formats.docx.styles import Style
from pdfgauge.formats.safe_xml import Element
from pdfgauge.model.document import Cell

# Each region that a table style can format, with its name and its bit in `tblLook`.
_REGIONS = {
    "firstRow": ("firstRow", 0x20),
    "lastRow": ("lastRow", 0x40),
    "firstCol": ("firstColumn", 0x80),
    "lastCol": ("lastColumn", 0x100),
}


def place_cells(table: Element) -> list[tuple[Cell, Element]]:
    """Return a cell without text for each `tc` that is not merged into another.

    Rows and columns in which no cell starts cannot be seen, so they are not counted.
    """
    placed: list[tuple[Cell, Element]] = []
    above: dict[int, Cell] = {}
    for number, row in enumerate(_printed_rows(table)):
        column = max(integer(child(row, "trPr", "gridBefore"), 0), 0)
        current: dict[int, Cell] = {}
        for element in children(row, "tc"):
            if child(element, "tcPr", "cellDel") is not None:
                continue
            span = max(integer(child(element, "tcPr", "gridSpan"), 1), 1)
            upper = above.get(column)
            if _continues(element, "vMerge") and upper and upper.column_span >= span:
                upper.row_span += 1
                current[column] = upper
            elif _continues(element, "hMerge") and current:
                left = next(reversed(current.values()))
                left.column_span = max(left.column_span, column + span - left.column)
            else:
                current[column] = Cell("", number, column, 1, span)
                placed.append((current[column], element))
            column += span
        above = current
    _close_gaps([cell for cell, _ in placed])
    return placed


def regions_of(table: Element, cell: Cell, height: int, width: int) -> list[str]:
    """Return the regions that the cell lies in, of those whose format the table has switched on."""
    look = child(table, "tblPr", "tblLook")
    bits = attribute(look)
    mask = int(bits, 16) if bits and set(bits.lower()) <= set("0123456789abcdef") else 0
    edges = (
        cell.row == 0,
        cell.row + cell.row_span == height,
        cell.column == 0,
        cell.column + cell.column_span == width,
    )
    return [
        region
        for (region, (name, bit)), is_inside in zip(_REGIONS.items(), edges, strict=True)
        if is_inside and (is_set(look, name) or mask & bit)
    ]


def has_borders(table: Element, style: Style) -> bool:
    own = table.findall("{*}tblPr/{*}tblBorders/*")
    inherited = [] if own else [edge for base in style.chain for edge in _style_borders(base)]
    edges = own + inherited + table.findall("{*}tr/{*}tc/{*}tcPr/{*}tcBorders/*")
    return any(attribute(edge) not in ("nil", "none") for edge in edges)


def _style_borders(style: Element) -> list[Element]:
    return style.findall(".//{*}tblBorders/*") + style.findall(".//{*}tcBorders/*")


def _printed_rows(table: Element) -> Iterator[Element]:
    for row in children(table, "tr"):
        if child(row, "trPr", "del") is None and not is_on(child(row, "trPr", "hidden")):
            yield row


def _continues(cell: Element, merge: str) -> bool:
    mark = child(cell, "tcPr", merge)
    return mark is not None and attribute(mark) != "restart"


def _close_gaps(cells: list[Cell]) -> None:
    rows, columns = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})
    for cell in cells:
        cell.row, cell.row_span = _renumbered(cell.row, cell.row_span, rows)
        cell.column, cell.column_span = _renumbered(cell.column, cell.column_span, columns)


def _renumbered(start: int, span: int, starts: list[int]) -> tuple[int, int]:
    first = bisect_left(starts, start)
    return first, bisect_left(starts, start + span) - first
