"""Reading order: that of the tags or of drawing, corrected where the page's geometry forbids it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import inf

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.columns import Item, column_order, has_prose_columns, segments_of
from pdfgauge.extractor.layout.drawing_order import is_order_doubtful
from pdfgauge.extractor.layout.line_chains import chained_order
from pdfgauge.extractor.layout.passages import (
    Passage,
    find_passages,
    runs_on,
    with_rows_of_heads_split,
)
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.stories import (
    floating_groups,
    mark_stories,
    stories_of,
    usual_width,
    with_foot_notes_last,
    with_stories_whole,
)
from pdfgauge.extractor.layout.stray_text import with_strays_in_rows
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.page_content import Tag
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def reading_order(
    items: Sequence[Item],
    tags: Mapping[int, Tag],
    fills: Sequence[Box],
    params: ExtractorParams,
    *,
    right_to_left: bool,
) -> Iterator[tuple[Rows | TableGrid, int]]:
    """Yield each table, and the rows of each stretch of a column, with its floating group or 0."""
    passages = _authored_passages(items, tags, params, right_to_left)
    if not passages:
        parts = column_order(items, params, right_to_left=right_to_left, favours_rows=False)
        yield from ((part, 0) for part in parts)
        return
    passages = with_strays_in_rows(passages, params, right_to_left=right_to_left)
    passages = with_stories_whole(passages, fills, params)
    groups = floating_groups(passages, fills, params)
    ordered = _Sequence(passages, params, right_to_left).corrected()
    ordered = with_foot_notes_last(ordered, params, right_to_left)
    for group, flow in groupby(ordered, lambda passage: groups.get(passage, 0)):
        for region in _regions(list(flow), passages):
            parts = column_order(region, params, right_to_left=right_to_left, favours_rows=True)
            yield from ((part, group) for part in parts)
    _forget_stories(passages)


def _authored_passages(
    items: Sequence[Item], tags: Mapping[int, Tag], params: ExtractorParams, right_to_left: bool
) -> list[Passage]:
    """Return the passages in the order of the tags or of drawing, or none if neither is sound."""
    segments = [segment for item in items for segment in segments_of(item)]

    def tagged_place(segment: Segment) -> float:
        tag = None if segment.mcid is None else tags.get(segment.mcid)
        return tag.place + segment.order / (last + 1) if tag else inf

    orders = []
    last = max([segment.order for segment in segments], default=0)
    least = params.min_ranked_share * len(segments)
    if tags and sum(tagged_place(segment) < inf for segment in segments) > least:
        orders.append(find_passages(items, tagged_place, params))
    # OCR's lines have no order of their own.
    has_order = sum(segment.order > 0 for segment in segments) > least
    prose = [item for item in items if isinstance(item, Segment)]
    if has_order and not (is_order_doubtful(prose, params) and has_prose_columns(items, params)):
        orders.append(find_passages(items, lambda segment: segment.order or inf, params))
    if not has_order and (ranks := chained_order(items, params, right_to_left=right_to_left)):
        orders.append(find_passages(items, ranks.__getitem__, params))
    orders = [passages for passages in orders if len(passages) <= params.max_passages]
    orders = [with_rows_of_heads_split(passages, params) for passages in orders]
    for passages in orders:
        mark_stories(passages)
    scores = [_coherence(passages, params) for passages in orders]
    enough = max(params.min_coherence, max(scores, default=0) - params.tags_advantage)
    sound = (found for found, score in zip(orders, scores, strict=True) if score >= enough)
    chosen = next(sound, [])
    _forget_stories(passage for found in orders if found is not chosen for passage in found)
    return chosen


def _forget_stories(passages: Iterable[Passage]) -> None:
    """Break the reference cycles, so that a page's text is freed without the garbage collector."""
    for passage in passages:
        passage.story.clear()


def _coherence(passages: list[Passage], params: ExtractorParams) -> float:
    """Return the share of the text that is in lines which are drawn in turn with a neighbour."""
    linked = {passage for passage in passages if passage.lines > 1 or passage.is_table}
    for upper, lower in pairwise(passages):
        is_near = lower.top - upper.bottom < params.max_line_spacing * upper.size
        if upper.story is lower.story and is_near:
            linked |= {upper, lower}
    if any(_is_interleaved(passage, params) for passage in passages):
        return 0
    total = sum(passage.length for passage in passages)
    return sum(passage.length for passage in linked) / max(total, 1)


def _is_interleaved(passage: Passage, params: ExtractorParams) -> bool:
    """Return whether a passage is columns of prose that were drawn row by row."""
    if len(passage.items) < 2 * params.min_interleaved_lines:
        return False
    return has_prose_columns(passage.items, params)


