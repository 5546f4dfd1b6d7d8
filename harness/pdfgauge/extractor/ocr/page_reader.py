"""From the image of a page to its lines of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import regex
from PIL import Image

from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import Word, mean_confidence, text_of
from pdfgauge.extractor.ocr import engines
from pdfgauge.extractor.ocr.engines import Recognizer, script_by_shapes
from pdfgauge.extractor.ocr.line_crops import LineCrop, LineCropper
from pdfgauge.extractor.ocr.line_detection import PixelBox
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage, preprocess
from pdfgauge.extractor.ocr.rule_removal import lift_rules
from pdfgauge.extractor.ocr.script_detection import (
    SURE,
    ScriptGuess,
    best_reader,
    in_turn,
    merit_of,
)
from pdfgauge.extractor.ocr.second_pass import opinions
from pdfgauge.extractor.ocr.type_sizes import type_sizes
from pdfgauge.text.characters import CJK_CLASS

# Under this merit a reader does not know the script, or there is no text.
_LEGIBLE = 0.5
_HOPELESS = 0.3
_BEYOND_A_STRANGER = 0.68
_CERTAIN = 0.93
# Any blot passes for so few.
_STRAY_CHARACTERS = 2
_MAX_SCRIPTS_A_PAGE = 3
_MIN_LINES_A_JOB = 4
_CJK = regex.compile(f"[{CJK_CLASS}]")
# Tesseract's Arabic model lacks the Arabic comma.
_MISREAD_ARABIC_COMMA = regex.compile(r"(?<=\p{Arabic}\p{M}*|\p{Arabic}\))(?<!\d)[,»]$")


@dataclass(frozen=True)
class ReadLine:
    crop: LineCrop
    words: list[Word]
    reader: Recognizer
    is_upside_down: bool
    merit: float
    # All that had a say.
    engines: tuple[str, ...]
    # Of its type, in pixels.
    size: float = 0

    @property
    def angle(self) -> int:
        """Of its direction from left to right, in degrees clockwise."""
        return 90 * self.crop.runs_down + 180 * self.is_upside_down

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
    # They look like text, but no reader makes them out.
    unread: list[LineCrop] = field(default_factory=list)
    lacking_script: str | None = None


class PageReader:
    """One for each document: what suited a page is tried first on the next."""

    def __init__(
        self, language: str | None = None, engine: str | None = None, jobs: int = 1
    ) -> None:
        self.deadline = Deadline()
        self.readers = engines.readers(language, engine, self.deadline)
        self._advisers = engines.readers(None, engine, self.deadline)
        self._jobs, self._is_told = jobs, bool(language)
        self._verdicts: dict[bool, ScriptGuess] = {}

    def read(
        self,
        scan: Image.Image,
        is_wanted: Callable[[PreprocessedImage, LineCrop], bool] = lambda *_: True,
        *,
        needs_a_line: bool = False,
    ) -> Reading | None:
        """None for a blank page. With `needs_a_line`, single words alone are not worth a trial."""
        if not (preprocessed := preprocess(scan)):
            return None
        rules = lift_rules(preprocessed)
        cropper = LineCropper(preprocessed, rules)
        reading = Reading(preprocessed, list(map(tuple, rules.tolist())))

        def cut(down: bool, *, has_ruby: bool = False) -> list[LineCrop]:
            found = cropper.crops(down=down, has_ruby=has_ruby)
            return [each for each in found if is_wanted(preprocessed, each)]

        ways = {down: cut(down) for down in (False, True)}
        if needs_a_line and not any(each.is_line for way in ways.values() for each in way):
            return None
        for down in sorted(ways, key=lambda way: -sum(each.length for each in ways[way])):
            if not (crops := [each for each in ways[down] if each.is_wordlike]):
                continue
            is_main = not reading.lines and not reading.unread and any(s.is_line for s in crops)
            if not (verdict := self._verdict(crops, down, reading, is_main=is_main)):
                reading.unread += crops
                continue
            crops = cut(down, has_ruby=True) if verdict.reader.script == "Han" else ways[down]
            for line in self._in_any_script([s for s in crops if not s.is_bullet], verdict):
                if _is_text(line, verdict):
                    reading.lines.append(line)
                elif line.crop.is_line or (line.crop.is_wordlike and line.crop.is_usual):
                    reading.unread.append(line.crop)
        sizes = type_sizes([(each.crop, each.text, each.reader.script) for each in reading.lines])
        reading.lines = [
            replace(each, size=size) for each, size in zip(reading.lines, sizes, strict=True)
        ]
        return reading

    def language_of(self, scan: Image.Image) -> str | None:
        """Return the language of most of a page, from a trial on a few of its lines."""
        if not (preprocessed := preprocess(scan)):
            return None
        cropper = LineCropper(preprocessed, lift_rules(preprocessed))
        ways = ([s for s in cropper.crops(down=down) if s.is_wordlike] for down in (False, True))
        if not (crops := max(ways, key=lambda way: sum(crop.length for crop in way))):
            return None
        verdict = self._verdict(crops, crops[0].runs_down, Reading(preprocessed, []), is_main=True)
        return verdict.reader.language if verdict else None

    def _verdict(
        self, crops: list[LineCrop], down: bool, reading: Reading, *, is_main: bool
    ) -> ScriptGuess | None:
        if not self.readers:
            return None
        verdict = best_reader(crops, self.readers, self._verdicts.get(down), self._jobs)
        if verdict.merit >= SURE:
            self._verdicts[down] = verdict
            return verdict
        if self._is_told:
            return replace(verdict, is_confirmed=is_main)
        # A stranger to the script can be as sure of its junk as a native is of a hard page.
        is_in_doubt = is_main and verdict.merit < _BEYOND_A_STRANGER
        if is_in_doubt and (
            script := script_by_shapes(Image.fromarray(reading.preprocessed.grey), self.deadline)
        ):
            if not (natives := [each for each in self.readers if each.script == script]):
                reading.lacking_script = script
                return None
            if script == verdict.reader.script:
                return replace(verdict, is_confirmed=True)
            native = best_reader(crops, natives, None, self._jobs)
            # It takes many a script for one of these, which their readers would find easy.
            if native.merit > (SURE if script in ("Latin", "Thai") else verdict.merit / 3):
                return replace(native, is_confirmed=True)
        return verdict if verdict.merit >= _HOPELESS else None

    def _in_any_script(self, crops: list[LineCrop], verdict: ScriptGuess) -> list[ReadLine]:
        lines = self._read(crops, verdict)
        used = [verdict.reader]
        for _ in range(_MAX_SCRIPTS_A_PAGE - 1):
            poor = [each.crop for each in lines if each.merit < 0.8 * SURE]
            tried = {reader.script for reader in used}
            others = [each for each in self.readers if each.script not in tried]
            if not others or not (sample := [each for each in poor if each.is_line]):
                break
            if (other := best_reader(sample, others, None, self._jobs)).merit < SURE:
                break
            # RapidOCR has one model for several scripts, and may find the same one again.
            if other.reader in used:
                break
            used.append(other.reader)
            again = {each.crop: each for each in self._read(poor, other)}
            lines = [
                max(each, again.get(each.crop, each), key=lambda line: line.merit) for each in lines
            ]
        return lines

    def _read(self, crops: list[LineCrop], verdict: ScriptGuess) -> list[ReadLine]:
        reader, way = verdict.reader, verdict.is_upside_down
        images = [each.image.rotate(180 * way) for each in crops]
        found = self._shared_out(reader, images)
        names: list[tuple[str, ...]] = [(reader.engine,) for _ in crops]
        for opinion in opinions(reader, self._advisers):
            asked = [place for place, words in enumerate(found) if opinion.is_wanted(words)]
            answers = self._shared_out(opinion.reader, [images[place] for place in asked])
            for place, answer in zip(asked, answers, strict=True):
                found[place] = opinion.merge(found[place], answer)
                names[place] = tuple(dict.fromkeys((*names[place], opinion.reader.engine)))
        return [
            ReadLine(crop, _spelled(words), reader, way, merit_of(reader, words, crop.image), name)
            for crop, words, name in zip(crops, found, names, strict=True)
        ]

    def _shared_out(self, reader: Recognizer, images: Sequence[Image.Image]) -> list[list[Word]]:
        jobs = min(self._jobs, -(-len(images) // _MIN_LINES_A_JOB))
        shares = list(in_turn(reader.read, (images[n::jobs] for n in range(jobs)), self._jobs))
        return [shares[place % jobs][place // jobs] for place in range(len(images))]


def _is_text(line: ReadLine, verdict: ScriptGuess) -> bool:
    crop = line.crop
    is_usual = crop.is_usual and (verdict.is_confirmed or verdict.merit >= _LEGIBLE)
    is_small = crop.thickness < 1.35 * crop.usual and not crop.is_line
    if is_usual and is_small and any(map(str.isdigit, line.text)):
        return True  # If it is doubtful, it is listed for review.
    if len(line.text) <= _STRAY_CHARACTERS and not _CJK.search(line.text):
        least = SURE if is_small and crop.is_usual else _CERTAIN
        return line.merit >= least and line.text.isalnum()
    # Among lines that read well, one that reads badly is a picture.
    if is_usual:
        least = max(min(_HOPELESS, verdict.merit / 2), verdict.merit - 0.5)
    else:
        least = max(_LEGIBLE, verdict.merit - 0.3)
    return line.merit >= least and any(map(str.isalnum, line.text))


def _spelled(words: list[Word]) -> list[Word]:
    """Engines put spaces between ideographs."""
    spelled: list[Word] = []
    for word in filter(lambda each: each.text, words):
        is_unspaced = spelled and _CJK.search(spelled[-1].text[-1] + word.text[0])
        is_quoted = word.text.endswith("»") and any("«" in each.text for each in words)
        text = word.text if is_quoted else _MISREAD_ARABIC_COMMA.sub("،", word.text)
        spelled.append(
            word._replace(text=text, follows_space=word.follows_space and not is_unspaced)
        )
    return spelled
