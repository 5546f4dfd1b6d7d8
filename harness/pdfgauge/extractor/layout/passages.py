"""Grouping text into passages: lines that stand under each other and were drawn in turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.columns import Item, segments_of
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams


@dataclass(slots=True, eq=False)
class Passage:
    """A table, or lines with no blank line between them."""

    items: list[Item]
    left: float
    top: float
    right: float
    bottom: float
    # The size of its longest segment, and the number of its characters.
    size: float
    length: int
    lines: int = 1
    # It and the passages that were drawn in turn with it, down the page.
    story: list["Passage"] = field(default_factory=list)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_table(self) -> bool:
        return not isinstance(self.items[0], Segment)

    def overlap_across(self, other: "Passage") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def overlap_down(self, other: "Passage") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def add(self, other: "Passage") -> None:
        if other.length * self.lines > self.length * other.lines:
            self.size = other.size
        self.left, self.top, self.right, self.bottom = bounds([self, other])
        self.items += other.items
        self.length += other.length


def find_passages(
    items: Sequence[Item], rank: Callable[[Segment], float], params: ExtractorParams
) -> list[Passage]:
    """Return the passages in the order that `rank` gives their segments."""

    def place(item: Item) -> tuple[float, float, float]:
        ranks = sorted(map(rank, segments_of(item))) or [0]
        return ranks[len(ranks) // 2], item.left, item.top

    passages: list[Passage] = []
    above = None
    for line in _lines(sorted(items, key=place), params):
        if above and _is_next_line(passages[-1], above, line, params):
            passages[-1].add(line)
            passages[-1].lines += 1
        else:
            passages.append(replace(line))
        above = line
    story: list[Passage] = []
    for passage in passages:
        if not (story and is_under(story[-1], passage)):
            story = []
        story.append(passage)
        passage.story = story
    return passages


def stories_of(passages: list[Passage]) -> list[list[Passage]]:
    return [passage.story for passage in passages if passage is passage.story[0]]


def usual_width(story: list[Passage]) -> float:
    """Return the width of the column that a story is in, which may start under a wide title."""
    return max(story, key=lambda passage: passage.length).width


def _lines(items: list[Item], params: ExtractorParams) -> list[Passage]:
    lines: list[Passage] = []
    for item in items:
        segments = segments_of(item)
        length = sum([len(segment.clusters) for segment in segments])
        size = segments[0].size if segments else 1
        part = Passage([item], item.left, item.top, item.right, item.bottom, size, length)
        last = lines[-1].items[-1] if lines else None
        if not (isinstance(last, Segment) and isinstance(item, Segment)):
            lines.append(part)
        elif abs(item.middle - last.middle) < params.max_line_offset * max(size, last.size):
            lines[-1].add(part)
        else:
            lines.append(part)
    return lines


def _is_next_line(passage: Passage, above: Passage, line: Passage, params: ExtractorParams) -> bool:
    gap = line.top - above.bottom
    if above.is_table or line.is_table or line.top < above.top:
        return False
    # Columns that are drawn row by row may be out of step, and so are the parts of a formula.
    is_prose = min(above.width, line.width) > params.min_prose_width * line.size
    overlap = passage.overlap_across(line)
    is_in_reach = overlap > 0 or (gap < 0 and (is_prose or overlap > -line.size))
    return is_in_reach and gap < params.max_passage_gap * min(above.size, line.size)


def is_under(upper: Passage, lower: Passage) -> bool:
    return lower.top > upper.bottom - lower.size / 2 and upper.overlap_across(lower) > 0
