"""From the structure tree to the blocks of the document model."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import regex

from pdfgauge.formats.tagged_pdf.pieces import Piece, extent, lines_of, text_of
from pdfgauge.formats.tagged_pdf.tables import TaggedCell, TaggedRow, continued, rows_of, table_of
from pdfgauge.formats.tagged_pdf.tree import Element
from pdfgauge.model.document import Block, Role
from pdfgauge.text.direction import RIGHT_TO_LEFT

_NOTES = {"FENote", "Note"}
_FLOATING = {*_NOTES, "Aside", "Caption", "Figure"}
_SECTIONS = {"Art", "Part", "Sect"}
_BLOCKS = {
    *_SECTIONS,
    *("BibEntry", "BlockQuote", "Div", "Document", "DocumentFragment", "Index", "L", "LI", "P"),
    *("TBody", "TD", "TFoot", "TH", "THead", "TOC", "TOCI", "TR", "Table", "Title"),
}
_HEADING = re.compile(r"H([1-9][0-9]?)?")
_BULLET = r"[•◦‣⁃·▪▫■□●○◆◇►▶➢➤✓✔\p{Co}\ufffd]"
_NUMBER = r"(?:\d+(?:\.\d+)*|\p{L}|[ivxIVX]+)"
# A label that is none of these is text, such as the term of a definition.
_LABEL = regex.compile(rf"\W?(?:{_NUMBER}|\d+\p{{L}}|\S)\W{{0,2}}")
_LEADING_BULLET = regex.compile(rf"{_BULLET}(?=\s)|[•\p{{Co}}]")
# Word leaves an item's label in its body.
_LEADING_LABEL = regex.compile(
    rf"{_LEADING_BULLET.pattern}|(?:[-–*o\p{{So}}]|\(?{_NUMBER}[.)]|\d+(?:\.\d+)+)(?=\s)"
)
_LEADING_NOTE_MARK = re.compile(r"(?:\d{1,3}|[*†‡]+)(?=\s)")


@dataclass
class TaggedBlock:
    block: Block
    # The extent of each of its lines.
    lines: list[Piece]
    # The role of the floating element that it is in, if any.
    floating_role: str = ""


@dataclass(frozen=True)
class _Context:
    role: Role = "paragraph"
    level: int = 0
    sections: int = 0
    floating_group: int = 0
    floating_role: str = ""


@dataclass
class _Flow:
    """The blocks so far, and the paragraph that is being read."""

    blocks: list[TaggedBlock] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    # Floating blocks wait for the end of the paragraph that they are in.
    waiting: list[TaggedBlock] = field(default_factory=list)
    # True from the start of a list item or a note until its label or its first text.
    expects_label: bool = False
    # Each table's block, which is filled at the end, and its rows.
    tables: list[tuple[TaggedBlock, list[TaggedRow]]] = field(default_factory=list)
    # The rows of the last Table element, until a paragraph follows it.
    open_rows: list[TaggedRow] = field(default_factory=list)


class BlockReader:
    """A reader of elements, which sets their optional text aside."""

    def __init__(self) -> None:
        self.markers: list[str] = []
        self.ruby: list[str] = []
        self.artifacts: list[Piece] = []
        self._groups = count(1)

    def read(self, element: Element, context: _Context | None = None) -> list[TaggedBlock]:
        flow, context = _Flow(expects_label=element.role in _NOTES), context or _Context()
        self._add_children(element, context, flow)
        self._end_paragraph(context, flow)
        for tagged, rows in flow.tables:
            table, repeated = table_of(rows)
            tagged.block = replace(table, floating_group=tagged.block.floating_group)
            self.artifacts += repeated
        return flow.blocks

    def _add_children(self, element: Element, context: _Context, flow: _Flow) -> None:
        for child in element.children:
            if isinstance(child, Element):
                self._add(child, context, flow)
            else:
                flow.pieces += child

    def _add(self, element: Element, context: _Context, flow: _Flow) -> None:
        role = element.role
        if role == "Artifact":
            self.artifacts += element.pieces()
        elif role in ("RT", "RP"):
            self.ruby.append(text_of(lines_of(element.pieces())))
        elif role == "Lbl" and _LABEL.fullmatch(label := text_of(lines_of(element.pieces()))):
            self.markers.append(label)
            flow.expects_label = False
            # The label's width must not become a space before a full stop.
            flow.pieces += [replace(piece, text="") for piece in element.pieces() if flow.pieces]
        elif role in _FLOATING and not _is_part_of_line(element, flow):
            # LibreOffice puts all notes of a page in one frame, but each floats alone.
            is_part = context.floating_group and role not in _NOTES
            group = context.floating_group if is_part else next(self._groups)
            flow.waiting += self.read(element, _Context(floating_group=group, floating_role=role))
        elif role in _BLOCKS or _HEADING.fullmatch(role):
            self._end_paragraph(context, flow)
            flow.expects_label = flow.expects_label or role == "LI"
            inner = _inside(role, context)
            if role == "Table" and (rows := rows_of(element)):
                self._add_table(element, rows, inner, flow)
            else:
                self._add_children(element, inner, flow)
            self._end_paragraph(inner, flow)
            flow.expects_label = flow.expects_label and role != "LI"
        else:
            self._add_children(element, context, flow)

    def _end_paragraph(self, context: _Context, flow: _Flow) -> None:
        lines = lines_of(flow.pieces)
        text = text_of(lines)
        starts_note = context.floating_role in _NOTES and not flow.blocks
        expected = _LEADING_NOTE_MARK if starts_note else _LEADING_LABEL
        if label := (expected if flow.expects_label else _LEADING_BULLET).match(text):
            self.markers.append(label[0])
            text = text[label.end() :].lstrip()
        if text:
            block = Block(context.role, text, level=context.level)
            extents = [line for line in map(_line_extent, lines) if line.text.strip() and line.size]
            flow.blocks.append(_placed(block, extents, context))
            flow.expects_label, flow.open_rows = False, []
        flow.blocks += flow.waiting
        flow.pieces, flow.waiting = [], []

    def _add_table(
        self, table: Element, elements: list[list[Element]], context: _Context, flow: _Flow
    ) -> None:
        rows = [[self._cell(cell, flow) for cell in row] for row in elements]
        for child in table.elements(*_FLOATING):
            self._add(child, context, flow)
        if not (lines := [line for row in rows for cell in row for line in cell.lines]):
            return
        if not continued(flow.open_rows, rows):
            flow.blocks.append(_placed(Block("table", ""), [], context))
            flow.tables.append((flow.blocks[-1], []))
        tagged, all_rows = flow.tables[-1]
        tagged.lines += lines
        all_rows += rows
        flow.open_rows = rows

    def _cell(self, element: Element, flow: _Flow) -> TaggedCell:
        blocks = self.read(element)
        notes = [tagged for tagged in blocks if tagged.floating_role in _NOTES]
        flow.waiting += notes
        blocks = [tagged for tagged in blocks if tagged not in notes]
        text = "\n".join(tagged.block.text for tagged in blocks)
        return TaggedCell(text, element.spans, [line for tagged in blocks for line in tagged.lines])


def float_strays(blocks: Sequence[TaggedBlock]) -> None:
    """Let the fewest blocks float that leave the others in the order of the pages.

    Extractors go page by page, and Word tags some list items a page too early. This finds a longest
    non-decreasing subsequence by patience sorting.
    """
    fixed = [tagged for tagged in blocks if tagged.lines and not tagged.block.floating_group]
    last_pages: list[int] = []
    lengths = []
    for page in (tagged.lines[0].page for tagged in fixed):
        lengths.append(length := bisect_right(last_pages, page))
        last_pages[length : length + 1] = [page]
    groups = count(max(tagged.block.floating_group for tagged in blocks) + 1)
    wanted = len(last_pages) - 1
    for tagged, length in zip(reversed(fixed), reversed(lengths), strict=True):
        if length == wanted:
            wanted -= 1
        else:
            tagged.block.floating_group = next(groups)


def _inside(role: str, context: _Context) -> _Context:
    if role in _SECTIONS:
        return replace(context, sections=context.sections + 1)
    if role == "Title":
        return replace(context, role="heading", level=1)
    if heading := _HEADING.fullmatch(role):
        return replace(context, role="heading", level=int(heading[1] or max(context.sections, 1)))
    if role in ("LI", "Table"):
        return replace(context, role="list-item" if role == "LI" else "paragraph", level=0)
    return context


def _line_extent(line: Sequence[Piece]) -> Piece:
    whole = extent(line)
    return replace(whole, reading=text_of([line])) if RIGHT_TO_LEFT.search(whole.text) else whole


def _placed(block: Block, lines: list[Piece], context: _Context) -> TaggedBlock:
    block.floating_group = context.floating_group
    return TaggedBlock(block, lines, context.floating_role)


def _is_part_of_line(element: Element, flow: _Flow) -> bool:
    """Return True for a figure that stands for a letter or a word, such as a drop cap."""
    if element.role != "Figure":
        return False
    pieces = list(element.pieces())
    if all(not piece.size for piece in pieces):
        return sum(len(piece.text) for piece in pieces) == 1 or bool(flow.pieces)
    return bool(flow.pieces) and all(map(flow.pieces[-1].shares_line_with, pieces))
