"""Finding a cell in an output's tables by its text, its heads, its labels and its neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from pdfgauge.corpus.assertions import Assertion
from pdfgauge.model.structure import Table
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid, GridCell, stacked
from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS

_RIGHT_TO_LEFT = regex.compile(f"[{RIGHT_TO_LEFT_CLASS}]")
_MIRRORED = {"left": "right", "right": "left"}


class CellInContext(NamedTuple):
    """The heads of a cell, the other texts of its row, and those that touch it on each side."""

    heads: list[str]
    labels: list[str]
    neighbours: dict[str, list[str]]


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
            _JoinedTable(stacked([grid for _, grid in run]).compact(), run[0][0].can_span)
            for run in runs
        ]

    def holds(self, assertion: Assertion) -> bool:
        return any(self._holds_in(table, assertion) for table in self._tables)

    @property
    def has_tables(self) -> bool:
        return bool(self._tables)

    def with_text(self, assertion: Assertion) -> Iterator[CellInContext]:
        """Yield the cells that have the assertion's text, wherever they stand."""
        for table in self._tables:
            for cell in table.grid.filled:
                if self._is_same(assertion.texts[0], cell.text, assertion):
                    yield table.in_context(cell, assertion)

    def in_place(self, assertion: Assertion) -> Iterator[GridCell]:
        """Yield the cells under the assertion's heads and beside its labels, whatever they hold."""
        for table in self._tables:
            grid = table.grid
            columns = {
                column
                for column in range(grid.width)
                if self._has_all(assertion.under, table.heads(grid.head_depth, column), assertion)
            }
            for cell in grid.cells:
                if (
                    cell.row >= grid.head_depth
                    and not columns.isdisjoint(cell.columns)
                    and self._has_all(assertion.beside, table.labels(cell.row, cell), assertion)
                ):
                    yield cell

    def _holds_in(self, table: "_JoinedTable", assertion: Assertion) -> bool:
        grid = table.grid
        same = {
            text for text in grid.rows_with if self._is_same(assertion.texts[0], text, assertion)
        }
        # The lowest such cell of a column is under all that the others are under.
        lowest = {
            column: cell.row
            for cell in grid.filled
            if cell.text in same
            and any(
                self._has_all(assertion.beside, table.labels(row, cell), assertion)
                for row in cell.rows
            )
            and self._has_neighbours(cell, grid, assertion)
            for column in cell.columns
        }
        return any(
            self._has_all(assertion.under, table.heads(row, column), assertion)
            for column, row in lowest.items()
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


@dataclass
class _JoinedTable:
    """A table with its pieces joined. If it cannot span, some of its gaps stand for spans."""

    grid: Grid
    can_span: bool

    def in_context(self, cell: GridCell, assertion: Assertion) -> CellInContext:
        return CellInContext(
            self.heads(min(cell.row, max(self.grid.head_depth, 1)), cell.column),
            self.labels(cell.row, cell),
            {side: _touching(self.grid, cell, side) for side in assertion.neighbours},
        )

    def heads(self, row: int, column: int) -> list[str]:
        """Return the texts above a place. An upper head reaches over the gaps after it."""
        grid, texts = self.grid, []
        for upper in range(row):
            text = grid.text_at(upper, column)
            lower_rows = range(upper + 1, min(grid.head_depth, row))
            if not (text or self.can_span) and grid.texts_down(column, lower_rows):
                before = (grid.text_at(upper, other) for other in reversed(range(column)))
                text = next(filter(None, before), "")
            texts.append(text)
        return list(dict.fromkeys(filter(None, texts)))

    def labels(self, row: int, cell: GridCell) -> list[str]:
        """Return the other texts of a row. An outer label reaches over the gaps below it."""
        grid, texts = self.grid, []
        for column in (column for column in range(grid.width) if column not in cell.columns):
            text = grid.text_at(row, column)
            inner = column + 1 if column < cell.column else column - 1
            if not (text or self.can_span) and inner not in cell.columns:
                start = self._last_filled_rows[column][row]
                # A label alone in its row heads no group: its values have slipped into the next.
                if grid.text_at(start, inner) and grid.text_at(row, inner):
                    text = grid.text_at(start, column)
            texts.append(text)
        return list(dict.fromkeys(filter(None, texts)))

    @cached_property
    def _last_filled_rows(self) -> list[list[int]]:
        """For each column and row, the last row up to there that has text, or else 0."""
        rows, text_at = range(self.grid.height), self.grid.text_at
        return [
            list(accumulate((row if text_at(row, column) else 0 for row in rows), max))
            for column in range(self.grid.width)
        ]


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
