"""Detecting a page's script, language and orientation, by trying models on a few lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from pdfgauge.external.ocr_words import text_of
from pdfgauge.extractor.ocr.engines import RAPIDOCR, TESSERACT, Recognizer
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.text.characters import CJK_CHARACTER
from pdfgauge.text.languages import SCRIPTS, likely_language
from pdfgauge.text.scripts import script_of
from pdfgauge.text.word_lists import is_listed

# Clean print scores 0.85 to 0.96 with the right model, and up to 0.65 with another script's.
CONFIDENT_SCORE, RIGHT_SCRIPT_SCORE, LEGIBLE_SCORE = 0.78, 0.7, 0.55
# The length is a multiple of the crop's height.
_SAMPLE_LINES, _SAMPLE_LENGTH = 4, 16
_SCORE = attrgetter("score")
_LONG_WORD = re.compile("[a-z]{4,}")


@dataclass(frozen=True)
class ScriptGuess:
    recognizer: Recognizer
    is_upside_down: bool
    score: float
    # What it read in the sample.
    text: str

    @property
    def has_words(self) -> bool:
        """True if the sample has the common words of its script, or is largely English words."""
        long = _LONG_WORD.findall(self.text.lower()) if self.recognizer.script == "Latin" else []
        is_named = SCRIPTS.get(likely_language(self.text, SCRIPTS)) == self.recognizer.script
        return is_named or sum(is_listed(word, "en") for word in long) > max(len(long) / 3, 2)

    @property
    def is_sure(self) -> bool:
        return self.score >= RIGHT_SCRIPT_SCORE or (self.score >= LEGIBLE_SCORE and self.has_words)


def guess_script(
    crops: Sequence[LineCrop],
    recognizers: Sequence[Recognizer],
    flips: Sequence[bool] = (False, True),
) -> ScriptGuess:
    """Return the first script that reads these lines well either way up, or else the best."""
    down = crops[0].runs_down
    firsts: dict[object, Recognizer] = {}
    for known in sorted(recognizers, key=lambda known: known.is_vertical != down):
        if down or not known.is_vertical:
            firsts.setdefault(known.engine == RAPIDOCR or (known.script, known.is_vertical), known)
    guesses: list[ScriptGuess] = []
    for is_flipped in flips:
        if all(guess.score < LEGIBLE_SCORE for guess in guesses):
            for recognizer in firsts.values():
                guesses.append(guess := _trial(recognizer, crops, is_flipped))
                if guess.is_sure:
                    return guess
    return max(guesses, key=_SCORE)


def with_language(
    guess: ScriptGuess, crops: Sequence[LineCrop], recognizers: Sequence[Recognizer]
) -> ScriptGuess:
    """Return the guess with the model of its script that suits these lines best."""
    first = guess.recognizer
    # RapidOCR knows more ideographs than Tesseract, but drops the punctuation of vertical lines.
    is_vertical = first.is_vertical or (first.script == "Han" and crops[0].runs_down)
    related = [
        known
        for known in recognizers
        if known.script == first.script and known.is_vertical == is_vertical
    ]
    if first.script == "Han" and related and related[0].engine == RAPIDOCR:
        return replace(guess, recognizer=related[0])
    models = {known.language: known for known in related if known.engine == TESSERACT}
    if named := models.get(likely_language(guess.text, models)):
        return replace(guess, recognizer=named)
    if len(models) == 1 and first.engine == TESSERACT:
        return replace(guess, recognizer=next(iter(models.values())))
    # Related models differ little in confidence, so they get longer lines.
    trials = (_trial(model, crops, guess.is_upside_down, 3) for model in models.values())
    return max(trials, key=_SCORE, default=guess)


def _trial(
    recognizer: Recognizer, crops: Sequence[LineCrop], is_flipped: bool, lengths: int = 1
) -> ScriptGuess:
    # A heading may be ornate or in another script, so the sample is long lines of body text.
    ranked = sorted(crops, key=lambda crop: (crop.is_usual, crop.length), reverse=True)
    whole = [crop.image.rotate(180 * is_flipped) for crop in ranked[:_SAMPLE_LINES]]
    ends = [min(line.width, lengths * _SAMPLE_LENGTH * line.height) for line in whole]
    images = [line.crop((0, 0, end, line.height)) for line, end in zip(whole, ends, strict=True)]
    lines = recognizer.read(images, retry_empty=False)
    score = 0.0
    for words, image in zip(lines, images, strict=True):
        # Every model knows the digits.
        letters = [word for word in words if not any(map(str.isdigit, word.text))] or words
        score += recognizer.score(letters, image) * image.width / sum(ends)
    text = " ".join(map(text_of, lines))
    if recognizer.engine == RAPIDOCR:
        is_han = 4 * len(CJK_CHARACTER.findall(text)) > len(text)
        recognizer = replace(recognizer, script="Han" if is_han else "Latin")
    elif script_of(text) == "latin" and recognizer.script != "Latin":
        score /= 2  # Several models know Latin letters beside their own.
    if score < RIGHT_SCRIPT_SCORE and (is_flipped or recognizer.script == "Thai"):
        score *= 0.6  # A low score counts for less if the guess is unlikely to begin with.
    return ScriptGuess(recognizer, is_flipped, score, text)
