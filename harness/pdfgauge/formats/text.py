"""Plain text: a line for each paragraph, and for each table row, with tabs between its cells."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal

import regex

from pdfgauge.formats.spelling import Spelling
from pdfgauge.model.document import FURNITURE, Block, Cell, Document, Page
from pdfgauge.text.characters import CJK_PUNCTUATION_CLASS, PRIVATE_USE_CLASS, UNSPACED_CLASS

# Which empty or spanned places get a tab: all, those before a row's last cell ends, or none.
# "terminated" is "all" with a tab after the last place too, and it keeps rows that have no text.
EmptyPlaces = Literal["all", "inner", "none", "terminated"]

_UNSPACED = f"[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}]"
WRAP_WITHOUT_SPACE = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})")
# Word processors put a tab after a bullet or an item's number.
_LIST_ITEM = regex.compile(
    rf"(?:[-+*o–—·•‣⁃・\p{{So}}{PRIVATE_USE_CLASS}]|[(\[]?(?:[\d.]+|\p{{L}}|[ivxIVX]+)[.)\]])"
    r" *\t+[^\t]*"
)


def table_text(cells: Sequence[Cell], empty_places: EmptyPlaces) -> str:
    """Return a line for each row. Empty rows are dropped unless `empty_places` is "terminated"."""
    width = max((cell.column + cell.column_span for cell in cells), default=0)
    rows: dict[int, list[str]] = {}
    for cell in cells:
        row = rows.setdefault(cell.row, [] if empty_places == "inner" else [""] * width)
        row += [""] * (cell.column + cell.column_span - len(row))
        row[cell.column] += cell.text
    if empty_places == "terminated":
        return "\n".join("\t".join(row) + "\t" for row in rows.values())
    kept = (
        filter(None, row) if empty_places == "none" else row for row in rows.values() if any(row)
    )
    return "\n".join(map("\t".join, kept))


def table_block(cells: list[Cell], empty_places: EmptyPlaces, *, can_span: bool = True) -> Block:
    return Block("table", table_text(cells, empty_places), cells=cells, can_span=can_span)


def parse_text(text: str) -> Document:
    """Read a page for each form feed, with tables in tabs and a paragraph for each other line."""
    pages = text.removeprefix("\ufeff").split("\f")
    return Document(
        [Page(number, blocks=_blocks(page.splitlines())) for number, page in enumerate(pages, 1)]
    )


def tab_tables(lines: Sequence[str]) -> Iterator[range]:
    """Yield the line numbers of each table: two lines or more in a row that have tabs.

    One of them must have a tab between two texts. Before the first such line and after the last,
    a line belongs to the table only if it ends in a tab, or has as many tabs as that line.
    """
    for has_tabs, group in groupby(range(len(lines)), lambda number: "\t" in lines[number]):
        run = list(group)
        if not has_tabs or not (full := [number for number in run if _is_row(lines[number])]):
            continue
        first, last = full[0], full[-1]
        while (
            first > run[0] and lines[first - 1].strip() and _fits(lines[first - 1], lines[full[0]])
        ):
            first -= 1
        while last < run[-1] and _fits(lines[last + 1], lines[full[-1]]):
            last += 1
        if last > first:
            yield range(first, last + 1)


def body_text(document: Document) -> str:
    """Return the text without running heads, page numbers, ruby, list markers and empty cells."""
    lines = []
    for block in document.blocks:
        if block.role == "table":
            lines += [rows] if (rows := table_lines(block.cells)) else []
        elif block.role not in ("ruby", *FURNITURE):
            lines.append(block.text)
    return "\n".join(lines) + "\n"


def table_lines(cells: Sequence[Cell]) -> str:
    """Return a table as a truth's text has it: a line for each row, without its empty cells."""
    unwrapped = [
        Cell(WRAP_WITHOUT_SPACE.sub("", cell.text).replace("\n", " "), cell.row, cell.column)
        for cell in cells
    ]
    return table_text(unwrapped, "none")


def visible_text(
    document: Document,
    spelling: Spelling,
    is_left_out: Callable[[str, Block], bool] = lambda mark, block: False,
) -> str:
    """Return all that a reader sees, with form feeds between pages.

    `is_left_out` is asked about each list marker and note mark.
    """

    def note_mark(number: int, block: Block) -> str:
        if not number or is_left_out(str(number), block):
            return ""
        return spelling.small("sup", str(number))

    def line(block: Block) -> str:
        markers = (
            note_mark(int(marker), block) if marker.isdecimal() else spelling.marker(marker)
            for marker in block.marker.split()
            if marker.isdecimal() or not is_left_out(marker, block)
        )
        start = "".join(f"{marker} " for marker in markers if marker)
        text = "".join(span.text + note_mark(span.note_number, block) for span in block.spans)
        return f"{start}{text or block.text}\n"

    return "\f".join("".join(map(line, page.blocks)) for page in document.pages)


def _blocks(lines: list[str]) -> list[Block]:
    blocks, done = [], 0
    for rows in tab_tables(lines):
        cells = [
            Cell(content.strip(), number - rows.start, column)
            for number in rows
            for column, content in enumerate(lines[number].split("\t"))
        ]
        blocks += _paragraphs(lines[done : rows.start])
        blocks.append(table_block(cells, "inner", can_span=False))
        done = rows.stop
    return blocks + _paragraphs(lines[done:])


def _paragraphs(lines: list[str]) -> list[Block]:
    return [Block("paragraph", line.strip()) for line in lines if line.strip()]


def _is_row(line: str) -> bool:
    return "\t" in line.strip() and not _LIST_ITEM.fullmatch(line.strip())


def _fits(line: str, row: str) -> bool:
    return line.endswith("\t") or line.count("\t") == row.count("\t")
