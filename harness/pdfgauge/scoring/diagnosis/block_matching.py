"""Greedy block matching: cutting an output into blocks that each match a place in the truth."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise

from pdfgauge.scoring.distance import common_length
from pdfgauge.scoring.line_breaks import separators, without_separators

# With so many different characters, as in CJK text, a short match is unlikely to be chance.
_LARGE_ALPHABET = 100
_MAX_CANDIDATES = 8


@dataclass(frozen=True)
class MatchedBlock:
    """A stretch of the marked output; `place` and `length` are its match in the truth's letters."""

    text: str
    place: int
    length: int
    is_repeat: bool


@dataclass(frozen=True)
class _Match:
    start: int
    # It matches equally well at each of these, the likeliest first.
    places: list[int]
    length: int


def match_blocks(truth: str, output: str) -> list[MatchedBlock]:
    """Cut the output into blocks that each match a place in the truth, in the output's order.

    Unmatched text joins the block before it, or the first block if it opens the output.
    """
    truth_letters, letters = without_separators(truth), without_separators(output)
    min_length = 3 if len(set(truth_letters)) > _LARGE_ALPHABET or len(truth_letters) < 200 else 5
    matches = _matches(truth_letters, letters, min_length)

    covered = bytearray(len(truth_letters))
    kept = []
    for match in sorted(matches, key=lambda match: -match.length):
        free = [
            place
            for place in match.places
            if 2 * covered.count(1, place, place + match.length) <= match.length
        ]
        place, is_repeat = (free or match.places)[0], not free
        # Short repeats are just common words.
        if not is_repeat or match.length >= 3 * min_length:
            kept.append((match, place, is_repeat))
            covered[place : place + match.length] = b"\1" * match.length
    kept.sort(key=lambda entry: entry[0].start)
    if not kept:
        return []

    between = separators(output)
    places, widths = list(between), [0, *accumulate(map(len, between.values()))]
    cuts = [match.start + widths[bisect_right(places, match.start)] for match, *_ in kept[1:]]
    texts = (output[start:end] for start, end in pairwise([0, *cuts, len(output)]))
    return [
        MatchedBlock(text, place, match.length, is_repeat)
        for text, (match, place, is_repeat) in zip(texts, kept, strict=True)
    ]


def _matches(truth: str, output: str, min_length: int) -> list[_Match]:
    places = defaultdict(list)
    for place in range(len(truth) - min_length + 1):
        places[truth[place : place + min_length]].append(place)

    matches = []
    start = expected = 0
    while start <= len(output) - min_length:
        candidates = places.get(output[start : start + min_length])
        if not candidates:
            start += 1
            continue
        # Candidates just ahead come first, and so win a tie.
        ahead = bisect_left(candidates, expected)
        nearby = candidates[ahead : ahead + _MAX_CANDIDATES]
        nearby += candidates[max(ahead - _MAX_CANDIDATES, 0) : ahead]
        lengths = [common_length(truth, place, output, start) for place in nearby]
        length = max(lengths)
        best = [place for place, own in zip(nearby, lengths, strict=True) if own == length]
        matches.append(_Match(start, best, length))
        start, expected = start + length, best[0] + length
    return matches
