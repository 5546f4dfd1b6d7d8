"""The outline of a web page: its text as blocks, and the tree of elements that hold them."""

import re
from dataclasses import dataclass, field

import regex
from selectolax.lexbor import LexborNode

from pdfgauge.formats.html_tables import place_cells
from pdfgauge.formats.text import table_text
from pdfgauge.model.document import Block, Role
from pdfgauge.text.characters import CJK_PUNCTUATION_CLASS, UNSPACED_CLASS

# Pages write colspan="1000" for "the whole row".
_MAX_COLUMNS_SPANNED = 50
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCK_TAGS = HEADINGS | frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre
        search section summary table td th tr ul""",
    )
)
_ROLES: dict[str, tuple[Role, int]] = {tag: ("heading", int(tag[1])) for tag in HEADINGS}
_ROLES |= {"li": ("list-item", 0), "figcaption": ("caption", 0)}
_LIST_START = re.compile(r"[0-9]{1,9}")
# This stands for <br>: the parser never leaves a NUL in text.
_BREAK = "\0"
_PARAGRAPH_BREAK = re.compile(r"\n{2,}")
# In Thai a space ends a phrase, so a line break in the source stays a space.
_UNSPACED = rf"(?:(?!\p{{Thai}})[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}])"
_WRAP_WITHOUT_SPACE = regex.compile(rf"\n(?<={_UNSPACED}[ \t]*\n)\s*(?={_UNSPACED})")
_MIN_REGULAR_ROWS = 4
_MAX_MAINS = 20
_MAX_DATA_CELL_CHARACTERS = 300
_MAX_BLOCKS_PER_DATA_CELL = 3


@dataclass(slots=True, eq=False)
class Element:
    """A block-level HTML element, which holds the outline's `blocks[start:end]`."""

    node: LexborNode
    tag: str
    start: int
    end: int = 0
    parent: "Element | None" = None
    # The number of its characters, and of those inside links.
    size: int = 0
    linked: int = 0
    # The number of its blocks that hold only links, as a menu's entries do.
    link_blocks: int = 0
    is_data_table: bool = False
    has_code: bool = False
    children: list["Element"] = field(default_factory=list)

    @property
    def prose(self) -> int:
        return self.size - self.linked

    def clear_counts(self) -> None:
        """Subtract this element's text and link counts from itself and from its ancestors."""
        size, linked, link_blocks = self.size, self.linked, self.link_blocks
        element: Element | None = self
        while element:
            element.size -= size
            element.linked -= linked
            element.link_blocks -= link_blocks
            element = element.parent

    def contains(self, other: "Element") -> bool:
        return self.start <= other.start and other.end <= self.end


