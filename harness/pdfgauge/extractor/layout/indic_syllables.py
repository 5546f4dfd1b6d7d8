"""Putting Indic syllables in the order of typing, where their glyphs are in the order of print."""

import re
from functools import lru_cache

import regex

from pdfgauge.extractor.page_content import TextPiece

INDIC = re.compile("[\u0900-\u0dff]")
_VIRAMA = r"\p{Canonical_Combining_Class=9}"
# An r that opens a syllable is printed as a hook over its end, often in one glyph with a vowel.
_REPH = regex.compile(rf"(\p{{M}}*)([रরરରರ]{_VIRAMA})(\p{{M}}*)")
# A glyph's kind is a letter: a vowel sign that is Printed first, a Half form, a Consonant, a
# Virama, a form that is Joined under or after a consonant, a Reph, another Mark, or Other.
_KINDS = {
    "P": regex.compile(r"\p{Indic_Positional_Category=Left}"),
    "R": _REPH,
    "H": regex.compile(rf"\p{{L}}.*{_VIRAMA}\u200d?"),
    "C": regex.compile(r"\p{Indic_Syllabic_Category=Consonant}.*"),
    "V": regex.compile(_VIRAMA),
    "J": regex.compile(rf"{_VIRAMA}.+|\p{{Indic_Syllabic_Category=Nukta}}"),
    "M": regex.compile(r"\p{M}+"),
}
_SYLLABLE = re.compile("(P?)(?:H|CJ*V)*CJ*([MR]*)")
# No typed text has these.
_PRINTED_ORDER = re.compile("(?<![CJ])P|[CJM]R(?![CH])")


def with_syllables_ordered(pieces: list[TextPiece]) -> list[TextPiece]:
    """Return the pieces, with each syllable that is out of order merged into one."""
    kinds = "".join([_kind(piece.text) for piece in pieces])
    if not _PRINTED_ORDER.search(kinds):
        return pieces
    ordered, done = [], 0
    for syllable in _SYLLABLE.finditer(kinds):
        if not syllable[1] and "R" not in syllable[2]:
            continue
        start, end = syllable.span()
        texts = [piece.text for piece in pieces[start:end]]
        vowels, marks = len(syllable[1]), syllable.start(2) - start
        ending, reph = "".join(texts[marks:]), ""
        if found := _REPH.fullmatch(ending):
            ending, reph = found[1] + found[3], found[2]
        whole = pieces[start]
        whole.text = "".join([reph, *texts[vowels:marks], *texts[:vowels], ending])
        whole.right = max(
            piece.right for piece in pieces[start:end] if piece.right > piece.left or piece is whole
        )
        ordered += pieces[done : start + 1]
        done = end
    return ordered + pieces[done:]


@lru_cache(maxsize=1 << 12)
def _kind(text: str) -> str:
    kinds = (kind for kind, pattern in _KINDS.items() if pattern.fullmatch(text))
    return next(kinds, "O") if INDIC.match(text) else "O"
