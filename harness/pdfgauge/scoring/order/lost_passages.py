"""Finding the passages of a truth that are nowhere in an output."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import regex
from rapidfuzz.distance import LCSseq

from pdfgauge.scoring.order.passage import Passage
from pdfgauge.scoring.order.passage_matching import PassageMatching
from pdfgauge.text.characters import UNSPACED_CLASS, length_without_spaces

_TERM = regex.compile(rf"(?V1)[{UNSPACED_CLASS}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED_CLASS}]]+")
_SAMPLE_LENGTH = 2000
# Unrelated texts of one language share about 0.4 of their letters, in order.
_MIN_MISREAD_SIMILARITY = 0.55
_MIN_MISSING_SHARE = 0.6


class LostPassage(NamedTuple):
    text: str
    letters: int
    # False if the output has something else for it, such as unmapped glyphs or reversed letters.
    is_absent: bool
    is_page: bool


def lost_passages(matching: PassageMatching) -> Iterator[LostPassage]:
    """Yield each stretch, as long as a line or longer, that is absent or beyond recognition."""
    truth, output = matching.truth, matching.output
    first, last = Passage(0, 0, 0), Passage(len(output), len(truth), 0)
    neighbours = list(pairwise([first, *matching.passages, last]))
    next_start = {before: after.start for before, after in neighbours}
    previous_end = {after: before.end for before, after in neighbours}

    @cache
    def missing_terms() -> Counter[str]:
        return Counter(_TERM.findall(truth.text)) - Counter(_TERM.findall(output.text))

    @cache
    def missing_letters() -> Counter[str]:
        return Counter(truth.letters) - Counter(output.letters)

    in_order = sorted(matching.passages, key=lambda passage: passage.place)
    start = 0
    for before, after in pairwise([first, *in_order, last]):
        start = max(start, before.place_end)
        if (length := after.place - start) < matching.min_length:
            continue
        # What the output has after the one passage, and before the other.
        following = output.letters[before.end : min(next_start[before], before.end + length)]
        preceding = output.letters[max(previous_end[after], after.start - length) : after.start]
        letters = truth.letters[start : after.place]
        readings = [following, preceding]
        if next_start[before] != after.start and len(following + preceding) < 1.5 * length:
            readings.append(following + preceding)
        if any(_is_misread(letters, reading) for reading in readings):
            continue
        text = truth.between(start, after.place)
        if _is_mostly_in(Counter(_TERM.findall(text)), missing_terms()):
            has_no_stand_in = 2 * max(len(following), len(preceding)) < length
            is_absent = has_no_stand_in and _is_mostly_in(Counter(letters), missing_letters())
            is_page = _is_page(matching, start, after.place, before.end)
            yield LostPassage(text, length, is_absent, is_page)


def _is_mostly_in(part: Counter[str], missing: Counter[str]) -> bool:
    return (part & missing).total() > _MIN_MISSING_SHARE * part.total()


def _is_misread(wanted: str, got: str) -> bool:
    wanted, got = wanted[:_SAMPLE_LENGTH], got[:_SAMPLE_LENGTH]
    return LCSseq.similarity(wanted, got) >= _MIN_MISREAD_SIMILARITY * len(wanted)


def _is_page(matching: PassageMatching, start: int, end: int, output_index: int) -> bool:
    """True if the form feeds of either text show that a whole page of it is lost."""
    truth, output = matching.truth, matching.output
    if "\f" in truth.text:
        edges = [index for index in range(start, end + 1) if index in truth.line_bound_set]
        return sum(index in (0, len(truth)) or "\f" in truth.gap(index) for index in edges) > 1
    if "\f" not in output.text:
        return False
    is_at_edge = output_index in (0, len(output))
    breaks = output.gap(output_index).count("\f") + is_at_edge
    usual = median(map(length_without_spaces, output.text.split("\f")))
    return breaks > 1 or (breaks == 1 and 2 * (end - start) >= usual)
