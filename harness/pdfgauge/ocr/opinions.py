"""Second opinions, on what a line's first reader is known to read badly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import regex
from rapidfuzz.distance import Indel

from pdfgauge.ocr.engines import RAPIDOCR, TESSERACT, Reader
from pdfgauge.programs.words import Word, mean_confidence

Words = list[Word]

_DOUBTFUL = 0.8
_LATIN_OR_NUMBER = regex.compile(r"[\p{Latin}0-9]")
_PERSIAN_NUMBER = regex.compile(r"\(?[۰-۹]+(?:[:/.,٫٬][۰-۹]+)*[.,،)]?")
_ARABIC_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
# These have another shape or place in vertical writing.
_LOST_BY_RAPIDOCR = regex.compile(r"[\p{P}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]")


@dataclass(frozen=True)
class Opinion:
    reader: Reader
    is_wanted: Callable[[Words], bool]
    # From the first reading and the second to the one that stands.
    merge: Callable[[Words, Words], Words]


def opinions(first: Reader, readers: Sequence[Reader]) -> Iterator[Opinion]:
    """`readers` are all that may be asked, whatever their language."""
    by_name = {(each.engine, each.language): each for each in readers if not each.is_vertical}
    if first.engine != TESSERACT:
        return
    if first.script == "Han" and first.is_vertical and (rapid := by_name.get((RAPIDOCR, "ja"))):
        yield Opinion(rapid, bool, _with_rapidocr)
        return
    if first.language == "ar" and (persian := by_name.get((TESSERACT, "fa"))):
        yield Opinion(persian, _has_doubts, _with_arabic_digits)
    if first.script != "Latin" and not first.is_vertical and (TESSERACT, "en") in by_name:
        # Asked about every word, English takes over many that are not its own.
        yield Opinion(replace(first, models=(*first.models, "eng")), _has_doubts, _with_latin)


def _has_doubts(words: Words) -> bool:
    return any(word.confidence < _DOUBTFUL for word in words)


def _differences(first: Words, second: Words) -> Iterator[tuple[Words, Words | None]]:
    """Stretches of the first, each with what the second has there if that differs."""
    ours: Words = []
    theirs: Words = []
    texts = ([word.text for word in each] for each in (first, second))
    for step in Indel.opcodes(*texts):
        own = first[step.src_start : step.src_end]
        if step.tag == "equal":
            yield ours, theirs
            yield own, None
            ours, theirs = [], []
        else:
            ours, theirs = ours + own, theirs + second[step.dest_start : step.dest_end]
    yield ours, theirs


def _with_latin(first: Words, second: Words) -> Words:
    merged: Words = []
    for ours, theirs in _differences(first, second):
        is_better = (
            theirs
            and any(_LATIN_OR_NUMBER.search(word.text) for word in theirs)
            and mean_confidence(ours) < _DOUBTFUL
            and mean_confidence(theirs) > max(mean_confidence(ours), 0.5) + 0.15
        )
        merged += theirs if theirs and is_better else ours
    return merged


def _with_arabic_digits(first: Words, second: Words) -> Words:
    """The Arabic model hardly knows its own digits. The Persian one knows seven of the ten."""
    numbers = [word for word in second if _PERSIAN_NUMBER.fullmatch(word.text)]

    def settled(word: Word) -> Word:
        for number in numbers:
            shared = min(word.end, number.end) - max(word.start, number.start)
            whole = max(word.end, number.end) - min(word.start, number.start)
            if shared > 0.6 * whole and word.confidence < _DOUBTFUL <= number.confidence:
                # It has not seen an Arabic 4, 5 or 6, so the doubt stays.
                return word._replace(text=number.text.translate(_ARABIC_DIGITS))
        return word

    return list(map(settled, first))


def _with_rapidocr(first: Words, second: Words) -> Words:
    """It knows more ideographs, and numbers set across the line, but skips small signs."""
    if mean_confidence(second) < _DOUBTFUL:
        return first
    merged: Words = []
    for ours, theirs in _differences(_characters(first), _characters(second)):
        if theirs is None:
            merged += ours
            continue
        signs = [bool(_LOST_BY_RAPIDOCR.match(each.text)) for each in ours]
        if not theirs or any(_LOST_BY_RAPIDOCR.match(each.text) for each in theirs):
            kept = [
                each
                for each, is_sign in zip(ours, signs, strict=True)
                if is_sign or each.confidence > 0.9
            ]
            merged += theirs or kept
            continue
        before = signs.index(False) if False in signs else len(signs)
        after = signs[::-1].index(False) if False in signs else 0
        merged += ours[:before] + theirs + ours[len(ours) - after :]
    return merged


def _characters(words: Words) -> Words:
    return [
        word._replace(text=character, follows_space=word.follows_space and not place)
        for word in words
        for place, character in enumerate(word.text)
    ]
