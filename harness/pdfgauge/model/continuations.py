"""Joining the parts of the blocks that a column, a float or a page has cut."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pdfgauge.model.document import Block


def joined_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yield each block whole. What stood between its parts, such as a footnote, follows it."""
    parts: list[Block] = []
    between: list[Block] = []
    for block in blocks:
        if parts and not block.continues:
            between.append(block)
            continue
        parts.append(block)
        if not block.is_continued:
            yield from [_whole(parts), *between]
            parts, between = [], []
    if parts:
        yield from [_whole(parts), *between]


def _whole(parts: list[Block]) -> Block:
    first = parts[0]
    if len(parts) == 1:
        return first
    texts, cells = [first.text], list(first.cells)
    for part in parts[1:]:
        if part.cells:
            shift = max(cell.row + cell.row_span for cell in cells)
            shift -= part.repeated_rows
            kept = [cell for cell in part.cells if cell.row >= part.repeated_rows]
            cells += [replace(cell, row=cell.row + shift) for cell in kept]
            texts += ["\n" + row for row in part.text.split("\n")[part.repeated_rows :]]
        elif part.role == "code":
            texts.append("\n" + part.text)
        elif part.joint == "hyphen":
            texts[-1:] = [texts[-1][:-1], part.text]
        else:
            texts.append(" " + part.text if part.joint == "space" else part.text)
    lines = [line for part in parts for line in part.lines]
    return replace(first, text="".join(texts), lines=lines, cells=cells, is_continued=False)
