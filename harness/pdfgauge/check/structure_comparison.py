"""Comparing the tables and headings of the outputs that are in Markdown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pdfgauge.check.tokens import tokens_of
from pdfgauge.check.verdicts import StructureDispute
from pdfgauge.model.document import Block, Document

Kind = Literal["table", "heading"]

_MAX_DISPUTES_OF_A_KIND = 20
# More on the sampled pages are counted, but not compared.
_MAX_COMPARED = 200
_EXCERPT = 80


@dataclass(frozen=True)
class _Marked:
    block: Block
    tokens: Counter[str]
    page: int | None


def count_of(document: Document, kind: Kind) -> int:
    return sum(1 for _ in _marked(document, kind, []))


def structure_disputes(
    documents: Mapping[str, Document], pages: Sequence[int]
) -> list[StructureDispute]:
    """Return the tables and headings that some outputs lack, and the tables whose shapes differ.

    Levels of headings are shown but not compared: a few pages do not tell what they should be.
    """
    kinds: tuple[Kind, ...] = ("table", "heading")
    return [
        dispute
        for kind in kinds
        for dispute in list(_disputes(documents, kind, pages))[:_MAX_DISPUTES_OF_A_KIND]
    ]


def _disputes(
    documents: Mapping[str, Document], kind: Kind, pages: Sequence[int]
) -> Iterator[StructureDispute]:
    groups: list[dict[str, _Marked]] = []
    for label, document in documents.items():
        for marked in list(_marked(document, kind, pages))[:_MAX_COMPARED]:
            free = (group for group in groups if label not in group)
            same = (group for group in free if _is_same(marked, next(iter(group.values()))))
            if group := next(same, None):
                group[label] = marked
            else:
                groups.append({label: marked})
    for group in groups:
        shapes = {label: _shape(marked.block) for label, marked in group.items()}
        missed_by = [label for label in documents if label not in group]
        if missed_by or (kind == "table" and len(set(shapes.values())) > 1):
            first = next(iter(group.values()))
            cells = " | ".join(cell.text for cell in first.block.cells if cell.text.strip())
            text = " ".join((cells or first.block.text).split())[:_EXCERPT]
            yield StructureDispute(kind, text, shapes, missed_by, first.page)


def _marked(document: Document, kind: Kind, pages: Sequence[int]) -> Iterator[_Marked]:
    is_paged = len(document.pages) == len(pages)
    for index, page in enumerate(document.pages):
        for block in page.blocks:
            if block.role == kind and (tokens := Counter(tokens_of(block.text))):
                yield _Marked(block, tokens, pages[index] if is_paged else None)


def _is_same(first: _Marked, second: _Marked) -> bool:
    """Return True if both may be on one page, and most of the shorter one is in the other."""
    if first.page and second.page and first.page != second.page:
        return False
    shorter = min(first.tokens.total(), second.tokens.total())
    return 2 * (first.tokens & second.tokens).total() > shorter


def _shape(block: Block) -> str:
    if block.role == "heading":
        return f"level {block.level}"
    rows = max(cell.row + cell.row_span for cell in block.cells)
    columns = max(cell.column + cell.column_span for cell in block.cells)
    return f"{rows} × {columns} cells"
