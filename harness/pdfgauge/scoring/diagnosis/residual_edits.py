"""Naming the cause of each edit that no repair of whole lines or blocks removes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.distance import edits
from pdfgauge.text.direction import MIRRORS, RIGHT_TO_LEFT

PLACEHOLDER = "\ufffd"

# So many matching characters in a row keep two edits apart.
_APART = 5
_LONGEST_LOCAL_MOVE = 60
_LONGEST_MOVE = 200
_MAX_JOINED = 12
_SAME_CHARACTERS = 0.9
_SCRAMBLED = 0.3
_SAID_TWICE = re.compile(r"(\S.{0,40}?) ?\1")


class Edit(NamedTuple):
    removed: str
    added: str
    truth_place: int
    output_place: int


@dataclass(frozen=True)
class Spot:
    """Edits that lie close together, and the text that they span."""

    edits: list[Edit]
    truth: str
    output: str


@dataclass(frozen=True)
class Leftovers:
    counts: Counter[Cause]
    # The first spot of each cause, for examples.
    spots: dict[Cause, Spot]
    mirrored: Edit | None


def classify(truth: str, output: str, *, was_reordered: bool) -> Leftovers:
    counts: Counter[Cause] = Counter()
    spots: dict[Cause, Spot] = {}

    def book(cause: Cause, count: int, spot: Spot) -> None:
        if count:
            counts[cause] += count
            spots.setdefault(cause, spot)

    right_to_left = 4 * len(RIGHT_TO_LEFT.findall(truth, endpos=2000)) > min(len(truth), 2000)
    unexplained = []
    mirrored = None
    for spot in _spots(truth, output):
        mirrored = mirrored or next(filter(_is_mirrored, spot.edits), None)
        if cause := _rearrangement(spot, right_to_left):
            book(cause, len(spot.edits), spot)
            continue
        repeated = _repeated_characters(spot, truth, output)
        book("duplicated", repeated, spot)
        unexplained += [(run, spot) for run in _runs(_without_additions(spot.edits, repeated))]

    runs = [run for run, _ in unexplained]
    moved = _moved_texts(runs)
    is_scrambled = _is_scrambled(runs, len(truth), was_reordered)
    for run, spot in unexplained:
        removed, added = _texts(run)
        if PLACEHOLDER in added:
            book("unmapped", len(run), spot)
        elif is_scrambled:
            book("order", len(run), spot)
        elif not (removed + added).strip():
            book("spacing", len(run), spot)
        elif not (removed and added) and (removed + added).strip() in moved:
            book("reversed" if right_to_left and len(run) <= 2 else "order", len(run), spot)
        else:
            for edit in run:
                book(_plain_cause(edit), 1, spot)
    return Leftovers(counts, spots, mirrored)


def _spots(truth: str, output: str) -> Iterator[Spot]:
    for group in _joined_where_balanced(list(_close_edits(truth, output))):
        first, last = group[0], group[-1]
        yield Spot(
            group,
            truth[first.truth_place : last.truth_place + len(last.removed)],
            output[first.output_place : last.output_place + len(last.added)],
        )


def _close_edits(truth: str, output: str) -> Iterator[list[Edit]]:
    group: list[Edit] = []
    for edit in edits(truth, output):
        tag, here, there = edit.tag, edit.src_pos, edit.dest_pos
        if group and here - group[-1].truth_place > _APART:
            yield group
            group = []
        removed = "" if tag == "insert" else truth[here]
        group.append(Edit(removed, "" if tag == "delete" else output[there], here, there))
    if group:
        yield group


def _joined_where_balanced(groups: list[list[Edit]]) -> Iterator[list[Edit]]:
    """Join neighbouring groups where what one lacks turns up in the others, as with moved cells."""
    # Equal sums of code points are a quick sign of equal characters; the caller makes sure.
    surplus = [
        sum(map(ord, added.replace(" ", ""))) - sum(map(ord, removed.replace(" ", "")))
        for removed, added in map(_texts, groups)
    ]
    start = 0
    while start < len(groups):
        totals = list(accumulate(surplus[start : start + _MAX_JOINED]))
        end = start + (totals.index(0) if 0 in totals else 0)
        joined = [edit for group in groups[start : end + 1] for edit in group]
        # One letter lost here and gained there is chance.
        if len(joined) <= 2 or joined[-1].truth_place - joined[0].truth_place > _LONGEST_MOVE:
            end, joined = start, groups[start]
        yield joined
        start = end + 1


def _rearrangement(spot: Spot, right_to_left: bool) -> Cause | None:
    """The cause, where both texts have the same characters here."""
    ours, theirs = spot.truth.replace(" ", ""), spot.output.replace(" ", "")
    if ours == theirs:
        return "spacing"
    if len(ours) != len(theirs) or sorted(ours) != sorted(theirs):
        return None
    # In right-to-left text, what changes places within a line was laid out in the wrong direction.
    is_local = right_to_left and len(ours) <= _LONGEST_LOCAL_MOVE
    return "reversed" if is_local or (len(ours) > 2 and ours == theirs[::-1]) else "order"


def _repeated_characters(spot: Spot, truth: str, output: str) -> int:
    """How many edits go away when what the output says twice in a row is said once."""
    added = sum(not edit.removed for edit in spot.edits)
    if not added:
        return 0
    first = spot.edits[0]
    margin = min(added, 42)
    before = min(margin, first.truth_place, first.output_place)
    ours = truth[first.truth_place - before : first.truth_place + len(spot.truth) + margin]
    theirs = output[first.output_place - before : first.output_place + len(spot.output) + margin]
    if len(theirs) < 2 * added:
        return 0
    once = _SAID_TWICE.sub(lambda twice: twice[1], theirs)
    if once == theirs:
        return 0
    return min(max(Levenshtein.distance(ours, theirs) - Levenshtein.distance(ours, once), 0), added)


def _without_additions(group: list[Edit], count: int) -> list[Edit]:
    if not count:
        return group
    additions = [edit for edit in group if not edit.removed]
    booked = set(sorted(additions, key=lambda edit: edit.added == " ")[:count])
    return [edit for edit in group if edit not in booked]


def _runs(group: list[Edit]) -> Iterator[list[Edit]]:
    """Edits with no matching character between them."""
    run: list[Edit] = []
    for edit in group:
        if run and edit.truth_place > run[-1].truth_place + len(run[-1].removed):
            yield run
            run = []
        run.append(edit)
    if run:
        yield run


def _texts(run: list[Edit]) -> tuple[str, str]:
    return "".join(edit.removed for edit in run), "".join(edit.added for edit in run)


def _moved_texts(runs: list[list[Edit]]) -> set[str]:
    """What is missing in one place and extra in another. One letter may be so by chance."""
    texts = list(map(_texts, runs))
    missing = {removed.strip() for removed, added in texts if not added}
    extra = {added.strip() for removed, added in texts if not removed}
    return {text for text in missing & extra if len(text) > 1 or not text.isalnum()}


def _is_scrambled(runs: list[list[Edit]], truth_length: int, was_reordered: bool) -> bool:
    """Whether the right characters came out, in pieces too small to put back."""
    if not was_reordered and sum(map(len, runs)) < _SCRAMBLED * truth_length:
        return False
    removed = Counter(edit.removed for run in runs for edit in run if edit.removed.strip())
    added = Counter(edit.added for run in runs for edit in run if edit.added.strip())
    return (removed & added).total() > _SAME_CHARACTERS * max(removed.total(), added.total())


def _is_mirrored(edit: Edit) -> bool:
    return MIRRORS.get(edit.removed) == edit.added


def _plain_cause(edit: Edit) -> Cause:
    if _is_mirrored(edit):
        return "reversed"
    return "misread" if edit.removed and edit.added else "missing" if edit.removed else "extra"
