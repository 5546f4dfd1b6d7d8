"""Checks that the structure in NAME.truth.json agrees with the text in NAME.txt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.text import table_lines
from pdfgauge.model.structure import MAX_GRID_PLACES, Structure, Table
from pdfgauge.text.characters import without_spaces


def inconsistency(truth: Truth, declared: Structure, path: Path) -> str:
    """Return the first way in which they disagree, or "". `path` is the file of the text."""
    headings = [heading.text for heading in declared.headings]
    return (
        _absent("floating block", truth.floating, truth.text, path)
        or _absent("heading", headings, truth.text, path)
        or _faulty_grid(declared.tables)
        or _outdated(declared.tables, truth, path)
    )


def _absent(kind: str, passages: Sequence[str], text: str, path: Path) -> str:
    """Say which passage is not in the text, if one is not. Whitespace is ignored."""
    whole, place = without_spaces(text) if passages else "", 0
    for number, passage in enumerate(map(without_spaces, passages), 1):
        # Passages mostly come in order, so searching on from the last keeps a long text linear.
        place = whole.find(passage, place)
        if not passage:
            return f"{kind} {number} has no text"
        if place < 0 and (place := whole.find(passage)) < 0:
            return f"{kind} {number} is not in {path.name}; make the two files agree"
    return ""


def _faulty_grid(tables: Iterable[Table]) -> str:
    """Say which table is too large or has a cell inside another, if one does."""
    places = 0
    for number, table in enumerate(tables, 1):
        height = max((cell.row + cell.row_span for cell in table.cells), default=0)
        places += height * max((cell.column + cell.column_span for cell in table.cells), default=0)
        if places > MAX_GRID_PLACES:
            return f"its tables are over the limit of {MAX_GRID_PLACES:,} rows times columns"
        covered: set[tuple[int, int]] = set()
        for cell in table.cells:
            if (cell.row, cell.column) in covered:
                return (
                    f"table {number}, row {cell.row + 1}: another cell spans column "
                    f"{cell.column + 1}, so write null there"
                )
            rows = range(cell.row, cell.row + cell.row_span)
            covered.update(product(rows, range(cell.column, cell.column + cell.column_span)))
    return ""


def _outdated(tables: Sequence[Table], truth: Truth, path: Path) -> str:
    """Say how the declared tables and the text's lines differ, if they do."""
    if not tables:
        return ""
    lines = "".join(f"\n{line}" for line in _unspaced_lines(truth.text)) + "\n"
    declared: Counter[str] = Counter()
    place = 0
    for number, table in enumerate(tables, 1):
        rows = _unspaced_lines(table_lines(table.cells))
        declared.update(rows)
        wanted = "".join(f"\n{row}" for row in rows) + "\n"
        if (place := lines.find(wanted, place)) < 0:
            return f"table {number} differs from {path.name}; correct it, or remove `tables`"
    in_tabs = (table_lines(table.cells) for table in truth.structure.tables)
    if Counter(_unspaced_lines("\n".join(in_tabs))) - declared:
        return f"`tables` lacks a row that {path.name} has; add it, or remove `tables`"
    return ""


def _unspaced_lines(text: str) -> list[str]:
    """Return the lines that have text, with one tab between cells and no other whitespace."""
    rows = (filter(None, map(without_spaces, line.split("\t"))) for line in text.splitlines())
    return list(filter(None, map("\t".join, rows)))
