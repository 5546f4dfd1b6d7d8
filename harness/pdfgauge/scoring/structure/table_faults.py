"""Recognizing the usual faults of an output's tables."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rapidfuzz.distance import Prefix

from pdfgauge.scoring.line_breaks import without_separators
from pdfgauge.scoring.structure.cell_matching import CellMatching
from pdfgauge.scoring.structure.grid import Grid, GridCell
from pdfgauge.scoring.structure.tables import TableComparison, TablePair
from pdfgauge.text.findings import quote

# The kind of each fault, and an example of it.
_Faults = Iterator[tuple[str, str]]


def table_faults(tables: TableComparison) -> _Faults:
    for grid in tables.missed[:1]:
        yield "table-missed", _opening(grid)
    for grid in tables.invented[:1]:
        yield "table-invented", _opening(grid)
    for first, second, *_ in tables.merged[:1]:
        yield "tables-merged", f"{_opening(first)} with {_opening(second)}"
    merged = {grid for grids in tables.merged for grid in grids}
    for pair in tables.pairs:
        if len(pair.parts) > 1:
            yield "table-split", f"another table starts at {_opening(pair.parts[1])}"
        elif pair.truth not in merged and (pair.teds < 1 or pair.cells.wrong):
            yield from list(_named_faults(pair)) or [("cells-wrong", _any_difference(pair))]


def _named_faults(pair: TablePair) -> _Faults:
    cells = pair.cells
    if cells.is_mirrored:
        yield "table-mirrored", f"{_opening(pair.parts[0])} for {_opening(cells.truth)}"
    joined = dict(_run_together(cells))
    yield from joined.items()
    # Joined columns have joined heads, which is no second fault.
    if "columns-run-together" not in joined:
        yield from _misplaced_value(cells)
    if cells.lost_labels and not joined:
        row, label = min(cells.lost_labels.items())
        yield (
            "row-label-lost",
            f"{_row(cells.output.row_texts[cells.rows[row]])} has no {quote(label)} beside it",
        )
    yield from _lost_span(cells)


def _misplaced_value(cells: CellMatching) -> _Faults:
    """Find a value that is in its row, but under another head or under none."""
    truth, output = cells.truth, cells.output
    stands_for = {there: here for here, there in cells.columns.items()}
    examples: dict[str, str] = {}
    for cell in cells.wrong:
        if cell.row not in cells.rows or not (heads := truth.head_of(cell.column)):
            continue
        for found in output.rows[cells.rows[cell.row]]:
            column = stands_for.get(found.column)
            is_in_place = column is not None and truth.text_at(cell.row, column) == cell.text
            if found.text != cell.text or is_in_place:
                continue
            value, head = quote(cell.text), quote(" ".join(heads))
            if cell.column not in cells.columns:
                examples.setdefault("table-head-lost", f"{value} has no {head} above it")
            else:
                other = " ".join([] if column is None else truth.head_of(column))
                under = f"under {quote(other)}, not" if other else "not under"
                examples.setdefault("values-under-wrong-head", f"{value} is {under} {head}")
    yield from examples.items()


def _run_together(cells: CellMatching) -> _Faults:
    """Find neighbouring rows or columns most of whose cells come out joined."""
    truth, output = cells.truth, cells.output
    known = {without_separators(cell.text) for cell in truth.filled}
    texts = {without_separators(cell.text): cell.text for cell in output.filled}
    new, wrong = sorted(texts.keys() - known), set(cells.wrong)

    def joined(first: GridCell, second: GridCell) -> str | None:
        if any(cell.row >= truth.head_depth and cell not in wrong for cell in (first, second)):
            return None
        start = without_separators(first.text + second.text)
        index = bisect_left(new, start)
        return texts[new[index]] if index < len(new) and new[index].startswith(start) else None

    columns = list(zip(*truth.places, strict=True))
    for kind, lines in (("rows-run-together", truth.places), ("columns-run-together", columns)):
        for line, following in pairwise(lines if new else []):
            found = [
                joined(first, second)
                for first, second in zip(line, following, strict=True)
                if first and second and first.text and second.text and first != second
            ]
            examples = list(filter(None, found))
            if 2 * len(examples) > len(found):
                yield kind, f"{quote(examples[0])} is one cell"
                break

    # Two rows may also come out side by side.
    wide = [texts for texts in output.row_texts if len(texts) > truth.width]
    starts = {texts[:length] for texts in wide for length in range(2, len(texts) + 1)}
    for first_row, second_row in pairwise(truth.row_texts):
        if first_row + second_row in starts:
            yield "rows-run-together", f"{_row(second_row)} is in the row of {_row(first_row)}"
            return


def _lost_span(cells: CellMatching) -> _Faults:
    spanning = {cell.text for cell in cells.output.filled if cell.has_span}
    plain = {cell.text for cell in cells.output.filled} - spanning
    for cell in cells.truth.filled:
        # A span also shrinks when one of its rows or columns is lost.
        is_whole = cells.rows.keys() >= set(cell.rows) and cells.columns.keys() >= set(cell.columns)
        if cell.has_span and cell.text in plain and is_whole:
            yield (
                "spans-lost",
                f"{quote(cell.text)} covers one place, not {cell.row_span * cell.column_span}",
            )
            return


def _any_difference(pair: TablePair) -> str:
    cells, output = pair.cells, pair.parts[0].trimmed()
    for cell in cells.wrong[:1]:
        if cell.row in cells.rows and cell.column in cells.columns:
            found = cells.output.text_at(cells.rows[cell.row], cells.columns[cell.column])
            return _contrast(found, cell.text)
        return f"no cell for {quote(cell.text)}"
    truth = cells.truth
    if (output.height, output.width) != (truth.height, truth.width):
        shapes = f"{output.height} × {output.width} cells for {truth.height} × {truth.width}"
        return f"{shapes} at {_opening(truth)}"
    for own, other in zip(truth.row_texts, output.row_texts, strict=True):
        if own != other:
            return _contrast(" | ".join(other), " | ".join(own))
    return f"other spans or places at {_opening(truth)}"


def _contrast(found: str, wanted: str) -> str:
    place = Prefix.similarity(found, wanted)
    return f"{quote(found, place) if found else 'nothing'} for {quote(wanted, place)}"


def _opening(grid: Grid) -> str:
    return _row(next(filter(None, grid.row_texts), ()))


def _row(texts: Iterable[str]) -> str:
    return quote(" | ".join(texts))