class _Sequence:
    """Passages in their author's order, of which each waits for those that must precede it."""

    def __init__(self, passages: list[Passage], params: ExtractorParams, right_to_left: bool):
        self._params, self._right_to_left = params, right_to_left
        self._passages = passages
        self._successors = dict(pairwise(passages))
        self._unread = dict.fromkeys(passages)
        stories = stories_of(passages)
        self._widths = {story[0]: usual_width(story) for story in stories}
        self._lone_stories = {story[0] for story in stories if self._stands_alone(story)}
        lowest = max(passages, key=lambda passage: passage.top)
        self._foot = lowest if lowest in self._lone_stories else None
        self._labels = _figure_labels(passages, params)
        self._authors_end = _end_of_author_band(passages, params)

    def corrected(self) -> list[Passage]:
        read: list[Passage] = []
        # Each of these waits for the one after it.
        waiting: list[Passage] = []
        while self._unread or waiting:
            if not waiting:
                self._take(next(iter(self._unread)), waiting)
            passage = waiting[-1]
            # A paragraph goes on past a float, which then comes before the next one.
            goes_on = bool(read) and self._goes_on(read[-1], passage)
            earlier = (
                other
                for other in self._unread
                if self._precedes(other, passage) and (not goes_on or self._touches(other, passage))
            )
            if blocker := next(earlier, None):
                self._take(blocker, waiting)
                continue
            read.append(waiting.pop())
            following = self._successors.get(passage)
            if waiting and following in self._unread and following.story is passage.story:
                is_above = following.bottom < waiting[-1].top + following.size / 2
                if is_above or self._is_on_start_side(following, waiting[-1]):
                    self._take(following, waiting)
        return read

    def _take(self, passage: Passage, waiting: list[Passage]) -> None:
        del self._unread[passage]
        waiting.append(passage)

    def _precedes(self, one: Passage, other: Passage) -> bool:
        """Return whether `one` is read first, whichever of the two was drawn first."""
        if one.top >= other.bottom:
            return False
        em = min(one.size, other.size)
        if one in self._labels and other in self._labels:
            is_near = 0 < other.top - one.bottom < self._params.max_box_heading_gap * em
            return is_near and abs(one.left + one.right - other.left - other.right) < em
        if one.overlap_across(other) > min(em, one.width / 2, other.width / 2):
            return one.top < other.top - em / 2
        if one.story[0] in self._lone_stories and one.story[-1].bottom < other.top:
            return True
        if other is self._foot and one.bottom < other.top:
            return True
        if one.bottom <= self._authors_end < other.top:
            return True
        # A column comes before its neighbour, but a note in the margin need not.
        least = self._params.min_column_ratio * self._widths[other.story[0]]
        return (
            self._is_on_start_side(one, other)
            and one.story[-1].bottom > other.top + em / 2
            and self._widths[one.story[0]] > least
        )

    def _is_on_start_side(self, one: Passage, other: Passage) -> bool:
        return one.left >= other.right if self._right_to_left else one.right <= other.left

    def _stands_alone(self, story: list[Passage]) -> bool:
        """Return whether a story is as short as a title, and no other text is level with it."""
        if sum(passage.lines for passage in story) > self._params.max_heading_lines:
            return False
        top, bottom = story[0].top, story[-1].bottom
        return not any(
            other.top < bottom and top < other.bottom and other.story is not story
            for other in self._passages
        )

    def _touches(self, upper: Passage, lower: Passage) -> bool:
        """Return whether `upper` may hold the line before the first one of `lower`."""
        gap = lower.top - upper.bottom
        is_near = abs(gap) < self._params.max_passage_gap * lower.size
        return is_near and upper.overlap_across(lower) > 0

    def _goes_on(self, before: Passage, after: Passage) -> bool:
        if self._successors.get(before) is not after:
            return False
        is_next_line = self._touches(before, after) and before.has_size_of(after, self._params)
        return is_next_line or runs_on(before, after, self._params, self._right_to_left)


def _figure_labels(passages: list[Passage], params: ExtractorParams) -> set[Passage]:
    """Return the scattered scraps of small text on a page of prose, whose places show no order."""
    body = max(passages, key=lambda passage: passage.length)
    return {
        passage
        for passage in (passages if body.lines > params.min_interleaved_lines else ())
        if passage.is_smaller(body, params)
        and passage.length < params.max_label_length
        and len(passage.story) < params.max_heading_lines
    }


def _end_of_author_band(passages: list[Passage], params: ExtractorParams) -> float:
    """Return the bottom of centred blocks that stand side by side above all the prose."""
    prose = [
        passage
        for passage in passages
        if passage.lines > params.min_interleaved_lines and not _is_centred(passage)
    ]
    start = min([passage.top for passage in prose], default=-inf)
    band = [passage for passage in passages if passage.bottom < start and _is_centred(passage)]
    lowest = max(band, key=lambda passage: passage.bottom, default=None)
    if lowest and sum(lowest.overlap_down(other) > 0 for other in band) > 1:
        return lowest.bottom
    return -inf


def _is_centred(passage: Passage) -> bool:
    margins = [(item.left - passage.left, passage.right - item.right) for item in passage.items]
    is_even = all(abs(left - right) < passage.size for left, right in margins)
    return is_even and passage.lines > 2 and max(margins)[0] > passage.size


def _regions(passages: list[Passage], page: list[Passage]) -> Iterator[list[Item]]:
    """Yield the items of passages that follow each other down a rectangle of their own."""
    region: list[Passage] = []
    outside = set(page)
    for passage in passages:
        outside.remove(passage)
        if region and not _can_join(region, passage, outside):
            yield [item for member in region for item in member.items]
            outside.update(region)
            region = []
        region.append(passage)
    yield [item for member in region for item in member.items]


def _can_join(region: list[Passage], passage: Passage, outside: set[Passage]) -> bool:
    slack = passage.size / 2
    if passage.top < region[-1].bottom - slack:
        return False
    left, top, right, bottom = bounds([*region, passage])
    return not any(
        other.top + slack < bottom
        and top < other.bottom - slack
        and other.left + slack < right
        and left < other.right - slack
        for other in outside
    )
