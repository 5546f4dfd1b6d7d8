"""A text reduced to its letters, which are the same however it is wrapped or spaced."""

from collections.abc import Callable
from functools import cache, cached_property
from unicodedata import category, normalize

import numpy as np
from numpy.typing import NDArray

from pdfgauge.scoring.line_breaks import offers_choice
from pdfgauge.scoring.normalization import NORMALIZED
from pdfgauge.scoring.settings import Profile
from pdfgauge.text.characters import HYPHENS, PDFIUM_HYPHEN

_HYPHENS = HYPHENS + PDFIUM_HYPHEN
# Marks and closing punctuation belong to the letter before them.
_ATTACHED = ("Mn", "Mc", "Pe", "Po")


class Letters:
    """The folded characters of a text other than spaces and hyphens, with their places in it.

    An index counts letters, and a position counts the text's characters.
    """

    def __init__(self, text: str) -> None:
        self.text = text = normalize("NFC", text)
        folded = {ord(character): _folded(character) for character in set(text)}
        self.letters = text.translate(folded)
        sizes = _mapped(lambda character: len(_folded(character)), text)
        self._positions = np.repeat(np.arange(len(text)), sizes)

    def __len__(self) -> int:
        return len(self.letters)

    @cached_property
    def line_bounds(self) -> list[int]:
        """The index at which each line starts, and then the number of letters."""
        return sorted({0, *self._indexes_after("\n\r\f".__contains__).tolist(), len(self)})

    @cached_property
    def line_bound_set(self) -> set[int]:
        return set(self.line_bounds)

    def gap(self, index: int) -> str:
        """Return what stands between the letter at `index` and the one before it."""
        return self.text[self._after(index - 1) : self._at(index)]

    @cached_property
    def word_bounds(self) -> bytes:
        """A byte for each index, the end included: 1 where a line could break, and else 0."""
        bounds = np.ones(len(self) + 1, np.uint8)
        may_end = _mapped(lambda letter: offers_choice(letter, "a"), self.letters)
        may_start = _mapped(lambda letter: offers_choice("a", letter), self.letters)
        is_attached = _mapped(lambda letter: category(letter) in _ATTACHED, self.letters)
        bounds[1:-1] = (may_end[:-1] | may_start[1:]) > is_attached[1:]
        bounds[self._indexes_after(str.isspace)] = 1
        return bounds.tobytes()

    def is_word_bound(self, index: int) -> bool:
        return bool(self.word_bounds[index])

    def cut(self, index: int) -> int:
        """Return the position at which to cut the text before the letter at `index`.

        A hyphen that touches that letter after a space is its sign, and stays with it.
        """
        gap = self.gap(index)
        before_sign = gap.rstrip(_HYPHENS)
        is_sign = index < len(self) and (not index or before_sign[-1:].isspace())
        return self._at(index) - (len(gap) - len(before_sign) if is_sign else 0)

    def between(self, start: int, end: int) -> str:
        """Return the text of these letters, with the spaces that follow them."""
        return self.text[self.cut(start) if start else 0 : self.cut(end)]

    def _indexes_after(self, is_wanted: Callable[[str], bool]) -> NDArray[np.intp]:
        """Return the index of the next letter after each wanted character."""
        return np.searchsorted(self._positions, np.flatnonzero(_mapped(is_wanted, self.text)))

    def _at(self, index: int) -> int:
        return int(self._positions[index]) if index < len(self) else len(self.text)

    def _after(self, index: int) -> int:
        return self._at(index) + 1 if index >= 0 else 0


def folded_letters(text: str) -> str:
    """Return the letters of a text that is in NFC."""
    return "".join(map(_folded, text))


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _mapped(function: Callable[[str], int], text: str) -> NDArray[np.uint8]:
    """Return the function's value for each character, calling it once for each distinct one."""
    values = {ord(character): function(character) for character in set(text)}
    table = np.zeros(max(values, default=0) + 1, np.uint8)
    table[list(values)] = list(values.values())
    return table[code_points(text)]


@cache
def _folded(character: str) -> str:
    normalization = NORMALIZED[Profile.DEFAULT]
    folded = normalization.after_layout(normalization.before_layout(character))
    return "".join(part for part in folded if not part.isspace() and part not in _HYPHENS)
