"""From a DOM to paragraphs, and the boxes that hold them."""

import re
from dataclasses import dataclass, field

import regex
from selectolax.lexbor import LexborNode

from pdfgauge.extractor.web.tables import Cell, rows_as_text
from pdfgauge.text.characters import CJK_PUNCTUATION_CLASS, UNSPACED_CLASS

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = HEADINGS | frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt
        fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre
        search section summary table td th tr ul""",
    )
)
# Stands for <br>, since the parser lets no NUL into text.
_BREAK = "\0"
_PARAGRAPH_BREAK = re.compile(r"\n{2,}")
# In Thai a space ends a phrase, so there a wrap in the source stays one.
_UNSPACED = rf"(?:(?!\p{{Thai}})[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}])"
_WRAP_WITHOUT_SPACE = regex.compile(rf"\n(?<={_UNSPACED}[ \t]*\n)\s*(?={_UNSPACED})")
_MANY_ROWS = 4
_MAX_MAINS = 20
_LONGEST_DATA_CELL = 300
_MAX_PARAGRAPHS_A_DATA_CELL = 3


@dataclass(slots=True, eq=False)
class Box:
    """An element that holds the paragraphs from `start` up to `end`."""

    node: LexborNode
    tag: str
    start: int
    end: int = 0
    parent: "Box | None" = None
    # Characters in all, and those of them in links.
    size: int = 0
    linked: int = 0
    # Paragraphs that are nothing but links, as the entries of a menu are.
    entries: int = 0
    is_data: bool = False
    has_code: bool = False
    children: list["Box"] = field(default_factory=list)

    @property
    def prose(self) -> int:
        return self.size - self.linked

    def empty(self) -> None:
        """Take what it holds out of its own counts, and out of those of the boxes around it."""
        size, linked, entries = self.size, self.linked, self.entries
        box: Box | None = self
        while box:
            box.size -= size
            box.linked -= linked
            box.entries -= entries
            box = box.parent

    def holds(self, other: "Box") -> bool:
        return self.start <= other.start and other.end <= self.end


class Outline:
    """Boxes without text are left out, and a table of data is one paragraph."""

    def __init__(self, body: LexborNode) -> None:
        self.paragraphs: list[str] = []
        self.headings: list[Box] = []
        self.mains: list[Box] = []
        self.top = Box(body, "body", 0)
        self._open = [self.top]
        self._pieces: list[str] = []
        self._preformatted = 0
        self._has_prose = False
        self._walk(body)
        self._end_paragraph()
        self.top.end = len(self.paragraphs)
        # So many mark nothing out, and every box would be held against each.
        if len(self.mains) > _MAX_MAINS:
            self.mains.clear()

    def _walk(self, body: LexborNode) -> None:
        """Without recursion: unclosed tags nest thousands deep."""
        pieces, boxes = self._pieces, self._open
        above: list[tuple[LexborNode, str]] = []
        links = 0
        node = body.first_child
        while node is not None or above:
            if node is None:
                node, role = above.pop()
                if role == "box":
                    self._close()
                elif role == "link":
                    links -= 1
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if size := len(text.strip()):
                    boxes[-1].size += size
                    if links:
                        boxes[-1].linked += size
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
                elif tag in _BLOCKS:
                    self._end_paragraph()
                    self._preformatted += tag == "pre"
                    boxes.append(Box(node, tag, len(self.paragraphs), parent=boxes[-1]))
                    role = "box"
                above.append((node, role))
                node = node.first_child
                continue
            node = node.next

    def _end_paragraph(self) -> None:
        if not self._pieces:
            return
        text = "".join(self._pieces)
        self._pieces.clear()
        if not self._has_prose and text.strip(_BREAK).strip():
            self._open[-1].entries += 1
        self._has_prose = False
        if self._preformatted:
            if text := text.replace(_BREAK, "\n").strip("\n").rstrip():
                self.paragraphs.append(text)
            return
        if "\n" in text and not text.isascii():
            text = _WRAP_WITHOUT_SPACE.sub("", text)
        if _BREAK in text:
            lines = "\n".join(" ".join(line.split()) for line in text.split(_BREAK))
            self.paragraphs += filter(None, _PARAGRAPH_BREAK.split(lines.strip()))
        elif text := " ".join(text.split()):
            self.paragraphs.append(text)

    def _close(self) -> None:
        self._end_paragraph()
        box = self._open.pop()
        tag, parent = box.tag, self._open[-1]
        self._preformatted -= tag == "pre"
        if tag == "table" and self._holds_data(box):
            self._join_cells(box)
        box.end = len(self.paragraphs)
        # An empty cell or row keeps the others in their places.
        if box.size or tag in ("td", "th", "tr"):
            parent.children.append(box)
            parent.size += box.size
            parent.linked += box.linked
            parent.entries += box.entries
            parent.has_code |= box.has_code or tag == "pre"
            if tag in HEADINGS:
                self.headings.append(box)
            elif tag == "main" or (tag != "p" and box.node.attrs.get("role") == "main"):
                self.mains.append(box)

    def _holds_data(self, table: Box) -> bool:
        """Older sites lay the whole page out in a table."""
        inner = [*self.headings[-1:], *self.mains[-1:]]
        if any(each.start >= table.start for each in inner) or not table.size:
            return False
        rows = [row.children for row in table.children if row.tag == "tr"]
        cells = [cell for row in rows for cell in row]
        if any(child.tag == "table" for cell in cells for child in cell.children):
            return False
        if table.node.attrs.get("role") == "presentation" or all(len(row) < 2 for row in rows):
            return False
        is_even = all(2 * cell.size < table.size for cell in cells)
        is_regular = is_even and sum(len(row) > 1 for row in rows) >= _MANY_ROWS
        return (
            is_regular
            or any(cell.tag == "th" for cell in cells)
            or not any(
                cell.size > _LONGEST_DATA_CELL
                or cell.end - cell.start > _MAX_PARAGRAPHS_A_DATA_CELL
                for cell in cells
            )
        )

    def _join_cells(self, table: Box) -> None:
        def text(box: Box) -> str:
            return " ".join(" ".join(self.paragraphs[box.start : box.end]).split())

        captions = [text(each) for each in table.children if each.tag != "tr"]
        rows = [
            [Cell.of(text(cell), cell.node.attributes) for cell in row.children]
            for row in table.children
            if row.tag == "tr"
        ]
        self.paragraphs[table.start :] = filter(None, [*captions, rows_as_text(rows)])
        # Links in a table of data are data.
        table.children, table.is_data, table.entries = [], True, 0
