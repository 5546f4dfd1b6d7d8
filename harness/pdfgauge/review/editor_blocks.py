"""The blocks that the editor shows, from a draft or a saved truth, and to a Markdown truth."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import dedent
from typing import Literal, Self

from pydantic import Field, model_validator

from pdfgauge.corpus.json_record import Record
from pdfgauge.errors import InputError
from pdfgauge.formats.markdown import parse_markdown
from pdfgauge.formats.markdown_writer import markdown_pieces
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import FURNITURE, Block, Cell, Page
from pdfgauge.model.grid import grid_of

MAX_ROWS, MAX_COLUMNS = 1000, 100

# A Markdown truth has these roles as HTML elements.
_ELEMENTS = {"aside": "aside", "running-head": "header"}
_ITEM = re.compile(r"\s*(?:(?P<number>(?:0|[1-9][0-9]{0,8})[.)])|[-*•◦▪●■–・])\s+(?=\S)")
_BULLETED_LINE = re.compile(r"(?m)^(?=[ \t]*[•◦▪●■]\s+\S)")
# Our reader takes "[x]" at the start of an item for a task's box, even after a backslash.
_ITEM_WITH_BOX = re.compile(r"(?m)^(- |[0-9]+[.)] )\\(\[[ xX]\])")
_BLANK_LINES = re.compile(r"\n\s*\n")


class EditorBlock(Record):
    role: Literal["paragraph", "heading", "list-item", "aside", "running-head", "table"]
    # A numbered item's text starts with its number.
    text: str = ""
    level: int = Field(default=1, ge=1, le=6)
    cells: list[Cell] = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_grid(self) -> Self:
        for cell in self.cells:
            has_rows = 0 <= cell.row < cell.row + cell.row_span <= MAX_ROWS
            if not has_rows or not 0 <= cell.column < cell.column + cell.column_span <= MAX_COLUMNS:
                raise ValueError(f"a table may have {MAX_ROWS} rows and {MAX_COLUMNS} columns")
        return self

    @property
    def texts(self) -> list[str]:
        """The text of each of its fields in the editor."""
        return [cell.text for cell in self.cells] if self.role == "table" else [self.text]


def blocks_of_text(text: str) -> list[EditorBlock]:
    """Return a block for each run of lines. The line breaks stay, since they keep hyphens free."""
    blocks = []
    for run in _BLANK_LINES.split(text):
        for part in filter(str.strip, _BULLETED_LINE.split(run)):
            if _BULLETED_LINE.match(part):
                blocks.append(EditorBlock(role="list-item", text=_marker_and_text(part)[1].strip()))
            else:
                # The other spaces tell a table's columns.
                lines = dedent(part).rstrip().lstrip("\n")
                blocks.append(EditorBlock(role="paragraph", text=lines))
    return blocks


def blocks_of_markdown(markdown: str) -> list[EditorBlock]:
    return [_editor_block(block) for block in parse_markdown(markdown).blocks if block.text]


def truth_markdown(blocks: Sequence[EditorBlock]) -> str:
    """Return the Markdown of the blocks that have any text."""
    parts = []
    filled = (block for block in blocks if "".join(block.texts).strip())
    for element, group in groupby(filled, lambda block: _ELEMENTS.get(block.role)):
        if element:
            parts += [f"<{element}>\n\n{_markdown([block])}\n</{element}>\n" for block in group]
        else:
            parts.append(_markdown(list(group)))
    return "\n".join(parts)


def check_read_back(blocks: Sequence[EditorBlock], markdown: str) -> None:
    """Refuse Markdown that would not be read as the words of these blocks."""
    read = _words(blocks_of_markdown(markdown))
    for word in _words(blocks):
        if word != next(read, None):
            raise InputError(f"Markdown cannot hold {word!r} as it is written here")


def _words(blocks: Sequence[EditorBlock]) -> Iterator[str]:
    for block in map(_model_block, blocks):
        yield from block.text.split()


def _markdown(blocks: Sequence[EditorBlock]) -> str:
    page = Page(blocks=list(map(_model_block, blocks)))
    markdown = "".join(text for _, text in markdown_pieces([page]))
    return _ITEM_WITH_BOX.sub(r"\1<span>\2</span>", markdown)


def _marker_and_text(item: str) -> tuple[str, str]:
    found = _ITEM.match(item)
    return (found["number"] or "", item[found.end() :]) if found else ("", item)


def _model_block(block: EditorBlock) -> Block:
    match block.role:
        case "table":
            return table_block(sorted(block.cells, key=lambda cell: (cell.row, cell.column)), "all")
        case "heading":
            return Block("heading", block.text, level=block.level)
        case "list-item":
            marker, text = _marker_and_text(block.text)
            return Block("list-item", text, marker=marker)
    return Block("paragraph", block.text)


def _editor_block(block: Block) -> EditorBlock:
    if block.role == "table":
        cells = {(cell.row, cell.column): cell for row in grid_of(block.cells) for cell in row}
        return EditorBlock(role="table", cells=list(cells.values()))
    if block.role in (*FURNITURE, "ruby"):
        return EditorBlock(role="running-head", text=block.text)
    if block.floating_group:
        return EditorBlock(role="aside", text=block.text)
    if block.role == "heading":
        return EditorBlock(role="heading", text=block.text, level=block.level)
    if block.role == "list-item":
        # The editor draws the bullet, but one is kept before text that would pass for a marker.
        has_marker = block.marker[:1].isdecimal() or _ITEM.match(block.text)
        text = f"{block.marker} {block.text}" if has_marker else block.text
        return EditorBlock(role="list-item", text=text)
    return EditorBlock(role="paragraph", text=block.text)
