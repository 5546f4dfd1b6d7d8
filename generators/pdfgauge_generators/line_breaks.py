"""Finding where a line may break, for the producers that cannot do it themselves."""

from functools import cache

import pyphen
import regex

from pdfgauge.text.characters import CJK_CLASS, SOFT_HYPHEN

_CJK = f"[{CJK_CLASS}]"
_NEVER_FIRST = r"[\p{M}\p{Pe}\p{Pf} 、。，．・：；？！ー々ゃゅょっャュョッァィゥェォ%％…]"
_NEVER_LAST = r"[\p{Ps}\p{Pi}]"
_BREAK = regex.compile(
    rf"(?V1)(?<= )|(?:(?<={_CJK})|(?={_CJK}))(?<!{_NEVER_LAST})(?!{_NEVER_FIRST})"
)
# Only whole words: a break inside an address would look like a part of it.
_PLAIN_WORD = regex.compile(r"(?<![^\s(“„«’])\p{Latin}{6,}(?=[.,;:!?)”“»]*(?:\s|$))")
_DICTIONARIES = {"en": "en_GB"}


def unbreakable_pieces(text: str) -> list[str]:
    """Split into words with their trailing space, and CJK characters with their punctuation."""
    return list(filter(None, _BREAK.split(text)))


def with_soft_hyphens(text: str, language: str) -> str:
    if not (dictionary := _dictionary(language)):
        return text
    text = _PLAIN_WORD.sub(lambda word: str(dictionary.inserted(word[0], SOFT_HYPHEN)), text)
    # Inside a ligature it would end up in the PDF's text, though no reader sees it.
    return regex.sub(f"(?<=f){SOFT_HYPHEN}(?=[fil])", "", text)


@cache
def _dictionary(language: str) -> pyphen.Pyphen | None:
    name = pyphen.language_fallback(_DICTIONARIES.get(language, language))
    return pyphen.Pyphen(lang=name, left=3, right=3) if name else None
