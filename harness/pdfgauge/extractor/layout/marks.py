"""Joining combining marks to their letters, and dropping the kashidas that stretch a word."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

import regex

from pdfgauge.extractor.layout.indic_syllables import INDIC, with_syllables_ordered
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.text.characters import NON_JOINER, REPLACEMENT
from pdfgauge.text.direction import RIGHT_TO_LEFT

_MARK = regex.compile(r"[\p{M}\u200c\u200d]")
# TeX draws it before the sign that it strikes through.
_NEGATION = "\u0338"
# The marks, and the pieces that were drawn before and after them.
_Group = tuple[list[TextPiece], TextPiece | None, TextPiece | None]
# Copies of a glyph that advance by less than this share of its width overlap.
_MAX_KASHIDA_STEP = 0.8
# In ems. A mark this near to its letter touches it.
_MAX_MARK_GAP = 0.1


def with_marks(pieces: list[TextPiece]) -> list[TextPiece]:
    """Return the pieces that are not marks, with the text of each mark added to its letter."""
    signs = "".join(texts := {piece.text for piece in pieces})
    if REPLACEMENT in texts:
        _empty_kashidas(pieces)
    elif all(texts) and not _MARK.search(signs):
        return pieces
    if INDIC.search(signs):
        pieces = with_syllables_ordered(pieces)
    bases: list[TextPiece] = []
    groups: list[_Group] = []
    waiting: list[TextPiece] = []
    for index, piece in enumerate(pieces):
        if _is_mark(piece.text) or (piece.right <= piece.left and _repeats_cluster(pieces, index)):
            waiting.append(piece)
            continue
        if waiting:
            groups.append((waiting, bases[-1] if bases else None, piece))
            waiting = []
        bases.append(piece)
    if waiting and bases:
        groups.append((waiting, bases[-1], None))
    votes = sum(map(_vote, groups))
    for marks, before, after in groups:
        for mark in marks:
            _attach(mark, _base(mark, before, after, votes))
    return bases


@lru_cache(maxsize=1 << 14)
def _is_mark(text: str) -> bool:
    return all(unicodedata.category(sign) == "Mn" or sign in "\u200c\u200d" for sign in text)


def _repeats_cluster(pieces: list[TextPiece], index: int) -> bool:
    """Return whether a mark's glyph is mapped to a whole cluster, as some producers do."""
    text = pieces[index].text
    if len(text) < 2 or not _MARK.search(text):
        return False
    mark = pieces[index]
    return any(
        piece.right > piece.left
        and piece.text[:1] in (text[0], REPLACEMENT)
        and piece.left - mark.size / 2 < mark.left < piece.right + mark.size / 2
        for piece in pieces[max(index - 3, 0) : index + 4]
    )


def _empty_kashidas(pieces: list[TextPiece]) -> None:
    """Empty the unmapped kashidas. Unlike letters, they are drawn overlapping their copies."""
    unmapped = [piece for piece in pieces if piece.text == REPLACEMENT]

    def shape(piece: TextPiece) -> tuple[str, float]:
        return piece.font, round((piece.right - piece.left) / piece.size, 3)

    strokes = {
        shape(first)
        for first, second in pairwise(unmapped)
        if shape(first) == shape(second)
        and first.middle == second.middle
        and 0 < abs(second.left - first.left) < _MAX_KASHIDA_STEP * (first.right - first.left)
    }
    if (
        strokes
        and 2 * len(unmapped) < len(pieces)
        and any(RIGHT_TO_LEFT.match(piece.text) for piece in pieces)
    ):
        for piece in unmapped:
            piece.text = "" if shape(piece) in strokes else piece.text


def _is_near(mark: TextPiece, base: TextPiece | None) -> bool:
    return (
        base is not None
        and base.left - base.size < mark.left < base.right + base.size
        and abs(mark.middle - base.middle) < base.size
    )


def _can_carry(mark: TextPiece, base: TextPiece | None) -> bool:
    return (
        base is not None and _is_near(mark, base) and unicodedata.category(base.text[0])[0] in "LM"
    )


def _vote(group: _Group) -> int:
    """Return 1 if a right-to-left mark is drawn before its letter, -1 if after, 0 if unclear."""
    (mark, *_), before, after = group
    letters = "".join(piece.text for piece in (before, after) if piece)
    if not mark.text or not RIGHT_TO_LEFT.search(letters):
        return 0
    return _can_carry(mark, after) - _can_carry(mark, before)


def _base(
    mark: TextPiece, before: TextPiece | None, after: TextPiece | None, votes: int
) -> TextPiece:
    """Return the letter that a mark belongs to. `votes` is the sum of the page's `_vote`s."""
    if not before or not after:
        only = before or after
        assert only
        return only
    if mark.text == _NEGATION:
        return after
    if _can_carry(mark, before) != _can_carry(mark, after):
        return before if _can_carry(mark, before) else after
    if not mark.text or not RIGHT_TO_LEFT.search(before.text + after.text):
        return before
    if mark.text == NON_JOINER:
        return max(before, after, key=lambda base: base.left)
    if votes:
        return after if votes > 0 else before
    return min(before, after, key=lambda base: abs(mark.left - (3 * base.left + base.right) / 4))


def _attach(mark: TextPiece, base: TextPiece) -> None:
    if mark.text[:1].isalpha():
        if len(base.text) == 1 and (base.text in mark.text or base.text == REPLACEMENT):
            base.text = mark.text
    elif mark.text not in base.text:
        base.text += mark.text
    # A glyph with a width but no letter of its own must leave no gap in the word.
    reach = _MAX_MARK_GAP * base.size
    touches = mark.left < base.right + reach and mark.right > base.left - reach
    if mark.right > mark.left and touches:
        base.left, base.right = min(base.left, mark.left), max(base.right, mark.right)
