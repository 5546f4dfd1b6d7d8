"""Tree-edit-distance similarity (TEDS) of two tables, by Zhang and Shasha's recurrence.

A table's tree has a root, rows and cells. Adding or deleting a node costs 1. Changing a cell costs
the edit distance of the texts over the greater length, or 1 if the spans differ.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pdfgauge.scoring.structure.grid import Grid, GridCell
from pdfgauge.scoring.structure.matching import Matches, Matrix, text_similarity
from pdfgauge.scoring.structure.row_matching import match_rows

# Larger tables are cut into sections at matching rows. The sum can only exceed the distance.
_MAX_NODE_PAIRS = 1_500_000
# The rows around a cut that must match in order too, since one row may match by chance.
_NEIGHBOURS = (-2, -1, 1)

_Rows = list[list[GridCell]]


def tree_similarity(truth: Grid, output: Grid) -> float:
    if truth.cells == output.cells:
        return 1.0
    sizes = _size(truth.rows), _size(output.rows)
    matches = match_rows(truth, output) if sizes[0] * sizes[1] > _MAX_NODE_PAIRS else {}
    sections = _sections(
        truth.rows, output.rows, range(truth.height), range(output.height), matches
    )
    distance = sum(_distance(*section) for section in sections)
    return max(1 - distance / (1 + max(sizes)), 0.0)


def _size(rows: _Rows) -> int:
    return len(rows) + sum(map(len, rows))


def _sections(
    truth: _Rows, output: _Rows, left: range, right: range, matches: Matches
) -> Iterator[tuple[_Rows, _Rows]]:
    """Halve two ranges of rows until they are small, at best inside a run of matching rows."""
    own, other = truth[left.start : left.stop], output[right.start : right.stop]
    if _size(own) * _size(other) <= _MAX_NODE_PAIRS:
        yield own, other
        return
    cuts = [
        (row - left.start, matches[row] - right.start)
        for row in left[1:]
        if matches.get(row, -1) in right
        and all(matches.get(row + step) == matches[row] + step for step in _NEIGHBOURS)
    ]
    here, there = cuts[len(cuts) // 2] if cuts else (len(left) // 2, len(right) // 2)
    yield from _sections(truth, output, left[:here], right[:there], matches)
    yield from _sections(truth, output, left[here:], right[there:], matches)


def _distance(truth: _Rows, output: _Rows) -> float:
    """Return the exact distance of two forests of rows.

    The arrays are indexed by how many of the output's nodes are used up, in postorder.
    """
    if not (truth and output):
        return _size(truth) + _size(output)
    if _contents(truth) == _contents(output):
        return 0
    lengths = np.array([len(row) + 1 for row in output])
    ends = np.cumsum(lengths)
    starts = ends - lengths
    steps = np.arange(ends[-1] + 1, dtype=float)
    row_of = np.repeat(np.arange(len(output)), lengths)
    # The jump between rows is too dear to cross, so one array aligns a row with all rows at once.
    row_steps = steps[:-1] + row_of * (len(steps) + _size(truth))
    costs = iter(_change_costs(truth, output, np.delete(np.arange(ends[-1]), ends - 1)))

    forest = steps
    for row in truth:
        before_row = forest
        in_row = steps[:-1] - starts[row_of]
        for _ in row:
            cost = next(costs)
            forest = _advance(forest, cost, steps)
            in_row = _advance(in_row, cost[:-1], row_steps)
        forest = forest + 1
        forest[ends] = np.minimum(forest[ends], before_row[starts] + in_row[ends - 1])
        forest = _with_insertions(forest, steps)
    return float(forest[-1])


def _contents(rows: _Rows) -> list[list[tuple[str, int, int]]]:
    return [[(cell.text, cell.row_span, cell.column_span) for cell in row] for row in rows]


def _change_costs(truth: _Rows, output: _Rows, cell_nodes: NDArray[np.int_]) -> Matrix:
    """Return the cost of changing each cell of the truth into each node of the output."""
    own, other = ([cell for row in rows for cell in row] for rows in (truth, output))
    changes = 1 - text_similarity([cell.text for cell in own], [cell.text for cell in other])
    spans = [
        np.array([complex(cell.row_span, cell.column_span) for cell in cells])
        for cells in (own, other)
    ]
    changes[spans[0][:, None] != spans[1]] = 1
    # Changing a cell into a row is never cheaper than changing it into one of the row's cells.
    costs = np.full((len(own), _size(output)), np.inf)
    costs[:, cell_nodes] = changes
    return costs


def _advance(distances: Matrix, cost: Matrix, steps: Matrix) -> Matrix:
    """Return the distances after one more cell of the truth is deleted or changed."""
    following = distances + 1
    np.minimum(following[1:], distances[:-1] + cost, out=following[1:])
    return _with_insertions(following, steps)


def _with_insertions(distances: Matrix, steps: Matrix) -> Matrix:
    return np.minimum.accumulate(distances - steps) + steps
