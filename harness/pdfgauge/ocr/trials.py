"""Finding a text's script, language and way up, by letting readers try a few of its lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from PIL import Image

from pdfgauge.ocr.engines import RAPIDOCR, Reader
from pdfgauge.ocr.strips import Strip
from pdfgauge.programs.words import Word, text_of
from pdfgauge.text.scripts import script_of

# Clean print has a merit of 0.85 to 0.96 for its own reader, and up to 0.6 for a stranger.
SURE = 0.78
_FLAWLESS = 0.95
_LINES = 3
# In thicknesses.
_SHORT_LINE = 14
_RAPIDOCR_SCRIPTS = {"latin": "Latin", "japanese": "Han", "chinese": "Han"}

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Verdict:
    reader: Reader
    is_upside_down: bool
    merit: float


def merit_of(reader: Reader, words: Sequence[Word], image: Image.Image) -> float:
    """A stranger to the script may be sure of the few characters that it makes out."""
    expected = 0.7 * (image.width / image.height - 0.5)
    return reader.trust(words) * min(len(text_of(words)) / max(expected, 1), 1)


def best_reader(
    strips: Sequence[Strip], readers: Sequence[Reader], earlier: Verdict | None, jobs: int
) -> Verdict:
    """`earlier` is the verdict on text that is likely to be of the same kind."""
    longest = [each.image for each in sorted(strips, key=lambda each: -each.length)[:_LINES]]
    short = [
        each.crop((0, 0, min(each.width, _SHORT_LINE * each.height), each.height))
        for each in longest
    ]
    if earlier:
        again = _trial(earlier.reader, longest, [earlier.is_upside_down])
        if again.merit > max(earlier.merit - 0.02, SURE):
            return again
    firsts: dict[object, Reader] = {}
    for reader in sorted(readers, key=lambda each: each.is_vertical != strips[0].runs_down):
        firsts.setdefault(reader.engine == RAPIDOCR or (reader.script, reader.is_vertical), reader)
    verdicts = []
    for verdict in in_turn(lambda each: _trial(each, short, [False, True]), firsts.values(), jobs):
        verdicts.append(verdict)
        if verdict.merit >= SURE:
            break
    first = max(verdicts, key=lambda each: each.merit)
    kin = [
        each
        for each in readers
        if each.script == first.reader.script
        and (each.is_vertical == first.reader.is_vertical or first.reader.engine == RAPIDOCR)
        and not (first.reader.is_vertical and each.engine == RAPIDOCR)
    ]
    if len(kin) < 2 or first.merit < SURE / 2:
        return first
    verdicts = []
    for verdict in in_turn(lambda each: _trial(each, longest, [first.is_upside_down]), kin, jobs):
        verdicts.append(verdict)
        if verdict.merit >= _FLAWLESS:
            break
    return max(verdicts, key=lambda each: each.merit)


def in_turn(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Iterator[_Result]:
    """In order, `jobs` at a time, and no further than the caller goes."""
    waiting = list(items)
    with ThreadPoolExecutor(jobs) as threads:
        for start in range(0, len(waiting), jobs):
            yield from threads.map(work, waiting[start : start + jobs])


def _trial(reader: Reader, images: list[Image.Image], ways: list[bool]) -> Verdict:
    tried = [image.rotate(180 * way) for way in ways for image in images]
    found = reader.read(tried, insist=False)
    verdicts = []
    for place, way in enumerate(ways):
        lines = found[place * len(images) :][: len(images)]
        merit = sum(
            merit_of(reader, words, image) * image.width
            for words, image in zip(lines, images, strict=True)
        )
        own = reader
        if reader.engine == RAPIDOCR:
            script = _RAPIDOCR_SCRIPTS.get(script_of(" ".join(map(text_of, lines))), reader.script)
            language = (
                reader.language if script == reader.script else "ja" if script == "Han" else "en"
            )
            own = Reader(RAPIDOCR, language, script)
        verdicts.append(Verdict(own, way, merit / sum(image.width for image in images)))
    return max(verdicts, key=lambda each: each.merit)
