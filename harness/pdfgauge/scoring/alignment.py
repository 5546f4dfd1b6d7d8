"""Aligning two marked texts: choosing for each line break the reading with the fewest edits.

A reading is one way to read a marked break: as a space, as a hyphen or as nothing.
The shortest readings are aligned once. Other readings are then tried only inside the stretches
that do not match, so the result may exceed the best possible distance but is never below it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, product, starmap
from math import prod
from typing import NamedTuple

from rapidfuzz.distance import Editops, Levenshtein

from pdfgauge.scoring.distance import anchors, distance, edits
from pdfgauge.scoring.line_breaks import (
    KEPT_HYPHEN,
    MARKER,
    OPTIONAL_HYPHEN,
    OPTIONAL_SPACE,
    READINGS,
    separators,
    shortest_reading,
    without_separators,
)
from pdfgauge.text.characters import HYPHENS

_SEPARATOR = re.compile(f"[{HYPHENS} ]")

# So many matching characters in a row end a stretch; fewer end one that has grown long.
_MIN_SEPARATING_MATCH = 7
_LONG_STRETCH = 48
_MARGIN = 3
_PREFIX_LENGTH = 300
_SHORT_SECTION = 400
_LONG_SECTION = 2500
_MAX_COMBINATIONS = 64
# Markers times the two lengths. A stretch beyond it has nothing in common, and is left as it is.
_MAX_WORK = 10**8


class Alignment(NamedTuple):
    """The chosen reading of each text, and the edit distance between the two."""

    truth: str
    output: str
    distance: int


class _MarkedText:
    """A text with line-break markers (see `line_breaks`), indexed as in its shortest reading."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.shortest = shortest_reading(text)
        self.has_markers = text != self.shortest
        pieces = text.replace(OPTIONAL_HYPHEN, OPTIONAL_SPACE).split(OPTIONAL_SPACE)
        self._empty_markers = self._markers = list(accumulate(map(len, pieces[:-1])))
        if KEPT_HYPHEN in text:
            kept = re.finditer(KEPT_HYPHEN, "".join(pieces))
            self._markers = sorted(self._markers + [hyphen.start() for hyphen in kept])
        self._markers = [*self._markers, len(text) + 1]

    def has_marker(self, start: int, end: int) -> bool:
        return self._markers[bisect_left(self._markers, start)] <= end

    def between(self, start: int, end: int) -> str:
        """Return the text from `start` to `end`, with the markers at both ends."""
        markers = self._empty_markers
        return self.text[start + bisect_left(markers, start) : end + bisect_right(markers, end)]

    def may_gain_against(self, other: "_MarkedText") -> bool:
        """True if a longer reading could match a space or a hyphen of the other text."""
        return self.has_markers and _SEPARATOR.search(other.shortest) is not None


def align(marked_truth: str, marked_output: str, at_most: int | None = None) -> Alignment:
    """Return the closest readings found. A distance above `at_most` need not be exact."""
    truth, output = _MarkedText(marked_truth), _MarkedText(marked_output)
    if truth.shortest == output.shortest:
        return Alignment(truth.shortest, output.shortest, 0)
    if not (truth.may_gain_against(output) or output.may_gain_against(truth)):
        errors = distance(truth.shortest, output.shortest, at_most)
        return Alignment(truth.shortest, output.shortest, errors)
    if (common := _common_reading(marked_truth, marked_output)) is not None:
        return Alignment(common, common, 0)
    return _align_stretches(truth, output, at_most)


def _common_reading(truth: str, output: str) -> str | None:
    """Find a reading that both texts have. An alignment can miss it in repetitive text."""
    # Most outputs that have errors show one early.
    heads = sorted(without_separators(text[:_PREFIX_LENGTH]) for text in (truth, output))
    if not heads[1].startswith(heads[0]):
        return None
    if (letters := without_separators(truth)) != without_separators(output):
        return None
    in_truth, in_output = separators(truth), separators(output)
    pieces, done = [], 0
    for place in sorted(in_truth.keys() | in_output.keys()):
        if (own := in_truth.get(place, "")) == " " == in_output.get(place):
            separator = own
        elif (best := align_stretch(own, in_output.get(place, ""))).distance:
            return None
        else:
            separator = best.truth
        pieces += [letters[done:place], separator]
        done = place
    return "".join(pieces) + letters[done:]


