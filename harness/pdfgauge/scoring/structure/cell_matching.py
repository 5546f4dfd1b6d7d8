"""Finding each data cell of a truth's table in its row and under its column's head."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.line_breaks import without_separators
from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid, GridCell
from pdfgauge.scoring.structure.matching import Matches, best_first
from pdfgauge.scoring.structure.row_matching import match_rows

# How well a head is found. An exact one outranks any other, whatever values stand under it.
_WHOLE_HEAD, _LOWEST_HEAD, _MISREAD_HEAD, _PART_OF_HEAD, _NO_HEAD = 10, 8, 4, 2, 1e-3
_MAX_MISREAD_SHARE = 0.4
_COST_OF_DISTANCE = 1e-6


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
        return [cell for cell in self.data if not self._is_right(cell)]

    def _is_right(self, cell: GridCell) -> bool:
        return any(
            self.output.text_at(self.rows[row], self.columns[column]) == cell.text
            for row in cell.rows
            if row in self.rows
            for column in cell.columns
            if column in self.columns
        )

    @cached_property
    def head_rows(self) -> range:
        """The output's rows that stand above its first row of data."""
        data = [there for here, there in self.rows.items() if here >= self.truth.head_depth]
        heads = [there for here, there in self.rows.items() if here < self.truth.head_depth]
        end = max(heads) + 1 if heads else 1
        first_data = min((row for row in data if row >= max(heads, default=0)), default=0)
        end = min(max(end, first_data), end + MAX_HEAD_ROWS) if heads else max(first_data, 1)
        return range(max(end - 2 * MAX_HEAD_ROWS, 0), end)

    @cached_property
    def columns(self) -> Matches:
        """Columns matched by their heads, and by their values where the heads do not decide."""
        heads = [_letters(self.truth.head_of(column)) for column in range(self.truth.width)]
        found = [
            _readings(_letters(self.output.texts_down(column, self.head_rows)))
            for column in range(self.output.width)
        ]
        scores = np.array([[_head_score(head, texts) for texts in found] for head in heads])
        # A head that holds parts of several heads is the head of none.
        is_ambiguous = (scores >= _PART_OF_HEAD).sum(axis=0) > 1
        scores[(scores == _PART_OF_HEAD) & is_ambiguous] = 0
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

    def _shared_values(self) -> "np.ndarray":
        """Return the share of each truth's column that is in each output's, row by row."""
        shared = np.zeros((self.truth.width, self.output.width))
        for here, there in _shared_places(self.truth, self.output, self.rows).items():
            shared[here] = there
        return shared / self.truth.height


def data_cells(truth: Grid) -> list[GridCell]:
    return [cell for cell in truth.filled if cell.row >= truth.head_depth]


def _shared_places(truth: Grid, output: Grid, rows: Matches) -> Counter[tuple[int, int]]:
    """Count the equal texts in matching rows, for each pair of columns."""
    counts: Counter[tuple[int, int]] = Counter()
    for here, there in rows.items():
        columns = defaultdict(list)
        for cell in output.rows[there]:
            columns[cell.text].append(cell.column)
        counts.update(
            (cell.column, column)
            for cell in truth.rows[here]
            if cell.text
            for column in columns.get(cell.text, ())
        )
    return counts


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
    return len(backward) > 3 * len(forward) and 4 * len(backward) > len(own) and not head_stayed


def _letters(texts: list[str]) -> list[str]:
    return [without_separators(text) or text for text in texts]


def _readings(texts: list[str]) -> set[str]:
    """Return each run of the texts joined, since a head may wrap or stand below a title."""
    return {"".join(texts[start:end]) for start, end in combinations(range(len(texts) + 1), 2)}


def _head_score(head: list[str], readings: set[str]) -> float:
    if not head:
        return _NO_HEAD
    whole, lowest = "".join(head), head[-1]
    if whole in readings:
        return _WHOLE_HEAD
    if lowest in readings:
        return _LOWEST_HEAD
    misread = [
        _MISREAD_HEAD + 1 - distance / len(wanted)
        for wanted in {whole, lowest}
        for text in readings
        if (distance := Levenshtein.distance(wanted, text))
        <= max(_MAX_MISREAD_SHARE * len(wanted), 1)
    ]
    if misread:
        return max(misread)
    return _PART_OF_HEAD if any(lowest in text or text in whole for text in readings) else 0
