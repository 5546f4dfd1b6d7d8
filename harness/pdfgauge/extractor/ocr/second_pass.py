"""Second passes, which read again with another model what the first one reads badly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import regex
from PIL import Image
from rapidfuzz.distance import Levenshtein

from pdfgauge.external.ocr_words import Word, mean_confidence, text_of
from pdfgauge.extractor.ocr.engines import RAPIDOCR, TESSERACT, Recognizer
from pdfgauge.text.characters import CJK_CHARACTER

Words = list[Word]

_SURE_WORD, _SURE_NUMBER = 0.75, 0.9
_NUMBER = regex.compile(r"[(+\p{Sc}-]?\d+(?:[-:/.,٫٬ ]\d+)*[.,،)%]?")
_WHOLE_NUMBER = regex.compile(r"\W?\d\d+\W?")
# The Arabic model lacks the Arabic comma, and writes these for it.
_FOR_A_COMMA = regex.compile(r"^[26]$|(?<!\d)[.,:»›ء٠]$")
_ARABIC_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
# These have another shape or place in vertical writing.
_LOST_BY_RAPIDOCR = regex.compile(r"[\p{P}ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]")


@dataclass(frozen=True)
class SecondPass:
    recognizer: Recognizer
    # This combines the first reading and the second into the final one.
    merge: Callable[[Words, Words], Words]
    reads_whole_lines: bool = False

    def run(self, lines: list[Words], images: Sequence[Image.Image], jobs: int) -> list[Words]:
        """Return the lines, with their doubtful words, or all of them, read again."""
        asked = [
            (at, *part)
            for at, words in enumerate(lines)
            for part in _doubtful_runs([] if self.reads_whole_lines else words, images[at].width)
        ]
        parts = [images[at].crop((start, 0, end, images[at].height)) for at, _, start, end in asked]
        merged = list(map(list, lines))
        for (at, run, x, _), words in zip(asked, self.recognizer.read(parts, jobs), strict=True):
            words = [word._replace(start=word.start + x, end=word.end + x) for word in words]
            if words and (old := lines[at][run]):
                words[0] = words[0]._replace(follows_space=old[0].follows_space)
            merged[at][run] = self.merge(lines[at][run], words)
        return merged


def _doubtful_runs(words: Words, width: int) -> Iterator[tuple[slice, int, int]]:
    """Yield from the last each run of doubtful words, with its ends in pixels."""
    if not (sure := list(filter(_is_sure, words))):
        yield slice(None), 0, width
        return
    for is_sure, run in groupby(reversed(range(len(words))), lambda at: _is_sure(words[at])):
        if is_sure:
            continue
        places = list(run)
        middle = sum(words[at].start + words[at].end for at in places) / len(places) / 2
        # A doubtful word's own box is unreliable, so its sure neighbours bound it.
        start = max((int(word.end) + 1 for word in sure if word.start < middle), default=0)
        end = min((int(word.start) for word in sure if word.end > middle), default=width)
        if start < middle < end:
            yield slice(places[-1], places[0] + 1), start, end


def second_passes(first: Recognizer, others: Sequence[Recognizer]) -> Iterator[SecondPass]:
    """Yield the passes that should follow `first`, using any of the `others`."""
    by_name = {(other.engine, other.language): other for other in others if not other.is_vertical}
    rapid = by_name.get((RAPIDOCR, "en"))
    if first.engine != TESSERACT:
        return
    if first.is_vertical:
        if rapid and first.script == "Han":
            yield SecondPass(rapid, _with_rapidocr, reads_whole_lines=True)
        return
    if first.language == "ar" and (persian := by_name.get((TESSERACT, "fa"))):
        yield SecondPass(persian, _with_persian, reads_whole_lines=True)
    if first.script == "Latin" and rapid:
        yield SecondPass(rapid, _if_surer)
    elif first.script != "Latin" and (english := by_name.get((TESSERACT, "en"))):
        yield SecondPass(english, _if_latin)


def _is_sure(word: Word) -> bool:
    least = _SURE_NUMBER if _NUMBER.fullmatch(word.text) else _SURE_WORD
    # A lost decimal point hardly lowers the confidence.
    return word.confidence >= least and not _WHOLE_NUMBER.fullmatch(word.text)


def _if_surer(first: Words, second: Words) -> Words:
    """Prefer RapidOCR's reading if it is surer, or if it finds a sign in the same digits."""
    old, new = text_of(first).replace(" ", ""), text_of(second)
    has_sign = new != old and regex.sub(r"^-|(?<=\d)[.,](?=\d)", "", new) == old
    is_surer = mean_confidence(second) ** 3 > mean_confidence(first)
    return second if (has_sign or is_surer) and not CJK_CHARACTER.search(new) else first


def _if_latin(first: Words, second: Words) -> Words:
    """Prefer a Latin word or a number, which the models of other scripts garble."""
    is_word = len(text_of(second)) > 2 or (_NUMBER.fullmatch(text_of(second)) and not first)
    is_surer = mean_confidence(second) > max(mean_confidence(first), _SURE_WORD)
    return second if is_word and is_surer else first


def _with_persian(first: Words, second: Words) -> Words:
    """Take digits and commas from the Persian model, which reads them better than the Arabic."""
    second = [word._replace(text=word.text.translate(_ARABIC_DIGITS)) for word in second]

    def settled(word: Word) -> Word:
        for other in second:
            shared = min(word.end, other.end) - max(word.start, other.start)
            if 2 * shared < min(word.end - word.start, other.end - other.start):
                continue
            is_number = bool(_NUMBER.fullmatch(other.text))
            if other.text.endswith("،") and not is_number:
                return word._replace(text=_FOR_A_COMMA.sub("،", word.text))
            is_alike = 2 * shared > max(word.end, other.end) - min(word.start, other.start)
            if is_alike and is_number and word.confidence < _SURE_WORD < other.confidence:
                # The Persian model lacks the Arabic 4, 5 and 6, so the confidence stays low.
                return word._replace(text=other.text)
        return word

    if not first and _NUMBER.fullmatch(text_of(second)):
        return [word._replace(confidence=min(word.confidence, _SURE_WORD)) for word in second]
    return list(map(settled, first))


def _with_rapidocr(first: Words, second: Words) -> Words:
    """Take ideographs and numbers from RapidOCR, but keep the small signs that it skips."""
    if mean_confidence(second) < _SURE_WORD:
        return first
    old, new = _characters(first), _characters(second)
    # Any two signs are aligned with each other, since the engines write them differently.
    texts = ([_LOST_BY_RAPIDOCR.sub(",", word.text) for word in words] for words in (old, new))
    merged: Words = []
    for step in Levenshtein.opcodes(*texts):
        own, other = old[step.src_start : step.src_end], new[step.dest_start : step.dest_end]
        signs = [word for word in own if _LOST_BY_RAPIDOCR.match(word.text)]
        if step.tag == "equal" or _LOST_BY_RAPIDOCR.search(text_of(other)):
            merged += own if step.tag == "equal" else other
        else:
            merged += signs + other if own[:1] == signs[:1] else other + signs
    return merged


def _characters(words: Words) -> Words:
    return [
        word._replace(text=character, follows_space=word.follows_space and not place)
        for word in words
        for place, character in enumerate(word.text)
    ]
