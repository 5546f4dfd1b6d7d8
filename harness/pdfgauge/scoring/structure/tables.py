"""The tables of a truth and of an output, paired and scored."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from pdfgauge.corpus.truth import Truth
from pdfgauge.model.structure import Table
from pdfgauge.scoring.normalization import Normalization
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.scoring.structure.cell_matching import CellMatching, data_cells
from pdfgauge.scoring.structure.continuation import RepeatedHeads
from pdfgauge.scoring.structure.grid import Grid, GridCell, stacked
from pdfgauge.scoring.structure.pairing import excerpt, link_tables
from pdfgauge.scoring.structure.row_matching import match_rows
from pdfgauge.scoring.structure.tree_distance import tree_similarity


@dataclass
class TablePair:
    """A table of the truth, and what the output has of it."""

    truth: Grid
    can_span: bool
    # The output's tables, with pieces over a page break joined. If several, the table is split.
    parts: list[Grid]
    # Those of them that do not stand rather for another table, with which this one is merged.
    own_parts: list[Grid]

    @cached_property
    def cells(self) -> CellMatching:
        return CellMatching(self.laid_out_truth.compact(), stacked(self.parts).compact())

    @cached_property
    def laid_out_truth(self) -> Grid:
        """The truth as its cells are sought, but still with its empty rows and columns."""
        return self._truth_beside(stacked(self.parts))

    @cached_property
    def teds(self) -> float:
        """The better similarity of the tables as written and without what a notation adds."""
        if not self.own_parts:
            return 0.0
        output = max(self.own_parts, key=lambda part: len(part.filled))
        if not self.can_span:
            output = output.flattened(self.truth)
        truth = self._truth_beside(output)
        compact = truth.compact()
        # Empty lines inside are the output's error only if the truth has none.
        trimmed = truth.trimmed()
        tidy = output.trimmed(
            inner_rows=compact.height < trimmed.height, inner_columns=compact.width < trimmed.width
        )
        similarity = tree_similarity(compact, tidy)
        if similarity == 1 or (truth.cells, output.cells) == (compact.cells, tidy.cells):
            return similarity
        return max(similarity, tree_similarity(truth, output))

    def _truth_beside(self, output: Grid) -> Grid:
        """Return the truth, its short rows laid out as the output's if it omits empty cells."""
        truth = self.truth
        if self.can_span:
            return truth
        if not len(truth.cells) == len(truth.filled) < truth.height * truth.width:
            return truth.padded()
        output = output.compact()
        cells, matches = [], match_rows(truth, output)
        for index, row in enumerate(truth.rows):
            found = output.rows[matches[index]] if index in matches else []
            columns = [cell.column for cell in found if cell.text and cell.column < truth.width]
            if len(columns) != len(row):
                columns = [cell.column for cell in row]
            cells += [
                GridCell(index, column, cell.text)
                for cell, column in zip(row, columns, strict=True)
            ]
        return Grid(cells).padded()


class _Piece(NamedTuple):
    """A table of the output, as a part of one table of the truth."""

    position: int
    table: Table
    grid: Grid
    # False if it is merged from several tables, and stands rather for another of them.
    is_own: bool


class TableComparison:
    """The paired, missed and invented tables. Those with no text are left out on both sides."""

    def __init__(self, truth: Truth, tables: Sequence[Table], normalization: Normalization) -> None:
        texts = (cell.text for table in truth.structure.tables for cell in table.cells)
        canonical = CanonicalTexts(texts, truth.optional, normalization)
        own = _with_grids(truth.structure.tables, canonical.truth.__getitem__)
        other = _with_grids(tables, canonical.of_output)
        pieces_of: dict[int, list[_Piece]] = defaultdict(list)
        owners_of: dict[int, list[int]] = defaultdict(list)
        for left, right in link_tables([grid for _, grid in own], [grid for _, grid in other]):
            table, grid = other[right]
            if not (is_own := right not in owners_of):
                grid = excerpt(grid, own[left][1])
            pieces_of[left].append(_Piece(right, table, grid, is_own))
            owners_of[right].append(left)

        self.truth = [grid for _, grid in own]
        self.pairs = [_pair(*own[left], pieces) for left, pieces in sorted(pieces_of.items())]
        self.missed = [grid for index, (_, grid) in enumerate(own) if index not in pieces_of]
        self.invented = [grid for index, (_, grid) in enumerate(other) if index not in owners_of]
        self.merged = [
            [own[left][1] for left in sorted(owners)]
            for owners in owners_of.values()
            if len(owners) > 1
        ]

    @property
    def teds(self) -> float | None:
        if not (count := len(self.pairs) + len(self.missed)):
            return None
        # Of a split table's parts, only the largest is paired.
        count += len(self.invented) + sum(len(pair.own_parts[1:]) for pair in self.pairs)
        return sum(pair.teds for pair in self.pairs) / count

    @property
    def cell_recall(self) -> float | None:
        paired = sum(len(pair.cells.data) for pair in self.pairs)
        right = paired - sum(len(pair.cells.wrong) for pair in self.pairs)
        total = paired + sum(len(data_cells(grid.compact())) for grid in self.missed)
        return right / total if total else None


def _with_grids(tables: Sequence[Table], spell: Callable[[str], str]) -> list[tuple[Table, Grid]]:
    return [(table, grid) for table in tables if (grid := Grid.of(table, spell)).filled]


def _pair(table: Table, truth: Grid, pieces: list[_Piece]) -> TablePair:
    """Join each piece to the one before if it is on a later page, or follows with the head."""
    pieces = sorted(pieces, key=lambda piece: piece.position)
    heads = RepeatedHeads(truth, pieces[0].grid)
    runs = [pieces[:1]]
    for before, piece in pairwise(pieces):
        is_next = piece.position == before.position + 1
        if piece.table.page > before.table.page or (is_next and heads.starts(piece.grid)):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    pair = TablePair(truth, table.can_span, [], [])
    for run in runs:
        part = heads.joined([piece.grid for piece in run])
        # Tabs and pipes cannot tell a short row from one that ends in empty cells.
        pair.parts.append(part if run[0].table.can_span else part.padded())
        if any(piece.is_own for piece in run):
            pair.own_parts.append(pair.parts[-1])
    return pair
