"""The words that an OCR engine recognizes in a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

# Left, top, right and bottom.
PixelBox = tuple[int, int, int, int]
Box = tuple[float, float, float, float]


class Word(NamedTuple):
    text: str
    # In pixels from the left of the line's image.
    start: float
    end: float
    confidence: float
    follows_space: bool


@dataclass(frozen=True)
class OcrWord:
    """A word on a page, with its place in Tesseract's layout."""

    text: str
    # Left, top, right and bottom, as fractions of the page as it is shown.
    box: Box
    confidence: float
    # Both are counted from 0 through the whole page, in Tesseract's order.
    block: int
    line: int


def union(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def mean_confidence(words: Sequence[Word | OcrWord]) -> float:
    characters = sum(len(word.text) for word in words)
    return sum(len(word.text) * word.confidence for word in words) / (characters or 1)


def text_of(words: Sequence[Word]) -> str:
    return "".join(f" {word.text}" if word.follows_space else word.text for word in words).strip()
