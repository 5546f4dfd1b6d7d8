"""Matching the passages of an output to their places in the truth, wherever they stand."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from pdfgauge.scoring.distance import anchors, common_length
from pdfgauge.scoring.order.letters import Letters, code_points
from pdfgauge.text.scripts import script_of

# The fewest letters that can be a line of running text. A CJK character counts for two.
_MIN_LINE = 12
_DENSE_SCRIPTS = ("japanese", "chinese", "korean")
_SAMPLE_LENGTH = 500
_MAX_CANDIDATES = 24
_MAX_ANCHOR_GAP = 1200
_SHIFTS = sorted(range(-12, 13), key=abs)
# Misread lines are sought by their first letters, unless most of a long text is unmatched.
_MAX_PROBE = 64
_MIN_SIMILARITY = 70
_MAX_WORK = 10**9
_HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


class Passage(NamedTuple):
    """`length` letters that are the same from `start` in the output and `place` in the truth."""

    start: int
    place: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length

    @property
    def place_end(self) -> int:
        return self.place + self.length


class _Match(NamedTuple):
    start: int
    length: int
    places: list[int]


class PassageMatching:
    def __init__(self, truth: str, output: str) -> None:
        self.truth: Letters = Letters(truth)
        self.output: Letters = Letters(output)
        is_dense = script_of(truth[:: len(truth) // _SAMPLE_LENGTH + 1]) in _DENSE_SCRIPTS
        self.min_length = _MIN_LINE // 2 if is_dense else _MIN_LINE
        found = anchors(self.truth.letters, self.output.letters)
        self._anchors = [(0, 0), *found, (len(self.truth), len(self.output))]

    @cached_property
    def passages(self) -> list[Passage]:
        """The matched passages in the output's order, each with a place of its own."""
        covered = bytearray(len(self.truth))
        passages = self._placed(list(self._matches()), covered)
        # Each search leaves less for the next, which is less sure.
        searches = self._short_lines, self._misread_in_turn, self._misread_lines, self._short_lines
        for search in searches:
            passages = sorted([*passages, *search(passages, covered)])
        return passages

    def _matches(self) -> Iterator[_Match]:
        """Yield, line by line, the longest matches that have at least two words."""
        size, truth, output = self.min_length, self.truth.letters, self.output.letters
        index = _SeedIndex(truth, output, size)
        start = expected = 0
        for end in self._line_ends():
            first, line = start, output[start:end]
            while (start := index.next_seed(start, end - size)) <= end - size:
                places = self._places_in_order(start, size) or index.places(start, expected)
                lengths = [common_length(truth, place, line, start - first) for place in places]
                length = max(lengths)
                best = [place for place, own in zip(places, lengths, strict=True) if own == length]
                length = _whole_words(self.output, start, length)
                # Where an output glues its words together, only the truth shows their bounds.
                if (length := length or _whole_words(self.truth, best[0], max(lengths))) < size:
                    start += 1
                    continue
                yield _Match(start, length, best)
                start, expected = start + length, best[0] + length
            start = end

    def _places_in_order(self, start: int, length: int) -> list[int]:
        """Return the place of these letters, if they lie in order between two close anchors.

        Without this, text that is in order could be matched to other copies of itself.
        """
        number = bisect_right(self._anchors, start, key=itemgetter(1))
        (top, left), (bottom, right) = self._anchors[number - 1 : number + 1]
        if len(self._anchors) == 2 or max(bottom - top, right - left) > _MAX_ANCHOR_GAP:
            return []
        seed, expected = self.output.letters[start : start + length], top + start - left
        near = (expected + shift for shift in _SHIFTS)
        found = (
            place for place in near if place >= 0 and self.truth.letters.startswith(seed, place)
        )
        return list(islice(found, 1))

    def _line_ends(self) -> Iterator[int]:
        """Yield the end of each line, counting a run of short lines as one."""
        bounds = self.output.line_bounds
        for before, end, after in zip(bounds, bounds[1:], [*bounds[2:], None], strict=False):
            if after is None or max(end - before, after - end) >= self.min_length:
                yield end

    def _placed(self, matches: list[_Match], covered: bytearray) -> list[Passage]:
        """Give each match a free place: first those that have only one, the longest first."""
        placed: dict[int, Passage] = {}

        def take(number: int, place: int) -> None:
            start, length, _ = matches[number]
            if _is_free(passage := Passage(start, place, length), covered):
                placed[number] = _claimed(passage, covered)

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

    def _short_lines(self, known: list[Passage], covered: bytearray) -> Iterator[Passage]:
        """Yield the short pieces that are a whole line of the truth, or all that is left of one."""
        wanted = defaultdict(list)
        for first, end in pairwise(self.truth.line_bounds):
            if (place := max(covered.rfind(1, first, end) + 1, first)) < end:
                wanted[self.truth.letters[place:end]].append(place)
        for start, expected, length in self._unmatched(known):
            places = wanted.get(self.output.letters[start : start + length])
            if places and self.output.is_word_bound(start):
                if (there := self._places_in_order(start, length)) and there[0] not in places:
                    continue
                expected = there[0] if there else expected
                place = places.pop(min(bisect_left(places, expected), len(places) - 1))
                yield _claimed(Passage(start, place, length), covered)

    def _misread_in_turn(self, known: list[Passage], covered: bytearray) -> Iterator[Passage]:
        """Yield the misread lines that resemble the place after the passage before them."""
        for piece in self._unmatched(known):
            letters = self.output.letters[piece.start : piece.end][:_MAX_PROBE]
            there = self.truth.letters[piece.place : piece.place + len(letters)]
            is_long = piece.length >= self.min_length
            if (
                is_long
                and fuzz.ratio(letters, there) >= _MIN_SIMILARITY
                and _is_free(piece, covered)
            ):
                yield _claimed(piece, covered)

    def _misread_lines(self, known: list[Passage], covered: bytearray) -> Iterator[Passage]:
        """Yield the lines that resemble a free place, with too many errors to match exactly."""
        pieces = [piece for piece in self._unmatched(known) if piece.length >= self.min_length]
        places = np.flatnonzero(np.frombuffer(covered, np.uint8) == 0)
        if sum(piece.length for piece in pieces) * len(places) > _MAX_WORK:
            return
        free = "".join(map(self.truth.letters.__getitem__, places.tolist()))
        for start, _, length in pieces:
            letters = self.output.letters[start : start + min(length, _MAX_PROBE)]
            found = fuzz.partial_ratio_alignment(letters, free, score_cutoff=_MIN_SIMILARITY)
            if found and len(letters) <= len(free):
                # The middle of the match is the likeliest to lie in the right free stretch.
                middle = (found.dest_start + found.dest_end) // 2
                place = max(int(places[middle]) - len(letters) // 2, 0)
                if _is_free(passage := Passage(start, place, len(letters)), covered):
                    yield _claimed(passage, covered)

    def _unmatched(self, known: list[Passage]) -> Iterator[Passage]:
        """Yield each line's text between the passages, with the place that is next in turn."""
        bounds = self.output.line_bounds
        for before, after in pairwise([Passage(0, 0, 0), *known, Passage(len(self.output), 0, 0)]):
            inner = bounds[bisect_right(bounds, before.end) : bisect_left(bounds, after.start)]
            for start, end in pairwise([before.end, *inner, after.start]):
                if start < end:
                    yield Passage(start, before.place + start - before.start, end - start)


def _whole_words(text: Letters, start: int, length: int) -> int:
    """Return a match's length up to the end of its last whole word, or 0 if it has only one.

    A match may run on by chance into the first letters of another word.
    """
    last = text.word_bounds.rfind(1, start + 1, start + length + 1)
    return last - start if last > 0 and text.word_bounds.find(1, start + 1, last) > 0 else 0


def _is_free(passage: Passage, covered: bytearray) -> bool:
    return 2 * covered.count(0, passage.place, passage.place_end) > passage.length


def _claimed(passage: Passage, covered: bytearray) -> Passage:
    """Mark the passage's place as covered, and return it without ends that were so already."""
    place = covered.find(0, passage.place, passage.place_end)
    end = covered.rfind(0, passage.place, passage.place_end) + 1
    covered[place:end] = b"\1" * (end - place)
    return Passage(passage.start + place - passage.place, place, end - place)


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
