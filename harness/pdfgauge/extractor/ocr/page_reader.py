"""Recognizing the lines and words in the image of a page."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from operator import attrgetter

import regex
from PIL import Image

from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import PixelBox, Word, mean_confidence, text_of
from pdfgauge.extractor.ocr import engines, script_detection
from pdfgauge.extractor.ocr.connected_components import Components
from pdfgauge.extractor.ocr.engines import Recognizer
from pdfgauge.extractor.ocr.line_crops import LineCrop, line_crops
from pdfgauge.extractor.ocr.line_detection import find_lines
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage, preprocess
from pdfgauge.extractor.ocr.rule_removal import remove_rules
from pdfgauge.extractor.ocr.script_detection import CONFIDENT_SCORE, LEGIBLE_SCORE, ScriptGuess
from pdfgauge.extractor.ocr.second_pass import second_passes
from pdfgauge.extractor.ocr.type_sizes import type_sizes
from pdfgauge.text.characters import CJK_CHARACTER

# Below this score, the model does not know the script or there is no text.
_ILLEGIBLE = 0.3
_CLEAN = 0.88
# Any blot can be read as these.
_STRAY_LETTERS = regex.compile(r"[a-zA-Z]{1,2}")
_DROP_CAP_OR_WORD = regex.compile(r"^\p{Lu}$|\w{3}")
_MISREAD_BULLET = regex.compile(r"[e¢«»°©®*·.٠۰ء]")
_MISREAD_ARABIC_COMMA = regex.compile(r"[,»]$")


@dataclass(frozen=True)
class ReadLine:
    crop: LineCrop
    words: list[Word]
    recognizer: Recognizer
    is_upside_down: bool
    # By `Recognizer.score`, from 0 to 1.
    score: float
    # The engine of the first pass, and any other whose reading was taken.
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
    rules: list[PixelBox] = field(default_factory=list)
    lines: list[ReadLine] = field(default_factory=list)
    # They look like text, but no recognizer can read them.
    unread: list[LineCrop] = field(default_factory=list)
    lacking_script: str | None = None


class PageReader:
    """Reads the pages of one document, trying first the script that suited the page before."""

    def __init__(
        self, language: str | None = None, engine: str | None = None, jobs: int = 1
    ) -> None:
        self.deadline = Deadline()
        self.recognizers = engines.recognizers(language, engine, self.deadline)
        self._all_recognizers = engines.recognizers(None, engine, self.deadline)
        self._jobs, self._has_language = jobs, bool(language)

    def read(
        self,
        scan: Image.Image,
        is_wanted: Callable[[PreprocessedImage, LineCrop], bool] = lambda *_: True,
        *,
        needs_a_line: bool = False,
    ) -> Reading | None:
        """Return a page's lines, or None if it is blank or lacks the long line that it needs."""
        if not (page := preprocess(scan)):
            return None
        reading = Reading(page)
        crops = [crop for crop in self._crops(reading) if is_wanted(page, crop)]
        if needs_a_line and not any(crop.is_line for crop in crops):
            return None
        lines: list[ReadLine] = []
        for place, alike in enumerate(_by_direction(crops)):
            if guess := self._guess(alike, reading, is_main=not place):
                lines += filter(_is_text, self._read_mixed_scripts(alike, guess, self.recognizers))
        sizes = type_sizes([(line.crop, line.text, line.recognizer.script) for line in lines])
        reading.lines = [replace(line, size=size) for line, size in zip(lines, sizes, strict=True)]
        read = {line.crop for line in lines}
        reading.unread = [crop for crop in crops if crop.is_wordlike and crop not in read]
        return reading

    def language_of(self, scan: Image.Image) -> str | None:
        """Return the language of most of a page, by script detection on a few of its lines."""
        page = preprocess(scan)
        if not page or not (directions := _by_direction(self._crops(reading := Reading(page)))):
            return None
        guess = self._guess(directions[0], reading, is_main=True)
        return guess.recognizer.language if guess else None

    def _crops(self, reading: Reading) -> list[LineCrop]:
        rules = remove_rules(page := reading.preprocessed)
        reading.rules = list(map(tuple, rules.tolist()))
        image, components = Image.fromarray(page.grey), Components.of(page.ink)
        detected = engines.detect_lines(
            image, page.letter_size, self.recognizers + self._all_recognizers
        )
        lines = list(find_lines(page, components, detected, rules))
        return line_crops(page.grey, components, lines)

    def _guess(
        self, crops: list[LineCrop], reading: Reading, *, is_main: bool
    ) -> ScriptGuess | None:
        if not self.recognizers:
            return None
        guess = script_detection.guess_script(crops, self.recognizers)
        is_known = guess.is_sure or (guess.has_words and guess.recognizer.script == "Latin")
        if is_main and not is_known and not self._has_language:
            image = Image.fromarray(reading.preprocessed.grey)
            script = engines.script_by_osd(image, self.deadline)
            named = [known for known in self.recognizers if known.script == script]
            if script and not named:
                reading.lacking_script = script
                return None
            # OSD mistakes many scripts for these two, which their own models would find easy.
            if named and script not in ("Latin", "Thai", guess.recognizer.script):
                guess = script_detection.guess_script(crops, named)
        if guess.score < _ILLEGIBLE and not (is_main and (is_known or self._has_language)):
            return None
        if is_main:
            self.recognizers.sort(key=lambda known: known.script != guess.recognizer.script)
        return script_detection.with_language(guess, crops, self.recognizers)

    def _read_mixed_scripts(
        self, crops: list[LineCrop], guess: ScriptGuess, recognizers: list[Recognizer]
    ) -> list[ReadLine]:
        """Read the lines, and those that read badly again if another script suits them."""
        lines = self._read(crops, guess)
        poor = [line.crop for line in lines if line.score < LEGIBLE_SCORE]
        sample = [crop for crop in poor if crop.is_line and crop.is_usual]
        others = [known for known in recognizers if known.script != guess.recognizer.script]
        # On a page that reads badly all over, the cause is not another script.
        if not (sample and others) or 3 * sum(line.score > _CLEAN for line in lines) < len(lines):
            return lines
        other = script_detection.guess_script(sample, others, [guess.is_upside_down])
        if other.score < CONFIDENT_SCORE:
            return lines
        other = script_detection.with_language(other, sample, others)
        again = {line.crop: line for line in self._read_mixed_scripts(poor, other, others)}
        return [max(line, again.get(line.crop, line), key=attrgetter("score")) for line in lines]

    def _read(self, crops: list[LineCrop], guess: ScriptGuess) -> list[ReadLine]:
        first, is_flipped = guess.recognizer, guess.is_upside_down
        images = [crop.image.rotate(180 * is_flipped) for crop in crops]
        found = first.read(images, self._jobs)
        used = [[first.engine] for _ in crops]
        for second in second_passes(first, self._all_recognizers):
            before, found = found, second.run(found, images, self._jobs)
            for names, old, new in zip(used, before, found, strict=True):
                if old != new and second.recognizer.engine not in names:
                    names.append(second.recognizer.engine)
        scores = map(first.score, found, images)
        return [
            ReadLine(crop, _tidied(words, first), first, is_flipped, score, tuple(names))
            for crop, words, score, names in zip(crops, found, scores, used, strict=True)
        ]