def _align_stretches(truth: _MarkedText, output: _MarkedText, at_most: int | None) -> Alignment:
    truth_pieces: list[str] = []
    output_pieces: list[str] = []
    truth_done = output_done = total = 0
    bounds = _section_bounds(truth.shortest, output.shortest)
    is_cut = len(bounds) > 2
    for (top, left), (bottom, right) in pairwise(bounds):
        if is_cut and not (truth.has_marker(top, bottom) or output.has_marker(left, right)):
            total += distance(truth.shortest[top:bottom], output.shortest[left:right])
            continue
        operations = edits(truth.shortest[top:bottom], output.shortest[left:right])
        total += len(operations)
        for start, end, output_start, output_end in _stretches(operations, top, left):
            if not (truth.has_marker(start, end) or output.has_marker(output_start, output_end)):
                continue
            if truth_pieces and (start == truth_done or output_start == output_done):
                continue  # The section before has read the markers at the boundary.
            plain = truth.shortest[start:end], output.shortest[output_start:output_end]
            if not _SEPARATOR.search("".join(plain)):
                continue
            best = align_stretch(
                truth.between(start, end), output.between(output_start, output_end)
            )
            total -= Levenshtein.distance(*plain) - best.distance
            truth_pieces += [truth.shortest[truth_done:start], best.truth]
            output_pieces += [output.shortest[output_done:output_start], best.output]
            truth_done, output_done = end, output_end
    first = "".join(truth_pieces) + truth.shortest[truth_done:]
    second = "".join(output_pieces) + output.shortest[output_done:]
    if is_cut:
        # The sections only guide the choices; their sum may be above the distance.
        total = distance(first, second, at_most, bound=total)
    return Alignment(first, second, total)


def _section_bounds(truth: str, output: str) -> list[tuple[int, int]]:
    """Return where to cut long texts into sections, which align much faster than the whole."""
    bounds = [(0, 0)]
    if len(truth) > _LONG_SECTION:
        for here, there in [*anchors(truth, output), (len(truth), len(output))]:
            top, left = bounds[-1]
            if here - top >= _SHORT_SECTION:
                # Without anchors, sections are shares of equal size.
                parts = 1 + min(here - top, there - left) // _LONG_SECTION
                bounds += [
                    (top + (here - top) * part // parts, left + (there - left) * part // parts)
                    for part in range(1, parts + 1)
                ]
    return [*bounds[: max(len(bounds) - 1, 1)], (len(truth), len(output))]


def _stretches(operations: Editops, top: int, left: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield the start and end, in the truth and in the output, of each stretch with edits.

    At least one character lies between two of them, so no marker is in both.
    """
    start, output_start = top, left
    for block in operations.as_matching_blocks():
        size, here = block.size, top + block.a
        if size >= _MIN_SEPARATING_MATCH:
            there = left + block.b
            yield start, here + _MARGIN, output_start, there + _MARGIN
            start, output_start = here + size - _MARGIN, there + size - _MARGIN
        elif not size or here - start > _LONG_STRETCH:
            there = left + block.b
            yield start, here, output_start, there
            start, output_start = here + size, there + size


def align_stretch(truth: str, output: str) -> Alignment:
    """Align two short marked texts by trying all their readings, or greedily if they are many."""
    if truth == output:
        return Alignment(shortest_reading(truth), shortest_reading(output), 0)
    truth_options, output_options = _reading_options(truth, output), _reading_options(output, truth)
    options = truth_options + output_options
    open_choices = [index for index, readings in enumerate(options) if len(readings) > 1]
    if prod(len(options[index]) for index in open_choices) <= _MAX_COMBINATIONS:
        texts = (map("".join, product(*side)) for side in (truth_options, output_options))
        pairs = list(product(*texts))
        distances = list(starmap(Levenshtein.distance, pairs))
        first, second = pairs[distances.index(least := min(distances))]
        return Alignment(first, second, least)

    def attempt(chosen: tuple[str, ...]) -> Alignment:
        first, second = "".join(chosen[: len(truth_options)]), "".join(chosen[len(truth_options) :])
        return Alignment(first, second, Levenshtein.distance(first, second))

    chosen = tuple(readings[0] for readings in options)
    best = attempt(chosen)
    if len(open_choices) * len(truth) * len(output) > _MAX_WORK:
        return best
    for index in open_choices:
        for reading in options[index][1:]:
            changed = (*chosen[:index], reading, *chosen[index + 1 :])
            if (result := attempt(changed)).distance < best.distance:
                chosen, best = changed, result
    return best


def _reading_options(marked: str, other: str) -> list[tuple[str, ...]]:
    """Split the text at its markers, and return the readings worth trying for each piece."""
    if len(pieces := MARKER.split(marked)) == 1:
        return [(marked,)]
    useful = _useful_readings(frozenset(_SEPARATOR.findall(shortest_reading(other))))
    return [useful.get(piece) or (piece,) for piece in pieces]


@cache
def _useful_readings(present: frozenset[str]) -> dict[str, tuple[str, ...]]:
    """Return each marker's shortest reading, and those that could match a present separator."""
    # Where no hyphen matches, any one will do before a space that does.
    usable = present | {"-"}
    return {
        marker: (shortest, *(text for text in rest if set(text) <= usable and set(text) & present))
        for marker, (shortest, *rest) in READINGS.items()
    }
