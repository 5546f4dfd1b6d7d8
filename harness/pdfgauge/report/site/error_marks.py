"""A text as HTML, with its errors marked and its invisible characters shown."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple

import regex
from markupsafe import Markup

from pdfgauge.scoring.error_spans import LocatedErrors

# ZWNJ and ZWJ are spelling, and variation selectors belong to their letter.
_HIDDEN_CLASS = (
    r"[[\p{C}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]"
    r"--[\t\n\r\f\u200c\u200d\p{Variation_Selector}]]"
)
_HIDDEN = regex.compile(f"(?V1){_HIDDEN_CLASS}")
_JOINING = r"[\p{Joining_Type=D}\p{Joining_Type=R}\p{Joining_Type=C}[\p{Arabic}&&\p{L}]]"
# A unit is what highlighting must not split: a word whose letters join, or else a grapheme.
_UNIT = regex.compile(
    rf"(?V1)(?:(?={_JOINING})\X(?:{_HIDDEN_CLASS}+(?=\p{{M}}|{_JOINING})\p{{M}}*)?)+|\X"
)
_BREAK = regex.compile(r"\r\n|[\r\n\f]")
_AROUND_BREAKS = regex.compile(f"({_BREAK.pattern})")
_NON_ASCII = regex.compile(r"[^\s!-~]")


class Mark(NamedTuple):
    """A span of a text that is in error. An empty one is a place where something is missing."""

    start: int
    end: int
    # The marks of one error share a number, which counts from 1. It is 0 if they are not counted.
    number: int = 0


def marked(located: LocatedErrors, element: str, extra: frozenset[str] = frozenset()) -> Markup:
    """Return HTML with each error inside an `element` tag, naming any `extra` character in it."""
    marks = [Mark(*found.span()) for found in regex.finditer(b"\1+", located.wrong)]
    return with_marks(located.text, marks, element, extra)


def with_marks(text: str, marks: Sequence[Mark], element: str, extra: frozenset[str]) -> Markup:
    """Return HTML with an `element` tag for each mark, which lists its errors in `data-n`."""
    pieces, done = [], 0
    for start, end, numbers in _on_whole_units(text, marks):
        shown = _wrong(text[start:end], extra)
        listed = " ".join(str(number) for number in dict.fromkeys(numbers) if number)
        attribute = f' data-n="{listed}"' if listed else ""
        pieces += [_plain(text[done:start]), f"<{element}{attribute}>{shown}</{element}>"]
        done = end
    return Markup("".join(pieces) + _plain(text[done:]))


def is_inside_unit(text: str, index: int) -> bool:
    """Return True if a cut before the index would part a grapheme or two letters that join."""
    return bool(_UNIT.fullmatch(text[index - 1 : index + 1]))


def extra_characters(truth: str, output: str) -> Counter[str]:
    """Count the output's non-ASCII characters that the truth lacks, such as look-alikes."""
    known = set(truth)
    return Counter(character for character in _NON_ASCII.findall(output) if character not in known)


def is_hidden(character: str) -> bool:
    return bool(_HIDDEN.match(character))


def character_name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def _on_whole_units(text: str, marks: Sequence[Mark]) -> Iterator[tuple[int, int, list[int]]]:
    """Yield each mark's span, widened to whole units, with the numbers of the marks in that.

    So a letter that is missing inside a joined word marks the word, and leaves it joined.
    """
    if not marks:
        return
    bounds = [0, *accumulate(map(len, _UNIT.findall(text)))]
    start, end = 0, 0
    numbers: list[int] = []
    for mark in sorted(marks):
        first = bounds[bisect_right(bounds, mark.start) - 1]
        if numbers and first >= end and (first > end or mark.number != numbers[-1]):
            yield start, end, numbers
            numbers = []
        start = start if numbers else first
        end = max(end, bounds[bisect_left(bounds, mark.end)])
        numbers.append(mark.number)
    yield start, end, numbers


def _wrong(text: str, extra: frozenset[str]) -> str:
    return "".join(
        escape(piece)
        if extra.isdisjoint(piece) and not (_BREAK.match(piece) or _HIDDEN.search(piece))
        else "".join(_wrong_unit(unit, extra) for unit in _UNIT.findall(piece))
        for piece in _AROUND_BREAKS.split(text)
    )


def _wrong_unit(unit: str, extra: frozenset[str]) -> str:
    if unit.isalnum() and extra.isdisjoint(unit) and not _HIDDEN.search(unit):
        return unit
    if _BREAK.match(unit):
        return f'<span class="break"></span>{_plain(unit)}'
    # Code points stand after the word, so that its letters still join.
    visible = _HIDDEN.sub("", unit)
    hidden = "".join(map(_code_point, _HIDDEN.findall(unit)))
    if names := [character_name(character) for character in visible if character in extra]:
        return f'<abbr title="{escape(", ".join(names))}">{escape(visible)}</abbr>{hidden}'
    return escape(visible) + hidden


def _plain(text: str) -> str:
    shown = _HIDDEN.sub(lambda found: _code_point(found[0]), escape(text))
    return _BREAK.sub(lambda found: "<hr>" if found[0] == "\f" else "\n", shown)


def _code_point(character: str) -> str:
    return f'<bdi class="code" title="{character_name(character)}">U+{ord(character):04X}</bdi>'