class Outline:
    """The blocks and elements of a DOM. Empty elements are left out; a data table is one block."""

    def __init__(self, body: LexborNode) -> None:
        self.blocks: list[Block] = []
        self.headings: list[Element] = []
        self.mains: list[Element] = []
        self.root = Element(body, "body", 0)
        self._open = [self.root]
        self._pieces: list[str] = []
        self._preformatted = self._list_depth = 0
        self._has_prose = False
        self._walk(body)
        self._end_paragraph()
        self.root.end = len(self.blocks)
        # That many say nothing about the content, and would make pruning quadratic.
        if len(self.mains) > _MAX_MAINS:
            self.mains.clear()

    def texts(self, element: Element) -> list[str]:
        return [block.text for block in self.blocks[element.start : element.end]]

    def _walk(self, body: LexborNode) -> None:
        """Visit the DOM depth-first, without recursion: unclosed tags nest thousands deep."""
        pieces, elements = self._pieces, self._open
        ancestors: list[tuple[LexborNode, str]] = []
        links = 0
        node = body.first_child
        while node is not None or ancestors:
            if node is None:
                node, role = ancestors.pop()
                if role == "element":
                    self._close()
                elif role == "link":
                    links -= 1
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if size := len(text.strip()):
                    elements[-1].size += size
                    if links:
                        elements[-1].linked += size
                    else:
                        self._has_prose = True
                if size or pieces:
                    pieces.append(text)
            elif tag == "br":
                pieces.append(_BREAK)
            else:
                role = ""
                if tag == "a":
                    if "href" in node.attrs:
                        role, links = "link", links + 1
                elif tag in _BLOCK_TAGS:
                    self._end_paragraph()
                    if tag == "pre":
                        self._preformatted += 1
                    elif tag == "li":
                        self._list_depth += 1
                    elements.append(Element(node, tag, len(self.blocks), parent=elements[-1]))
                    role = "element"
                ancestors.append((node, role))
                node = node.first_child
                continue
            node = node.next

    def _end_paragraph(self) -> None:
        if not self._pieces:
            return
        text = "".join(self._pieces)
        self._pieces.clear()
        if not self._has_prose and text.strip(_BREAK).strip():
            self._open[-1].link_blocks += 1
        self._has_prose = False
        if self._preformatted:
            if text := text.replace(_BREAK, "\n").strip("\n").rstrip():
                self.blocks.append(Block("code", text))
            return
        if "\n" in text and not text.isascii():
            text = _WRAP_WITHOUT_SPACE.sub("", text)
        if _BREAK in text:
            lines = "\n".join(" ".join(line.split()) for line in text.split(_BREAK))
            parts = _PARAGRAPH_BREAK.split(lines.strip())
            self.blocks += [Block("paragraph", part) for part in parts if part]
        elif text := " ".join(text.split()):
            self.blocks.append(Block("paragraph", text))

    def _close(self) -> None:
        self._end_paragraph()
        element = self._open.pop()
        tag, parent = element.tag, self._open[-1]
        if tag == "pre":
            self._preformatted -= 1
        elif tag == "li":
            self._list_depth -= 1
        if tag == "table" and self._is_data_table(element):
            self._merge_into_table(element)
        element.end = len(self.blocks)
        # Only the first block, since an unclosed heading or item may enclose the rest of the page.
        if tag in _ROLES and element.start < element.end:
            first = self.blocks[element.start]
            if first.role == "paragraph":
                first.role, first.level = _ROLES[tag]
                if tag == "li":
                    first.depth, first.marker = self._list_depth, _next_marker(parent)
        # An empty cell or row keeps the others in their places.
        if element.size or tag in ("td", "th", "tr"):
            parent.children.append(element)
            parent.size += element.size
            parent.linked += element.linked
            parent.link_blocks += element.link_blocks
            parent.has_code |= element.has_code or tag == "pre"
            if tag in HEADINGS:
                self.headings.append(element)
            elif tag == "main" or (tag != "p" and element.node.attrs.get("role") == "main"):
                self.mains.append(element)

    def _is_data_table(self, table: Element) -> bool:
        """Return False for a table that only lays out the page, as on older sites."""
        inner = [*self.headings[-1:], *self.mains[-1:]]
        if any(element.start >= table.start for element in inner) or not table.size:
            return False
        rows = [row.children for row in table.children if row.tag == "tr"]
        cells = [cell for row in rows for cell in row]
        if any(child.tag == "table" for cell in cells for child in cell.children):
            return False
        if table.node.attrs.get("role") == "presentation" or all(len(row) < 2 for row in rows):
            return False
        is_even = all(2 * cell.size < table.size for cell in cells)
        is_regular = is_even and sum(len(row) > 1 for row in rows) >= _MIN_REGULAR_ROWS
        return (
            is_regular
            or any(cell.tag == "th" for cell in cells)
            or not any(
                cell.size > _MAX_DATA_CELL_CHARACTERS
                or cell.end - cell.start > _MAX_BLOCKS_PER_DATA_CELL
                for cell in cells
            )
        )

    def _merge_into_table(self, table: Element) -> None:
        def text(element: Element) -> str:
            return " ".join(" ".join(self.texts(element)).split())

        blocks = [Block("paragraph", text(child)) for child in table.children if child.tag != "tr"]
        rows = [row.children for row in table.children if row.tag == "tr"]
        contents = [[(text(cell), cell.node.attributes) for cell in row] for row in rows]
        cells = place_cells([contents], _MAX_COLUMNS_SPANNED)
        blocks.append(Block("table", table_text(cells, "inner"), cells=cells))
        self.blocks[table.start :] = [block for block in blocks if block.text]
        # Links in a table of data are data.
        table.children, table.is_data_table, table.link_blocks = [], True, 0


def _next_marker(items: Element) -> str:
    """Return the number of a list's next item, or nothing if the list has bullets."""
    if items.tag != "ol":
        return ""
    start = _LIST_START.match(items.node.attrs.get("start") or "")
    return f"{(int(start[0]) if start else 1) + len(items.children)}."
