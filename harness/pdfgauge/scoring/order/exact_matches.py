"""Finding the passages of an output that are in the truth letter for letter."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pdfgauge.scoring.distance import common_length
from pdfgauge.scoring.order.letter_pair import LetterPair
from pdfgauge.scoring.order.letters import Letters, code_points
from pdfgauge.scoring.order.passage import Coverage, Passage

_MAX_CANDIDATES = 24
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class _Match(NamedTuple):
    start: int
    length: int
    places: list[int]


def exact_passages(texts: LetterPair, covered: Coverage) -> list[Passage]:
    """Give each match a free place: first those that have only one, the longest first."""
    matches = list(_matches(texts))
    placed: dict[int, Passage] = {}

    def take(number: int, place: int) -> None:
        start, length, _ = matches[number]
        if covered.is_free(passage := Passage(start, place, length)):
            placed[number] = covered.take(passage)

    certain = [number for number, match in enumerate(matches) if len(match.places) == 1]
    for number in sorted(certain, key=lambda number: -matches[number].length):
        take(number, matches[number].places[0])
    offset = 0
    for number, (start, length, places) in enumerate(matches):
        if len(places) > 1:
            ranked = (
                (covered.count(1, place, place + length), abs(place - start - offset), place)
                for place in places
            )
            take(number, min(ranked)[-1])
        if number in placed:
            offset = placed[number].place - start
    return sorted(placed.values())


def _matches(texts: LetterPair) -> Iterator[_Match]:
    """Yield, line by line, the longest matches that have at least two words."""
    size, truth, output = texts.min_length, texts.truth.letters, texts.output.letters
    index = _SeedIndex(truth, output, size)
    start = expected = 0
    for end in _line_ends(texts):
        first, line = start, output[start:end]
        while (start := index.next_seed(start, end - size)) <= end - size:
            places = texts.places_in_order(start, size) or index.places(start, expected)
            lengths = [common_length(truth, place, line, start - first) for place in places]
            length = max(lengths)
            best = [place for place, own in zip(places, lengths, strict=True) if own == length]
            length = _whole_words(texts.output, start, length)
            # Where an output glues its words together, only the truth shows their bounds.
            if (length := length or _whole_words(texts.truth, best[0], max(lengths))) < size:
                start += 1
                continue
            yield _Match(start, length, best)
            start, expected = start + length, best[0] + length
        start = end


def _line_ends(texts: LetterPair) -> Iterator[int]:
    """Yield the end of each line, counting a run of short lines as one."""
    bounds = texts.output.line_bounds
    for before, end, after in zip(bounds, bounds[1:], [*bounds[2:], None], strict=False):
        if after is None or max(end - before, after - end) >= texts.min_length:
            yield end


def _whole_words(text: Letters, start: int, length: int) -> int:
    """Return a match's length up to the end of its last whole word, or 0 if it has only one.

    A match may run on by chance into the first letters of another word.
    """
    last = text.word_bounds.rfind(1, start + 1, start + length + 1)
    return last - start if last > 0 and text.word_bounds.find(1, start + 1, last) > 0 else 0


class _SeedIndex:
    """The places in the truth of each run of `size` letters of the output, by a rolling hash."""

    def __init__(self, truth: str, output: str, size: int) -> None:
        in_truth, in_output = _hashes(truth, size), _hashes(output, size)
        self._order = np.argsort(in_truth, kind="stable")
        ordered = in_truth[self._order]
        self._first = np.searchsorted(ordered, in_output, "left")
        self._last = np.searchsorted(ordered, in_output, "right")
        self._is_found = (self._first < self._last).tobytes()

    def next_seed(self, start: int, last: int) -> int:
        """Return the first index from `start` to `last` that has a place, or else `last` + 1."""
        found = self._is_found.find(1, start, max(last + 1, 0))
        return found if found >= 0 else last + 1

    def places(self, start: int, expected: int) -> list[int]:
        """Return the places nearest to the expected one, those ahead of it first."""
        places = self._order[self._first[start] : self._last[start]]
        ahead = int(places.searchsorted(expected)) if len(places) > 1 else 0
        behind = places[max(ahead - _MAX_CANDIDATES, 0) : ahead]
        return [*places[ahead : ahead + _MAX_CANDIDATES].tolist(), *behind[::-1].tolist()]


def _hashes(text: str, size: int) -> NDArray[np.uint64]:
    codes = code_points(text)
    hashes = np.zeros(max(len(text) - size + 1, 0), np.uint64)
    for offset in range(size):
        hashes = hashes * _HASH_BASE + codes[offset : offset + len(hashes)]
    return hashes
