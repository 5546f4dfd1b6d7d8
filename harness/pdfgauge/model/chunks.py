"""A document's blocks, whole again where a column or a page cut them, and with their context."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import inf

from pdfgauge.model.document import FURNITURE, Block, Box, Cell, Page, Role


@dataclass(slots=True)
class Chunk:
    """A whole paragraph, heading, table or other block, which may have several parts."""

    parts: list[Block]

    @property
    def role(self) -> Role:
        return self.parts[0].role

    @property
    def page(self) -> int:
        """The number of the page on which it starts."""
        return self.parts[0].page

    @property
    def box(self) -> Box:
        """The box of its first part."""
        return self.parts[0].box

    @property
    def headings(self) -> tuple[str, ...]:
        return self.parts[0].headings

    @property
    def text(self) -> str:
        if self.role in ("table", "code"):
            return "\n".join(part.text for part in self.parts)
        pieces = [self.parts[0].text]
        for part in self.parts[1:]:
            if part.joint == "hyphen":
                pieces[-1] = pieces[-1][:-1]
            pieces.append(f" {part.text}" if part.joint == "space" else part.text)
        return "".join(pieces)

    @property
    def cells(self) -> list[Cell]:
        """A table's cells, without the head rows that its later parts repeat."""
        cells = list(self.parts[0].cells)
        rows = row_count(cells)
        for part in self.parts[1:]:
            shift = rows - part.repeated_rows
            kept = (cell for cell in part.cells if cell.row >= part.repeated_rows)
            cells += (replace(cell, row=cell.row + shift) for cell in kept)
            rows = shift + row_count(part.cells)
        return cells


def row_count(cells: Iterable[Cell]) -> int:
    return max((cell.row + cell.row_span for cell in cells), default=0)


def with_context(pages: Iterable[Page]) -> Iterator[Page]:
    """Give each block the number of its page and the headings that it stands under."""
    path: list[Block] = []
    previous = 0
    for page in pages:
        if page.number != previous + 1:
            # The pages that were skipped may have started any other section.
            path.clear()
        previous = page.number
        for block in page.blocks:
            while block.role == "heading" and path and path[-1].level >= block.level:
                path.pop()
            block.page = page.number
            block.headings = () if block.role in FURNITURE else tuple(head.text for head in path)
            if block.role == "heading":
                path.append(block)
        yield page


def chunks_of(pages: Iterable[Page], max_pages: float = inf) -> Iterator[Chunk]:
    """Yield each block but ruby with its parts, and after it what stood between those.

    A chunk ends after `max_pages`, which bounds the memory that it takes.
    """
    waiting: deque[Chunk] = deque()
    unfinished: Chunk | None = None
    for page in pages:
        if unfinished and (
            page.number - unfinished.parts[-1].page > 1
            or page.number - unfinished.page >= max_pages
        ):
            unfinished = None
        for block in page.blocks:
            if block.role == "ruby":
                continue
            if unfinished and block.continues:
                chunk, unfinished = unfinished, None
                chunk.parts.append(block)
            else:
                waiting.append(chunk := Chunk([block]))
            if block.is_continued:
                unfinished = chunk
        while waiting and waiting[0] is not unfinished:
            yield waiting.popleft()
    yield from waiting
