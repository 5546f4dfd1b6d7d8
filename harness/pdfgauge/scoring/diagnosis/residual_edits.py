"""Classifying the residual edits: those that no repair of whole lines or blocks removes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.distance import edits
from pdfgauge.text.characters import REPLACEMENT
from pdfgauge.text.direction import MIRRORS, RIGHT_TO_LEFT

# Edits that lie further apart than this belong to different clusters.
_MAX_GAP = 5
_MAX_LOCAL_MOVE = 60
_MAX_MOVE = 200
_MAX_JOINED = 12
_MIN_SHARED_CHARACTERS = 0.9
_MIN_SCRAMBLED_SHARE = 0.3
_REPEATED = re.compile(r"(\S.{0,40}?) ?\1")


class Edit(NamedTuple):
    removed: str
    added: str
    truth_place: int
    output_place: int


@dataclass(frozen=True)
class EditCluster:
    """Edits that lie close together, and the text that they span."""

    edits: list[Edit]
    truth: str
    output: str


@dataclass(frozen=True)
class ResidualEdits:
    counts: Counter[Cause]
    # Where each cause first occurs, for examples.
    first_edits: dict[Cause, Edit]
    mirrored: Edit | None


def classify(truth: str, output: str, *, was_reordered: bool) -> ResidualEdits:
    counts: Counter[Cause] = Counter()
    first_edits: dict[Cause, Edit] = {}

    def attribute(cause: Cause, count: int, cluster: EditCluster) -> None:
        if count:
            counts[cause] += count
            first_edits.setdefault(cause, cluster.edits[0])

    right_to_left = 4 * len(RIGHT_TO_LEFT.findall(truth, endpos=2000)) > min(len(truth), 2000)
    unexplained = []
    mirrored = None
    for cluster in _clusters(truth, output):
        mirrored = mirrored or next(filter(_is_mirrored, cluster.edits), None)
        if cause := _rearrangement(cluster, right_to_left):
            attribute(cause, len(cluster.edits), cluster)
            continue
        repeated = _repeated_characters(cluster, truth, output)
        attribute("duplicated", repeated, cluster)
        remaining = _without_additions(cluster.edits, repeated)
        unexplained += [(run, cluster) for run in _runs(remaining)]

    runs = [run for run, _ in unexplained]
    moved = _moved_texts(runs)
    is_scrambled = _is_scrambled(runs, len(truth), was_reordered)
    for run, cluster in unexplained:
        removed, added = _texts(run)
        if REPLACEMENT in added:
            attribute("unmapped", len(run), cluster)
        elif is_scrambled:
            attribute("order", len(run), cluster)
        elif not (removed + added).strip():
            attribute("spacing", len(run), cluster)
        elif not (removed and added) and (removed + added).strip() in moved:
            attribute("reversed" if right_to_left and len(run) <= 2 else "order", len(run), cluster)
        else:
            for edit in run:
                attribute(_plain_cause(edit), 1, cluster)
    return ResidualEdits(counts, first_edits, mirrored)


def _clusters(truth: str, output: str) -> Iterator[EditCluster]:
    for group in _joined_where_balanced(list(_close_edits(truth, output))):
        first, last = group[0], group[-1]
        in_truth = truth[first.truth_place : last.truth_place + len(last.removed)]
        in_output = output[first.output_place : last.output_place + len(last.added)]
        yield EditCluster(group, in_truth, in_output)


def _close_edits(truth: str, output: str) -> Iterator[list[Edit]]:
    group: list[Edit] = []
    for edit in edits(truth, output):
        tag, here, there = edit.tag, edit.src_pos, edit.dest_pos
        if group and here - group[-1].truth_place > _MAX_GAP:
            yield group
            group = []
        removed = "" if tag == "insert" else truth[here]
        group.append(Edit(removed, "" if tag == "delete" else output[there], here, there))
    if group:
        yield group


def _joined_where_balanced(groups: list[list[Edit]]) -> Iterator[list[Edit]]:
    """Join neighbouring groups if what one lacks is extra in the others, as with moved cells."""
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
        if len(joined) <= 2 or joined[-1].truth_place - joined[0].truth_place > _MAX_MOVE:
            end, joined = start, groups[start]
        yield joined
        start = end + 1


def _rearrangement(cluster: EditCluster, right_to_left: bool) -> Cause | None:
    """Return the cause if both texts have the same characters in the cluster, or else None."""
    expected, actual = cluster.truth.replace(" ", ""), cluster.output.replace(" ", "")
    if expected == actual:
        return "spacing"
    if len(expected) != len(actual) or sorted(expected) != sorted(actual):
        return None
    # In right-to-left text, what changes places within a line was laid out in the wrong direction.
    is_local = right_to_left and len(expected) <= _MAX_LOCAL_MOVE
    return "reversed" if is_local or (len(expected) > 2 and expected == actual[::-1]) else "order"


def _repeated_characters(cluster: EditCluster, truth: str, output: str) -> int:
    """Count the edits that go away when text that the output repeats is kept only once."""
    added = sum(not edit.removed for edit in cluster.edits)
    if not added:
        return 0
    first = cluster.edits[0]
    margin = min(added, 42)
    before = min(margin, first.truth_place, first.output_place)
    expected = truth[first.truth_place - before : first.truth_place + len(cluster.truth) + margin]
    actual = output[first.output_place - before : first.output_place + len(cluster.output) + margin]
    if len(actual) < 2 * added:
        return 0
    once = _REPEATED.sub(lambda twice: twice[1], actual)
    if once == actual:
        return 0
    saved = Levenshtein.distance(expected, actual) - Levenshtein.distance(expected, once)
    return min(max(saved, 0), added)


def _without_additions(group: list[Edit], count: int) -> list[Edit]:
    if not count:
        return group
    additions = [edit for edit in group if not edit.removed]
    dropped = set(sorted(additions, key=lambda edit: edit.added == " ")[:count])
    return [edit for edit in group if edit not in dropped]


def _runs(group: list[Edit]) -> Iterator[list[Edit]]:
    """Split the edits into runs that have no matching character inside."""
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
    """Return the texts, other than single letters, that are missing here and extra elsewhere."""
    texts = list(map(_texts, runs))
    missing = {removed.strip() for removed, added in texts if not added}
    extra = {added.strip() for removed, added in texts if not removed}
    return {text for text in missing & extra if len(text) > 1 or not text.isalnum()}


def _is_scrambled(runs: list[list[Edit]], truth_length: int, was_reordered: bool) -> bool:
    """True if the right characters came out, but in fragments too small to reorder."""
    if not was_reordered and sum(map(len, runs)) < _MIN_SCRAMBLED_SHARE * truth_length:
        return False
    removed = Counter(edit.removed for run in runs for edit in run if edit.removed.strip())
    added = Counter(edit.added for run in runs for edit in run if edit.added.strip())
    return (removed & added).total() > _MIN_SHARED_CHARACTERS * max(removed.total(), added.total())


def _is_mirrored(edit: Edit) -> bool:
    return MIRRORS.get(edit.removed) == edit.added


def _plain_cause(edit: Edit) -> Cause:
    if _is_mirrored(edit):
        return "reversed"
    return "misread" if edit.removed and edit.added else "missing" if edit.removed else "extra"
