"""A source text: what a document says, apart from how it is set."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum

BULLET = "•"


@dataclass(frozen=True)
class Span:
    """Text with perhaps a reading over it, or a footnote after it."""

    text: str
    ruby: str = ""
    note: str = ""


@dataclass(frozen=True)
class Prose:
    """A paragraph, a heading (with a level) or a list item (with a marker)."""

    spans: tuple[Span, ...]
    level: int = 0
    marker: str = ""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Merge(Enum):
    """A cell that is part of a neighbour, as a Markdown table writes it."""

    BEFORE = "<<"
    ABOVE = "^^"


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[str | Merge, ...], ...]

    def span_of(self, row: int, column: int) -> tuple[int, int]:
        """The columns and the rows that the cell there covers."""
        columns = rows = 1
        while self.rows[row][column + columns :][:1] == (Merge.BEFORE,):
            columns += 1
        while row + rows < len(self.rows) and self.rows[row + rows][column] is Merge.ABOVE:
            rows += 1
        return columns, rows


@dataclass(frozen=True)
class Source:
    name: str
    language: str
    blocks: tuple[Prose | Grid, ...]
    is_built_in: bool = False

    def spans(self) -> Iterator[Span]:
        for block in self.blocks:
            if isinstance(block, Prose):
                yield from block.spans

    def all_text(self) -> str:
        grids = (block for block in self.blocks if isinstance(block, Grid))
        cells = [cell for grid in grids for row in grid.rows for cell in row]
        texts = [text for span in self.spans() for text in (span.text, span.note)]
        return " ".join(texts + [cell for cell in cells if isinstance(cell, str)])

    def rewritten(self, rewrite: Callable[[str], str]) -> "Source":
        def block(old: Prose | Grid) -> Prose | Grid:
            if isinstance(old, Grid):
                return Grid(tuple(tuple(map(cell, row)) for row in old.rows))
            return replace(old, spans=tuple(map(span, old.spans)))

        def cell(old: str | Merge) -> str | Merge:
            return rewrite(old) if isinstance(old, str) else old

        def span(old: Span) -> Span:
            return Span(rewrite(old.text), old.ruby, rewrite(old.note))

        return replace(self, blocks=tuple(map(block, self.blocks)))
