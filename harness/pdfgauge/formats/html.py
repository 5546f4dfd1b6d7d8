"""Reading HTML as a browser shows it.

The Markdown reader adds three attributes for what HTML cannot say: `data-marker` on a list item,
`data-note` on a note's mark and on the note, and `data-no-spans` on a table of pipes or tabs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pdfgauge.formats.html_tables import Row, place_cells
from pdfgauge.formats.html_tags import BLOCKS, HEADINGS, MAX_DEPTH, simplified
from pdfgauge.formats.spelling import BULLET, Spelling
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Block, Cell, Document, Page, Role, Span
from pdfgauge.model.structure import MAX_GRID_PLACES
from pdfgauge.text.characters import REPLACEMENT

# The parser would drop these without a trace.
_UNPARSABLE = re.compile("[\0\ud800-\udfff]")
_SPACES = re.compile(r"[ \t]{2,}|\t")
# While text is collected, a note's number stands in it between NULs, which no parsed text holds.
_NOTE_MARK = re.compile("\0([0-9]+)\0")
_NUMBER = re.compile(r"[0-9]{1,9}")
_ROW_GROUPS = ("thead", "tbody", "tfoot")
# A header or footer inside these belongs to them, and not to the page.
_SELF_CONTAINED = ("article", "aside", "blockquote", "figure")


def parse_html(html: str, spelling: Spelling | None = None) -> Document:
    """Read HTML, with a page for each form feed. Malformed markup never raises."""
    source = simplified(_UNPARSABLE.sub(REPLACEMENT, html.removeprefix("\ufeff")))
    tree = LexborHTMLParser(f"<!DOCTYPE html><body>{source}")
    assert tree.body
    return _Reader(spelling or Spelling()).read(tree.body)


@dataclass(frozen=True)
class _Context:
    """What the enclosing elements make of a block."""

    role: Role = "paragraph"
    level: int = 0
    floating_group: int = 0
    is_in_aside: bool = False
    is_self_contained: bool = False
    # The numbers of an ordered list's items.
    numbers: Iterator[int] | None = None


class _Reader:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._pages = [Page()]
        self._groups = count(1)
        self._places_left = MAX_GRID_PLACES
        # What waits for the end of the next block: its text, markers and ruby readings.
        self._pieces: list[str] = []
        self._markers: list[str] = []
        self._readings: list[str] = []

    def read(self, body: LexborNode) -> Document:
        self._read_block(body, _Context(), 0)
        return Document(self._pages)

    def _read_block(self, node: LexborNode, context: _Context, depth: int) -> None:
        for child in node.iter(include_text=True):
            if child.tag not in BLOCKS or depth > MAX_DEPTH:
                first, *later_pages = self._text(child, depth).split("\f")
                self._pieces.append(first)
                for text in later_pages:
                    self._end_block(context)
                    self._start_page()
                    self._pieces.append(text)
                continue
            self._end_block(context)
            if child.tag == "table":
                self._read_table(child, context, depth + 1)
                continue
            marker = _marker(child, context)
            self._markers += marker.split()
            inner = self._context_in(child, context)
            self._read_block(child, inner, depth + 1)
            if marker and self._markers:
                self._add(Block("paragraph", ""), inner)
        self._end_block(context)

    def _context_in(self, node: LexborNode, outer: _Context) -> _Context:
        tag = node.tag or ""
        if tag == "p" or outer.role == "running-head":
            return outer
        if tag in HEADINGS:
            return replace(outer, role="heading", level=int(tag[1]))
        if tag in ("header", "footer") and not outer.is_self_contained:
            return _Context("running-head")
        if tag in ("ol", "ul"):
            start = _number(node, "start")
            numbers = count(1 if start is None else start) if tag == "ol" else None
            return replace(outer, numbers=numbers)
        inner = replace(outer, is_self_contained=True) if tag in _SELF_CONTAINED else outer
        if tag == "aside":
            role = "footnote" if _number(node, "data-note") else outer.role
            return replace(self._floating(inner), role=role, is_in_aside=True)
        if tag == "figcaption" or (tag == "figure" and node.css_first("table") is None):
            return self._floating(inner)
        return inner

    def _floating(self, context: _Context) -> _Context:
        if context.is_in_aside:
            return context
        return replace(context, floating_group=next(self._groups))

    def _read_table(self, table: LexborNode, context: _Context, depth: int) -> None:
        parts = list(table.iter())
        for caption in parts:
            if caption.tag == "caption":
                self._pieces.append(self._text(caption, depth).replace("\f", "\n"))
                self._end_block(self._floating(context))
        groups = [
            [self._row(row, depth) for row in part.iter() if row.tag == "tr"]
            for tag in _ROW_GROUPS
            for part in parts
            if part.tag == tag
        ]
        cells = [] if context.role == "running-head" else self._placed(groups)
        if any(cell.text for cell in cells):
            block = table_block(cells, "terminated", can_span="data-no-spans" not in table.attrs)
            self._add(block, context)
        else:
            for group in groups:
                for row in group:
                    self._pieces.append(" ".join(text for text, _ in row))
                    self._end_block(context)
        # A table is one block, so its page breaks come after it.
        for _ in range(table.text().count("\f")):
            self._start_page()

    def _row(self, row: LexborNode, depth: int) -> Row:
        cells = (cell for cell in row.iter() if cell.tag in ("td", "th"))
        return [(_tidied(self._text(cell, depth)), cell.attributes) for cell in cells]

    def _placed(self, groups: list[list[Row]]) -> list[Cell]:
        """Return the cells, without spans if the grid is too large, or none if it still is."""
        cells = place_cells(groups, max_places=self._places_left)
        if not cells:
            plain: list[Row] = [[(text, {}) for text, _ in row] for rows in groups for row in rows]
            cells = place_cells([plain], max_places=self._places_left)
        width = max((cell.column + cell.column_span for cell in cells), default=0)
        self._places_left -= width * sum(map(len, groups))
        return cells

    def _text(self, node: LexborNode, depth: int) -> str:
        """Return a node's text, with a line for each block inside it."""
        tag = node.tag or ""
        if tag == "-text":
            return node.text_content or ""
        if tag == "br":
            return "\n"
        if tag in ("-comment", "rp"):
            return ""
        if tag == "sup" and (number := _number(node, "data-note")):
            return f"\0{number}\0"
        if depth > MAX_DEPTH:
            return node.text(separator="\n")
        text = "".join([self._text(child, depth + 1) for child in node.iter(include_text=True)])
        if tag == "rt":
            self._readings.append(_tidied(_NOTE_MARK.sub("", text)))
            return ""
        if tag in ("sup", "sub"):
            return self._spelling.small(tag, text)
        return f"\n{text}\n" if tag in BLOCKS else text

    def _end_block(self, context: _Context) -> None:
        if self._pieces and (text := _tidied("".join(self._pieces))):
            self._add(Block("paragraph", text), context)
        self._pieces.clear()

    def _add(self, block: Block, context: _Context) -> None:
        block.floating_group = context.floating_group
        block.marker = " ".join(self._markers)
        if block.role != "table":
            is_item = block.marker and context.role == "paragraph"
            block.role, block.level = "list-item" if is_item else context.role, context.level
        if "\0" in block.text:
            _move_note_marks_to_spans(block)
        ruby = [
            Block("ruby", text, floating_group=context.floating_group)
            for text in filter(None, self._readings)
        ]
        self._pages[-1].blocks += [block, *ruby]
        self._markers.clear()
        self._readings.clear()

    def _start_page(self) -> None:
        self._pages.append(Page(len(self._pages) + 1))


def _marker(node: LexborNode, context: _Context) -> str:
    if node.tag == "aside":
        return str(_number(node, "data-note") or "")
    if node.tag != "li":
        return ""
    if marker := node.attributes.get("data-marker"):
        return marker
    if not context.numbers:
        return BULLET
    counted, value = next(context.numbers), _number(node, "value")
    return f"{counted if value is None else value}."


def _number(node: LexborNode, attribute: str) -> int | None:
    found = _NUMBER.match(node.attributes.get(attribute) or "")
    return int(found[0]) if found else None


def _tidied(text: str) -> str:
    """Collapse spaces and blank lines, but keep line breaks, at which a word may be hyphenated."""
    lines = _SPACES.sub(" ", text).replace("\f", "\n").split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def _move_note_marks_to_spans(block: Block) -> None:
    pieces = _NOTE_MARK.split(block.text)
    numbers = [*map(int, pieces[1::2]), 0]
    block.spans = tuple(
        Span(text, note_number=number) for text, number in zip(pieces[::2], numbers, strict=True)
    )
    block.text = "".join(pieces[::2])
    for cell in block.cells:
        cell.text = _NOTE_MARK.sub("", cell.text).strip()
