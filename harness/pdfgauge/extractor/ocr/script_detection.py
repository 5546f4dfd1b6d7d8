"""Finding a text's script, language and way up, by letting readers try a few of its lines."""

import re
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

# Clean print has a merit of 0.85 to 0.96 for its own reader, and up to 0.6 for a stranger.
SURE = 0.78
_OWN_SCRIPT, _CLEAN, _FLAWLESS = 0.65, 0.915, 0.95
_LINES = 3
# In thicknesses.
_SHORT_LINE = 12
_ARABIC_ARTICLE = re.compile(r"\b[وب]?ال")
_PERSIAN_LETTER = re.compile("[پچژگ]")
_SCRIPTS = {"latin": "Latin", "japanese": "Han", "chinese": "Han"}

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class ScriptGuess:
    reader: Recognizer
    is_upside_down: bool
    merit: float
    # The script is known by other means, so a low merit is that of a hard page.
    is_confirmed: bool = False


def merit_of(reader: Recognizer, words: Sequence[Word], image: Image.Image) -> float:
    """A stranger to the script may be sure of the few characters that it makes out."""
    expected = 0.7 * (image.width / image.height - 0.5)
    return reader.trust(words) * min(len(text_of(words)) / max(expected, 1), 1)


def best_reader(
    crops: Sequence[LineCrop], readers: Sequence[Recognizer], earlier: ScriptGuess | None, jobs: int
) -> ScriptGuess:
    """`earlier` is the verdict on text that is likely to be of the same kind."""
    longest = [each.image for each in sorted(crops, key=_typicality, reverse=True)[:_LINES]]
    if earlier:
        again = _trial(earlier.reader, longest, [earlier.is_upside_down])
        if again.merit > max(earlier.merit - 0.02, SURE):
            return again
    starts = list(map(_start_of, longest[:2]))
    first = _best(
        lambda reader: _trial(reader, starts, [False, True]),
        _one_for_each_script(readers, crops[0].runs_down),
        lambda verdict: verdict.merit >= _OWN_SCRIPT,
        jobs,
    )
    upright = [each for each in readers if each.is_vertical and each.script == first.reader.script]
    if first.reader.engine == RAPIDOCR and crops[0].runs_down and upright:
        # It reads vertical lines without their punctuation, and does not tell that they are.
        best = _best(
            lambda reader: _trial(reader, longest, [first.is_upside_down]),
            upright,
            _is_unbeatable,
            jobs,
        )
        if best.merit > 0.8 * _OWN_SCRIPT:
            return best
    kin = _kin(first.reader, readers)
    if len(kin) < 2 or first.merit < _OWN_SCRIPT / 2:
        return first
    return _best(
        lambda reader: _trial(reader, longest, [first.is_upside_down]), kin, _is_unbeatable, jobs
    )


def _typicality(crop: LineCrop) -> float:
    """Headings may be in another script, or ornate."""
    return crop.length / crop.thickness * (1 if crop.is_usual else 0.3)


def _one_for_each_script(readers: Sequence[Recognizer], runs_down: bool) -> list[Recognizer]:
    """The likeliest first, and RapidOCR last, since it takes longest to load."""
    firsts: dict[object, Recognizer] = {}
    for each in sorted(readers, key=lambda r: (r.engine == RAPIDOCR, r.is_vertical != runs_down)):
        firsts.setdefault(each.engine == RAPIDOCR or (each.script, each.is_vertical), each)
    return list(firsts.values())


def _kin(first: Recognizer, readers: Sequence[Recognizer]) -> list[Recognizer]:
    kin = [r for r in readers if (r.script, r.is_vertical) == (first.script, first.is_vertical)]
    # RapidOCR knows more ideographs than Tesseract, and in Latin it is only slower.
    return sorted(kin, key=lambda each: (each.engine == RAPIDOCR) != (first.script == "Han"))


def _is_unbeatable(verdict: ScriptGuess) -> bool:
    return verdict.merit >= (0.88 if verdict.reader.engine == RAPIDOCR else _FLAWLESS)


def _best(
    trial: Callable[[Recognizer], ScriptGuess],
    readers: list[Recognizer],
    is_enough: Callable[[ScriptGuess], bool],
    jobs: int,
) -> ScriptGuess:
    verdicts: list[ScriptGuess] = []
    for engine, own in groupby(readers, lambda each: each.engine):
        if engine == RAPIDOCR and any(each.merit > _CLEAN for each in verdicts):
            break
        for verdict in in_turn(trial, own, jobs):
            verdicts.append(verdict)
            if is_enough(verdict):
                return max(verdicts, key=lambda each: each.merit)
    return max(verdicts, key=lambda each: each.merit)


def _start_of(line: Image.Image) -> Image.Image:
    start = line.crop((0, 0, min(line.width, _SHORT_LINE * line.height), line.height))
    return ImageOps.expand(start, (0, 0, line.height // 2, 0), WHITE)


def in_turn(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Iterator[_Result]:
    """In order, `jobs` at a time, and no further than the caller goes."""
    waiting = list(items)
    with ThreadPoolExecutor(jobs) as threads:
        for start in range(0, len(waiting), jobs):
            yield from threads.map(work, waiting[start : start + jobs])


def _trial(reader: Recognizer, images: list[Image.Image], ways: list[bool]) -> ScriptGuess:
    tried = [image.rotate(180 * way) for way in ways for image in images]
    found = reader.read(tried, insist=False)
    verdicts = []
    for place, way in enumerate(ways):
        lines = found[place * len(images) :][: len(images)]
        merit = sum(
            merit_of(reader, words, image) * image.width
            for words, image in zip(lines, images, strict=True)
        )
        text = " ".join(map(text_of, lines))
        own, written = reader, _SCRIPTS.get(script_of(text))
        if reader.engine == RAPIDOCR and written not in (None, reader.script):
            own = replace(reader, language="ja" if written == "Han" else "en", script=str(written))
        elif written == "Latin" != reader.script and len(ways) > 1:
            merit /= 2  # Several models know Latin letters beside their own.
        elif reader.script == "Arabic" and reader.language != "ar":
            merit *= _likeness_to_persian(text)
        elif reader.engine != RAPIDOCR and reader.language == "en" and "é" in text:
            merit *= 0.97  # That is its only accent. It drops the others, and is as sure as ever.
        merit /= sum(image.width for image in images)
        # In doubt, a page is seldom upside down, and the Thai model is sure of anything square.
        is_unlikely = way or reader.script == "Thai"
        merit *= 0.6 if is_unlikely and merit < _OWN_SCRIPT else 1
        verdicts.append(ScriptGuess(own, way, merit))
    return max(verdicts, key=lambda each: each.merit)


def _likeness_to_persian(text: str) -> float:
    """The Arabic and the Persian model are each sure of the other's text, and misspell it."""
    if 8 * len(_ARABIC_ARTICLE.findall(text)) > text.count(" "):
        return 0.8
    return 1.1 if len(_PERSIAN_LETTER.findall(text)) >= 3 else 1
