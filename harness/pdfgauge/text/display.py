"""Formatting text, counts and lists for messages and reports."""

from collections.abc import Sequence
from itertools import groupby

import regex

_MAX_RANGES = 40
# ZWNJ and ZWJ are part of a word's spelling, so they are printed.
_UNPRINTABLE = regex.compile(r"(?V1)[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d]]")


def printable(text: str) -> str:
    """Return text on one line, with code points in place of invisible and control characters."""
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def backend_title(label: str, *, is_ours: bool) -> str:
    """Return a backend's name as it is shown, with "(ours)" after it if we made it."""
    return f"{label} (ours)" if is_ours else label


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def some_of(names: Sequence[str], most: int) -> str:
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def page_list(pages: Sequence[int]) -> str:
    """Format sorted page numbers as ranges, such as `pages 1-3, 7`."""
    runs = [list(run) for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0])]
    ranges = [f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs]
    return f"{'pages' if len(pages) > 1 else 'page'} {some_of(ranges, _MAX_RANGES)}"


def cause_of(error: Exception) -> str:
    return " ".join(str(error).split())[:100] or type(error).__name__
