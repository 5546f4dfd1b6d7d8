"""Second passes, which re-read with another model what the first is known to read badly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import regex
from rapidfuzz.distance import Indel

from pdfgauge.external.ocr_words import Word, mean_confidence, text_of
from pdfgauge.extractor.ocr.engines import RAPIDOCR, TESSERACT, Recognizer

Words = list[Word]

_DOUBTFUL = 0.8
_ACCEPTABLE = 0.7
_LATIN_OR_NUMBER = regex.compile(r"[\p{Latin}0-9]")
_WORD = regex.compile(r"\p{L}\p{M}*\p{L}")
_NUMBER = regex.compile(r"[(+\p{Sc}-]?\d+(?:[-:/.,٫٬ ]\d+)*[.,،)%]?")
_MISREAD_COMMA = regex.compile(r"[.,»ء]+$")
_ARABIC_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
# These have another shape or place in vertical writing.
_LOST_BY_RAPIDOCR = regex.compile(r"[\p{P}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]")


@dataclass(frozen=True)
class SecondPass:
    recognizer: Recognizer
    is_wanted: Callable[[Words], bool]
    # This combines the first reading and the second into the final one.
    merge: Callable[[Words, Words], Words]


def second_passes(first: Recognizer, others: Sequence[Recognizer]) -> Iterator[SecondPass]:
    """Yield the passes that should follow `first`, using any of the `others`."""
    by_name = {(other.engine, other.language): other for other in others if not other.is_vertical}
    if first.engine != TESSERACT:
        return
    if first.script == "Han" and first.is_vertical and (rapid := by_name.get((RAPIDOCR, "ja"))):
        yield SecondPass(rapid, bool, _with_rapidocr)
        return
    if first.language == "ar" and (persian := by_name.get((TESSERACT, "fa"))):
        yield SecondPass(persian, _has_doubts_or_no_words, _with_persian)
    if (
        first.script != "Latin"
        and not first.is_vertical
        and (english := by_name.get((TESSERACT, "en")))
    ):
        # If it were tried on every line, the English model would replace many words wrongly.
        yield SecondPass(replace(first, models=(*first.models, "eng")), _has_doubts, _with_latin)
        yield SecondPass(english, _has_no_words, _whole_number)


def _has_no_words(words: Words) -> bool:
    return not any(word.confidence >= _DOUBTFUL and _WORD.search(word.text) for word in words)


def _has_doubts_or_no_words(words: Words) -> bool:
    return _has_doubts(words) or _has_no_words(words)


def _whole_number(first: Words, second: Words) -> Words:
    """Prefer the second reading of a lone number, whose digits non-Latin models often drop."""
    old, new = text_of(first), text_of(second)
    if not _NUMBER.fullmatch(new) or mean_confidence(second) < _ACCEPTABLE:
        return first
    is_better = len(new) > len(old) or mean_confidence(second) > mean_confidence(first) - 0.05
    return second if is_better else first


def _has_doubts(words: Words) -> bool:
    return any(word.confidence < _DOUBTFUL for word in words)


def _differences(first: Words, second: Words) -> Iterator[tuple[Words, Words | None]]:
    """Yield each run of `first` with the words that `second` has there, or None if they agree."""
    old: Words = []
    new: Words = []
    texts = ([word.text for word in words] for words in (first, second))
    for step in Indel.opcodes(*texts):
        own = first[step.src_start : step.src_end]
        if step.tag == "equal":
            yield old, new
            yield own, None
            old, new = [], []
        else:
            old, new = old + own, new + second[step.dest_start : step.dest_end]
    yield old, new


def _with_latin(first: Words, second: Words) -> Words:
    merged: Words = []
    for old, new in _differences(first, second):
        is_better = (
            new
            and any(_LATIN_OR_NUMBER.search(word.text) for word in new)
            and mean_confidence(old) < _DOUBTFUL
            and mean_confidence(new) > max(mean_confidence(old), 0.5) + 0.15
        )
        merged += new if new and is_better else old
    return merged


def _with_persian(first: Words, second: Words) -> Words:
    """Take digits and commas from the Persian model, which reads them better than the Arabic."""
    second = [word._replace(text=word.text.translate(_ARABIC_DIGITS)) for word in second]

    def settled(word: Word) -> Word:
        for other in second:
            shared = min(word.end, other.end) - max(word.start, other.start)
            if 2 * shared < max(word.end, other.end) - min(word.start, other.start):
                continue
            if word.confidence < _DOUBTFUL <= other.confidence and _NUMBER.fullmatch(other.text):
                # The Persian model lacks the Arabic 4, 5 and 6, so the confidence stays low.
                return word._replace(text=other.text)
            if other.text.endswith("،") and word.confidence < 0.9:
                return word._replace(text=_MISREAD_COMMA.sub("،", word.text))
        return word

    if _has_no_words(first) and (number := _whole_number(first, second)) is second:
        return [word._replace(confidence=min(word.confidence, _ACCEPTABLE)) for word in number]
    return list(map(settled, first))


def _with_rapidocr(first: Words, second: Words) -> Words:
    """Take ideographs and numbers from RapidOCR, but keep the small signs that it skips."""
    if mean_confidence(second) < _DOUBTFUL:
        return first
    merged: Words = []
    for old, new in _differences(_characters(first), _characters(second)):
        if new is None:
            merged += old
            continue
        signs = [bool(_LOST_BY_RAPIDOCR.match(word.text)) for word in old]
        if not new or any(_LOST_BY_RAPIDOCR.match(word.text) for word in new):
            kept = [
                word
                for word, is_sign in zip(old, signs, strict=True)
                if is_sign or word.confidence > 0.9
            ]
            merged += new or kept
            continue
        before = signs.index(False) if False in signs else len(signs)
        after = signs[::-1].index(False) if False in signs else 0
        merged += old[:before] + new + old[len(old) - after :]
    return merged


def _characters(words: Words) -> Words:
    return [
        word._replace(text=character, follows_space=word.follows_space and not place)
        for word in words
        for place, character in enumerate(word.text)
    ]
