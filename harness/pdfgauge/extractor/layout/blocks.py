"""The layout's entry point: from the content of a page to its blocks, each with its role."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from pdfgauge.extractor.geometry import ANY_PAGE, DOWNWARDS, bounds, turned
from pdfgauge.extractor.layout.columns import Item, bands_of
from pdfgauge.extractor.layout.directions import interleaved
from pdfgauge.extractor.layout.line_joining import Frame, paragraph
from pdfgauge.extractor.layout.line_numbers import line_numbers
from pdfgauge.extractor.layout.paragraphs import paragraphs
from pdfgauge.extractor.layout.reading_order import reading_order
from pdfgauge.extractor.layout.sections import sections_of
from pdfgauge.extractor.layout.segments import Segment, find_segments
from pdfgauge.extractor.layout.table_grid import TableGrid, grid_block
from pdfgauge.extractor.layout.tables import find_tables
from pdfgauge.extractor.layout.turned_cells import is_row_of_labels, with_turned_cells
from pdfgauge.extractor.layout.vertical_text import split_vertical
from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Block, Box


def lay_out(content: PageContent, params: ExtractorParams) -> list[Block]:
    """Return the blocks in reading order. Marks are joined to the content's pieces in place."""
    area = ANY_PAGE if content.is_size_guessed else content.visible_box
    by_angle = dict(content.pieces)
    across, down = split_vertical(by_angle.pop(0, []), params)
    by_angle |= {0: across, DOWNWARDS: by_angle.get(DOWNWARDS, []) + down}
    frames: list[list[Block]] = []
    for angle, pieces in sorted(by_angle.items(), key=lambda item: -_length(item[1])):
        is_vertical = angle == DOWNWARDS and (content.has_vertical_writing or bool(down))
        found = _frame_blocks(
            pieces, content, area, angle, params, is_vertical=is_vertical, is_main=not frames
        )
        frames.append(list(found))
    blocks: list[Block] = []
    for frame in with_turned_cells(frames, params):
        blocks = interleaved(blocks, [block for block in frame if block.text.strip()], params)
    return blocks


def _length(pieces: list[TextPiece]) -> float:
    return sum([piece.right - piece.left for piece in pieces])


def _frame_blocks(
    pieces: list[TextPiece],
    content: PageContent,
    area: Box,
    angle: int,
    params: ExtractorParams,
    *,
    is_vertical: bool,
    is_main: bool,
) -> Iterator[Block]:
    """Yield the blocks of the text that runs in one direction, and last what is not in its flow."""
    left, top, right, bottom = map(float, turned(area, -angle))
    pieces = [
        piece
        for piece in pieces
        if left <= piece.right and piece.left <= right and top <= piece.middle <= bottom
    ]
    if not pieces:
        return
    rules = [turned(rule, -angle) for rule in content.rules] if angle % 90 == 0 else []
    dividers = [rule for rule in rules if rule[3] - rule[1] > rule[2] - rule[0]]
    segments = find_segments(pieces, dividers, params, is_rough=content.has_invisible_text)
    frame = Frame.of(segments, angle, is_vertical=is_vertical)
    watermarks = _watermarks(segments, params)
    numbers = line_numbers(segments, params)
    apart = {*watermarks, *numbers}
    body = [segment for segment in segments if not segment.is_ruby and segment not in apart]
    fills = [turned(fill, -angle) for fill in content.fills] if angle % 90 == 0 else []
    tables, body = find_tables(body, rules, fills, content.tags, params)
    parts = _head_body_and_foot([*tables, *body], top, bottom, params)
    for items in (section for part in parts for section in sections_of(part, rules, params)):
        for part, group in reading_order(
            items, content.tags, fills, params, right_to_left=frame.right_to_left
        ):
            if isinstance(part, TableGrid):
                blocks = [grid_block(part, frame, params)]
            elif not is_main and is_row_of_labels(part, dividers):
                blocks = [paragraph([[label]], frame) for row in part for label in row]
            else:
                blocks = list(paragraphs(part, frame, params, content))
            for block in blocks:
                block.floating_group = group
                yield block
    yield from (paragraph([[watermark]], frame) for watermark in watermarks)
    yield from (replace(paragraph([[number]], frame), role="page-number") for number in numbers)
    for ruby in (segment for segment in segments if segment.is_ruby):
        yield replace(paragraph([[ruby]], frame), role="ruby")


def _watermarks(segments: list[Segment], params: ExtractorParams) -> list[Segment]:
    """Return the segments of large text that lie over the body."""
    large = params.min_watermark_size * median([segment.size for segment in segments] or [0])
    return [
        over
        for over in segments
        if over.size > large
        and any(
            over.top < under.middle < over.bottom
            and min(over.right, under.right) - max(over.left, under.left) > over.size / 2
            for under in segments
            if under.size < large
        )
    ]


def _head_body_and_foot(
    items: list[Item], top: float, bottom: float, params: ExtractorParams
) -> list[list[Item]]:
    """Split off a running head and a running foot, so that neither is read as part of a column."""
    bands = bands_of(items)
    margin = params.margin_share * (bottom - top)
    body = median([item.size for item in items if isinstance(item, Segment)] or [0])
    largest = params.max_margin_size * body

    def is_apart(band: list[Item], neighbour: list[Item], further: list[Item]) -> bool:
        _, start, _, end = bounds(band)
        gap, height = _space_between(band, neighbour), end - start
        # The lines of double-spaced text are all far apart.
        is_even = abs(gap - _space_between(neighbour, further)) < params.sentence_gap * height
        if is_even and gap + height < params.max_line_spacing * height:
            return False
        is_in_margin = end < top + margin or start > bottom - margin
        is_small = all(isinstance(item, Segment) and item.size < largest for item in band)
        return is_small and gap > height * (1 if is_in_margin else 3) and height < margin / 3

    head = bands.pop(0) if len(bands) > 2 and is_apart(*bands[:3]) else []
    foot = bands.pop() if len(bands) > 2 and is_apart(*bands[:-4:-1]) else []
    return [part for part in (head, [item for band in bands for item in band], foot) if part]


def _space_between(band: list[Item], other: list[Item]) -> float:
    (_, top, _, bottom), (_, other_top, _, other_bottom) = bounds(band), bounds(other)
    return max(other_top - bottom, top - other_bottom)
