"""Tesseract's reading of a page, in the language and the direction that suit it best."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from pdfgauge.programs import tesseract
from pdfgauge.programs.tesseract import Word

# Clean print in the right language reads at 0.85 to 0.95, and in a wrong one at 0.3 to 0.6.
_SURE = 0.72
_MOST = 0.72
_ONE_BLOCK = 6
# By Tesseract's names for scripts.
_LANGUAGES = {
    "Arabic": "ar",
    "Bengali": "bn",
    "Cyrillic": "ru",
    "Devanagari": "hi",
    "Greek": "el",
    "Han": "zh",
    "Hangul": "ko",
    "Hebrew": "he",
    "Hiragana": "ja",
    "Japanese": "ja",
    "Katakana": "ja",
    "Korean": "ko",
    "Latin": "en",
    "Tamil": "ta",
    "Thai": "th",
}


@dataclass(frozen=True)
class Reading:
    language: str
    # Quarter turns anticlockwise. The words' boxes are in the turned image.
    turns: int
    words: list[Word]

    @property
    def confidence(self) -> float:
        characters = sum(len(word.text) for word in self.words)
        return self.weight / characters if characters else 0

    @property
    def weight(self) -> float:
        """About how many characters were read right."""
        return sum(len(word.text) * word.confidence for word in self.words)


def read_page(
    image: Image.Image,
    dpi: int,
    *,
    language: str | None,
    is_guess: bool,
    turns: int = 0,
    with_english: bool = False,
    expected_characters: int = 0,
) -> Reading | None:
    """None if no model suits. A guessed language gives way to one that reads better."""
    readings: dict[tuple[str, int], Reading] = {}
    for tag, turn in _candidates(image, dpi, language, turns, is_guess=is_guess):
        if (tag, turn) in readings or not (models := tesseract.models_for(tag)):
            continue
        if with_english and "eng" not in models:
            models += tesseract.models_for("en")
        upright = as_file(image.rotate(90 * turn, expand=True))
        reading = Reading(tag, turn, tesseract.read_words(upright, models, dpi))
        if reading.confidence >= _SURE and reading.weight < _MOST * expected_characters:
            # Tesseract's own layout analysis takes some text, above all Korean, for pictures.
            again = Reading(tag, turn, tesseract.read_words(upright, models, dpi, _ONE_BLOCK))
            reading = max(reading, again, key=lambda each: each.weight)
        readings[tag, turn] = reading
        if reading.confidence >= _SURE:
            break
    return max(readings.values(), key=lambda each: each.confidence, default=None)


def as_file(image: Image.Image) -> bytes:
    image.save(uncompressed := BytesIO(), "PPM")
    return uncompressed.getvalue()


def _candidates(
    image: Image.Image, dpi: int, language: str | None, turns: int, *, is_guess: bool
) -> Iterator[tuple[str, int]]:
    if language:
        yield language, turns
    found = tesseract.script_and_turns(as_file(image), dpi)
    if found and (tag := _LANGUAGES.get(found[0]) if is_guess else language):
        yield tag, found[1]
