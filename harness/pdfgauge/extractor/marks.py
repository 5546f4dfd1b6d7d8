"""Joining marks to their letters, and dropping glyphs that only stretch a word."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

from pdfgauge.extractor.fonts import UNMAPPED
from pdfgauge.extractor.geometry import Glyph
from pdfgauge.text.direction import RIGHT_TO_LEFT

# TeX draws it before the sign that it strikes through.
_NEGATION = "\u0338"
# The marks, and the glyphs that were drawn before and after them.
_Group = tuple[list[Glyph], Glyph | None, Glyph | None]


def with_marks(glyphs: list[Glyph]) -> list[Glyph]:
    _silence_kashidas(glyphs)
    bases: list[Glyph] = []
    groups: list[_Group] = []
    waiting: list[Glyph] = []
    for index, glyph in enumerate(glyphs):
        if _is_mark(glyph.text) or (glyph.right <= glyph.left and _is_echo(glyphs, index)):
            waiting.append(glyph)
            continue
        if waiting:
            groups.append((waiting, bases[-1] if bases else None, glyph))
            waiting = []
        bases.append(glyph)
    if waiting and bases:
        groups.append((waiting, bases[-1], None))
    habit = sum(map(_vote, groups))
    for marks, before, after in groups:
        for mark in marks:
            _attach(mark, _base(mark, before, after, habit))
    return bases


@lru_cache(maxsize=1 << 14)
def _is_mark(text: str) -> bool:
    return all(unicodedata.category(each) == "Mn" or each in "\u200c\u200d" for each in text)


def _is_echo(glyphs: list[Glyph], index: int) -> bool:
    """Some producers map a mark's glyph to the whole of a cluster in which they met it."""
    text = glyphs[index].text
    if len(text) < 2 or not _is_mark(text[-1]):
        return False
    near = [each.text for each in glyphs[max(index - 3, 0) : index + 4] if each.right > each.left]
    return any(each[:1] in (text[0], UNMAPPED) for each in near)


def _silence_kashidas(glyphs: list[Glyph]) -> None:
    """A justification stroke often has no character. No letter is drawn overlapping its twin."""
    unmapped = [each for each in glyphs if each.text == UNMAPPED]

    def shape(glyph: Glyph) -> tuple[str, float]:
        return glyph.font, round((glyph.right - glyph.left) / glyph.size, 3)

    strokes = {
        shape(first)
        for first, second in pairwise(unmapped)
        if shape(first) == shape(second)
        and first.middle == second.middle
        and 0 < abs(second.left - first.left) < 0.8 * (first.right - first.left)
    }
    if (
        strokes
        and 2 * len(unmapped) < len(glyphs)
        and any(RIGHT_TO_LEFT.match(g.text) for g in glyphs)
    ):
        for glyph in unmapped:
            glyph.text = "" if shape(glyph) in strokes else glyph.text


def _is_near(mark: Glyph, base: Glyph | None) -> bool:
    return (
        base is not None
        and base.left - base.size < mark.left < base.right + base.size
        and abs(mark.middle - base.middle) < base.size
    )


def _takes(mark: Glyph, base: Glyph | None) -> bool:
    return (
        base is not None and _is_near(mark, base) and unicodedata.category(base.text[0])[0] in "LM"
    )


def _vote(group: _Group) -> int:
    """Right-to-left marks may be drawn before their letter (1) or after. A word's end tells."""
    (mark, *_), before, after = group
    letters = "".join(each.text for each in (before, after) if each)
    if not mark.text or not RIGHT_TO_LEFT.search(letters):
        return 0
    return _takes(mark, after) - _takes(mark, before)


def _base(mark: Glyph, before: Glyph | None, after: Glyph | None, habit: int) -> Glyph:
    if not before or not after:
        only = before or after
        assert only
        return only
    if mark.text == _NEGATION:
        return after
    if _takes(mark, before) != _takes(mark, after):
        return before if _takes(mark, before) else after
    if not mark.text or not RIGHT_TO_LEFT.search(before.text + after.text):
        return before
    if habit:
        return after if habit > 0 else before
    return min(before, after, key=lambda each: abs(mark.left - (3 * each.left + each.right) / 4))


def _attach(mark: Glyph, base: Glyph) -> None:
    if mark.text[:1].isalpha():
        if len(base.text) == 1 and (base.text in mark.text or base.text == UNMAPPED):
            base.text = mark.text
    elif mark.text not in base.text:
        base.text += mark.text
    # A glyph with a width but no letter of its own must leave no gap in the word.
    touches = mark.left < base.right + 0.1 * base.size and mark.right > base.left - 0.1 * base.size
    if mark.right > mark.left and touches:
        base.left, base.right = min(base.left, mark.left), max(base.right, mark.right)
