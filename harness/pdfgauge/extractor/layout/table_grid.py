"""A table as the layout finds it, and its conversion to a block."""

from dataclasses import dataclass, field, replace

from pdfgauge.extractor.geometry import bounds, on_page
from pdfgauge.extractor.layout.line_joining import Frame, paragraph
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.formats.text import table_text
from pdfgauge.model.document import NO_BOX, Block, Box, Cell


@dataclass(slots=True)
class GridCell:
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    box: Box = NO_BOX
    segments: list[Segment] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class TableGrid:
    """A table in its frame. Its columns are counted from the left, whatever its direction."""

    cells: list[GridCell]
    columns: int
    left: float
    top: float
    right: float
    bottom: float


def grid_block(grid: TableGrid, frame: Frame, params: ExtractorParams) -> Block:
    direction = frame.direction([segment for cell in grid.cells for segment in cell.segments])
    inner = replace(frame, right_to_left=direction == "rtl")

    def column_of(cell: GridCell) -> int:
        return grid.columns - cell.column - cell.column_span if direction == "rtl" else cell.column

    cells, lines = [], []
    for cell in sorted(grid.cells, key=lambda cell: (cell.row, column_of(cell))):
        text, box = "", on_page(cell.box, frame.angle)
        if cell.segments:
            block = paragraph(rows_of(cell.segments, params), inner)
            text = block.text.replace("\n", " ")
            lines += block.lines
        cells.append(Cell(text, cell.row, column_of(cell), cell.row_span, cell.column_span, box))
    box = on_page(bounds([grid]), frame.angle)
    return Block("table", table_text(cells, "all"), box, direction, lines, cells)
