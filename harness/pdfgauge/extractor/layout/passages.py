"""Grouping text into passages: lines that stand under each other and were drawn in turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import regex

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.columns import Item, segments_of
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams

_OPEN_END = regex.compile(r"[\p{L}\p{M},，、،\p{Pd}\xad]")
_NO_CAPITAL = regex.compile(r"[\p{Ll}\p{Lo}]")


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

    @classmethod
    def of(cls, item: Item) -> "Passage":
        segments = segments_of(item)
        length = sum([len(segment.clusters) for segment in segments])
        size = segments[0].size if segments else 1
        return cls([item], item.left, item.top, item.right, item.bottom, size, length)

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

    def has_size_of(self, other: "Passage", params: ExtractorParams) -> bool:
        return abs(self.size - other.size) < params.paragraph_size_change * self.size

    def is_smaller(self, other: "Passage", params: ExtractorParams) -> bool:
        return self.size < other.size and not other.has_size_of(self, params)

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
    return passages


def with_rows_of_heads_split(passages: list[Passage], params: ExtractorParams) -> list[Passage]:
    """Cut each lone line whose parts stand over different columns, such as their headings."""
    columns = sorted((one for one in passages if one.lines > 1), key=lambda one: one.top)

    def column_under(part: Passage) -> Passage | None:
        column = next((one for one in columns if is_under(part, one)), None)
        reach = params.max_box_heading_gap * part.size
        return column if column and column.top - part.bottom < reach else None

    split: list[Passage] = []
    for passage in passages:
        parts: dict[Passage | None, Passage] = {}
        is_row = passage.lines == 1 and 1 < len(passage.items) <= params.max_text_columns
        for part in map(Passage.of, passage.items if is_row else ()):
            if (first := parts.setdefault(column_under(part), part)) is not part:
                first.add(part)
        split += parts.values() if len(parts) > 1 and None not in parts else [passage]
    return split


def _lines(items: list[Item], params: ExtractorParams) -> list[Passage]:
    lines: list[Passage] = []
    for item in items:
        part = Passage.of(item)
        last = lines[-1].items[-1] if lines else None
        if not (isinstance(last, Segment) and isinstance(item, Segment)):
            lines.append(part)
        elif abs(item.middle - last.middle) < params.max_line_offset * max(item.size, last.size):
            lines[-1].add(part)
        else:
            lines.append(part)
    return lines


def _is_next_line(passage: Passage, above: Passage, line: Passage, params: ExtractorParams) -> bool:
    gap = line.top - above.bottom
    if above.is_table or line.is_table or line.top < above.top:
        return False
    is_prose = min(above.width, line.width) > params.min_prose_width * line.size
    if is_prose and gap > 0 and not above.has_size_of(line, params):
        return False
    # Columns that are drawn row by row may be out of step, and so are the parts of a formula.
    overlap = passage.overlap_across(line)
    is_in_reach = overlap > 0 or (gap < 0 and (is_prose or overlap > -line.size))
    return is_in_reach and gap < params.max_passage_gap * min(above.size, line.size)


def runs_on(before: Passage, after: Passage, params: ExtractorParams, right_to_left: bool) -> bool:
    """Return whether a sentence seems to run from the end of one passage into another."""
    last, first = before.items[-1], after.items[0]
    if not (isinstance(last, Segment) and isinstance(first, Segment)):
        return False
    end, start = (0, -1) if right_to_left else (-1, 0)
    full = max(params.full_line_share * before.width, params.min_prose_width * last.size)
    return (
        before.lines > 1
        and before.has_size_of(after, params)
        and last.right - last.left > full
        and bool(_OPEN_END.match(last.clusters[end][-1]))
        and bool(_NO_CAPITAL.match(first.clusters[start]))
    )


def is_under(upper: Passage, lower: Passage) -> bool:
    return lower.top > upper.bottom - lower.size / 2 and upper.overlap_across(lower) > 0
