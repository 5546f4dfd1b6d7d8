"""Second opinions, on what a line's first reader is known to read badly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import regex
from rapidfuzz.distance import Indel

from pdfgauge.external.ocr_words import Word, mean_confidence, text_of
from pdfgauge.extractor.ocr.engines import RAPIDOCR, TESSERACT, Recognizer

Words = list[Word]

_DOUBTFUL = 0.8
_FAIR = 0.7
_LATIN_OR_NUMBER = regex.compile(r"[\p{Latin}0-9]")
_WORD = regex.compile(r"\p{L}\p{M}*\p{L}")
_NUMBER = regex.compile(r"[(+\p{Sc}-]?\d+(?:[-:/.,٫٬ ]\d+)*[.,،)%]?")
_MISREAD_COMMA = regex.compile(r"[.,»ء]+$")
_ARABIC_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
# These have another shape or place in vertical writing.
_LOST_BY_RAPIDOCR = regex.compile(r"[\p{P}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]")


@dataclass(frozen=True)
class Opinion:
    reader: Recognizer
    is_wanted: Callable[[Words], bool]
    # From the first reading and the second to the one that stands.
    merge: Callable[[Words, Words], Words]


def opinions(first: Recognizer, readers: Sequence[Recognizer]) -> Iterator[Opinion]:
    """`readers` are all that may be asked, whatever their language."""
    by_name = {(each.engine, each.language): each for each in readers if not each.is_vertical}
    if first.engine != TESSERACT:
        return
    if first.script == "Han" and first.is_vertical and (rapid := by_name.get((RAPIDOCR, "ja"))):
        yield Opinion(rapid, bool, _with_rapidocr)
        return
    if first.language == "ar" and (persian := by_name.get((TESSERACT, "fa"))):
        yield Opinion(persian, _has_doubts_or_no_words, _with_persian)
    if (
        first.script != "Latin"
        and not first.is_vertical
        and (english := by_name.get((TESSERACT, "en")))
    ):
        # Asked about every word, English takes over many that are not its own.
        yield Opinion(replace(first, models=(*first.models, "eng")), _has_doubts, _with_latin)
        yield Opinion(english, _has_no_words, _whole_number)


def _has_no_words(words: Words) -> bool:
    return not any(word.confidence >= _DOUBTFUL and _WORD.search(word.text) for word in words)


def _has_doubts_or_no_words(words: Words) -> bool:
    return _has_doubts(words) or _has_no_words(words)


def _whole_number(first: Words, second: Words) -> Words:
    """Other models drop digits from a number that stands alone, and are sure of the rest."""
    ours, theirs = text_of(first), text_of(second)
    if not _NUMBER.fullmatch(theirs) or mean_confidence(second) < _FAIR:
        return first
    is_better = len(theirs) > len(ours) or mean_confidence(second) > mean_confidence(first) - 0.05
    return second if is_better else first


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


def _with_persian(first: Words, second: Words) -> Words:
    """The Arabic model hardly knows its own digits and comma. The Persian one has most of them."""
    second = [word._replace(text=word.text.translate(_ARABIC_DIGITS)) for word in second]

    def settled(word: Word) -> Word:
        for other in second:
            shared = min(word.end, other.end) - max(word.start, other.start)
            if 2 * shared < max(word.end, other.end) - min(word.start, other.start):
                continue
            if word.confidence < _DOUBTFUL <= other.confidence and _NUMBER.fullmatch(other.text):
                # It has never seen an Arabic 4, 5 or 6, so the doubt stays.
                return word._replace(text=other.text)
            if other.text.endswith("،") and word.confidence < 0.9:
                return word._replace(text=_MISREAD_COMMA.sub("،", word.text))
        return word

    if _has_no_words(first) and (number := _whole_number(first, second)) is second:
        return [word._replace(confidence=min(word.confidence, _FAIR)) for word in number]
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