def _by_direction(crops: list[LineCrop]) -> list[list[LineCrop]]:
    """Return the crops of each direction that has any, those with the most text first."""
    groups = [[crop for crop in crops if crop.runs_down == down] for down in (False, True)]
    return sorted(filter(None, groups), key=lambda group: -sum(crop.length for crop in group))


def _is_text(line: ReadLine) -> bool:
    if not any(map(str.isalnum, line.text)):
        return False
    is_outsized = line.crop.thickness > 1.3 * line.crop.usual
    if line.crop.is_leftover and is_outsized and not _DROP_CAP_OR_WORD.search(line.text):
        return False
    if line.crop.is_leftover or _STRAY_LETTERS.fullmatch(line.text):
        return line.score >= CONFIDENT_SCORE
    return line.score >= _ILLEGIBLE or (line.crop.is_usual and line.confidence > 0.1)


def _tidied(words: list[Word], recognizer: Recognizer) -> list[Word]:
    """Drop rules at the ends and spaces between ideographs, and restore bullets and commas."""
    fixed: list[Word] = []
    has_commas = recognizer.script == "Arabic" and "«" not in text_of(words)
    for word in words:
        text = _MISREAD_ARABIC_COMMA.sub("،", word.text) if has_commas else word.text
        if word is words[0] and words[1:] and _MISREAD_BULLET.fullmatch(word.text):
            gap = max(words[1].start - word.end, word.start - words[1].end)
            text = "•" if gap > 1.2 * (word.end - word.start) else text
        if text and not (text == "|" and word in (words[0], words[-1])):
            is_unspaced = fixed and CJK_CHARACTER.search(fixed[-1].text[-1] + text[0])
            fixed.append(
                word._replace(text=text, follows_space=word.follows_space and not is_unspaced)
            )
    return fixed
