"""Finding a cell in an output's tables by its text, its heads, its labels and its neighbours."""

from collections.abc import Sequence
from itertools import product

import regex
from rapidfuzz.distance import Levenshtein

from pdfgauge.corpus.assertions import Assertion
from pdfgauge.model.structure import Table
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid, GridCell, stacked
from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS

_RIGHT_TO_LEFT = regex.compile(f"[{RIGHT_TO_LEFT_CLASS}]")
_MIRRORED = {"left": "right", "right": "left"}


class CellSearch:
    def __init__(self, tables: Sequence[Table], canonical: CanonicalTexts) -> None:
        self._canonical = canonical
        runs: list[list[tuple[Table, Grid]]] = []
        for table in tables:
            if not (grid := Grid.of(table, canonical.of_output).trimmed(inner_rows=True)).filled:
                continue
            if runs and _continues(*runs[-1][-1], table, grid):
                runs[-1].append((table, grid))
            else:
                runs.append([(table, grid)])
        self._tables = [
            (stacked([grid for _, grid in run]).compact(), run[0][0].can_span) for run in runs
        ]

    def holds(self, assertion: Assertion) -> bool:
        for grid, can_span in self._tables:
            for text, rows in grid.rows_with.items():
                if not self._is_same(assertion.texts[0], text, assertion):
                    continue
                cells = (cell for row in rows for cell in grid.rows[row] if cell.text == text)
                if any(self._is_placed(cell, grid, can_span, assertion) for cell in cells):
                    return True
        return False

    def _is_placed(self, cell: GridCell, grid: Grid, can_span: bool, assertion: Assertion) -> bool:
        labels = (_labels(grid, row, cell, can_span) for row in cell.rows)
        heads = (_heads(grid, column, cell, can_span) for column in cell.columns)
        return (
            any(self._has_all(assertion.beside, texts, assertion) for texts in labels)
            and any(self._has_all(assertion.under, texts, assertion) for texts in heads)
            and self._has_neighbours(cell, grid, assertion)
        )

    def _has_all(self, wanted: Sequence[str], texts: list[str], assertion: Assertion) -> bool:
        """Return whether each wanted text is among these, however cells divide a long head."""
        if not wanted:
            return True
        top = texts[:MAX_HEAD_ROWS]
        joined = (
            self._canonical.of_output("\n".join(top[start:stop]))
            for start in range(len(top))
            for stop in range(start + 2, len(top) + 1)
        )
        found = {*texts, *joined}
        return any(
            all(any(self._is_same(part, text, assertion) for text in found) for part in parts)
            for parts in (wanted, ["\n".join(wanted)])
        )

    def _has_neighbours(self, cell: GridCell, grid: Grid, assertion: Assertion) -> bool:
        def holds(sides: dict[str, str]) -> bool:
            return all(
                any(
                    self._is_same(wanted, text, assertion)
                    for text in _touching(grid, cell, sides.get(side, side))
                )
                for side, wanted in assertion.neighbours.items()
            )

        # Extractors give the columns of a right-to-left table in either order.
        may_mirror = any(map(_RIGHT_TO_LEFT.search, assertion.all_texts))
        return holds({}) or (may_mirror and holds(_MIRRORED))

    def _is_same(self, wanted: str, text: str, assertion: Assertion) -> bool:
        wanted = self._canonical.truth[wanted]
        limit = min(assertion.max_edits, len(wanted) // 2)
        return Levenshtein.distance(wanted, text, score_cutoff=limit) <= limit


def sought_texts(assertion: Assertion) -> tuple[str, ...]:
    """Return the texts that a search needs in their canonical form."""
    return (*assertion.all_texts, "\n".join(assertion.under), "\n".join(assertion.beside))


def _continues(before: Table, grid_before: Grid, table: Table, grid: Grid) -> bool:
    """Return whether a table goes on from the last page, with no head of its own."""
    has_head = not grid.has_amount(0) and any(map(grid.has_amount, range(grid.height)))
    return table.page == before.page + 1 and grid.width == grid_before.width and not has_head


def _heads(grid: Grid, column: int, cell: GridCell, can_span: bool) -> list[str]:
    """Return the texts above a cell. Without spans, an upper head reaches over gaps after it."""
    texts = []
    for row in range(cell.row):
        text = grid.text_at(row, column)
        lower_rows = range(row + 1, min(grid.head_depth, cell.row))
        if not (text or can_span) and grid.texts_down(column, lower_rows):
            before = (grid.text_at(row, other) for other in reversed(range(column)))
            text = next(filter(None, before), "")
        texts.append(text)
    return list(dict.fromkeys(filter(None, texts)))


def _labels(grid: Grid, row: int, cell: GridCell, can_span: bool) -> list[str]:
    """Return the other texts of a row. Without spans, an outer label reaches over gaps below it."""
    texts = []
    for column in (column for column in range(grid.width) if column not in cell.columns):
        text = grid.text_at(row, column)
        inner = column + 1 if column < cell.column else column - 1
        if not (text or can_span) and inner not in cell.columns:
            start = next((at for at in reversed(range(row)) if grid.text_at(at, column)), row)
            # A label alone in its row heads no group: its values have slipped into the next row.
            if grid.text_at(start, inner) and grid.text_at(row, inner):
                text = grid.text_at(start, column)
        texts.append(text)
    return list(dict.fromkeys(filter(None, texts)))


def _touching(grid: Grid, cell: GridCell, side: str) -> list[str]:
    rows, columns = {
        "above": ([cell.row - 1], cell.columns),
        "below": ([cell.rows.stop], cell.columns),
        "left": (cell.rows, [cell.column - 1]),
        "right": (cell.rows, [cell.columns.stop]),
    }[side]
    return [
        grid.text_at(row, column)
        for row, column in product(rows, columns)
        if 0 <= row < grid.height and 0 <= column < grid.width
    ]
