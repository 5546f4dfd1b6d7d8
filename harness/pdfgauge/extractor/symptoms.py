"""What a text layer shows of its own soundness, font by font, without a look at the page."""

import re
from collections import defaultdict

import regex

from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import Glyph
from pdfgauge.text.symptoms import mixed_words

_NO_CHARACTER = re.compile("[\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]")
# Where glyph numbers and the bytes of other scripts land: accented Latin letters, mostly.
_JUST_PAST_ASCII = re.compile("[\xa1-\u02ff]")
# Shorter runs of letters may be codes and abbreviations, which need no vowels.
_LONG_WORD = re.compile("[A-Za-z\xc0-\u024f\u1e00-\u1eff]{6,}")
_VOWEL = re.compile("[aeiouyAEIOUY\xc0-\u024f\u1e00-\u1eff]")
_CAPITAL_INSIDE = re.compile("[a-z][A-Z]")
_SIGN = regex.compile(r"[\p{P}\p{S}]")
# Fewer are icons or the odd sign of a formula.
_MIN_LOST = 20
_LOST_SHARE = 0.25
_MIN_TO_JUDGE = 60
# In ems.
_WORD_GAP = 0.2


def suspect_fonts(drawing: Drawing) -> tuple[set[str], set[str]]:
    """Those whose text is unusable, and those whose text does not look like any language."""
    pieces = defaultdict(list)
    for glyphs in drawing.glyphs.values():
        for before, glyph in zip([None, *glyphs], glyphs, strict=False):
            # Cells and lines seldom have a space drawn between them.
            pieces[glyph.font].append(glyph.text if _adjoins(before, glyph) else f" {glyph.text}")
    texts = {font: "".join(each) for font, each in pieces.items()}
    lost = {font: len(_NO_CHARACTER.findall(text)) for font, text in texts.items()}
    unusable = {
        font
        for font, text in texts.items()
        if lost[font] > _LOST_SHARE * (len(text) - text.count(" "))
    }
    enough = min(_MIN_LOST, max(sum(len(text) - text.count(" ") for text in texts.values()) / 2, 3))
    if sum(lost[font] for font in unusable) < enough:
        unusable = set()
    doubtful = {font for font, text in texts.items() if _is_odd(text)} - unusable
    return unusable, doubtful


def _adjoins(before: Glyph | None, glyph: Glyph) -> bool:
    if before is None or before.font != glyph.font:
        return False
    gap = max(glyph.left - before.right, before.left - glyph.right)
    return gap < _WORD_GAP * glyph.size and abs(glyph.middle - before.middle) < glyph.size / 2


def _is_odd(text: str) -> bool:
    """Glyph numbers, or another script's codes, that were taken for characters."""
    sample = text[:400]
    if (size := len(sample) - sample.count(" ")) < _MIN_TO_JUDGE:
        return False
    words = "".join(_LONG_WORD.findall(text[:2000]))
    signs = _SIGN.findall(sample)
    return (
        len(_JUST_PAST_ASCII.findall(sample)) > 0.4 * size
        or (len(words) >= _MIN_TO_JUDGE and len(_VOWEL.findall(words)) < 0.2 * len(words))
        or len(_CAPITAL_INSIDE.findall(sample)) > 0.15 * size
        or (len(signs) > 0.4 * size and len(set(signs)) >= 12)
        or sum(map(len, mixed_words(sample))) > 0.2 * size
    )
