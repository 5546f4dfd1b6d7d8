"""The patterns by which optional parts are found in a text."""

import re

from pdfgauge.model.document import OptionalKind
from pdfgauge.text.characters import ANY_NUMBER, ANY_WORD, ANY_YEAR, HYPHENS, SUPERSCRIPTS

# These stand inside a line of the body, so they may touch its words.
INLINE_KINDS = {"ruby", "note-mark", "generated"}

_NUMBER = r"\d(?<!\d\d)\d{0,4}+(?!\d)"
NUMBER_ALONE = re.compile(rf"(?<!\S){_NUMBER}(?!\S)")
_PLACEHOLDERS = {
    ANY_NUMBER: _NUMBER,
    ANY_WORD: r"[^\W\d]{1,20}+",
    ANY_YEAR: r"\d(?<!\d\d)\d{3}(?!\d)",
}
_GOES_ON = r"(?<=[A-Za-z\d])[A-Za-z\d]|(?<=\d)\.\d|(?<=\d\.)\d"
# Brackets may come apart from their number, but a number or word stays whole.
_MARKER_PIECE = re.compile(r"[A-Za-z\d.]+|\S")
_LINE_END = r"(?=[^\S\n\f]*(?:[\n\f]|\Z))"


def expression(text: str, between: str = "") -> str:
    """Return a regular expression for a text with placeholders, and `between` its characters."""
    return between.join(_PLACEHOLDERS.get(character) or re.escape(character) for character in text)


def pattern_of(text: str, kind: OptionalKind) -> re.Pattern[str]:
    """Return the pattern that finds each copy of an optional part."""
    if kind == "formula":
        # A hyphen that follows a word at the end of a line belongs to that word.
        return re.compile(r"(?<!\w)-|-(?!\s*\n)" if text == "-" else re.escape(text))
    if text == ANY_NUMBER:
        if kind == "line-number":
            return re.compile(rf"(?<!\S){_NUMBER}{_LINE_END}|(?<![^\n\f]) *{_NUMBER}(?!\S)")
        return re.compile(rf"(?<!\d[.,]){_NUMBER}(?![.,]\d)")
    if kind == "contents-entry":
        # A leader swallows its full stop, and its page number may have changed.
        title = _wrapped(text[0] + text[1:].removesuffix("."))
        stop = r"\.?" if text.endswith(".") else ""
        return re.compile(rf"{title}{stop}(?:[^\S\n\f]+{_NUMBER}{_LINE_END})?")
    if kind == "list-number":
        # It is a word of its own. Looking behind after the first character is far quicker.
        first = re.escape(text[0])
        whole = r"\s*".join(map(re.escape, _MARKER_PIECE.findall(text)))
        return re.compile(rf"{first}(?<!\S.){whole.removeprefix(first)}(?!{_GOES_ON})")
    if any(character.isalpha() or character in _PLACEHOLDERS for character in text):
        # A longer part may wrap, but a number that is split is two numbers.
        return re.compile(rf"\b{_wrapped(text)}" if text[0] == ANY_WORD else _wrapped(text))
    if text in HYPHENS:
        return re.compile(rf"(?<!\S){text}(?!\S)")
    if kind == "page-number" and " " in text:
        return re.compile(re.escape(text).replace(r"\ ", " *"))
    forms = {text, text.translate(SUPERSCRIPTS)} if kind in INLINE_KINDS else {text}
    return re.compile("|".join(map(re.escape, sorted(forms))))


def _wrapped(text: str) -> str:
    return expression(text.replace(" ", ""), r"\s*")
