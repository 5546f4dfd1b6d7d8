"""Showing users' text to people."""

from collections.abc import Sequence
from itertools import groupby

import regex

_MAX_RANGES = 40
# ZWNJ and ZWJ are spelling.
_UNPRINTABLE = regex.compile(r"(?V1)[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d]]")


def printable(text: str) -> str:
    """Text on one line, with code points for what would be invisible or steer the terminal."""
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def backend_title(label: str, *, is_ours: bool) -> str:
    """Return a backend's name as it is shown, which says so each time if we made it."""
    return f"{label} (ours)" if is_ours else label


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some_of(names: Sequence[str], most: int) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + f" and {more:,} more" * (more > 0)


def page_list(pages: Sequence[int]) -> str:
    """Such as `pages 1-3, 7`, from numbers in order."""
    runs = [list(run) for _, run in groupby(enumerate(pages), lambda each: each[1] - each[0])]
    ranges = [f"{run[0][1]}-{run[-1][1]}" if len(run) > 1 else str(run[0][1]) for run in runs]
    return f"page{'s' * (len(pages) > 1)} {some_of(ranges, _MAX_RANGES)}"


def cause_of(error: Exception) -> str:
    return " ".join(str(error).split())[:100] or type(error).__name__
