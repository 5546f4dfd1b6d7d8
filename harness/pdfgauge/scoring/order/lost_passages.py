"""Finding the passages of a truth that are nowhere in an output."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import regex
from rapidfuzz.distance import LCSseq

from pdfgauge.scoring.order.letters import Letters
from pdfgauge.scoring.order.passage import Passage
from pdfgauge.scoring.order.passage_matching import PassageMatching
from pdfgauge.text.characters import UNSPACED_CLASS, length_without_spaces

_TERM = regex.compile(rf"(?V1)[{UNSPACED_CLASS}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED_CLASS}]]+")
_SAMPLE_LENGTH = 2000
# Unrelated texts of one language share about 0.4 of their letters, in order.
_MIN_MISREAD_SIMILARITY = 0.55
_MIN_MISSING_SHARE = 0.6


class LostPassage(NamedTuple):
    text: str
    letters: int
    # False if the output has something else for it, such as unmapped glyphs or reversed letters.
    is_absent: bool
    is_page: bool


class _Gap(NamedTuple):
    """A stretch of the truth between two passages, and the output's unmatched text beside them."""

    start: int
    end: int
    # The output's letters after the one passage, and before the other.
    following: range
    preceding: range


def lost_passages(matching: PassageMatching) -> Iterator[LostPassage]:
    """Yield each stretch, as long as a line or longer, that is absent or beyond recognition."""
    truth, output = matching.truth, matching.output
    suspects, misread = [], []
    for gap in _gaps(matching):
        if gap.end - gap.start >= matching.min_length and not _is_misread(gap, matching):
            suspects.append(gap)
        elif gap.following == gap.preceding and gap.following:
            misread.append(gap)
    if not suspects:
        return

    # Scattered text is not lost, so a stretch's words must be missing from the output as a whole.
    # What is misread in its place is left out, or its stray letters would stand in for lost ones.
    wanted = [truth.between(gap.start, gap.end) for gap in misread]
    got = [output.between(gap.following.start, gap.following.stop) for gap in misread]
    own, other = " ".join([truth.text, *got]), " ".join([output.text, *wanted])
    missing_terms = Counter(_TERM.findall(own)) - Counter(_TERM.findall(other))
    missing_letters = Counter(Letters(own).letters) - Counter(Letters(other).letters)
    for gap in sorted(suspects, key=lambda gap: gap.start - gap.end):
        text, letters = truth.between(gap.start, gap.end), truth.letters[gap.start : gap.end]
        if _is_mostly_in(terms := Counter(_TERM.findall(text)), missing_terms):
            # A missing word explains only one stretch, and the longest come first.
            missing_terms.subtract(terms)
            has_no_stand_in = 2 * max(len(gap.following), len(gap.preceding)) < len(letters)
            is_absent = has_no_stand_in and _is_mostly_in(Counter(letters), missing_letters)
            yield LostPassage(text, len(letters), is_absent, _is_page(gap, matching))


def _gaps(matching: PassageMatching) -> Iterator[_Gap]:
    first, last = Passage(0, 0, 0), Passage(len(matching.output), len(matching.truth), 0)
    neighbours = list(pairwise([first, *matching.passages, last]))
    next_start = {before: after.start for before, after in neighbours}
    previous_end = {after: before.end for before, after in neighbours}
    in_order = sorted(matching.passages, key=lambda passage: passage.place)
    start = 0
    for before, after in pairwise([first, *in_order, last]):
        start = max(start, before.place_end)
        if (length := after.place - start) > 0:
            following = range(before.end, next_start[before])[:length]
            preceding = range(previous_end[after], after.start)[-length:]
            yield _Gap(start, after.place, following, preceding)


def _is_mostly_in(part: Counter[str], missing: Counter[str]) -> bool:
    return (part & missing).total() > _MIN_MISSING_SHARE * part.total()


def _is_misread(gap: _Gap, matching: PassageMatching) -> bool:
    wanted = matching.truth.letters[gap.start : gap.end]
    following, preceding = (
        matching.output.letters[side.start : side.stop] for side in (gap.following, gap.preceding)
    )
    readings = [following, preceding]
    # If the output has other passages in between, the stretch may be split round them.
    if gap.following.start != gap.preceding.start and len(following + preceding) < 1.5 * len(
        wanted
    ):
        readings.append(following + preceding)
    sample = wanted[:_SAMPLE_LENGTH]
    shared = max(LCSseq.similarity(sample, reading[:_SAMPLE_LENGTH]) for reading in readings)
    return shared >= _MIN_MISREAD_SIMILARITY * len(sample)


def _is_page(gap: _Gap, matching: PassageMatching) -> bool:
    """True if the form feeds of either text show that a whole page of it is lost."""
    truth, output = matching.truth, matching.output
    if "\f" in truth.text:
        edges = filter(truth.line_bound_set.__contains__, range(gap.start, gap.end + 1))
        return sum(index in (0, len(truth)) or "\f" in truth.gap(index) for index in edges) > 1
    if "\f" not in output.text:
        return False
    index = gap.following.start
    breaks = output.gap(index).count("\f") + (index in (0, len(output)))
    usual = median(map(length_without_spaces, output.text.split("\f")))
    return breaks > 1 or (breaks == 1 and 2 * (gap.end - gap.start) >= usual)
