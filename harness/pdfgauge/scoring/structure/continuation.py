"""Tables that go on over a page break, which an output may give in pieces or with heads inside."""

from collections import Counter

from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.line_breaks import without_separators
from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid, stacked

_MIN_HEAD_SIMILARITY = 0.8


class RepeatedHeads:
    """The rows with which a table of the truth may start again in an output."""

    def __init__(self, truth: Grid, first_piece: Grid) -> None:
        self._counts = Counter(_lines(truth))
        self._depth = max(truth.head_depth, 1)
        # A title row above the heads need not be repeated, and the output's head may be damaged.
        top = _top(truth)
        self._heads = [top[start:] for start in range(self._depth)]
        self._heads.append(_top(first_piece)[: len(top)])

    def starts(self, piece: Grid) -> bool:
        return bool(self._length_at(list(filter(None, _lines(piece))), 0))

    def joined(self, pieces: list[Grid]) -> Grid:
        """Return the pieces as one table, with its head only once."""
        grid = stacked(pieces)
        lines = _lines(grid)
        surplus = Counter(lines) - self._counts
        repeated: set[int] = set()
        starts = [row for row in range(len(lines)) if self._length_at(lines, row)]
        # A head may stand alone at the foot of a page, but one that is merely doubled is a fault.
        gap = self._depth if len(pieces) > 1 else self._depth + 1
        for start in starts:
            if start >= starts[0] + gap:
                for row in range(start, start + self._length_at(lines, start)):
                    if surplus[lines[row]] and row not in repeated:
                        surplus[lines[row]] -= 1
                        repeated.add(row)
        return Grid(cell for cell in grid.cells if cell.row not in repeated) if repeated else grid

    def _length_at(self, lines: list[str], row: int) -> int:
        """Return how many lines from this row on repeat the top of the table."""
        longest = 0
        for head in self._heads:
            for length, wanted in enumerate(head[: len(lines) - row], start=1):
                if not self._repeats(lines[row + length - 1], wanted):
                    break
                longest = max(longest, length)
        return longest

    def _repeats(self, line: str, wanted: str) -> bool:
        if line == wanted or line in self._counts:
            return line == wanted
        # Rows of data often differ only in their digits, so those must be the same.
        similarity = Levenshtein.normalized_similarity(line, wanted)
        return similarity >= _MIN_HEAD_SIMILARITY and _digits(line) == _digits(wanted)


def _top(grid: Grid) -> list[str]:
    """Return the lines of the head, and those after it that may belong to it too."""
    rows = [row for row in range(grid.height) if grid.row_texts[row]]
    length = max(grid.head_depth, 1)
    while length < min(MAX_HEAD_ROWS, len(rows) - 1) and not grid.has_amount(rows[length]):
        length += 1
    lines = _lines(grid)
    return [lines[row] for row in rows[:length]]


def _lines(grid: Grid) -> list[str]:
    return [without_separators("".join(texts)) for texts in grid.row_texts]


def _digits(line: str) -> list[str]:
    return list(filter(str.isdigit, line))
