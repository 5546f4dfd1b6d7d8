"""A text's lines."""

import unicodedata
from itertools import groupby

from pdfgauge.text.characters import PDFIUM_HYPHEN

_LONE_RUN = 3
_LONGEST_CHARACTER = 4


def lines_of(text: str) -> list[str]:
    """The lines that are not blank, with single spaces."""
    text = text.replace(PDFIUM_HYPHEN, "-\n").replace("\r", "\n").replace("\f", "\n")
    # A printable line has no whitespace but plain spaces, and needs no splitting.
    lines = [
        line.strip() if line.isprintable() and "  " not in line else " ".join(line.split())
        for line in text.split("\n")
    ]
    return list(filter(None, lines))


def breaks_in_lone_runs(lines: list[str]) -> set[int]:
    """The index of each line that is followed by a break inside a run of one-character lines."""
    lone = [
        index
        for index, line in enumerate(lines)
        if len(line) <= _LONGEST_CHARACTER
        and all(unicodedata.category(mark)[0] == "M" for mark in line[1:])
    ]
    breaks: set[int] = set()
    for _, group in groupby(enumerate(lone), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        if len(run) >= _LONE_RUN:
            breaks.update(run[:-1])
    return breaks
