"""Cutting a text into the tokens by which an output and an OCR reference are compared."""

import regex

from pdfgauge.text.characters import SOFT_HYPHEN, UNSPACED_CLASS
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.folding import fold_compatible, straighten_quotes

# Korean has spaces, but its lines wrap between any two syllables, and OCR often misses them.
_SINGLE = rf"[{UNSPACED_CLASS}\p{{Hangul}}]"
# A word or a number, or one character of a script whose words do not show.
TOKEN = regex.compile(rf"(?V1){_SINGLE}|\p{{N}}+|[\p{{L}}\p{{M}}--{_SINGLE}]+")
_LINE_END_HYPHEN = regex.compile(rf"(?<=\p{{L}})[-\u2010{SOFT_HYPHEN}] *\r?\n\s*(?=\p{{Ll}})")
# Vertical text often comes out as one character a line, numbers and Latin words included.
_LONE_LINES = regex.compile(r"(?m)^(?:[^\r\n]\r?\n){2,}\S(?=\r?$)")


def comparable(text: str) -> str:
    """Return a text without the differences of notation that OCR cannot see."""
    text = _LINE_END_HYPHEN.sub("", repair_characters(text))
    text = _LONE_LINES.sub(_joined_if_vertical, text)
    return straighten_quotes(fold_compatible(text))


def _joined_if_vertical(run: regex.Match[str]) -> str:
    return regex.sub(r"\r?\n", "", run[0]) if regex.search(_SINGLE, run[0]) else run[0]


def tokens_of(text: str) -> list[str]:
    return TOKEN.findall(comparable(text))
