"""From what a page draws to its blocks in reading order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import regex

from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import DOWNWARDS, Glyph, bounds, on_page, turned
from pdfgauge.extractor.ordering import Grid, Item, Unruled, bands, reading_order, rows_of
from pdfgauge.extractor.paragraphs import Frame, paragraph, paragraphs
from pdfgauge.extractor.segments import Segment, find_segments
from pdfgauge.extractor.tables import ruled_tables, unruled_table
from pdfgauge.extractor.vertical import split_vertical
from pdfgauge.model.document import Block, Box, Cell

# Of the page's height, at its top and at its foot.
MARGIN = 0.12

_NOTE_MARK = regex.compile(r"[\p{N}*†‡]")
_LONGEST_HEADING = 3
_STAMP_SIZE = 2.5


def lay_out(drawing: Drawing, paper: Box) -> list[Block]:
    paper, by_angle = drawing.reach or paper, dict(drawing.glyphs)
    across, down = split_vertical(by_angle.pop(0, []))
    by_angle |= {0: across, DOWNWARDS: by_angle.get(DOWNWARDS, []) + down}
    blocks: list[Block] = []
    before: list[Block] = []
    for angle in sorted(
        by_angle, key=lambda angle: -sum(g.right - g.left for g in by_angle[angle])
    ):
        is_vertical = angle == DOWNWARDS and (drawing.is_vertical or bool(down))
        found = _in_frame(by_angle[angle], drawing, paper, angle, is_vertical)
        # Text in another direction than most comes before the rest only if it is above it.
        top = min((each.box[1] for each in blocks), default=float("-inf"))
        before += [each for each in found if each.box[3] <= top]
        blocks += [each for each in found if each.box[3] > top]
    blocks = [each for each in before + blocks if each.text.strip()]
    _name_roles(blocks, paper)
    return blocks


def _in_frame(
    glyphs: list[Glyph], drawing: Drawing, paper: Box, angle: int, is_vertical: bool
) -> list[Block]:
    left, top, right, bottom = turned(paper, -angle)
    glyphs = [
        g for g in glyphs if left <= g.right and g.left <= right and top <= g.middle <= bottom
    ]
    if not glyphs:
        return []
    rules = [turned(each, -angle) for each in drawing.rules] if angle % 90 == 0 else []
    dividers = [each for each in rules if each[3] - each[1] > each[2] - each[0]]
    found = find_segments(glyphs, dividers, is_rough=drawing.has_rough_words)
    frame = Frame.of(found, angle, is_vertical=is_vertical)
    stamps = _stamps(found)
    grids, segments = ruled_tables([s for s in found if not s.is_ruby and s not in stamps], rules)
    blocks = [
        block
        for items in _margins_apart([*grids, *segments], top, bottom)
        for block in _blocks(items, frame)
    ]
    blocks += [paragraph([[each]], frame) for each in stamps]
    return blocks + [
        replace(paragraph([[each]], frame), role="ruby") for each in found if each.is_ruby
    ]


def _stamps(segments: list[Segment]) -> list[Segment]:
    """Large text that lies over the body, such as a watermark."""
    large = _STAMP_SIZE * median([each.size for each in segments] or [0])
    return [
        stamp
        for stamp in segments
        if stamp.size > large
        and any(
            stamp.top < each.middle < stamp.bottom
            and min(stamp.right, each.right) - max(stamp.left, each.left) > stamp.size / 2
            for each in segments
            if each.size < large
        )
    ]


def _margins_apart(items: list[Item], top: float, bottom: float) -> list[list[Item]]:
    """A running head or a page number belongs to no column, though it may stand over one."""
    strips = bands(items)
    margin = MARGIN * (bottom - top)
    body = median([each.size for each in items if isinstance(each, Segment)] or [0])

    def is_apart(strip: list[Item], neighbour: list[Item]) -> bool:
        (_, start, _, end), (_, other_start, _, other_end) = bounds(strip), bounds(neighbour)
        gap = max(other_start - end, start - other_end)
        is_outside = end < top + margin or start > bottom - margin
        is_small = all(isinstance(each, Segment) and each.size < 1.08 * body for each in strip)
        return (
            is_small and gap > (end - start) * (1 if is_outside else 3) and end - start < margin / 3
        )

    head = strips.pop(0) if len(strips) > 2 and is_apart(strips[0], strips[1]) else []
    foot = strips.pop() if len(strips) > 2 and is_apart(strips[-1], strips[-2]) else []
    return [each for each in (head, [item for strip in strips for item in strip], foot) if each]


def _blocks(items: list[Item], frame: Frame) -> Iterator[Block]:
    for part in reading_order(items, right_to_left=frame.right_to_left):
        if isinstance(part, Grid | Unruled):
            yield _table(unruled_table(part) if isinstance(part, Unruled) else part, frame)
        else:
            yield from paragraphs(part, frame)


def _table(grid: Grid, frame: Frame) -> Block:
    direction = frame.direction([each for cell in grid.cells for each in cell.segments])
    inner = replace(frame, right_to_left=direction == "rtl")
    found = []
    for cell in grid.cells:
        block = paragraph(rows_of(cell.segments), inner) if cell.segments else None
        column = (
            grid.columns - cell.column - cell.column_span if direction == "rtl" else cell.column
        )
        text = block.text.replace("\n", " ") if block else ""
        spans, box = (cell.row_span, cell.column_span), on_page(cell.bounds, frame.angle)
        found.append((Cell(text, cell.row, column, *spans, box), block.lines if block else []))
    found.sort(key=lambda each: (each[0].row, each[0].column))
    rows: dict[int, list[str]] = {}
    for each, _ in found:
        rows.setdefault(each.row, [""] * grid.columns)[each.column] += each.text
    return Block(
        "table",
        "\n".join("\t".join(row) for row in rows.values() if any(row)),
        on_page(bounds([grid]), frame.angle),
        direction,
        [line for _, lines in found for line in lines],
        [each for each, _ in found],
    )


def _name_roles(blocks: list[Block], paper: Box) -> None:
    sizes: Counter[float] = Counter()
    for line in (line for block in blocks for line in block.lines):
        sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0] if sizes else 0
    lowest_body = max(
        (b.box[3] for b in blocks if b.lines[0].size >= body and len(b.lines) > 1), default=0
    )
    for block in (each for each in blocks if each.role == "paragraph"):
        size = block.lines[0].size
        is_at_foot = block.box[1] > max(lowest_body, (paper[1] + paper[3]) / 2)
        if size > 1.12 * body and len(block.lines) <= _LONGEST_HEADING:
            block.role = "heading"
        elif (
            size < 0.95 * body
            and is_at_foot
            and _NOTE_MARK.match(block.text)
            and len(block.text) > 8
        ):
            block.role = "footnote"
