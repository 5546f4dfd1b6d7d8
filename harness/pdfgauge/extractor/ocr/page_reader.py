"""Recognizing the lines and words in the image of a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import attrgetter

import regex
from PIL import Image

from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import Word, mean_confidence, text_of
from pdfgauge.extractor.ocr import engines
from pdfgauge.extractor.ocr.engines import Recognizer, script_by_osd
from pdfgauge.extractor.ocr.line_crops import LineCrop, LineCropper
from pdfgauge.extractor.ocr.line_detection import PixelBox
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage, preprocess
from pdfgauge.extractor.ocr.rule_removal import remove_rules
from pdfgauge.extractor.ocr.script_detection import (
    CONFIDENT_SCORE,
    ScriptGuess,
    best_recognizer,
    line_score,
    map_in_batches,
)
from pdfgauge.extractor.ocr.second_pass import second_passes
from pdfgauge.extractor.ocr.type_sizes import type_sizes
from pdfgauge.text.characters import CJK_CHARACTER

# Below this score, the model does not know the script or there is no text.
_LEGIBLE = 0.5
_ILLEGIBLE = 0.3
_MAX_WRONG_MODEL_SCORE = 0.68
_CERTAIN = 0.93
# Any blot can be read as this many characters.
_STRAY_CHARACTERS = 2
_MAX_SCRIPTS_PER_PAGE = 3
_MIN_LINES_PER_JOB = 4
# Tesseract's Arabic model lacks the Arabic comma.
_MISREAD_ARABIC_COMMA = regex.compile(r"(?<=\p{Arabic}\p{M}*|\p{Arabic}\))(?<!\d)[,»]$")


@dataclass(frozen=True)
class ReadLine:
    crop: LineCrop
    words: list[Word]
    recognizer: Recognizer
    is_upside_down: bool
    # Its `line_score`, from 0 to 1.
    score: float
    # The engines of the first pass and of any second passes.
    engines: tuple[str, ...]
    # Its font size, in pixels.
    size: float = 0

    @property
    def angle(self) -> int:
        """Return the direction of writing, in degrees clockwise from left-to-right."""
        return (90 if self.crop.runs_down else 0) + (180 if self.is_upside_down else 0)

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def confidence(self) -> float:
        return mean_confidence(self.words)


@dataclass
class Reading:
    preprocessed: PreprocessedImage
    rules: list[PixelBox]
    lines: list[ReadLine] = field(default_factory=list)
    # They look like text, but no recognizer can read them.
    unread: list[LineCrop] = field(default_factory=list)
    lacking_script: str | None = None


class PageReader:
    """Reads the pages of one document, trying first the model that suited the page before."""

    def __init__(
        self, language: str | None = None, engine: str | None = None, jobs: int = 1
    ) -> None:
        self.deadline = Deadline()
        self.recognizers = engines.recognizers(language, engine, self.deadline)
        self._all_recognizers = engines.recognizers(None, engine, self.deadline)
        self._jobs, self._has_language = jobs, bool(language)
        self._earlier_guesses: dict[bool, ScriptGuess] = {}

    def read(
        self,
        scan: Image.Image,
        is_wanted: Callable[[PreprocessedImage, LineCrop], bool] = lambda *_: True,
        *,
        needs_a_line: bool = False,
    ) -> Reading | None:
        """Return a page's lines, or None if it is blank.

        If `needs_a_line` is set, also return None for a page with no long line.
        """
        if not (preprocessed := preprocess(scan)):
            return None
        rules = remove_rules(preprocessed)
        cropper = LineCropper(preprocessed, rules)
        reading = Reading(preprocessed, list(map(tuple, rules.tolist())))

        def cut(down: bool, *, has_ruby: bool = False) -> list[LineCrop]:
            found = cropper.crops(down=down, has_ruby=has_ruby)
            return [crop for crop in found if is_wanted(preprocessed, crop)]

        by_direction = {down: cut(down) for down in (False, True)}
        if needs_a_line and not any(crop.is_line for crop in chain(*by_direction.values())):
            return None
        for down in sorted(by_direction, key=lambda down: -_total_length(by_direction[down])):
            if not (crops := [crop for crop in by_direction[down] if crop.is_wordlike]):
                continue
            is_first = not reading.lines and not reading.unread
            is_main = is_first and any(crop.is_line for crop in crops)
            if not (guess := self._guess_script(crops, down, reading, is_main=is_main)):
                reading.unread += crops
                continue
            is_han = guess.recognizer.script == "Han"
            crops = cut(down, has_ruby=True) if is_han else by_direction[down]
            crops = [crop for crop in crops if not crop.is_bullet]
            for line in self._read_mixed_scripts(crops, guess):
                if _is_text(line, guess):
                    reading.lines.append(line)
                elif line.crop.is_line or (line.crop.is_wordlike and line.crop.is_usual):
                    reading.unread.append(line.crop)
        sizes = type_sizes(
            [(line.crop, line.text, line.recognizer.script) for line in reading.lines]
        )
        reading.lines = [
            replace(line, size=size) for line, size in zip(reading.lines, sizes, strict=True)
        ]
        return reading

    def language_of(self, scan: Image.Image) -> str | None:
        """Return the language of most of a page, by script detection on a few of its lines."""
        if not (preprocessed := preprocess(scan)):
            return None
        cropper = LineCropper(preprocessed, remove_rules(preprocessed))
        by_direction = (
            [crop for crop in cropper.crops(down=down) if crop.is_wordlike]
            for down in (False, True)
        )
        if not (crops := max(by_direction, key=_total_length)):
            return None
        reading = Reading(preprocessed, [])
        guess = self._guess_script(crops, crops[0].runs_down, reading, is_main=True)
        return guess.recognizer.language if guess else None

    def _guess_script(
        self, crops: list[LineCrop], down: bool, reading: Reading, *, is_main: bool
    ) -> ScriptGuess | None:
        if not self.recognizers:
            return None
        guess = best_recognizer(
            crops, self.recognizers, self._earlier_guesses.get(down), self._jobs
        )
        if guess.score >= CONFIDENT_SCORE:
            self._earlier_guesses[down] = guess
            return guess
        if self._has_language:
            return replace(guess, is_confirmed=is_main)
        # Confidence alone cannot pick the script: the wrong model can be as sure as the right one.
        is_in_doubt = is_main and guess.score < _MAX_WRONG_MODEL_SCORE
        if is_in_doubt and (
            script := script_by_osd(Image.fromarray(reading.preprocessed.grey), self.deadline)
        ):
            if not (candidates := [known for known in self.recognizers if known.script == script]):
                reading.lacking_script = script
                return None
            if script == guess.recognizer.script:
                return replace(guess, is_confirmed=True)
            candidate = best_recognizer(crops, candidates, None, self._jobs)
            # OSD mistakes many scripts for these two, which their own models would find easy.
            min_score = CONFIDENT_SCORE if script in ("Latin", "Thai") else guess.score / 3
            if candidate.score > min_score:
                return replace(candidate, is_confirmed=True)
        return guess if guess.score >= _ILLEGIBLE else None

    def _read_mixed_scripts(self, crops: list[LineCrop], guess: ScriptGuess) -> list[ReadLine]:
        lines = self._read(crops, guess)
        used = [guess.recognizer]
        for _ in range(_MAX_SCRIPTS_PER_PAGE - 1):
            poor = [line.crop for line in lines if line.score < 0.8 * CONFIDENT_SCORE]
            tried = {recognizer.script for recognizer in used}
            others = [known for known in self.recognizers if known.script not in tried]
            if not others or not (sample := [crop for crop in poor if crop.is_line]):
                break
            if (other := best_recognizer(sample, others, None, self._jobs)).score < CONFIDENT_SCORE:
                break
            # RapidOCR has one model for several scripts, and may find the same one again.
            if other.recognizer in used:
                break
            used.append(other.recognizer)
            again = {line.crop: line for line in self._read(poor, other)}
            lines = [
                max(line, again.get(line.crop, line), key=attrgetter("score")) for line in lines
            ]
        return lines

    def _read(self, crops: list[LineCrop], guess: ScriptGuess) -> list[ReadLine]:
        recognizer, is_flipped = guess.recognizer, guess.is_upside_down
        images = [crop.image.rotate(180 if is_flipped else 0) for crop in crops]
        found = self._read_in_parallel(recognizer, images)
        names: list[tuple[str, ...]] = [(recognizer.engine,) for _ in crops]
        for second_pass in second_passes(recognizer, self._all_recognizers):
            asked = [place for place, words in enumerate(found) if second_pass.is_wanted(words)]
            doubtful = [images[place] for place in asked]
            answers = self._read_in_parallel(second_pass.recognizer, doubtful)
            for place, answer in zip(asked, answers, strict=True):
                found[place] = second_pass.merge(found[place], answer)
                names[place] = tuple(dict.fromkeys((*names[place], second_pass.recognizer.engine)))
        lines = []
        for crop, words, name in zip(crops, found, names, strict=True):
            score, fixed = line_score(recognizer, words, crop.image), _fix_spacing_and_commas(words)
            lines.append(ReadLine(crop, fixed, recognizer, is_flipped, score, name))
        return lines

    def _read_in_parallel(
        self, recognizer: Recognizer, images: Sequence[Image.Image]
    ) -> list[list[Word]]:
        jobs = min(self._jobs, -(-len(images) // _MIN_LINES_PER_JOB))
        parts = (images[job::jobs] for job in range(jobs))
        shares = list(map_in_batches(recognizer.read, parts, self._jobs))
        return [shares[place % jobs][place // jobs] for place in range(len(images))]


def _total_length(crops: list[LineCrop]) -> int:
    return sum(crop.length for crop in crops)


def _is_text(line: ReadLine, guess: ScriptGuess) -> bool:
    crop = line.crop
    is_usual = crop.is_usual and (guess.is_confirmed or guess.score >= _LEGIBLE)
    is_small = crop.thickness < 1.35 * crop.usual and not crop.is_line
    if is_usual and is_small and any(map(str.isdigit, line.text)):
        return True  # If it is doubtful, it is listed for review.
    if len(line.text) <= _STRAY_CHARACTERS and not CJK_CHARACTER.search(line.text):
        min_score = CONFIDENT_SCORE if is_small and crop.is_usual else _CERTAIN
        return line.score >= min_score and line.text.isalnum()
    # Among lines that read well, one that reads badly is a picture.
    if is_usual:
        min_score = max(min(_ILLEGIBLE, guess.score / 2), guess.score - 0.5)
    else:
        min_score = max(_LEGIBLE, guess.score - 0.3)
    return line.score >= min_score and any(map(str.isalnum, line.text))


def _fix_spacing_and_commas(words: list[Word]) -> list[Word]:
    """Drop the spaces that engines put between ideographs, and restore Arabic commas."""
    fixed: list[Word] = []
    for word in filter(lambda word: word.text, words):
        is_unspaced = fixed and CJK_CHARACTER.search(fixed[-1].text[-1] + word.text[0])
        is_quoted = word.text.endswith("»") and any("«" in other.text for other in words)
        text = word.text if is_quoted else _MISREAD_ARABIC_COMMA.sub("،", word.text)
        fixed.append(word._replace(text=text, follows_space=word.follows_space and not is_unspaced))
    return fixed
