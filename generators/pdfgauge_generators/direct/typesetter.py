"""Placing every line and rule of a document. Positions are in points from the top left corner."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random

import regex

from pdfgauge_generators.composed_document import (
    BLOCK_GAP,
    Colour,
    ComposedDocument,
    ComposedTable,
    Passage,
)
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.layouts import Layout
from pdfgauge_generators.line_breaks import unbreakable_pieces

_OVERPRINT_SHIFT = 0.3
_NEEDS_SHAPING = regex.compile(
    r"[^\p{Common}\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"
)


@dataclass(frozen=True)
class PlacedText:
    """Text in one face that starts at (x, y): on its baseline, or its middle line if vertical."""

    text: str
    face: Face
    size: float
    colour: Colour
    x: float
    y: float


PlacedRule = tuple[float, float, float, float]


@dataclass
class PlacedPage:
    texts: list[PlacedText] = field(default_factory=list)
    rules: list[PlacedRule] = field(default_factory=list)


@dataclass(frozen=True)
class _LineBox:
    """A line, a table's row or a gap, which is never split. x runs along it and y across."""

    depth: float
    texts: list[PlacedText] = field(default_factory=list)
    rules: list[PlacedRule] = field(default_factory=list)


def refusal(document: ComposedDocument) -> str | None:
    """Return why the typesetter cannot set a document, or None if it can."""
    layout = document.layout
    if _NEEDS_SHAPING.search(document.text()):
        return "direct drawing does not shape or reorder letters"
    if layout.ruby or layout.footnotes or layout.running_heads or layout.figure_height:
        return "direct drawing has no ruby, footnotes, running heads or figures"
    if layout.justified:
        return "direct drawing does not justify"
    return None


def typeset(document: ComposedDocument, seed: int) -> list[PlacedPage]:
    """Return the pages, each with its texts in the order in which they are to be drawn."""
    layout = document.layout
    heading = document.title_across
    title = _line_boxes(document, heading, layout.line_space) if heading else []
    boxes = []
    for block in document.blocks:
        if isinstance(block, ComposedTable):
            boxes += _row_boxes(document, block)
        else:
            boxes += _line_boxes(document, block, layout.column_width)
    pages = [PlacedPage()]
    top = 0.0
    for box in title:
        ends = (text.x + text.size * text.face.width(text.text) for text in box.texts)
        _place(layout, box, pages[0], (layout.line_space - max(ends, default=0)) / 2, top)
        top += box.depth
    # Columns are balanced, unless the text takes more than a page.
    share = sum(box.depth for box in boxes) / layout.columns
    column, depth = 0, top
    for box in boxes:
        is_last = column == layout.columns - 1
        if depth + box.depth > layout.column_depth or (depth - top >= share and not is_last):
            if is_last:
                pages.append(PlacedPage())
                top = 0
            column, depth = (column + 1) % layout.columns, top
        _place(layout, box, pages[-1], column * layout.column_pitch, depth)
        depth += box.depth
    for page in pages:
        _set_drawing_order(document, page, seed)
    return pages


def _place(layout: Layout, box: _LineBox, page: PlacedPage, along: float, across: float) -> None:
    along, across = along + layout.margin, across + layout.margin
    for text in box.texts:
        x, y = along + text.x, across + text.y
        if layout.vertical:
            x, y = layout.paper[0] - y + text.size / 3, x
        page.texts.append(replace(text, x=x, y=y))
    for x0, y0, x1, y1 in box.rules:
        page.rules.append((along + x0, across + y0, along + x1, across + y1))


def _set_drawing_order(document: ComposedDocument, page: PlacedPage, seed: int) -> None:
    if document.layout.drawing_order == "interleaved":
        page.texts.sort(key=lambda text: (round(text.y, 2), text.x))
    elif document.layout.drawing_order == "shuffled":
        Random(seed).shuffle(page.texts)
    if document.layout.overprinted:
        # Bold for the headings and the first paragraph, as programs without a bold font make it.
        passages = document.passages()
        plain = [passage.colour for passage in passages if passage.role != "heading"]
        doubled = {passage.colour for passage in passages} - set(plain[1:])
        page.texts = [
            replace(text, x=text.x + shift)
            for text in page.texts
            for shift in ((0, _OVERPRINT_SHIFT) if text.colour in doubled else (0,))
        ]


def _line_boxes(document: ComposedDocument, passage: Passage, width: float) -> list[_LineBox]:
    lines = list(_lines(document, passage, passage.indent, width))
    for marker in _lines(document, replace(passage, spans=passage.marker_spans), 0, width):
        lines[0] = marker + lines[0]
    depth = document.line_height * passage.size
    # A whole empty line between blocks keeps the columns' baselines in step.
    gap = _LineBox(depth if document.layout.columns > 1 else BLOCK_GAP * passage.size)
    return [*(_LineBox(depth, texts) for texts in lines), gap]


def _lines(
    document: ComposedDocument, passage: Passage, start: float, end: float
) -> Iterator[list[PlacedText]]:
    baseline = (document.line_height / 2 + 1 / 3) * passage.size
    faces = [span.face for span in passage.spans for _ in span.text]
    line: list[PlacedText] = []
    x, done = start, 0
    for piece in unbreakable_pieces("".join(span.text for span in passage.spans)):
        characters = list(zip(piece, faces[done : done + len(piece)], strict=True))
        done += len(piece)
        widths = [
            passage.size * (1 if document.layout.vertical else face.width(character))
            for character, face in characters
        ]
        if line and x + sum(widths[: len(piece.rstrip())]) > end:
            yield [*line[:-1], replace(line[-1], text=line[-1].text.rstrip())]
            line, x = [], start
        for (character, face), width in zip(characters, widths, strict=True):
            if line and line[-1].face == face:
                line[-1] = replace(line[-1], text=line[-1].text + character)
            else:
                line.append(PlacedText(character, face, passage.size, passage.colour, x, baseline))
            x += width
    if line:
        yield line


def _row_boxes(document: ComposedDocument, table: ComposedTable) -> list[_LineBox]:
    edges = [0, *accumulate(table.widths)]
    boxes = []
    for number, row in table.filled_rows():
        padding, line_depth = table.padding, document.line_height * row[0].passage.size
        sides = [(edges[cell.column], edges[cell.column + cell.column_span]) for cell in row]
        cells = [
            list(_lines(document, cell.passage, left + padding, right - padding))
            for cell, (left, right) in zip(row, sides, strict=True)
            if cell.row == number
        ]
        depth = line_depth * max([1, *map(len, cells)])
        texts = [
            replace(text, y=text.y + index * line_depth)
            for lines in cells
            for index, line in enumerate(lines)
            for text in line
        ]
        rules: list[PlacedRule] = [(0, 0, 0, depth)]
        for cell, (left, right) in zip(row, sides, strict=True):
            rules.append((right, 0, right, depth))
            if cell.row == number:
                rules.append((left, 0, right, 0))
            if cell.ends_in(number):
                rules.append((left, depth, right, depth))
        boxes.append(_LineBox(depth, texts, rules if document.layout.ruled else []))
    return [*boxes, _LineBox(BLOCK_GAP * document.layout.font_size)]
