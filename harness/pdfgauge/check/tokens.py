"""Cutting a text into the tokens by which an output and an OCR reference are compared."""

import regex

from pdfgauge.text.characters import SOFT_HYPHEN, UNSPACED_CLASS
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.folding import fold_compatible, straighten_quotes

# A word or a number, or one character of a script that has no spaces.
TOKEN = regex.compile(rf"(?V1)[{UNSPACED_CLASS}]|\p{{N}}+|[\p{{L}}\p{{M}}--[{UNSPACED_CLASS}]]+")
_LINE_END_HYPHEN = regex.compile(rf"(?<=\p{{L}})[-\u2010{SOFT_HYPHEN}] *\r?\n\s*(?=\p{{Ll}})")


def comparable(text: str) -> str:
    """Return a text without the differences of notation that OCR cannot see."""
    text = _LINE_END_HYPHEN.sub("", repair_characters(text))
    return straighten_quotes(fold_compatible(text))


def tokens_of(text: str) -> list[str]:
    return TOKEN.findall(comparable(text))
