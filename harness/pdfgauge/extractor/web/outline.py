"""A page's text as blocks, and a copy of its tree in which each text names its block."""

import re
from itertools import count
from typing import Any, NamedTuple, cast
from unicodedata import normalize

import regex
from lxml.etree import ElementDefaultClassLookup, HTMLParser, TreeBuilder, _Element
from lxml.html import HtmlElement
from selectolax.lexbor import LexborNode

from pdfgauge.extractor.web.notation import inline_text, joined
from pdfgauge.formats.html_tables import place_cells
from pdfgauge.formats.html_tags import BLOCKS, HEADINGS, MAX_DEPTH, TABLE_PARTS
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Block, Role
from pdfgauge.text.characters import CJK_CLASS, INVISIBLES, SOFT_HYPHEN

# In the copy, each text starts with the character that has its passage's index here.
MARKS = range(0x40000, 0x110000)
_NOT_COPIED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\U00040000-\U0010ffff]")
_ATTRIBUTES = {"class", "id", "role", "itemprop", "href", "style", "value"}
_BLOCKS = BLOCKS | {"body", "dialog", "menu", "search"}
_ROLES: dict[str, tuple[Role, int]] = {tag: ("heading", int(tag[1])) for tag in HEADINGS}
_ROLES |= {"li": ("list-item", 0), "figcaption": ("caption", 0)}
# This stands for <br>: the parser never leaves a NUL in text.
_BREAK = "\0"
# A browser shows neither these characters nor a line break in the source of Chinese or Japanese.
_CJK = f"[{CJK_CLASS}]"
_UNSEEN = regex.compile(rf"[{SOFT_HYPHEN}{INVISIBLES}]|\n(?<={_CJK}[ \t]*\n)\s*(?={_CJK})")
# Pages write colspan="1000" for "the whole row".
_MAX_SPAN, _MAX_CELL_CHARACTERS, _MIN_EVEN_CELLS = 50, 300, 8


class Passage(NamedTuple):
    """A block with its element in the copy, and the number of its characters inside links."""

    block: Block
    element: _Element
    linked: int


class Outline:
    def __init__(self, body: LexborNode) -> None:
        self.passages: list[Passage] = []
        self._cells: dict[_Element, tuple[str, dict[str, str | None]]] = {}
        self._lists: dict[_Element, count[int]] = {}
        self._pieces: list[str] = []
        self._linked = 0
        parser = HTMLParser()
        parser.set_element_class_lookup(ElementDefaultClassLookup(element=HtmlElement))
        self._copy = cast(Any, TreeBuilder(parser=parser))
        self.root: HtmlElement = self._copy.start("html", {})
        self._read(body, self.root, ())

    def _read(self, node: LexborNode, outer: _Element, path: tuple[str, ...]) -> None:
        """Copy an element and read its text. `outer` is its block, `path` its ancestors' tags."""
        kept = {key: text for key, text in node.attributes.items() if text and key in _ATTRIBUTES}
        tag, is_in_table = node.tag or "", "table" in path
        if not tag.isalnum() or (tag == "a" and "href" not in kept):
            tag = "custom"
        elif tag in TABLE_PARTS and not is_in_table and not (tag == "table" and _holds_data(node)):
            tag = "div"
        element = self._copy.start(tag, {key: _NOT_COPIED.sub("", kept[key]) for key in kept})
        if is_block := tag in _BLOCKS and (not is_in_table or tag == "caption"):
            self._end_block(outer, path)
        if (tag == "ol" and "reversed" not in node.attrs) or (tag == "li" and "value" in kept):
            first = re.match("[0-9]{1,9}", node.attrs.get("start") or kept.get("value", ""))
            self._lists[element if tag == "ol" else outer] = count(int(first[0]) if first else 1)
        path, start, first_piece = (*path, tag), len(self.passages), len(self._pieces)
        for child in node.iter(include_text=True):
            if child.is_element_node and len(path) < MAX_DEPTH:
                self._read(child, element if is_block else outer, path)
            elif not child.is_comment_node:
                self._add_text(child.text_content or f" {child.text(separator=' ')} ", path)
        self._copy.end(tag)
        if tag == "table":
            self._add_table(element)
        elif tag in ("td", "th"):
            self._cells[element] = " ".join(self._take_text().split()), node.attributes
        elif is_block:
            self._end_block(element, path)
            marker = f"{next(self._lists[outer])}." if tag == "li" and outer in self._lists else ""
            # Only the first block has the role: an unclosed tag may enclose the rest of the page.
            for block, _, _ in self.passages[start : start + 1]:
                if tag in _ROLES and block.role == "paragraph":
                    block.role, block.level = _ROLES[tag]
                    block.marker, block.depth = marker, path[:-1].count("li")
        elif tag == "br":
            self._pieces.append(" " if is_in_table else _BREAK)
        elif tag != "span" or "pre" not in path:
            self._pieces[first_piece:] = [inline_text(element, self._pieces[first_piece:])]

    def _add_text(self, text: str, path: tuple[str, ...]) -> None:
        self._pieces.append(text)
        size, mark = len(text.strip()), chr(MARKS[len(self.passages) % len(MARKS)])
        self._linked += size if "a" in path else 0
        self._copy.data(mark + _NOT_COPIED.sub("", text) if size else " ")

    def _take_text(self) -> str:
        text, self._pieces = joined(self._pieces), []
        return text if text.isascii() else normalize("NFC", _UNSEEN.sub("", text))

    def _end_block(self, element: _Element, path: tuple[str, ...]) -> None:
        text, linked, self._linked = self._take_text(), self._linked, 0
        if not text.replace(_BREAK, "").strip():
            return
        if "pre" in path:
            blocks = [Block("code", text.replace(_BREAK, "\n").strip("\n").rstrip())]
        else:
            text = "\n".join(" ".join(line.split()) for line in text.split(_BREAK)).strip()
            blocks = [Block("paragraph", part) for part in re.split("\n{2,}", text)]
        for block in blocks:
            self.passages.append(Passage(block, element, linked * len(block.text) // len(text)))

    def _add_table(self, table: _Element) -> None:
        rows = [row for tag in ("thead", "tbody", "tfoot") for row in table.iterfind(f"{tag}/tr")]
        contents = [[self._cells[cell] for cell in row.iter("td", "th")] for row in rows]
        cells = place_cells([contents], _MAX_SPAN, _MAX_SPAN * len(self._cells))
        if any(cell.text for cell in cells):
            self.passages.append(Passage(table_block(cells, "inner"), table, 0))
        else:
            self._pieces += [text + _BREAK for text, _ in self._cells.values()]
        self._end_block(table, ())
        self._cells.clear()


def _holds_data(table: LexborNode) -> bool:
    """Return False for a table that only lays out the page, as on older sites."""
    if table.attrs.get("role") == "presentation" or len(table.css("table, h1, main")) > 1:
        return False
    sizes = [len(cell.text(strip=True)) for cell in table.css("td, th")] or [0]
    is_even = len(sizes) >= _MIN_EVEN_CELLS and 2 * max(sizes) < sum(sizes)
    is_short = max(sizes) <= _MAX_CELL_CHARACTERS and not table.css_first("h2, h3, li")
    has_columns = any(sizes) and table.css_first("td + *, th + *")
    return bool(has_columns and (is_short or is_even or table.css_first("th")))
