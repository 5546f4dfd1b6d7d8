"""`row_recall`: the share of table rows whose cells come out apart, in order, and end a line."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import NamedTuple

from pdfgauge.scoring.alignment import align_stretch
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import (
    KEPT_HYPHEN,
    OPTIONAL_HYPHEN,
    offers_choice,
    separators,
    without_separators,
)
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.normalization import NORMALIZED
from pdfgauge.text.characters import HYPHENS
from pdfgauge.text.lines import lines_of

_MAY_BE_HYPHEN = HYPHENS + OPTIONAL_HYPHEN + KEPT_HYPHEN


class TruthRow(NamedTuple):
    cells: tuple[str, ...]
    # Whether the line break on that side may read as nothing.
    is_open_before: bool
    is_open_after: bool


def table_rows(truth: str) -> list[TruthRow]:
    """Return the lines that have tabs between two cells or more."""
    if "\t" not in truth:
        return []
    lines = [line for line in map(str.strip, truth.splitlines()) if line]
    rows = []
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        cells = tuple(filter(None, map(str.strip, line.split("\t"))))
        if len(cells) > 1:
            is_open_before = bool(before) and offers_choice(before, line)
            is_open_after = bool(after) and offers_choice(line, after)
            rows.append(TruthRow(cells, is_open_before, is_open_after))
    return rows


def row_recall(comparison: Comparison) -> float | None:
    rows = table_rows(comparison.normalized_lines[0])
    normalization = NORMALIZED[comparison.settings.profile]
    marked = {row: normalization.mark_truth(" ".join(row.cells)) for row in rows}
    if not (counts := Counter(row for row in rows if without_separators(marked[row]))):
        return None
    lines = normalization.after_layout("\n".join(lines_of(comparison.normalized_lines[1])))
    search = _RowSearch(comparison.normalized[1], lines.split("\n"))
    found = sum(search.count(row, marked[row], limit) for row, limit in counts.items())
    return found / counts.total()


class _RowSearch:
    def __init__(self, output: str, lines: list[str]) -> None:
        self._line_ends = set(accumulate(len(without_separators(line)) for line in lines))
        self._letters = without_separators(output)
        self._separators = separators(f" {output} ")
        self._last_found = 0

    def count(self, row: TruthRow, marked: str, limit: int) -> int:
        letters, wanted = without_separators(marked), separators(marked)
        found = 0
        # Rows mostly come in order, so searching on from the last keeps a long text linear.
        for start in chain(
            self._places(letters, self._last_found, len(self._letters)),
            self._places(letters, 0, self._last_found + len(letters) - 1),
        ):
            if self._ends_match(row, start, len(letters), wanted) and not any(
                align_stretch(expected, actual).distance
                for place in range(1, len(letters))
                if (expected := wanted.get(place, ""))
                != (actual := self._separators.get(start + place, ""))
            ):
                found, self._last_found = found + 1, start
                if found == limit:
                    break
        return found

    def _places(self, letters: str, start: int, end: int) -> Iterator[int]:
        while (start := self._letters.find(letters, start, end)) >= 0:
            yield start
            start += 1

    def _ends_match(self, row: TruthRow, start: int, length: int, wanted: dict[int, str]) -> bool:
        if start + length not in self._line_ends:
            return False
        before, after = (self._separators.get(place, "") for place in (start, start + length))
        starts_well = _end_matches(wanted.get(0, "")[::-1], before[::-1], row.is_open_before)
        return starts_well and _end_matches(wanted.get(length, ""), after, row.is_open_after)


def _end_matches(expected: str, actual: str, is_open: bool) -> bool:
    """Return whether the output has acceptable separators at one end of a row.

    `expected` and `actual` are the separators beyond the row's outermost letter, read outwards.
    """
    if expected.strip():
        # A sign, a dash for an empty cell, or a word that the truth hyphenates.
        is_hyphenation = is_open and expected in HYPHENS
        return is_hyphenation or any(character in _MAY_BE_HYPHEN for character in actual)
    return is_open or actual[:1].isspace()


METRIC = Metric(
    name="row_recall",
    title="Row recall",
    short_title="rows",
    measure=row_recall,
    higher_is_better=True,
    needs_whole_text=False,
    tolerance=0.0,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
)
