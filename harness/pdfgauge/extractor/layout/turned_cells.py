"""Moving text of another direction, such as a turned head, into the cell that it stands in."""

from dataclasses import replace

from pdfgauge.extractor.geometry import enclosing_box
from pdfgauge.extractor.layout.line_joining import unwrapped
from pdfgauge.formats.text import table_text
from pdfgauge.model.document import Block, Box, Cell, Line


def with_turned_cells(frames: list[list[Block]]) -> list[list[Block]]:
    """Return the blocks of each frame, less those that now are in the cells of another's tables."""
    tables = [(index, block) for index, frame in enumerate(frames) for block in frame if block.cells]
    if len(frames) < 2 or not tables:
        return frames
    frames = [list(frame) for frame in frames]
    # The same rules are a grid in both directions. That with more cells of text is the table.
    tables.sort(key=lambda item: -sum(bool(cell.text) for cell in item[1].cells))
    moved: set[int] = set()
    for own, table in tables:
        if id(table) in moved:
            continue
        for index in range(len(frames)):
            inside = [
                block
                for block in frames[index]
                if index != own and block.lines and all(_is_in(line.box, table.box) for line in block.lines)
            ]
            _fill(table, [line for block in inside for line in block.lines])
            moved.update(map(id, inside))
            frames[index] = [block for block in frames[index] if id(block) not in moved]
    return frames


def _is_in(box: Box, outer: Box) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]


def _fill(table: Block, lines: list[Line]) -> None:
    texts: dict[int, list[str]] = {}
    for line in lines:
        index = next((at for at, cell in enumerate(table.cells) if _is_in(line.box, cell.box)), 0)
        texts.setdefault(index, []).append(line.text)
    for index, added in texts.items():
        cell = table.cells[index]
        cell.text = f"{cell.text} {unwrapped(added)}".strip()
    table.lines += lines
    table.text = table_text(table.cells, "all")
