"""Moving text of another direction, such as a turned head, into the cell that it stands in."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from pdfgauge.extractor.geometry import enclosing_box
from pdfgauge.extractor.layout.segments import Rows
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.formats.text import table_text
from pdfgauge.model.document import Block, Box, Cell, Line


def is_row_of_labels(rows: Rows, dividers: list[Box]) -> bool:
    """Return whether rules cut a line of turned text, as they do the labels of a table's rows."""
    return any(
        before.right <= left <= after.left and top < after.middle < bottom
        for row in rows
        for before, after in pairwise(row)
        for left, top, _, bottom in dividers
    )


def with_turned_cells(frames: list[list[Block]], params: ExtractorParams) -> list[list[Block]]:
    """Return the blocks of each frame, less those that have moved into another frame's tables."""
    tables = [(own, block) for own, frame in enumerate(frames) for block in frame if block.cells]
    moved: set[int] = set()
    # The same rules are a grid in both directions. That with more lines of text is the table.
    for own, table in sorted(tables, key=lambda item: -len(item[1].lines)):
        others = [
            block
            for frame in frames[:own] + frames[own + 1 :]
            for block in frame
            if block.lines and id(block) not in moved
        ]
        if others and id(table) not in moved:
            _make_room_for_heads(table, others, params)
            moved.update(id(block) for block in others if _move(block, table))
    return [[block for block in frame if id(block) not in moved] for frame in frames]


def _make_room_for_heads(table: Block, others: list[Block], params: ExtractorParams) -> None:
    """Extend a table over the upright lines that stand on it, with a new row if it has none."""
    left, top, right, _ = table.box
    heads = [
        line.box
        for block in others
        for line in block.lines
        if left < line.box[0] < line.box[2] < right + line.size
        and line.box[2] - line.box[0] < line.box[3] - line.box[1]
        and line.box[1] < top < line.box[3] + params.wide_column_gap * line.size
    ]
    if len(heads) < 2:
        return
    table.box = enclosing_box([table.box, *heads])
    first = [cell for cell in table.cells if cell.row == 0]
    if any(cell.text and _fits(head, cell.box, 0) for cell in first for head in heads):
        for cell in table.cells:
            cell.row += 1
        first = [
            replace(cell, text="", row=0, row_span=1, box=(*cell.box[:3], top)) for cell in first
        ]
        table.cells = first + table.cells
    for cell in first:
        cell.box = cell.box[0], table.box[1], *cell.box[2:]


def _fits(box: Box, cell: Box, axis: int) -> bool:
    """Return whether a box has its middle in a cell and is no larger, across (0) or down (1)."""
    (start, end), (low, high) = box[axis::2], cell[axis::2]
    return low <= (start + end) / 2 <= high and end - start <= high - low


def _cell_of(line: Line, table: Block) -> Cell | None:
    """Return the cell that holds a line. A watermark fits in none."""
    x, y = (line.box[0] + line.box[2]) / 2, (line.box[1] + line.box[3]) / 2
    if not (table.box[0] <= x <= table.box[2] and table.box[1] <= y <= table.box[3]):
        return None
    for cell in table.cells:
        if cell.box[0] <= x <= cell.box[2] and cell.box[1] <= y <= cell.box[3]:
            fits = [_fits(line.box, cell.box, axis) for axis in (0, 1)]
            return cell if all(fits) or (any(fits) and not cell.text) else None
    return None


def _move(block: Block, table: Block) -> bool:
    """Add a block's lines to the table if each lies in a cell, and return whether they do."""
    lines: dict[int, list[str]] = defaultdict(list)
    cells = {}
    for line in block.lines:
        if not (cell := _cell_of(line, table)):
            return False
        lines[id(cell)].append(line.text)
        cells[id(cell)] = cell
    for key, cell in cells.items():
        added = block.text.split() if len(cells) == 1 else lines[key]
        cell.text = " ".join([cell.text, *added]).strip()
    table.lines += block.lines
    table.text = table_text(table.cells, "all")
    return True
