"""A first guess at the cells of a table that was drafted as lines of text."""

import re
from collections import Counter
from itertools import groupby
from statistics import median_high

from pdfgauge.model.document import Cell

_SEGMENT = re.compile(r"\S+(?: \S+)*")
# A value with its sign, or a run of words that have no digit.
_VALUE_OR_WORDS = re.compile(r"(?:[$€£¥] )?\S*\d\S*(?: %)?|[^\s\d]+(?: (?![$€£¥] )[^\s\d]+(?!\S))*")
# Heads that span columns may cross a gap in this share of the lines.
_MAX_SHARE_CROSSING = 0.2


def cells_of(text: str) -> list[Cell]:
    """Return a row for each line, cut at tabs, or else at wide gaps, or else round each number."""
    lines = [line for line in text.splitlines() if line.strip()] or ["\t", "\t"]
    if any("\t" in line for line in lines):
        rows = [line.split("\t") for line in lines]
    elif 2 * sum("  " in line.strip() for line in lines) >= len(lines):
        rows = _cut_at_gaps(lines)
    else:
        rows = _cut_round_numbers(lines)
    width = max(map(len, rows))
    return [
        Cell(content.strip(), number, column)
        for number, row in enumerate(rows)
        for column, content in enumerate(row + [""] * (width - len(row)))
    ]


def _cut_round_numbers(lines: list[str]) -> list[list[str]]:
    """Cut no line into more cells than most have, since numbers also stand inside cells."""
    rows = [_VALUE_OR_WORDS.findall(" ".join(line.split())) for line in lines]
    last = median_high(map(len, rows)) - 1
    return [[*row[:last], " ".join(row[last:])] for row in rows]


def _cut_at_gaps(lines: list[str]) -> list[list[str]]:
    """Put each segment of a line into the column that it overlaps most."""
    segments = [list(_SEGMENT.finditer(line)) for line in lines]
    cover = Counter(place for row in segments for found in row for place in range(*found.span()))
    crossing = int(_MAX_SHARE_CROSSING * len(lines))
    runs = groupby(range(max(cover) + 1), lambda place: cover[place] > crossing)
    columns = [list(places) for is_column, places in runs if is_column] or [[0]]
    rows = [[""] * len(columns) for _ in lines]
    for row, own in zip(rows, segments, strict=True):
        for found in own:
            overlaps = [min(found.end(), run[-1]) - max(found.start(), run[0]) for run in columns]
            row[overlaps.index(max(overlaps))] += f" {found[0]}"
    return rows
