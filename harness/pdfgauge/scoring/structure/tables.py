"""The tables of a truth and of an output, paired and scored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pdfgauge.corpus.truth import Truth
from pdfgauge.model.structure import Table
from pdfgauge.scoring.normalization import Normalization
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.scoring.structure.cell_matching import CellMatching, data_cells
from pdfgauge.scoring.structure.continuation import RepeatedHeads
from pdfgauge.scoring.structure.grid import Grid, GridCell, stacked
from pdfgauge.scoring.structure.pairing import link_tables
from pdfgauge.scoring.structure.row_matching import match_rows
from pdfgauge.scoring.structure.tree_distance import tree_similarity


@dataclass
class TablePair:
    """A table of the truth, and what the output has of it."""

    truth: Grid
    can_span: bool
    # The output's tables, with pieces over a page break joined. If several, the table is split.
    parts: list[Grid]
    # The part that `teds` pairs it with, or None if each stands rather for another table.
    main_part: Grid | None

    @cached_property
    def cells(self) -> CellMatching:
        output = stacked(self.parts)
        return CellMatching(self._truth_beside(output).compact(), output.compact())

    @cached_property
    def teds(self) -> float:
        """The better similarity of the tables as written and without what a notation adds."""
        if self.main_part is None:
            return 0.0
        output = self.main_part if self.can_span else self.main_part.flattened()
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


class TableComparison:
    """Tables with no text are left out on both sides."""

    def __init__(self, truth: Truth, tables: Sequence[Table], normalization: Normalization) -> None:
        texts = (cell.text for table in truth.structure.tables for cell in table.cells)
        canonical = CanonicalTexts(texts, truth.optional, normalization)
        own = [
            (grid, table)
            for table in truth.structure.tables
            if (grid := Grid.of(table, canonical.truth.__getitem__)).filled
        ]
        self._output = [
            (grid, table)
            for table in tables
            if (grid := Grid.of(table, canonical.of_output)).filled
        ]
        links = link_tables([grid for grid, _ in own], [grid for grid, _ in self._output])
        pieces_of, owners_of = defaultdict(list), defaultdict(list)
        for left, right in links:
            pieces_of[left].append(right)
            owners_of[right].append(left)

        self.missed = [grid for index, (grid, _) in enumerate(own) if index not in pieces_of]
        self.invented = [
            grid for index, (grid, _) in enumerate(self._output) if index not in owners_of
        ]
        self.merged = [
            [own[left][0] for left in sorted(owners)]
            for owners in owners_of.values()
            if len(owners) > 1
        ]
        self.pairs: list[TablePair] = []
        # The output's tables that are neither paired nor the continuation of one that is.
        self._unpaired = len(self.invented)
        for left, pieces in sorted(pieces_of.items()):
            grid, table = own[left]
            parts, owned = [], []
            for run, part in self._joined(grid, sorted(pieces)):
                parts.append(part)
                if any(owners_of[right][0] == left for right in run):
                    owned.append(part)
            main_part = max(owned, key=lambda part: len(part.filled), default=None)
            self._unpaired += len(owned[1:])
            self.pairs.append(TablePair(grid, table.can_span, parts, main_part))

    def _joined(self, truth: Grid, pieces: list[int]) -> Iterator[tuple[list[int], Grid]]:
        """Join each piece to the one before if it repeats the head or is on a later page."""
        heads = RepeatedHeads(truth, self._output[pieces[0]][0])
        runs = [pieces[:1]]
        for piece in pieces[1:]:
            (grid, table), (_, before) = self._output[piece], self._output[runs[-1][-1]]
            if table.page > before.page or (piece == runs[-1][-1] + 1 and heads.starts(grid)):
                runs[-1].append(piece)
            else:
                runs.append([piece])
        for run in runs:
            part = heads.removed_from(stacked([self._output[piece][0] for piece in run]))
            # Tabs and pipes cannot tell a short row from one that ends in empty cells.
            yield run, part if self._output[run[0]][1].can_span else part.padded()

    @property
    def teds(self) -> float | None:
        if not (count := len(self.pairs) + len(self.missed)):
            return None
        return sum(pair.teds for pair in self.pairs) / (count + self._unpaired)

    @property
    def cell_recall(self) -> float | None:
        paired = sum(len(pair.cells.data) for pair in self.pairs)
        right = paired - sum(len(pair.cells.wrong) for pair in self.pairs)
        total = paired + sum(len(data_cells(grid.compact())) for grid in self.missed)
        return right / total if total else None
