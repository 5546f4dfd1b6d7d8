"""Finding the values in a text: amounts, dates, e-mail addresses and URLs."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import regex

from pdfgauge.scoring.line_breaks import would_glue
from pdfgauge.text.characters import UNSPACED_CLASS

_WORD = "A-Za-z0-9_"
_URL = rf"(?:https?://|www\.)[-{_WORD}.~:/?#@!$&*+,;=%]*[{_WORD}/]"
_ADDRESS = rf"(?<![-{_WORD}.%+])[-{_WORD}.%+]++@[-{_WORD}]+(?:\.[-{_WORD}]+)+"

_MINUS = "[-‐–−]"
# After a letter of a spaced script a hyphen joins. Japanese accounts write a triangle for minus.
_LEADING_SIGN = rf"(?<![[\p{{L}}\p{{M}}\p{{N}}\p{{Sc}}%]--[{UNSPACED_CLASS}]])(?:{_MINUS}|[△▲])"
# A sign that stands apart between two numbers goes with the next if it is of these currencies.
_WRITTEN_FIRST = "[$£¥₩₹]"
_PERCENT = "%٪‰"
_UNIT = rf"[\p{{Sc}}{_PERCENT}円元원]"
# After most things a point ends a sentence.
_NUMBER = r"(?:(?<![^-−\s(\p{Sc}])\.)?\p{N}+(?:[-‐–.,:/٫٬]\p{N}+)*"
_UNIT_AFTER = (
    rf"(?:(?P<unit>[{_PERCENT}円元원]|\p{{Sc}}(?!\p{{N}}))"
    rf"| (?!{_WRITTEN_FIRST} ?[-−(]?\p{{N}})(?P<unit>{_UNIT})(?![-−(]?\p{{N}}))"
)
_OPENING = r"(?P<opening>\() ?"
_AMOUNT = (
    rf"(?:{_OPENING})?(?P<sign>{_LEADING_SIGN})?"
    rf"(?:(?:[A-Z]{{1,2}}(?=\$))?(?P<unit>\p{{Sc}}) ?(?:{_OPENING}|(?P<sign>{_MINUS}))?"
    rf"|(?P<unit>[%٪]))?"
    rf"(?P<number>{_NUMBER})(?(unit)|{_UNIT_AFTER}?)"
    rf"(?(opening)(?: ?(?P<closing>\))(?(unit)|{_UNIT_AFTER}?))?)"
    rf"(?:(?P<sign>{_MINUS})(?![^\s\p{{Terminal_Punctuation}}\p{{Pe}}])(?(unit)|{_UNIT_AFTER}?))?"
)
# Looking at the first character spares trying the whole pattern at every place.
_MAY_START_AMOUNT = r"(?=[-‐–−△▲(%٪.A-Z\p{Sc}\p{N}])"
_VALUE = regex.compile(f"(?V1){_URL}|{_ADDRESS}|{_MAY_START_AMOUNT}{_AMOUNT}")
_DECIMALS = regex.compile(r"[\d,.٬]*[.,٫]\d+")


class Value(NamedTuple):
    """A value, which is the same however its sign is written and wherever its unit stands."""

    # The number as it is written, or the whole address.
    text: str
    is_negative: bool = False
    # A currency or a percent sign.
    unit: str = ""


class FoundValue(NamedTuple):
    value: Value
    written: str
    # True if it is part of a word, as in A4.
    is_attached: bool


def find_values(text: str, cells: Container[str] = ()) -> Iterator[FoundValue]:
    """Yield each value in the text.

    Brackets are a sign round an amount with decimals or a currency, and round any number that is
    one of `cells`, as in "(500)".
    """
    for match in _VALUE.finditer(text):
        written, (start, end) = match[0], match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        is_attached = would_glue(before, written[0]) or would_glue(written[-1], after)
        yield FoundValue(_value_of(match, cells), written, is_attached)


def values_in(text: str) -> list[str]:
    """Return the numbers and addresses in a text, with a hyphen before each negative number."""
    values = (found.value for found in find_values(text))
    return [f"-{value.text}" if value.is_negative else value.text for value in values]


def _value_of(match: regex.Match[str], cells: Container[str]) -> Value:
    number, unit = match["number"], match["unit"] or ""
    if number is None:
        return Value(match[0])
    if match["closing"] and not match["sign"]:
        is_amount = bool(_DECIMALS.fullmatch(number)) or unit not in _PERCENT
        return Value(number, is_amount or match[0].replace(" ", "") in cells, unit)
    return Value(number, bool(match["sign"]), unit)
