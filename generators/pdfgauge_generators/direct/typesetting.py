"""Placing every line and rule of a page. Positions are in points from the top left corner."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random

import regex

from pdfgauge_generators.breaking import unbreakable_pieces
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.page import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    Page,
    Passage,
    Run,
    Table,
)

_OVERPRINT_SHIFT = 0.3
_NEEDS_SHAPING = regex.compile(
    r"[^\p{Common}\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"
)


@dataclass(frozen=True)
class Text:
    """It starts at (x, y): on its baseline, or on its middle line if it is vertical."""

    text: str
    face: Face
    size: float
    ink: int
    x: float
    y: float


Rule = tuple[float, float, float, float]


@dataclass
class Sheet:
    texts: list[Text] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)


@dataclass(frozen=True)
class _Strip:
    """A line or a table's rows, which stay together. Here x runs along the line and y across."""

    depth: float
    texts: list[Text] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)


def objection(page: Page) -> str | None:
    layout = page.layout
    if _NEEDS_SHAPING.search(page.text()):
        return "direct drawing does not shape or reorder letters"
    if layout.ruby or layout.footnotes or layout.running_heads or layout.figure_height:
        return "direct drawing has no ruby, footnotes, running heads or figures"
    if layout.justified:
        return "direct drawing does not justify"
    return None


def typeset(page: Page, seed: int) -> list[Sheet]:
    """The sheets, each with its texts in the order in which they are to be drawn."""
    layout = page.layout
    title = _strips(page, page.title_across, layout.line_space) if page.title_across else []
    strips = [
        strip
        for block in page.blocks
        for strip in (
            _table_strips(page, block)
            if isinstance(block, Table)
            else _strips(page, block, layout.column_width)
        )
    ]
    sheets = [Sheet()]
    top = 0.0
    for strip in title:
        ends = (text.x + text.size * text.face.width(text.text) for text in strip.texts)
        _place(page, strip, sheets[0], (layout.line_space - max(ends, default=0)) / 2, top)
        top += strip.depth
    # Columns are balanced, unless the text takes more than a sheet.
    share = sum(strip.depth for strip in strips) / layout.columns
    column, depth = 0, top
    for strip in strips:
        is_last = column == layout.columns - 1
        if depth + strip.depth > layout.column_depth or (depth - top >= share and not is_last):
            if is_last:
                sheets.append(Sheet())
                top = 0
            column, depth = (column + 1) % layout.columns, top
        _place(page, strip, sheets[-1], column * (layout.column_width + layout.column_gap), depth)
        depth += strip.depth
    for sheet in sheets:
        _set_drawing_order(page, sheet, seed)
    return sheets


def _place(page: Page, strip: _Strip, sheet: Sheet, along: float, across: float) -> None:
    layout = page.layout
    along, across = along + layout.margin, across + layout.margin
    for text in strip.texts:
        x, y = along + text.x, across + text.y
        if layout.vertical:
            x, y = layout.paper[0] - y + text.size / 3, x
        sheet.texts.append(replace(text, x=x, y=y))
    sheet.rules += [(along + a, across + b, along + c, across + d) for a, b, c, d in strip.rules]


def _set_drawing_order(page: Page, sheet: Sheet, seed: int) -> None:
    if page.layout.drawing_order == "interleaved":
        sheet.texts.sort(key=lambda text: (round(text.y, 2), text.x))
    elif page.layout.drawing_order == "shuffled":
        Random(seed).shuffle(sheet.texts)
    if page.layout.overprinted:
        # Bold for the headings and the first paragraph, as programs without a bold font make it.
        passages = page.passages()
        plain = [each for each in passages if not each.is_heading]
        inks = {each.ink for each in passages} - {each.ink for each in plain[1:]}
        sheet.texts = [
            replace(text, x=text.x + shift)
            for text in sheet.texts
            for shift in ((0, _OVERPRINT_SHIFT) if text.ink in inks else (0,))
        ]


def _strips(page: Page, passage: Passage, width: float) -> list[_Strip]:
    indent = LIST_INDENT * passage.size * bool(passage.marker)
    lines = list(_lines(page, passage, passage.runs, indent, width))
    for marker in _lines(page, passage, passage.marker, 0, width):
        lines[0] = marker + lines[0]
    depth = page.line_height * passage.size
    # A whole empty line between blocks keeps the columns' baselines in step.
    gap = _Strip(depth if page.layout.columns > 1 else BLOCK_GAP * passage.size)
    return [*(_Strip(depth, texts) for texts in lines), gap]


def _lines(
    page: Page, passage: Passage, runs: tuple[Run, ...], start: float, end: float
) -> Iterator[list[Text]]:
    baseline = (page.line_height / 2 + 1 / 3) * passage.size
    faces = [run.face for run in runs for _ in run.text]
    line: list[Text] = []
    x, done = start, 0
    for piece in unbreakable_pieces("".join(run.text for run in runs)):
        characters = list(zip(piece, faces[done : done + len(piece)], strict=True))
        done += len(piece)
        widths = [
            passage.size * (1 if page.layout.vertical else face.width(character))
            for character, face in characters
        ]
        if line and x + sum(widths[: len(piece.rstrip())]) > end:
            yield [*line[:-1], replace(line[-1], text=line[-1].text.rstrip())]
            line, x = [], start
        for (character, face), width in zip(characters, widths, strict=True):
            if line and line[-1].face == face:
                line[-1] = replace(line[-1], text=line[-1].text + character)
            else:
                line.append(Text(character, face, passage.size, passage.ink, x, baseline))
            x += width
    if line:
        yield line


def _table_strips(page: Page, table: Table) -> list[_Strip]:
    edges = [0, *accumulate(table.widths)]
    filled = list(table.filled_rows())
    strips = []
    for row, below in zip(filled, [*filled[1:], []], strict=True):
        size = row[0][0].passage.size
        padding, line_depth = CELL_PADDING * size, page.line_height * size
        spans = [(edges[cell.column], edges[cell.column + cell.columns]) for cell, _ in row]
        cells = [
            list(_lines(page, cell.passage, cell.passage.runs, left + padding, right - padding))
            for (cell, is_first), (left, right) in zip(row, spans, strict=True)
            if is_first
        ]
        depth = line_depth * max([1, *map(len, cells)])
        texts = [
            replace(text, y=text.y + number * line_depth)
            for lines in cells
            for number, line in enumerate(lines)
            for text in line
        ]
        rules: list[Rule] = [(0, 0, 0, depth)]
        for (cell, is_first), (left, right) in zip(row, spans, strict=True):
            rules.append((right, 0, right, depth))
            rules += [(left, 0, right, 0)] * is_first
            rules += [(left, depth, right, depth)] * ((cell, False) not in below)
        strips.append(_Strip(depth, texts, rules if page.layout.ruled else []))
    return [*strips, _Strip(BLOCK_GAP * page.layout.font_size)]
