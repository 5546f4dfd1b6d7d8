"""Choosing the reading of each line break that fits the other text best.

The shortest readings are aligned once. Other readings are then tried only inside the stretches
that do not match, so the result is the distance of two real readings or more, never less.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from math import prod

from rapidfuzz.distance import Editops, Levenshtein

from pdfgauge.scoring.distance import distance, edits
from pdfgauge.scoring.layout import (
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
_ANCHOR = 7
_LONG_STRETCH = 48
_MARGIN = 3
_MOST_COMBINATIONS = 64
# Markers times the two lengths. A stretch beyond it has nothing in common, and is left as it is.
_MOST_WORK = 10**8


@dataclass(frozen=True)
class Fit:
    truth: str
    output: str
    distance: int


class _Marked:
    """A marked text, addressed by positions in its shortest reading."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.shortest = shortest_reading(text)
        self.has_markers = text != self.shortest
        pieces = text.replace(OPTIONAL_HYPHEN, OPTIONAL_SPACE).split(OPTIONAL_SPACE)
        self._empty_markers = list(accumulate(map(len, pieces[:-1])))

    def between(self, start: int, end: int) -> str:
        """The text from `start` to `end`, with the markers at both ends."""
        markers = self._empty_markers
        return self.text[start + bisect_left(markers, start) : end + bisect_right(markers, end)]

    def may_gain_against(self, other: "_Marked") -> bool:
        """A longer reading helps only by matching a space or a hyphen of the other text."""
        return self.has_markers and _SEPARATOR.search(other.shortest) is not None


def fit(marked_truth: str, marked_output: str) -> Fit:
    truth, output = _Marked(marked_truth), _Marked(marked_output)
    if truth.shortest == output.shortest:
        return Fit(truth.shortest, output.shortest, 0)
    if not (truth.may_gain_against(output) or output.may_gain_against(truth)):
        return Fit(truth.shortest, output.shortest, distance(truth.shortest, output.shortest))
    if (common := _common_reading(marked_truth, marked_output)) is not None:
        return Fit(common, common, 0)
    return _fit_stretches(truth, output)


def _common_reading(truth: str, output: str) -> str | None:
    """Find a reading that both texts have. An alignment can miss it in repetitive text."""
    if (letters := without_separators(truth)) != without_separators(output):
        return None
    ours, theirs = separators(truth), separators(output)
    pieces, done = [], 0
    for place in sorted(ours.keys() | theirs.keys()):
        if (own := ours.get(place, "")) == " " == theirs.get(place):
            separator = own
        elif (best := fit_stretch(own, theirs.get(place, ""))).distance:
            return None
        else:
            separator = best.truth
        pieces += [letters[done:place], separator]
        done = place
    return "".join(pieces) + letters[done:]


def _fit_stretches(truth: _Marked, output: _Marked) -> Fit:
    alignment = edits(truth.shortest, output.shortest)
    total = len(alignment)
    truth_pieces, output_pieces = [], []
    truth_done = output_done = 0
    for truth_start, truth_end, output_start, output_end in _stretches(alignment):
        plain_truth = truth.shortest[truth_start:truth_end]
        plain_output = output.shortest[output_start:output_end]
        if not _SEPARATOR.search(plain_truth + plain_output):
            continue
        ours = truth.between(truth_start, truth_end)
        theirs = output.between(output_start, output_end)
        if ours == plain_truth and theirs == plain_output:
            continue
        best = fit_stretch(ours, theirs)
        total -= Levenshtein.distance(plain_truth, plain_output) - best.distance
        truth_pieces += [truth.shortest[truth_done:truth_start], best.truth]
        output_pieces += [output.shortest[output_done:output_start], best.output]
        truth_done, output_done = truth_end, output_end
    return Fit(
        "".join(truth_pieces) + truth.shortest[truth_done:],
        "".join(output_pieces) + output.shortest[output_done:],
        total,
    )


def _stretches(alignment: Editops) -> Iterator[tuple[int, int, int, int]]:
    """Start and end, in the truth and in the output, of each stretch that holds edits.

    At least one matching character lies between two of them, so no marker is in both.
    """
    truth_start = output_start = 0
    for block in alignment.as_matching_blocks():
        size = block.size
        if size >= _ANCHOR or not size or block.a - truth_start > _LONG_STRETCH:
            margin = min(_MARGIN, max(size - 1, 0) // 2)
            yield truth_start, block.a + margin, output_start, block.b + margin
            truth_start, output_start = block.a + size - margin, block.b + size - margin


def fit_stretch(truth: str, output: str) -> Fit:
    """Fit two short marked texts, by trying their readings."""
    if truth == output:
        return Fit(shortest_reading(truth), shortest_reading(output), 0)
    ours = _options(truth, output)
    options = ours + _options(output, truth)

    def attempt(chosen: tuple[str, ...]) -> Fit:
        first, second = "".join(chosen[: len(ours)]), "".join(chosen[len(ours) :])
        return Fit(first, second, Levenshtein.distance(first, second))

    open_choices = [index for index, readings in enumerate(options) if len(readings) > 1]
    if prod(len(options[index]) for index in open_choices) <= _MOST_COMBINATIONS:
        return min(map(attempt, product(*options)), key=lambda result: result.distance)

    chosen = tuple(readings[0] for readings in options)
    best = attempt(chosen)
    if len(open_choices) * len(truth) * len(output) > _MOST_WORK:
        return best
    for index in open_choices:
        for reading in options[index][1:]:
            changed = (*chosen[:index], reading, *chosen[index + 1 :])
            if (result := attempt(changed)).distance < best.distance:
                chosen, best = changed, result
    return best


def _options(marked: str, other: str) -> list[tuple[str, ...]]:
    """The text as a row of pieces, each with those of its readings that could match `other`."""
    present = set(shortest_reading(other))
    return [
        tuple(
            reading
            for index, reading in enumerate(READINGS.get(piece, (piece,)))
            if not index or present.intersection(reading)
        )
        for piece in MARKER.split(marked)
    ]
