"""Deciding which gaps in a line are spaces that the page does not draw."""

from itertools import pairwise

import regex

from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.characters import CJK_CHARACTER

# These have spaces, but also wrap where there is none.
HANGUL_OR_THAI = regex.compile(r"[\p{Hangul}\p{Thai}]")
_OPERATORS = frozenset("=<>≤≥±×")
# A longer line with no drawn space has words all the same.
_LONG_WORD = 25
# In ems. Where no spaces are drawn, signs that are further apart are words of their own.
_MAX_UNSPACED_SPACING = 0.3
# In ems. Letter-spacings that differ by less are the same.
_SPACING_NOISE = 0.05


class WordSpaces:
    """Finds the spaces in the segments of one page. `are_drawn` says that the page draws most."""

    def __init__(self, params: ExtractorParams, *, are_drawn: bool) -> None:
        self._params, self._are_drawn = params, are_drawn
        # The last letter-spacing in each font and size, for words too short to show their own.
        self._known_spacing: dict[tuple[str, float], float] = {}

    def places(self, pieces: list[TextPiece], gaps: list[int], size: float) -> list[int]:
        """Return those of the `gaps` that are spaces. Each is the index of the piece after it."""
        params = self._params
        spacing = self._letter_spacing(pieces, size) if 3 * len(gaps) >= len(pieces) else 0
        texts = [piece.text for piece in pieces]
        text = "".join(texts)
        has_cjk = not text.isascii() and bool(CJK_CHARACTER.search(text))
        # Small gaps are kerning where spaces are drawn, or ideographs set on a grid.
        is_kerned = has_cjk or (self._are_drawn and (" " in text or len(text) < _LONG_WORD))
        places = []
        for place in gaps:
            before, after = texts[place - 1], texts[place]
            gap = (pieces[place].left - pieces[place - 1].right) / size
            pair = before[-1] + after[0]
            if (has_cjk and CJK_CHARACTER.search(pair)) or (
                self._are_drawn and not pair.isascii() and HANGUL_OR_THAI.search(pair)
            ):
                least = params.cjk_word_gap + spacing
            elif not has_cjk and _is_thin_space_usual(before, after):
                least = params.thin_word_gap + spacing
            elif is_kerned:
                least = max(params.word_gap + spacing, params.kerned_word_gap)
            else:
                # Letters that are set together as words are never kerned so far apart.
                are_words = pair.isalpha() and len(before) > 1 < len(after)
                least = (params.thin_word_gap if are_words else params.word_gap) + spacing
            if gap > least:
                places.append(place)
        return places

    def _letter_spacing(self, pieces: list[TextPiece], size: float) -> float:
        """Return by how many ems letter-spacing widens every gap."""
        if 2 * sum([len(piece.text) for piece in pieces]) >= 3 * len(pieces):
            return 0
        gaps = sorted((after.left - before.right) / size for before, after in pairwise(pieces))
        spacing, key = max(gaps[len(gaps) // 3], 0), (pieces[0].font, size)
        if len(gaps) <= (1 if self._are_drawn else 4):
            is_like_last = abs(self._known_spacing.get(key, -1) - spacing) < _SPACING_NOISE
            return spacing if is_like_last else 0
        widest = self._params.max_letter_spacing if self._are_drawn else _MAX_UNSPACED_SPACING
        is_word = all(piece.text.isalpha() for piece in pieces)
        if (
            spacing < widest
            or CJK_CHARACTER.match(pieces[0].text)
            or (is_word and spacing < self._params.max_letter_spacing)
        ):
            self._known_spacing[key] = spacing
            return spacing
        return 0


def _is_thin_space_usual(before: str, after: str) -> bool:
    """Return whether the two are a word and a number, or one is an operator."""
    if before in _OPERATORS or after in _OPERATORS:
        return before[-1].isalnum() or after[0].isalnum()
    if before[-1].isdigit():
        return len(after) > 1 and after[0].isalpha()
    return after[0].isdigit() and len(before) > 1 and before[-1].isalpha()
