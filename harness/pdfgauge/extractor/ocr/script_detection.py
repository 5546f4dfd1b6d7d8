"""Detecting a page's script, language and orientation, by trying each model on a few lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from PIL import Image, ImageOps

from pdfgauge.external.ocr_words import Word, text_of
from pdfgauge.extractor.ocr.engines import RAPIDOCR, Recognizer
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.ocr.preprocessing import WHITE
from pdfgauge.text.scripts import script_of

# Clean print scores 0.85 to 0.96 with the right model, and up to 0.6 with another script's.
CONFIDENT_SCORE = 0.78
_RIGHT_SCRIPT, _CLEAN, _FLAWLESS = 0.65, 0.915, 0.95
_SAMPLE_LINES = 3
# This is a multiple of the line's thickness.
_SHORT_LINE = 12
_SCRIPTS = {"latin": "Latin", "japanese": "Han", "chinese": "Han"}

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class ScriptGuess:
    recognizer: Recognizer
    is_upside_down: bool
    score: float
    # The script is known by other means, so a low score only means a hard page.
    is_confirmed: bool = False


def line_score(recognizer: Recognizer, words: Sequence[Word], image: Image.Image) -> float:
    """Return the calibrated confidence, reduced if the text is too short for the image's length.

    The wrong model can be confident about the few characters that it makes out.
    """
    expected = 0.7 * (image.width / image.height - 0.5)
    return recognizer.calibrated_confidence(words) * min(len(text_of(words)) / max(expected, 1), 1)


def best_recognizer(
    crops: Sequence[LineCrop],
    recognizers: Sequence[Recognizer],
    earlier: ScriptGuess | None,
    jobs: int,
) -> ScriptGuess:
    """Return the best guess at the recognizer and the orientation for these lines.

    The `earlier` guess is tried first, and kept if it still scores well.
    """
    longest = [crop.image for crop in sorted(crops, key=_typicality, reverse=True)[:_SAMPLE_LINES]]
    if earlier:
        again = _try_recognizer(earlier.recognizer, longest, [earlier.is_upside_down])
        if again.score > max(earlier.score - 0.02, CONFIDENT_SCORE):
            return again
    starts = list(map(_start_of, longest[:2]))
    first = _best(
        lambda recognizer: _try_recognizer(recognizer, starts, [False, True]),
        _one_for_each_script(recognizers, crops[0].runs_down),
        lambda guess: guess.score >= _RIGHT_SCRIPT,
        jobs,
    )

    def try_whole_lines(recognizer: Recognizer) -> ScriptGuess:
        return _try_recognizer(recognizer, longest, [first.is_upside_down])

    upright = _of_script(recognizers, first.recognizer.script, is_vertical=True)
    if first.recognizer.engine == RAPIDOCR and crops[0].runs_down and upright:
        # RapidOCR drops the punctuation of vertical lines, and does not report their direction.
        best = _best(try_whole_lines, upright, _is_unbeatable, jobs)
        if best.score > 0.8 * _RIGHT_SCRIPT:
            return best
    script = first.recognizer.script
    related = _of_script(recognizers, script, is_vertical=first.recognizer.is_vertical)
    # RapidOCR knows more ideographs than Tesseract, and in Latin it is only slower.
    related.sort(key=lambda recognizer: (recognizer.engine == RAPIDOCR) != (script == "Han"))
    if len(related) < 2 or first.score < _RIGHT_SCRIPT / 2:
        return first
    return _best(try_whole_lines, related, _is_unbeatable, jobs)


def _typicality(crop: LineCrop) -> float:
    """Return a score that is highest for long lines of body text.

    Headings score lower, since they may be ornate or in another script.
    """
    return crop.length / crop.thickness * (1 if crop.is_usual else 0.3)


def _one_for_each_script(recognizers: Sequence[Recognizer], runs_down: bool) -> list[Recognizer]:
    """Return a recognizer for each script, the likeliest first and slow-loading RapidOCR last."""
    firsts: dict[object, Recognizer] = {}
    by_direction = sorted(recognizers, key=lambda recognizer: recognizer.is_vertical != runs_down)
    for recognizer in sorted(by_direction, key=lambda recognizer: recognizer.engine == RAPIDOCR):
        kind = recognizer.engine == RAPIDOCR or (recognizer.script, recognizer.is_vertical)
        firsts.setdefault(kind, recognizer)
    return list(firsts.values())


def _of_script(found: Sequence[Recognizer], script: str, *, is_vertical: bool) -> list[Recognizer]:
    return [model for model in found if (model.script, model.is_vertical) == (script, is_vertical)]


def _is_unbeatable(guess: ScriptGuess) -> bool:
    return guess.score >= (0.88 if guess.recognizer.engine == RAPIDOCR else _FLAWLESS)


def _best(
    attempt: Callable[[Recognizer], ScriptGuess],
    recognizers: list[Recognizer],
    is_enough: Callable[[ScriptGuess], bool],
    jobs: int,
) -> ScriptGuess:
    guesses: list[ScriptGuess] = []
    for engine, own in groupby(recognizers, lambda recognizer: recognizer.engine):
        if engine == RAPIDOCR and any(guess.score > _CLEAN for guess in guesses):
            break
        for guess in map_in_batches(attempt, own, jobs):
            guesses.append(guess)
            if is_enough(guess):
                return max(guesses, key=lambda guess: guess.score)
    return max(guesses, key=lambda guess: guess.score)


def _start_of(line: Image.Image) -> Image.Image:
    start = line.crop((0, 0, min(line.width, _SHORT_LINE * line.height), line.height))
    return ImageOps.expand(start, (0, 0, line.height // 2, 0), WHITE)


def map_in_batches(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Iterator[_Result]:
    """Yield the results in order, computing `jobs` at a time and only as they are asked for."""
    waiting = list(items)
    with ThreadPoolExecutor(jobs) as threads:
        for start in range(0, len(waiting), jobs):
            yield from threads.map(work, waiting[start : start + jobs])


def _try_recognizer(
    recognizer: Recognizer, images: list[Image.Image], flips: list[bool]
) -> ScriptGuess:
    tried = [image.rotate(180 if is_flipped else 0) for is_flipped in flips for image in images]
    found = recognizer.read(tried, retry_empty=False)
    guesses = []
    for place, is_flipped in enumerate(flips):
        lines = found[place * len(images) :][: len(images)]
        score = sum(
            line_score(recognizer, words, image) * image.width
            for words, image in zip(lines, images, strict=True)
        )
        text = " ".join(map(text_of, lines))
        own, written = recognizer, _SCRIPTS.get(script_of(text))
        if recognizer.engine == RAPIDOCR and written not in (None, recognizer.script):
            language = "ja" if written == "Han" else "en"
            own = replace(recognizer, language=language, script=str(written))
        elif written == "Latin" != recognizer.script and len(flips) > 1:
            score /= 2  # Several models know Latin letters beside their own.
        else:
            score *= recognizer.language_weight(text)
        score /= sum(image.width for image in images)
        # A low score counts for less if the guess is unlikely to begin with.
        if score < _RIGHT_SCRIPT and (is_flipped or recognizer.is_overconfident):
            score *= 0.6
        guesses.append(ScriptGuess(own, is_flipped, score))
    return max(guesses, key=lambda guess: guess.score)
