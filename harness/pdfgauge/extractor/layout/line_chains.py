"""An order for lines that have none, such as OCR's, where columns flow round a picture."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import attrgetter
from statistics import median

from pdfgauge.extractor.geometry import Interval, bounds
from pdfgauge.extractor.layout.columns import Item, segments_of
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box

_Chain = list[Item]


def chained_order(
    items: Sequence[Item], params: ExtractorParams, *, right_to_left: bool
) -> dict[Segment, int]:
    """Return each segment's rank, or nothing unless columns of prose flow round other text."""
    chains = list(_chains(items, params))
    prose = [chain for chain in chains if _is_prose(chain, params)]
    if not any(_flow_round(*pair, chains) for pair in combinations(prose, 2)):
        return {}
    ends = [_usual_span(chain, right_to_left)[1] for chain in prose]

    def place(chain: _Chain) -> tuple[int, float]:
        """Return how many runs of prose end before the chain starts, and its top."""
        start, _ = _usual_span(chain, right_to_left)
        return sum(end < start for end in ends), chain[0].top

    ordered = (item for chain in sorted(chains, key=place) for item in chain)
    return {part: rank for rank, item in enumerate(ordered) for part in segments_of(item)}


def _chains(items: Sequence[Item], params: ExtractorParams) -> Iterator[_Chain]:
    """Yield the runs of lines of which each has only the next one right under it."""
    lines = sorted((item for item in items if isinstance(item, Segment)), key=attrgetter("top"))
    under: dict[Segment, list[Segment]] = {line: [] for line in lines}
    over: dict[Segment, list[Segment]] = {line: [] for line in lines}
    for index, upper in enumerate(lines):
        for lower in lines[index + 1 :]:
            step = (lower.middle - upper.middle) / min(upper.size, lower.size)
            if lower.top > upper.top + params.max_line_spacing * upper.size:
                break
            is_in_line = lower.left < upper.right and upper.left < lower.right
            is_first = not under[upper] or lower.top < under[upper][0].middle
            if is_in_line and is_first and params.max_line_offset < step < params.max_line_spacing:
                under[upper].append(lower)
                over[lower].append(upper)
    following = {
        line: below[0] for line, below in under.items() if len(below) == 1 == len(over[below[0]])
    }
    continued = set(following.values())
    for line in (line for line in lines if line not in continued):
        chain: _Chain = [line]
        while line in following:
            chain.append(line := following[line])
        yield chain
    yield from (_Chain([item]) for item in items if not isinstance(item, Segment))


def _flow_round(one: _Chain, other: _Chain, chains: list[_Chain]) -> bool:
    """Return whether two columns stand side by side, with no straight gutter between them."""
    boxes = bounds(one), bounds(other)
    is_level = one[0].top < other[-1].top and other[0].top < one[-1].top
    return is_level and any(all(_overlap(bounds(chain), box) for box in boxes) for chain in chains)


def _overlap(one: Box, other: Box) -> bool:
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def _usual_span(chain: _Chain, right_to_left: bool) -> Interval:
    """Return where most lines start and end, in the direction of reading."""
    left, right = median(item.left for item in chain), median(item.right for item in chain)
    return (-right, -left) if right_to_left else (left, right)


def _is_prose(chain: _Chain, params: ExtractorParams) -> bool:
    widths = [(line.right - line.left) / line.size for line in chain if isinstance(line, Segment)]
    return len(widths) >= params.min_interleaved_lines and median(widths) > params.min_prose_width
