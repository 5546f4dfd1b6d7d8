"""The blocks of an output that came in another order, as `cer_unordered` finds them."""

import heapq
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from pdfgauge.report.site.excerpts import passage, quoted
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.cer import cer_of
from pdfgauge.scoring.order.passage_matching import PassageMatching
from pdfgauge.scoring.order.reordering import spans_in_truth_order

# The width of the diagram, in its own units.
_WIDTH = 1000
# This holds for the blocks that moved, and again for those that did not.
_MAX_BANDS = 50
_MAX_LISTED = 5
_QUOTED_CHARACTERS = 50
# The least distance between two numbers on the diagram, in percent of its width.
_LABEL_GAP = 4


class _Block(NamedTuple):
    """`length` letters from `start` in the output, and from `place` once that is put in order."""

    start: int
    place: int
    length: int


class MovedBlock(NamedTuple):
    opening: Markup
    # The end of the text that it follows in the output, or "" if it comes first.
    follows: Markup
    is_early: bool
    # Where its number stands on the diagram, in percent of the width.
    label_position: int


@dataclass(frozen=True)
class OrderView:
    blocks: int
    moved: int
    # The SVG paths of the bands that join each block's place in the truth to that in the output.
    kept_bands: str
    moved_bands: list[str]
    # True if the shortest blocks have no bands.
    is_cut: bool
    longest: list[MovedBlock]


def order_view(comparison: Comparison, cer_unordered: float) -> OrderView | None:
    """Return the moved blocks, or None if putting them in order does not lower the CER."""
    # An interrupted paragraph costs a penalty, which is a matter of order though no block is.
    has_penalty = comparison.normalized_placement.penalty
    if has_penalty and cer_of(comparison, comparison.normalized_lines[1]) <= cer_unordered:
        return None
    matching = PassageMatching(*comparison.normalized_lines)
    blocks = _blocks(spans_in_truth_order(matching))
    kept = _longest_in_order(blocks)
    if not (moved := sorted(set(blocks) - set(kept))):
        return None
    total = len(matching.output)
    listed = sorted(_longest(moved, _MAX_LISTED), key=attrgetter("place"))
    positions = _spread([100 * (block.place + block.length / 2) / total for block in listed])
    return OrderView(
        len(blocks),
        len(moved),
        "".join(_band(block, total) for block in _longest(kept, _MAX_BANDS)),
        [_band(block, total) for block in _longest(moved, _MAX_BANDS)],
        max(len(kept), len(moved)) > _MAX_BANDS,
        [
            _described(block, position, kept, matching)
            for block, position in zip(listed, positions, strict=True)
        ],
    )


def _blocks(spans: list[tuple[int, int]]) -> list[_Block]:
    """Return the blocks in the truth's order, with those joined that are neighbours in both."""
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and joined[-1][1] == start:
            joined[-1] = joined[-1][0], end
        elif start < end:
            joined.append((start, end))
    places = accumulate((end - start for start, end in joined), initial=0)
    pairs = zip(joined, places, strict=False)
    return [_Block(start, place, end - start) for (start, end), place in pairs]


def _longest_in_order(blocks: list[_Block]) -> list[_Block]:
    """Return the blocks with the most letters that are in order: a heaviest rising subsequence."""
    # The last blocks of the best chains so far. Both their starts and their totals rise.
    ends: list[_Block] = []
    totals: dict[_Block | None, int] = {None: 0}
    before: dict[_Block, _Block | None] = {}
    for block in blocks:
        stop = index = bisect_left(ends, block)
        before[block] = ends[index - 1] if index else None
        totals[block] = totals[before[block]] + block.length
        while stop < len(ends) and totals[ends[stop]] <= totals[block]:
            stop += 1
        ends[index:stop] = [block]
    chain = ends[-1:]
    while chain and (previous := before[chain[-1]]):
        chain.append(previous)
    return chain[::-1]


def _longest(blocks: list[_Block], number: int) -> list[_Block]:
    return heapq.nlargest(number, blocks, key=attrgetter("length"))


def _band(block: _Block, total: int) -> str:
    top, bottom = (round(_WIDTH * letter / total) for letter in (block.place, block.start))
    width = max(round(_WIDTH * block.length / total), 1)
    return f"M{top} 0v1L{bottom} 9v1h{width}v-1L{top + width} 1V0z"


def _spread(positions: list[float]) -> list[int]:
    """Move rising positions apart, so that numbers at them neither touch nor leave the diagram."""
    spread: list[int] = []
    for index, position in enumerate(positions):
        least = spread[-1] + _LABEL_GAP if spread else _LABEL_GAP // 2
        most = 100 - _LABEL_GAP // 2 - _LABEL_GAP * (len(positions) - 1 - index)
        spread.append(min(max(round(position), least), most))
    return spread


def _described(
    block: _Block, position: int, kept: list[_Block], matching: PassageMatching
) -> MovedBlock:
    output = matching.output
    opening = output.between(block.start, block.start + block.length)
    before = " ".join(output.between(0, block.start).split())
    return MovedBlock(
        quoted(opening, _QUOTED_CHARACTERS),
        quoted(passage(before, len(before), len(before))) if block.start else Markup(),
        any(other.place < block.place and other.start > block.start for other in kept),
        position,
    )
