"""Finding each data cell of a truth's table in its row and under its column's head."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, pairwise, product

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.line_breaks import without_separators
from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid, GridCell
from pdfgauge.scoring.structure.matching import Matches, Matrix, best_first
from pdfgauge.scoring.structure.row_matching import labels, match_rows

# How well a head is found. The values under it add at most 1, so they cannot outweigh an exact one.
_WHOLE_HEAD, _LOWEST_HEAD, _DAMAGED_HEAD, _NO_HEAD = 10, 8, 6, 1e-3
_MAX_MISREAD_SHARE = 0.4
_MIN_LABEL_SIMILARITY = 60
_COST_OF_DISTANCE = 1e-6
# A mirrored table's reversed neighbours, over those in order and over all of the truth's.
_MIN_REVERSED_RATIO, _MIN_REVERSED_SHARE = 3, 0.25


class CellMatching:
    """The rows and columns of an output's table that stand for the truth's."""

    def __init__(self, truth: Grid, output: Grid) -> None:
        self.truth = truth
        self.is_mirrored = _is_mirrored(truth, output)
        self.output = output.mirrored() if self.is_mirrored else output
        self.rows = match_rows(truth, self.output)
        self.data = data_cells(truth)

    @cached_property
    def wrong(self) -> list[GridCell]:
        """The data cells that do not come out right."""
        if self.truth.cells == self.output.cells:
            return []
        return [cell for cell in self.data if not any(self.copies(cell))]

    def copies(self, cell: GridCell) -> Iterator[GridCell]:
        """Yield the output's cells that have a filled cell's text, in its row and its column."""
        for row, column in product(cell.rows, cell.columns):
            if row in self.rows and row not in self.lost_labels and column in self.columns:
                found = self.output.places[self.rows[row]][self.columns[column]]
                if found and found.text == cell.text:
                    yield found

    @cached_property
    def lost_labels(self) -> dict[int, str]:
        """The label of each row that came out without it, so that its values belong to nothing."""
        return {
            row: label
            for label, row in labels(self.truth).items()
            if row >= self.truth.head_depth and row in self.rows and not self._has_label(row, label)
        }

    def _has_label(self, row: int, label: str) -> bool:
        """True if the row has its label in any cell, even if that is misread, cut or glued."""
        texts = {cell.text for cell in self.output.places[self.rows[row]] if cell}
        others = texts.difference(self.truth.row_texts[row], [""])
        # Without its head, the column of labels is the first, unless that stands for another.
        column = self.columns.get(0, None if 0 in self.columns.values() else 0)
        return (
            label in texts
            or (column is not None and self.output.text_at(self.rows[row], column) in others)
            or any(fuzz.partial_ratio(label, text) >= _MIN_LABEL_SIMILARITY for text in others)
        )

    @cached_property
    def head_rows(self) -> range:
        """The output's rows that hold the heads: those around the matching ones, up to the data."""
        depth = self.truth.head_depth
        last_head = max((there for here, there in self.rows.items() if here < depth), default=None)
        data = [there for here, there in self.rows.items() if here >= depth]
        if last_head is None:
            end = max(min(data, default=0), 1)
        else:
            below = (row for row in data if row > last_head)
            end = min(last_head + MAX_HEAD_ROWS, self.output.height, *below)
        return range(max(end - 2 * MAX_HEAD_ROWS, 0), end)

    @cached_property
    def columns(self) -> Matches:
        """Columns matched by their heads, and by their values where the heads do not decide."""
        heads = [_letters(self.truth.head_of(column)) for column in range(self.truth.width)]
        found = [
            _readings(_letters(self.output.texts_down(column, self.head_rows)))
            for column in range(self.output.width)
        ]
        scores = np.array([_head_scores(heads, readings) for readings in found]).T
        offsets = np.subtract.outer(np.arange(len(heads)), np.arange(len(found)))
        totals = scores + self._shared_values() - _COST_OF_DISTANCE * np.abs(offsets)
        matches = best_first(np.where(scores > 0, totals, 0))

        # Only their order tells apart the columns that were found by the same head.
        alike = defaultdict(list)
        for here, there in sorted(matches.items()):
            is_whole = scores[here, there] == _WHOLE_HEAD
            alike[tuple(heads[here] if is_whole else heads[here][-1:])].append(here)
        for columns in alike.values():
            matches.update(zip(columns, sorted(matches[here] for here in columns), strict=True))
        return matches

    def _shared_values(self) -> Matrix:
        """Return the share of matching rows in which each pair of columns has the same text."""
        shared = np.zeros((self.truth.width, self.output.width))
        for here, there in self.rows.items():
            columns = defaultdict(list)
            for cell in self.output.rows[there]:
                columns[cell.text].append(cell.column)
            for cell in self.truth.rows[here]:
                if cell.text in columns and cell.text:
                    shared[cell.column, columns[cell.text]] += 1
        return shared / self.truth.height


def data_cells(truth: Grid) -> list[GridCell]:
    return [cell for cell in truth.filled if cell.row >= truth.head_depth]


def _is_mirrored(truth: Grid, output: Grid) -> bool:
    """True if the head's cells and most other neighbouring cells come in reverse order."""
    own, other = (
        {pair for texts in grid.row_texts for pair in pairwise(texts)} for grid in (truth, output)
    )
    flipped = {(second, first) for first, second in other}
    forward, backward = own & other - flipped, own & flipped - other
    # Values that changed places under a head that stayed are under the wrong head.
    head = truth.row_texts[0] if truth.head_depth else ()
    head_stayed = not forward.isdisjoint(pairwise(head))
    enough = max(_MIN_REVERSED_RATIO * len(forward), _MIN_REVERSED_SHARE * len(own))
    return len(backward) > enough and not head_stayed


def _letters(texts: list[str]) -> list[str]:
    return [without_separators(text) or text for text in texts]


def _readings(texts: list[str]) -> set[str]:
    """Return each run of the texts joined, since a head may wrap or stand below a title."""
    return {"".join(texts[start:end]) for start, end in combinations(range(len(texts) + 1), 2)}


def _head_scores(heads: list[list[str]], readings: set[str]) -> list[float]:
    """Return how well the head of one column of the output stands for each of the truth's."""
    inside = {head[-1] for head in heads if head and any(head[-1] in text for text in readings)}
    # Heads that are run together, as in "Debit Credit", head neither column.
    is_one = all(text in max(inside, key=len) for text in inside)
    return [_head_score(head, readings, may_be_part=is_one) for head in heads]


def _head_score(head: list[str], readings: set[str], *, may_be_part: bool) -> float:
    if not head:
        return _NO_HEAD
    whole, lowest = "".join(head), head[-1]
    if whole in readings:
        return _WHOLE_HEAD
    if lowest in readings:
        return _LOWEST_HEAD
    similarities = [
        Levenshtein.normalized_similarity(wanted, text)
        for wanted, text in product({whole, lowest}, readings)
        if Levenshtein.distance(wanted, text) <= max(_MAX_MISREAD_SHARE * len(wanted), 1)
        or (may_be_part and (wanted in text or text in wanted))
    ]
    return 1 + (_DAMAGED_HEAD - 1) * max(similarities) if similarities else 0
