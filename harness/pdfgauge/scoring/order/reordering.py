"""Putting the passages of an output in the truth's order."""

from itertools import pairwise

from rapidfuzz.distance import Indel

from pdfgauge.scoring.order.passage import Passage
from pdfgauge.scoring.order.passage_matching import PassageMatching

# How far into unmatched text a passage's own place is compared with it.
_REACH = 300
_MAX_CUTS = 12


def in_truth_order(matching: PassageMatching) -> str:
    """Return the output with its passages sorted. Unmatched text stays with a neighbour."""
    return "\n".join(matching.output.between(*span) for span in spans_in_truth_order(matching))


def spans_in_truth_order(matching: PassageMatching) -> list[tuple[int, int]]:
    """Return the start and end of each block of the output's letters, in the truth's order."""
    passages, output = matching.passages, matching.output
    follower = dict(pairwise(sorted(passages, key=lambda passage: passage.place)))
    blocks = [(passages[0].place if passages else 0, 0)]
    blocks += [
        (after.place, _cut(before, after, matching))
        for before, after in pairwise(passages)
        if follower.get(before) != after
    ]
    ends = [start for _, start in blocks[1:]] + [len(output)]
    spans = sorted((place, start, end) for (place, start), end in zip(blocks, ends, strict=True))
    return [(start, end) for _, start, end in spans]


def _cut(before: Passage, after: Passage, matching: PassageMatching) -> int:
    """Return where to cut the text between two passages, so that each gets its own part."""
    truth, output = matching.truth.letters, matching.output
    between = range(before.end, after.start + 1)
    in_reach = sorted({*between[:_REACH], *between[-_REACH:]})
    ends_of_lines = [index for index in in_reach if index in matching.output.line_bound_set]
    cuts: list[int] = ends_of_lines or list(filter(output.is_word_bound, in_reach)) or [after.start]
    if len(cuts) == 1:
        return cuts[0]

    def matched(cut: int) -> int:
        tail = output.letters[before.end : min(cut, before.end + _REACH)]
        head = output.letters[max(cut, after.start - _REACH) : after.start]
        following = truth[before.place_end : before.place_end + len(tail)]
        preceding = truth[max(after.place - len(head), 0) : after.place]
        return Indel.similarity(tail, following) + Indel.similarity(head, preceding)

    return max(reversed(cuts[:_MAX_CUTS] + cuts[-_MAX_CUTS:]), key=matched)
