"""A text as HTML, with its errors marked and its invisible characters shown."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from html import escape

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
_NON_ASCII = regex.compile(r"[^\s!-~]")


def marked(located: LocatedErrors, element: str, extra: frozenset[str] = frozenset()) -> Markup:
    """Return HTML with each error inside an `element` tag, naming any `extra` character in it."""
    pieces = []
    for text, is_wrong in _runs(located):
        if is_wrong:
            shown = "".join(_wrong_unit(unit, extra) for unit in _UNIT.findall(text))
            pieces.append(f"<{element}>{shown}</{element}>")
        else:
            pieces.append(_plain(text))
    return Markup("".join(pieces))


def extra_characters(truth: str, output: str) -> Counter[str]:
    """Count the output's non-ASCII characters that the truth lacks, such as look-alikes."""
    known = set(truth)
    return Counter(character for character in _NON_ASCII.findall(output) if character not in known)


def is_hidden(character: str) -> bool:
    return bool(_HIDDEN.match(character))


def character_name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def _runs(located: LocatedErrors) -> Iterator[tuple[str, bool]]:
    """Yield stretches of whole units that are all right or all wrong, with True if wrong."""
    text, wrong = located.text, located.wrong
    start, was_wrong = 0, False
    for unit in _UNIT.finditer(text) if 1 in wrong else ():
        unit_start, end = unit.span()
        if (is_wrong := wrong.find(1, unit_start, end) >= 0) != was_wrong:
            yield text[start:unit_start], was_wrong
            start, was_wrong = unit_start, is_wrong
    yield text[start:], was_wrong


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
