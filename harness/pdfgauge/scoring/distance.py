"""Levenshtein distance and edits, sped up by an estimate from sampled snippets."""

from collections import Counter

from rapidfuzz.distance import Editops, Levenshtein, Prefix

_STEP = 128
_PROBE_LENGTH = 8
_PROBE_SPACING = 200
_MIN_PROBES = 4
_MAX_REACH = 20_000
_MAX_RATE_FOR_HINT = 0.2
# Beyond so many cells of the matrix, renumbering the characters pays for itself.
_MIN_CELLS_TO_RENUMBER = 10**8


def distance(truth: str, output: str, at_most: int | None = None) -> int:
    """Return the exact distance, or `at_most` + 1 if it is larger, which is quicker to find."""
    hint = _estimate(truth, output)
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
        # The longer since the last anchor, the further the texts may have drifted.
        reach = min((start - truth_place) // 2, _MAX_REACH)
        snippet = truth[start : start + _PROBE_LENGTH]
        place = output.find(snippet, expected - reach, expected + reach)
        if place >= 0:
            truth_place, output_place = start, place
            found.append((truth_place, output_place))
    return found


def _estimate(truth: str, output: str) -> int | None:
    """Estimate the distance, or return None if the texts are short or very different.

    rapidfuzz searches a band as wide as its hint and doubles it on a miss: many times as fast
    on a good output, and wasted work on a very bad one.
    """
    probes = (len(truth) - _PROBE_LENGTH - 1) // _PROBE_SPACING
    if probes < _MIN_PROBES:
        return None
    error_rate = 1 - (len(anchors(truth, output)) / probes) ** (1 / _PROBE_LENGTH)
    if error_rate > _MAX_RATE_FOR_HINT:
        return None
    # A little too wide costs less than a second pass.
    margin = 1.1 + 2.5 / probes**0.5
    return max(int(margin * error_rate * len(truth)), abs(len(truth) - len(output)))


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
