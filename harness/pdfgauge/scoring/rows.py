"""`row_recall`: table rows whose cells come out together, apart and in order."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from pdfgauge.scoring.fitting import fit_stretch
from pdfgauge.scoring.layout import separators, without_separators, would_glue
from pdfgauge.text.characters import HYPHENS

# A word hyphenated across a break keeps its row together.
_LINE_END = re.compile(rf"(?<!\w[{HYPHENS}])\n")


def table_rows(truth: str) -> list[list[str]]:
    """The cells of each line that has tabs between two or more."""
    lines = (
        line.split("\t") for line in _LINE_END.split("\n".join(truth.splitlines())) if "\t" in line
    )
    rows = ([cell.strip() for cell in line if cell.strip()] for line in lines)
    return [cells for cells in rows if len(cells) > 1 and without_separators("".join(cells))]


def row_recall(rows: list[str], output: str) -> float | None:
    """The rows, with spaces between their cells, and the output are marked."""
    if not rows:
        return None
    search = _RowSearch(output)
    return sum(search.count(row, most) for row, most in Counter(rows).items()) / len(rows)


class _RowSearch:
    def __init__(self, output: str) -> None:
        self._letters = without_separators(output)
        self._separators = separators(output)
        self._last_found = 0

    def count(self, row: str, most: int) -> int:
        letters, wanted = without_separators(row), separators(row)
        found = 0
        # Rows mostly come in order, so searching on from the last keeps a long text linear.
        for start in chain(
            self._places(letters, self._last_found, len(self._letters)),
            self._places(letters, 0, self._last_found + len(letters) - 1),
        ):
            if self._fits(start, len(letters), wanted):
                found, self._last_found = found + 1, start
                if found == most:
                    break
        return found

    def _places(self, letters: str, start: int, end: int) -> Iterator[int]:
        while (start := self._letters.find(letters, start, end)) >= 0:
            yield start
            start += 1

    def _fits(self, start: int, length: int, wanted: dict[int, str]) -> bool:
        if self._is_glued(start) or self._is_glued(start + length):
            return False
        return not any(
            fit_stretch(own, theirs).distance
            for place in range(1, length)
            if (own := wanted.get(place, "")) != (theirs := self._separators.get(start + place, ""))
        )

    def _is_glued(self, place: int) -> bool:
        return place not in self._separators and would_glue(
            self._letters[place - 1 : place], self._letters[place : place + 1]
        )
