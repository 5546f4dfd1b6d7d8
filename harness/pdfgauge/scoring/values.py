"""Finding the values in a text: amounts, dates, e-mail addresses and URLs."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import regex

from pdfgauge.text.characters import UNSPACED_CLASS

_WORD = "A-Za-z0-9_"
_URL = rf"(?:https?://|www\.)[-{_WORD}.~:/?#@!$&*+,;=%]*[{_WORD}/]"
_ADDRESS = rf"(?<![-{_WORD}.%+])[-{_WORD}.%+]++@[-{_WORD}]+(?:\.[-{_WORD}]+)+"

_MINUS = "[-‐–−]"
# After a letter of a spaced script a hyphen joins. Japanese accounts write a triangle for minus.
_LEADING_SIGN = rf"(?<![[\p{{L}}\p{{M}}\p{{N}}\p{{Sc}}%]--[{UNSPACED_CLASS}]])(?:{_MINUS}|[△▲])"
# A sign that stands apart between two numbers goes with the next if it is of these currencies.
_WRITTEN_FIRST = "[$£¥₩₹]"
_UNIT = r"[\p{Sc}%٪‰]"
# After most things a point ends a sentence.
_NUMBER = r"(?:(?<![^-−\s(\p{Sc}])\.)?\p{N}+(?:[-‐–.,:/٫٬]\p{N}+)*"
_UNIT_AFTER = (
    rf"(?:(?P<unit>[%٪‰円元원]|\p{{Sc}}(?!\p{{N}}))"
    rf"| (?!{_WRITTEN_FIRST} ?[-−(]?\p{{N}})(?P<unit>{_UNIT}|[円元원])(?![-−(]?\p{{N}}))"
)
_OPENING = r"(?P<opening>\() ?"
_AMOUNT = (
    rf"(?:{_OPENING})?(?P<sign>{_LEADING_SIGN})?"
    rf"(?:(?:[A-Z]{{1,2}}(?=\$))?(?P<unit>\p{{Sc}}) ?(?:{_OPENING}|(?P<sign>{_MINUS}))?"
    rf"|(?P<unit>[%٪]))?"
    rf"(?P<number>{_NUMBER})(?(unit)|{_UNIT_AFTER}?)"
    rf"(?(opening)(?: ?(?P<closing>\))(?(unit)|{_UNIT_AFTER}?))?)"
    rf"(?:(?P<sign>{_MINUS})(?![^\s.,;)])(?(unit)|{_UNIT_AFTER}?))?"
)
_VALUE = regex.compile(f"(?V1){_URL}|{_ADDRESS}|{_AMOUNT}")
_DECIMALS = regex.compile(r"[\d,.٬]*[.,٫]\d+")


class Value(NamedTuple):
    """A value, which is the same however its sign is written and wherever its unit stands."""

    # The number as it is written, or the whole address.
    text: str
    is_negative: bool = False
    # A currency or a percent sign.
    unit: str = ""


def find_values(text: str, cells: Container[str] = ()) -> Iterator[tuple[Value, int, int]]:
    """Yield each value with its start and end.

    Brackets are a sign round an amount with decimals or a currency, and round any number that is
    one of `cells`, as in "(500)".
    """
    for match in _VALUE.finditer(text):
        number, unit = match["number"], match["unit"] or ""
        if number is None:
            yield Value(match[0]), *match.span()
            continue
        is_negative = match["sign"] is not None
        if match["closing"] and not is_negative:
            is_amount = _DECIMALS.fullmatch(number) or unit not in "%٪‰"
            is_negative = bool(is_amount) or match[0].replace(" ", "") in cells
        yield Value(number, is_negative, unit), *match.span()


def values_in(text: str) -> list[str]:
    """Return the numbers and addresses in a text, with a hyphen before each negative number."""
    return [
        f"-{value.text}" if value.is_negative else value.text for value, *_ in find_values(text)
    ]
