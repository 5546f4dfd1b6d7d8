"""Splitting a text into lines, and finding runs of one-character lines."""

import re
import unicodedata
from itertools import groupby

from pdfgauge.text.characters import PDFIUM_HYPHEN

# Fraktur prints a double hyphen, and transcriptions write a not sign for one that ends a line.
OTHER_HYPHENS = "⸗¬"

_OTHER_HYPHEN = re.compile(rf"[{OTHER_HYPHENS}](?<=\S.)(?=[^\S\n]*\n)")
_MIN_LONE_LINES = 3
_MAX_CODE_POINTS = 4


def lines_of(text: str) -> list[str]:
    """Return the lines that are not blank, with their whitespace collapsed."""
    text = text.replace(PDFIUM_HYPHEN, "-\n").replace("\r", "\n").replace("\f", "\n")
    # A printable line has no whitespace but plain spaces, and needs no splitting.
    lines = [
        line.strip() if line.isprintable() and "  " not in line else " ".join(line.split())
        for line in with_plain_hyphens(text).split("\n")
    ]
    return list(filter(None, lines))


def with_plain_hyphens(text: str) -> str:
    return _OTHER_HYPHEN.sub("-", text) if any(map(text.__contains__, OTHER_HYPHENS)) else text


def breaks_in_lone_runs(lines: list[str]) -> set[int]:
    """Return the indices of the lines in runs of one-character lines, except each run's last."""
    lone = [
        index
        for index, line in enumerate(lines)
        if len(line) <= _MAX_CODE_POINTS
        and all(unicodedata.category(mark)[0] == "M" for mark in line[1:])
    ]
    breaks: set[int] = set()
    for _, group in groupby(enumerate(lone), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        if len(run) >= _MIN_LONE_LINES:
            breaks.update(run[:-1])
    return breaks
