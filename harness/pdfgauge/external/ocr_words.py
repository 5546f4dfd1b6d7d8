"""What an OCR engine finds in a line."""

from collections.abc import Sequence
from typing import NamedTuple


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
    return "".join(" " * word.follows_space + word.text for word in words).strip()
