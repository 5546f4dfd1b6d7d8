"""Levenshtein distance, steered by a cheap estimate of itself."""

from rapidfuzz.distance import Editops, Levenshtein

_PROBE_LENGTH = 6
_CHARACTERS_PER_PROBE = 150
_MOST_PROBES = 400


def distance(truth: str, output: str) -> int:
    return Levenshtein.distance(truth, output, score_hint=_estimate(truth, output))


def edits(truth: str, output: str) -> Editops:
    return Levenshtein.editops(truth, output, score_hint=_estimate(truth, output))


def _estimate(truth: str, output: str) -> int | None:
    """Guess the distance from how many snippets of the truth are near their place in the output.

    rapidfuzz searches a band as wide as its hint and doubles it on a miss: that is many times
    as fast on a good output, and wasted on a hopeless one, for which this gives no hint.
    """
    probes = min(len(truth) // _CHARACTERS_PER_PROBE, _MOST_PROBES)
    if probes < 4:
        return None
    reach = 32 + len(truth) // 50
    stretch = len(output) / len(truth)
    starts = range(0, len(truth) - _PROBE_LENGTH, len(truth) // probes)
    found = 0
    for start in starts:
        place = int(start * stretch)
        snippet = truth[start : start + _PROBE_LENGTH]
        found += output.find(snippet, max(place - reach, 0), place + reach) >= 0
    error_rate = 1 - (found / len(starts)) ** (1 / _PROBE_LENGTH)
    if error_rate > 0.2:
        return None
    # A little too wide costs less than a second pass.
    return max(int(1.3 * error_rate * len(truth)), abs(len(truth) - len(output)))
