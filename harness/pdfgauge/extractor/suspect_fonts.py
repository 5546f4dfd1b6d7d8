"""Finding the fonts whose text looks wrong, from the text layer alone."""

import re
from collections import defaultdict

import regex

from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.characters import PRIVATE_USE_CLASS, REPLACEMENT
from pdfgauge.text.symptoms import mixed_words

_UNMAPPED = re.compile(f"[{REPLACEMENT}{PRIVATE_USE_CLASS}]")
# Glyph numbers and the bytes of other scripts land here, mostly on accented Latin letters.
_JUST_PAST_ASCII = re.compile("[\xa1-\u02ff]")
# Shorter runs of letters may be codes and abbreviations, which need no vowels.
_LONG_WORD = re.compile("[A-Za-z\xc0-\u024f\u1e00-\u1eff]{6,}")
_VOWEL = re.compile("[aeiouyAEIOUY\xc0-\u024f\u1e00-\u1eff]")
_CAPITAL_INSIDE = re.compile("[a-z][A-Z]")
_SIGN = regex.compile(r"[\p{P}\p{S}]")


def suspect_fonts(content: PageContent, params: ExtractorParams) -> tuple[set[str], set[str]]:
    """Return the fonts with too many unmapped glyphs, and the others whose text is no language."""
    parts = defaultdict(list)
    for pieces in content.pieces.values():
        for before, piece in zip([None, *pieces], pieces, strict=False):
            # Cells and lines seldom have a space drawn between them.
            is_joined = _adjoins(before, piece, params.font_word_gap)
            parts[piece.font].append(piece.text if is_joined else f" {piece.text}")
    texts = {font: "".join(font_parts) for font, font_parts in parts.items()}
    sizes = {font: len(text) - text.count(" ") for font, text in texts.items()}
    unmapped = {font: len(_UNMAPPED.findall(text)) for font, text in texts.items()}
    unusable = {font for font in texts if unmapped[font] > params.unmapped_share * sizes[font]}
    enough = min(params.min_unmapped, max(sum(sizes.values()) / 2, 3))
    if sum(unmapped[font] for font in unusable) < enough:
        unusable = set()
    return unusable, {font for font, text in texts.items() if _is_odd(text, params)} - unusable


def _adjoins(before: TextPiece | None, piece: TextPiece, word_gap: float) -> bool:
    if before is None or before.font != piece.font:
        return False
    gap = max(piece.left - before.right, before.left - piece.right)
    return gap < word_gap * piece.size and abs(piece.middle - before.middle) < piece.size / 2


def _is_odd(text: str, params: ExtractorParams) -> bool:
    """Return whether the text looks like glyph numbers, or like the codes of another script."""
    sample, enough = text[:400], params.min_characters_to_judge
    if (size := len(sample) - sample.count(" ")) < enough:
        return False
    words = "".join(_LONG_WORD.findall(text[:2000]))
    vowels, signs = _VOWEL.findall(words), _SIGN.findall(sample)
    return (
        len(_JUST_PAST_ASCII.findall(sample)) > params.max_accented_share * size
        or (len(words) >= enough and len(vowels) < params.min_vowel_share * len(words))
        or len(_CAPITAL_INSIDE.findall(sample)) > params.max_inner_capital_share * size
        or (len(signs) > params.max_sign_share * size and len(set(signs)) >= 12)
        or sum(map(len, mixed_words(sample))) > params.max_mixed_script_share * size
    )
