"""Marking line breaks, so that differences in wrapping and hyphenation count as no error.

A *marked* text has single spaces, and one of three markers wherever a line break can be read in
more than one way. The markers are whitespace, so none can be left over from the text itself.
"""

import re
from enum import Enum
from functools import lru_cache
from itertools import accumulate

import regex

from pdfgauge.text.characters import (
    CJK_PUNCTUATION_CLASS,
    HYPHENS,
    PDFIUM_HYPHEN,
    UNSPACED_CLASS,
    VARIATION_SELECTOR_CLASS,
)
from pdfgauge.text.lines import breaks_in_lone_runs, lines_of

OPTIONAL_SPACE = "\n"
OPTIONAL_HYPHEN = "\t"
KEPT_HYPHEN = "\v"
MARKERS = OPTIONAL_SPACE + OPTIONAL_HYPHEN + KEPT_HYPHEN

_HYPHEN_READINGS = tuple(hyphen + space for hyphen in HYPHENS for space in ("", " "))
# The shortest reading of each marker comes first.
READINGS = {
    OPTIONAL_SPACE: ("", " "),
    OPTIONAL_HYPHEN: ("", *_HYPHEN_READINGS),
    KEPT_HYPHEN: _HYPHEN_READINGS,
}
MARKER = re.compile(f"([{MARKERS}])")
_SEPARATOR_RUN = re.compile(f"([{HYPHENS} {MARKERS}]+)")

_WRAPS_BESIDE = regex.compile(
    rf"[{UNSPACED_CLASS}\p{{Hangul}}{CJK_PUNCTUATION_CLASS}{VARIATION_SELECTOR_CLASS}]"
)
_WRAPS_AFTER = regex.compile(r"[\p{Pd}/]")
# These count as CJK punctuation only where they follow CJK text.
_SHARED_PUNCTUATION = "”’\"'…‥"


class LoneLines(Enum):
    """How to read the breaks in a run of one-character lines."""

    LAYOUT = "like any other break"
    SPACED = "as spaces"
    FORGIVEN = "as a space or nothing, in any script"


def mark_breaks(text: str, lone_lines: LoneLines = LoneLines.LAYOUT) -> str:
    lines = lines_of(text)
    inside_runs = set() if lone_lines is LoneLines.LAYOUT else breaks_in_lone_runs(lines)
    marked = []
    for index, following in enumerate(lines[1:]):
        line = lines[index]
        if index in inside_runs and lone_lines is LoneLines.SPACED:
            marked.append(line + " ")
        elif line[-1] in HYPHENS:
            # A hyphen that stands alone hyphenates nothing: it is a dash, a sign or an empty cell.
            is_kept = not (last := line[-2:-1].strip()) or last.isdigit() or following[0].isdigit()
            marked.append(line[:-1] + (KEPT_HYPHEN if is_kept else OPTIONAL_HYPHEN))
        elif index in inside_runs or _may_wrap(line, following):
            marked.append(line + OPTIONAL_SPACE)
        else:
            marked.append(line + " ")
    return "".join(marked + lines[-1:])


def shortest_reading(marked: str) -> str:
    return marked.replace(OPTIONAL_SPACE, "").replace(OPTIONAL_HYPHEN, "").replace(KEPT_HYPHEN, "-")


def without_separators(marked: str) -> str:
    """Return the text without spaces, hyphens and markers, which is the same however it wraps."""
    for separator in " " + HYPHENS + MARKERS:
        marked = marked.replace(separator, "")
    return marked


def separators(marked: str) -> dict[int, str]:
    """Return the runs of spaces, hyphens and markers, keyed by the count of letters before them."""
    pieces = _SEPARATOR_RUN.split(marked)
    return dict(zip(accumulate(map(len, pieces[::2])), pieces[1::2], strict=False))


def offers_choice(line: str, following: str) -> bool:
    """Return True if the two lines may be joined without a space, as after a hyphen."""
    return line[-1] in HYPHENS + PDFIUM_HYPHEN or _may_wrap(line, following)


def would_glue(first: str, second: str) -> bool:
    """True if two characters with nothing between them read as one word or number."""
    return first.isalnum() and second.isalnum() and not _may_wrap(first, second)


def _may_wrap(line: str, following: str) -> bool:
    if (last := line[-1]) in _SHARED_PUNCTUATION:
        return _wraps_beside(following[0]) or _wraps_beside(line.rstrip(_SHARED_PUNCTUATION)[-1:])
    return _wraps_after(last) or _wraps_beside(following[0])


@lru_cache(maxsize=1 << 14)
def _wraps_beside(character: str) -> bool:
    return bool(_WRAPS_BESIDE.match(character))


@lru_cache(maxsize=1 << 14)
def _wraps_after(character: str) -> bool:
    return bool(_WRAPS_AFTER.match(character)) or _wraps_beside(character)
