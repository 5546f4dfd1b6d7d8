"""Searches for the lines that are too short or too misread to be found as exact passages.

Each takes the passages that are known so far, and yields more.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz

from pdfgauge.scoring.order.letter_pair import LetterPair
from pdfgauge.scoring.order.letters import Letters
from pdfgauge.scoring.order.passage import Coverage, Passage

# Misread lines are sought by their first letters, unless most of a long text is unmatched.
_MAX_PROBE = 64
_MIN_SIMILARITY = 70
_MAX_WORK = 10**9


def short_lines(texts: LetterPair, known: list[Passage], covered: Coverage) -> Iterator[Passage]:
    """Yield the short pieces that are a whole line of the truth, or all that is left of one."""
    wanted = defaultdict(list)
    for first, end in pairwise(texts.truth.line_bounds):
        if (place := max(covered.rfind(1, first, end) + 1, first)) < end:
            wanted[texts.truth.letters[place:end]].append(place)
    for start, expected, length in _unmatched(texts.output, known):
        places = wanted.get(texts.output.letters[start : start + length])
        if places and texts.output.is_word_bound(start):
            if (there := texts.places_in_order(start, length)) and there[0] not in places:
                continue
            expected = there[0] if there else expected
            place = places.pop(min(bisect_left(places, expected), len(places) - 1))
            yield covered.take(Passage(start, place, length))


def misread_in_turn(
    texts: LetterPair, known: list[Passage], covered: Coverage
) -> Iterator[Passage]:
    """Yield the misread lines that resemble the place after the passage before them."""
    for piece in _unmatched(texts.output, known):
        letters = texts.output.letters[piece.start : piece.end][:_MAX_PROBE]
        there = texts.truth.letters[piece.place : piece.place + len(letters)]
        is_long = piece.length >= texts.min_length
        if is_long and fuzz.ratio(letters, there) >= _MIN_SIMILARITY and covered.is_free(piece):
            yield covered.take(piece)


def misread_lines(texts: LetterPair, known: list[Passage], covered: Coverage) -> Iterator[Passage]:
    """Yield the lines that resemble a free place, with too many errors to match exactly."""
    pieces = [
        piece for piece in _unmatched(texts.output, known) if piece.length >= texts.min_length
    ]
    places = np.flatnonzero(np.frombuffer(covered, np.uint8) == 0)
    if sum(piece.length for piece in pieces) * len(places) > _MAX_WORK:
        return
    free = "".join(map(texts.truth.letters.__getitem__, places.tolist()))
    for start, _, length in pieces:
        letters = texts.output.letters[start : start + min(length, _MAX_PROBE)]
        found = fuzz.partial_ratio_alignment(letters, free, score_cutoff=_MIN_SIMILARITY)
        if found and len(letters) <= len(free):
            # The middle of the match is the likeliest to lie in the right free stretch.
            middle = (found.dest_start + found.dest_end) // 2
            place = max(int(places[middle]) - len(letters) // 2, 0)
            if covered.is_free(passage := Passage(start, place, len(letters))):
                yield covered.take(passage)


def _unmatched(output: Letters, known: list[Passage]) -> Iterator[Passage]:
    """Yield each line's text between the passages, with the place that is next in turn."""
    bounds = output.line_bounds
    for before, after in pairwise([Passage(0, 0, 0), *known, Passage(len(output), 0, 0)]):
        inner = bounds[bisect_right(bounds, before.end) : bisect_left(bounds, after.start)]
        for start, end in pairwise([before.end, *inner, after.start]):
            if start < end:
                yield Passage(start, before.place + start - before.start, end - start)
