"""Levenshtein distance and edits, sped up by an estimate between matching snippets."""

from collections import Counter
from itertools import pairwise

from rapidfuzz.distance import Editops, Levenshtein, Prefix

_STEP = 128
_PROBE_LENGTH = 8
_PROBE_SPACING = 200
_CONTEXT_LENGTH = 96
_MAX_CONTEXT_ERRORS = 32
_MIN_LENGTH_FOR_HINT = 800
_MAX_CELLS_BETWEEN_ANCHORS = 3000**2
_NEAR = 6
_MISSES_BEFORE_SHIFT = 4
_MAX_REACH = 20_000
_MAX_RATE_FOR_HINT = 0.2
# Beyond so many cells of the matrix, renumbering the characters pays for itself.
_MIN_CELLS_TO_RENUMBER = 10**8


def distance(truth: str, output: str, at_most: int | None = None, bound: int | None = None) -> int:
    """Return the exact distance, or `at_most` + 1 if it is larger, which is quicker to find.

    `bound` is an upper bound on the distance, if the caller knows one.
    """
    hint = _estimate(truth, output) if bound is None else _as_hint(bound, truth)
    renumbered = _renumbered(truth, output, hint)
    return Levenshtein.distance(*renumbered, score_hint=hint, score_cutoff=at_most)


def edits(truth: str, output: str) -> Editops:
    hint = _estimate(truth, output)
    return Levenshtein.editops(*_renumbered(truth, output, hint), score_hint=hint)


def common_length(truth: str, place: int, output: str, start: int) -> int:
    """Return the length of the match that begins at `place` and at `start`."""
    length = 0
    while True:
        step = Prefix.similarity(
            truth[place + length : place + length + _STEP],
            output[start + length : start + length + _STEP],
        )
        length += step
        if step < _STEP:
            return length


def anchors(truth: str, output: str) -> list[tuple[int, int]]:
    """Return the positions in both texts of evenly spaced snippets of the truth that match."""
    found = []
    truth_place = output_place = 0
    for start in range(_PROBE_SPACING, len(truth) - _PROBE_LENGTH, _PROBE_SPACING):
        expected = output_place + start - truth_place
        if (place := _counterpart(truth, start, output, expected, start - truth_place)) is not None:
            truth_place, output_place = start, place
            found.append((truth_place, output_place))
    return found


def _counterpart(truth: str, start: int, output: str, expected: int, since: int) -> int | None:
    """Return where the output has the truth's snippet, `since` characters after the last anchor."""
    snippet = truth[start : start + _PROBE_LENGTH]
    if output.startswith(snippet, expected):
        return expected
    # Only after several misses is a shift likelier than a copy of the snippet in repetitive text.
    reach = _NEAR if since <= _MISSES_BEFORE_SHIFT * _PROBE_SPACING else min(since // 2, _MAX_REACH)
    context = truth[start : start + _CONTEXT_LENGTH]
    before = output.rfind(snippet, max(expected - reach, 0), expected + _PROBE_LENGTH)
    after = output.find(snippet, expected, expected + reach + _PROBE_LENGTH)
    # In repetitive text a snippet has copies nearby, but the text after them differs.
    errors = {
        place: Levenshtein.distance(context, output[place : place + _CONTEXT_LENGTH])
        for place in sorted((before, after), key=lambda place: abs(place - expected))
        if place >= 0
    }
    best = min(errors, key=errors.__getitem__, default=None)
    return best if best is not None and errors[best] <= _MAX_CONTEXT_ERRORS else None


def _estimate(truth: str, output: str) -> int | None:
    """Return a close upper bound on the distance, or None if the texts are short or very different.

    rapidfuzz searches a band as wide as its hint and doubles it on a miss: many times as fast
    on a good output, and wasted work on a very bad one.
    """
    if len(truth) < _MIN_LENGTH_FOR_HINT:
        return None
    bounds = [(0, 0), *anchors(truth, output), (len(truth), len(output))]
    total = 0
    for (top, left), (bottom, right) in pairwise(bounds):
        first, second = truth[top:bottom], output[left:right]
        is_short = len(first) * len(second) <= _MAX_CELLS_BETWEEN_ANCHORS
        total += Levenshtein.distance(first, second) if is_short else max(len(first), len(second))
    return _as_hint(total, truth)


def _as_hint(bound: int, truth: str) -> int | None:
    return bound if bound <= _MAX_RATE_FOR_HINT * len(truth) else None


def _renumbered(truth: str, output: str, hint: int | None) -> tuple[str, str]:
    """Swap the commonest characters with the first 256, which rapidfuzz looks up faster."""
    if hint is not None or len(truth) * len(output) < _MIN_CELLS_TO_RENUMBER:
        return truth, output
    sample = Counter(truth[:: len(truth) // 4000 + 1])
    common = [ord(character) for character, _ in sample.most_common(256)]
    high = [code for code in common if code > 255]
    free = sorted(set(range(256)).difference(common))
    swaps = dict(zip(high, free, strict=False)) | dict(zip(free, high, strict=False))
    return (truth.translate(swaps), output.translate(swaps)) if swaps else (truth, output)
