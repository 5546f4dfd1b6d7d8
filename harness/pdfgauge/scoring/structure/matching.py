"""Matching the items of two lists one to one, by their content rather than their position."""

import heapq
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

Matrix = NDArray[np.float64]
# The index in the output of each matched item of the truth.
Matches = dict[int, int]

_Item = TypeVar("_Item", bound=Hashable)

_CHUNK = 200
# A changed item is sought this many unmatched items to either side of where it is expected.
_REACH = 500
# Small enough that position only breaks ties.
_COST_OF_DISTANCE = 1e-7


def match_items(
    truth: Sequence[_Item],
    output: Sequence[_Item],
    similarity: Callable[[list[_Item], list[_Item]], Matrix],
    known: Matches | None = None,
) -> Matches:
    """Add to the known matches the equal items in their order, and then the most similar ones.

    Items whose similarity is 0 are never matched.
    """
    matches = dict(known or {})
    left, right = _unmatched(len(truth), len(output), matches)
    codes: dict[_Item, int] = {}
    edits = Levenshtein.editops(
        [codes.setdefault(truth[index], len(codes)) for index in left],
        [codes.setdefault(output[index], len(codes)) for index in right],
    )
    for block in edits.as_matching_blocks():
        matches.update((left[block.a + step], right[block.b + step]) for step in range(block.size))

    left, right = _unmatched(len(truth), len(output), matches)
    for start in range(0, len(left), _CHUNK):
        chunk = left[start : start + _CHUNK]
        anchors = np.array([(-1, -1), *sorted(matches.items()), (len(truth), len(output))])
        expected = np.interp(chunk, anchors[:, 0], anchors[:, 1])
        middle = int(np.searchsorted(right, expected[len(chunk) // 2]))
        if not (near := right[max(middle - _REACH, 0) : middle + _REACH]):
            break
        scores = similarity([truth[index] for index in chunk], [output[index] for index in near])
        scores -= _COST_OF_DISTANCE * np.abs(expected[:, None] - np.array(near))
        found = {chunk[row]: near[column] for row, column in best_first(scores).items()}
        matches |= found
        taken = set(found.values())
        right = [index for index in right if index not in taken]
    return matches


def best_first(scores: Matrix) -> Matches:
    """Match rows with columns greedily, from the highest score down to the last above 0."""
    scores = scores.copy()
    queue = [(-best, row) for row, best in enumerate(scores.max(axis=1).tolist())]
    heapq.heapify(queue)
    matches = {}
    while queue and queue[0][0] < 0:
        queued, row = heapq.heappop(queue)
        column = int(scores[row].argmax())
        if scores[row, column] < -queued:
            heapq.heappush(queue, (-float(scores[row, column]), row))
        else:
            matches[row] = column
            scores[:, column] = 0
    return matches


def text_similarity(truth: Sequence[str], output: Sequence[str], at_least: float = 0) -> Matrix:
    """Return 1 less the edit distance over the greater length, or 0 if that is under `at_least`."""
    scorer = Levenshtein.normalized_similarity
    return np.asarray(
        process.cdist(truth, output, scorer=scorer, score_cutoff=at_least, dtype=np.float64)
    )


def _unmatched(height: int, width: int, matches: Matches) -> tuple[list[int], list[int]]:
    left, right = set(range(height)), set(range(width))
    return sorted(left.difference(matches)), sorted(right.difference(matches.values()))
