"""A source text: the blocks of a document, before a layout and fonts are chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Block, Cell, Role, Span

# In a source's table, a cell with just this text is part of the cell before it or above it.
MERGE_BEFORE, MERGE_ABOVE = MERGE_MARKS = ("<<", "^^")


@dataclass(frozen=True)
class SourceText:
    name: str
    language: str
    blocks: tuple[Block, ...]
    is_built_in: bool = False

    def spans(self) -> Iterator[Span]:
        return (span for block in self.blocks for span in block.spans)

    def all_text(self) -> str:
        """Return the text of every span, note and cell, but not ruby, in no useful order."""
        texts = [text for span in self.spans() for text in (span.text, span.note)]
        return " ".join(texts + [cell.text for block in self.blocks for cell in block.cells])

    def rewritten(self, rewrite: Callable[[str], str]) -> "SourceText":
        """Return a copy with `rewrite` applied to every span, note and cell, in reading order."""

        def rewrite_block(block: Block) -> Block:
            if block.role == "table":
                cells = [replace(cell, text=rewrite(cell.text)) for cell in block.cells]
                return table_block(cells, "inner")
            spans = [Span(rewrite(old.text), old.ruby, rewrite(old.note)) for old in block.spans]
            return text_block(spans, block.level, block.marker)

        return replace(self, blocks=tuple(map(rewrite_block, self.blocks)))


def text_block(spans: Sequence[Span], level: int = 0, marker: str = "") -> Block:
    """Return a heading if there is a level, a list item if there is a marker, or a paragraph."""
    role: Role = "heading" if level else "list-item" if marker else "paragraph"
    text = "".join(span.text for span in spans)
    return Block(role, text, level=level, marker=marker, spans=tuple(spans))


def rows_of(table: Block) -> list[list[Cell]]:
    """Return the cells that start in each row. A row that merged cells fill is empty."""
    height = max(cell.row + cell.row_span for cell in table.cells)
    rows: list[list[Cell]] = [[] for _ in range(height)]
    for cell in table.cells:
        rows[cell.row].append(cell)
    return rows
