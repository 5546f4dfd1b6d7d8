"""Writing extracted pages as GitHub's Markdown, with HTML for a table that has spans."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from pdfgauge.formats.markdown_escapes import cell_text, heading_text, one_line, paragraph_lines
from pdfgauge.model.chunks import Chunk, chunks_of
from pdfgauge.model.document import FURNITURE, Cell, Direction, Page
from pdfgauge.model.grid import grid_of, head_row_count

# A table is held until it ends, so a longer one starts anew to keep memory flat.
_MAX_PAGES_JOINED = 50
_MAX_HEADING_LEVEL = 6
# Renderers drop text that is nested much deeper.
_MAX_LIST_DEPTH = 7
# Boxes and ticks say more than a bullet does, so they stay in the text. Word's "o" is a bullet.
_BULLET = re.compile(r"[^\w☐☑☒✓✔✗✘]?|o")
_NUMBER = re.compile(r"(0|[1-9][0-9]{0,8})([.)])")


def markdown_pieces(
    pages: Iterable[Page], *, running_heads: bool = True
) -> Iterator[tuple[int, str]]:
    """Yield the Markdown of each block as the pages come, with the page on which it starts."""
    writer = _Writer()
    for chunk in chunks_of(pages, _MAX_PAGES_JOINED):
        if chunk.text.strip() and (running_heads or chunk.role not in FURNITURE):
            yield chunk.page, writer.write(chunk)


def markdown_by_page(pages: Sequence[Page]) -> list[str]:
    """Return the same Markdown in a part for each page, with each block where it starts.

    It is one part if a page with text would get none, since that page would then seem lost.
    """
    parts = {page.number: "" for page in pages}
    number = 0
    for start, text in markdown_pieces(pages):
        # Without its parent, a nested list item would read as code.
        number = number if text.lstrip("\n").startswith(" ") else start
        parts[number] += text
    if any(page.text().strip() and not parts[page.number] for page in pages):
        return ["".join(parts.values())]
    return list(parts.values())


@dataclass(frozen=True)
class _Item:
    """A list item that later items may be nested in."""

    depth: int
    number: int
    # "-" for a bullet, or the sign after the number.
    sign: str
    # The spaces that reach its text.
    indent: str


class _Writer:
    """Writes one block after another, and keeps what the next one needs to know of them."""

    def __init__(self) -> None:
        self._items: list[_Item] = []
        self._heads: set[str] = set()
        # What sets the next block apart. Nothing comes before the first.
        self._gap = ""
        self._follows_item = False

    def write(self, chunk: Chunk) -> str:
        follows_item, self._follows_item = self._follows_item, False
        if chunk.role == "list-item":
            text = self._list_item(chunk, follows_item)
        elif chunk.role in FURNITURE and self._is_repeated(chunk.text):
            # Indented, it does not end a list that goes on over the page.
            comment = escape(one_line(chunk.text), quote=False)
            text = f"{self._gap}{self._indent}<!-- {comment} -->"
        else:
            self._items.clear()
            text = self._gap + block_markdown(chunk)
        self._gap = "\n"
        return text + "\n"

    @property
    def _indent(self) -> str:
        return self._items[-1].indent if self._items else ""

    def _is_repeated(self, head: str) -> bool:
        key = re.sub(r"\d+", "0", head)
        is_repeated = key in self._heads
        self._heads.add(key)
        return is_repeated

    def _list_item(self, chunk: Chunk, follows_item: bool) -> str:
        block, previous = chunk.parts[0], None
        depth = min(block.depth, _MAX_LIST_DEPTH)
        while self._items and self._items[-1].depth >= depth:
            previous = self._items.pop()
        indent, numbered = self._indent, _NUMBER.fullmatch(block.marker)
        # Only an item that was read from a page's lines has its marker in its text.
        text = chunk.text.removeprefix(block.marker) if block.lines else chunk.text
        if not text.strip() or not (numbered or _BULLET.fullmatch(block.marker)):
            # Markdown has no list that counts in letters, so such an item is a paragraph.
            return self._gap + indent + _paragraph(chunk, chunk.text, indent)
        number, sign = (int(numbered[1]), numbered[2]) if numbered else (1, "-")
        marker = f"{block.marker} " if numbered else "- "
        is_next = previous is not None and previous.sign == sign
        # Only a list that starts at 1 may follow a line of text directly.
        is_tight = follows_item and (is_next or (previous is None and number == 1))
        start = "" if is_tight else self._gap
        if previous and is_next and numbered and number != previous.number + 1:
            # A renderer would count on from the last item, unless something ends that list.
            start = f"\n{indent}<!-- -->\n\n"
        self._items.append(_Item(depth, number, sign, indent + " " * len(marker)))
        self._follows_item = True
        body = _paragraph(chunk, text, self._indent)
        # With the bullet, two hyphens would make a rule.
        return start + indent + marker + ("\\" + body if body.startswith("--") else body)


def block_markdown(chunk: Chunk) -> str:
    """Return the Markdown of a block that is in no list."""
    first = chunk.parts[0]
    match chunk.role:
        case "heading":
            return f"{'#' * min(first.level or 1, _MAX_HEADING_LEVEL)} {heading_text(chunk.text)}"
        case "code":
            fence = "`" + max(["``", *re.findall("`+", chunk.text)], key=len)
            return "\n".join([f"{fence}text", *chunk.text.splitlines(), fence])
        case "table" if cells := chunk.cells:
            has_spans = any(cell.row_span > 1 or cell.column_span > 1 for cell in cells)
            return _html_table(cells, first.direction) if has_spans else _pipe_table(cells)
    return _paragraph(chunk, chunk.text)


def _paragraph(chunk: Chunk, text: str, indent: str = "") -> str:
    # A break in a page's paragraph is only a wrap. One in a web page is meant, and needs spaces.
    line_break = "\n" if chunk.parts[0].lines else "  \n"
    return (line_break + indent).join(paragraph_lines(text))


def _pipe_table(cells: Sequence[Cell]) -> str:
    head, *body = ([cell_text(cell.text) for cell in row] for row in grid_of(cells))
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


def _html_table(cells: Sequence[Cell], direction: Direction) -> str:
    grid = grid_of(cells)
    head_rows = head_row_count(grid)
    lines = ['<table dir="rtl">' if direction == "rtl" else "<table>"]
    for number, row in enumerate(grid):
        tag = "th" if number < head_rows else "td"
        own = (cell for place, cell in enumerate(row) if (cell.row, cell.column) == (number, place))
        lines.append(f"<tr>{''.join(_html_cell(cell, tag) for cell in own)}</tr>")
    return "\n".join([*lines, "</table>"])


def _html_cell(cell: Cell, tag: str) -> str:
    spans = {"rowspan": cell.row_span, "colspan": cell.column_span}
    attributes = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
    return f"<{tag}{attributes}>{escape(one_line(cell.text), quote=False)}</{tag}>"
