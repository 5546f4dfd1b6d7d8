"""The words that an OCR engine recognizes in a line."""

from collections.abc import Sequence
from typing import NamedTuple

# Left, top, right and bottom.
PixelBox = tuple[int, int, int, int]


class Word(NamedTuple):
    text: str
    # In pixels from the left of the line's image.
    start: float
    end: float
    confidence: float
    follows_space: bool


def mean_confidence(words: Sequence[Word]) -> float:
    characters = sum(len(word.text) for word in words)
    return sum(len(word.text) * word.confidence for word in words) / (characters or 1)


def text_of(words: Sequence[Word]) -> str:
    return "".join(f" {word.text}" if word.follows_space else word.text for word in words).strip()
