"""Reading order: the page is cut at gutters into flows of lines, and into tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from statistics import median

from pdfgauge.extractor.geometry import merged
from pdfgauge.extractor.segments import GUTTER, Segment

Span = tuple[float, float]

# In ems.
_NARROWEST_PROSE = 7.5
_LIST_MARKER = 2.2
# Of its column's width, what a line of prose fills.
_FULL = 0.72
_BULLETS = frozenset("•◦▪●‣")


@dataclass(slots=True)
class GridCell:
    row: int
    column: int
    row_span: int
    column_span: int
    segments: list[Segment]
    bounds: tuple[float, float, float, float]


@dataclass(slots=True, eq=False)
class Grid:
    """A table. Its columns are counted from the left."""

    cells: list[GridCell]
    columns: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class Unruled:
    """Rows of segments that line up in these columns."""

    rows: list[list[Segment]]
    columns: list[Span]


Item = Segment | Grid
# A flow is lines under each other, each of segments from left to right.
Flow = list[list[Segment]]
Part = Flow | Grid | Unruled


def reading_order(items: Sequence[Item], *, right_to_left: bool) -> Iterator[Part]:
    strips = bands(items)
    sizes = [item.size for item in items if isinstance(item, Segment)]
    em = median(sizes) if sizes else 10
    done = 0
    for start, end, sides in _columns(strips, em, right_to_left):
        yield from _plain(strips[done:start], em)
        for side in sides[::-1] if right_to_left else sides:
            yield from reading_order(side, right_to_left=right_to_left)
        done = end
    yield from _plain(strips[done:], em)


def bands(items: Sequence[Item]) -> list[list[Item]]:
    """From the top: items that overlap in height, with those that overlap them."""
    found: list[list[Item]] = []
    bottom = float("-inf")
    for item in sorted(items, key=attrgetter("top")):
        slack = 0.25 * item.size if isinstance(item, Segment) else 2
        if item.top + slack > bottom:
            found.append([])
        found[-1].append(item)
        bottom = max(bottom, item.bottom)
    return found


def rows_of(segments: Sequence[Segment]) -> Flow:
    rows: Flow = []
    for segment in sorted(segments, key=attrgetter("middle")):
        first = rows[-1][0] if rows else None
        if not first or segment.middle - first.middle > 0.52 * max(segment.size, first.size):
            rows.append([])
        rows[-1].append(segment)
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _columns(
    strips: list[list[Item]], em: float, right_to_left: bool
) -> list[tuple[int, int, list[list[Item]]]]:
    """From the top, the strips where columns start and end, and what is left and right there."""
    found = sorted(_channels(strips, em), key=lambda each: (each[0] - each[1], each))
    chosen: list[tuple[int, int, list[list[Item]]]] = []
    for start, end, gutter in found:
        start, end = _trimmed(strips, start, end, gutter, em, right_to_left)
        if any(start < other_end and other_start < end for other_start, other_end, _ in chosen):
            continue
        items = [item for strip in strips[start:end] for item in strip]
        sides = [[each for each in items if (each.left > gutter) == side] for side in (False, True)]
        if all(sides) and _are_columns(sides, em):
            chosen.append((start, end, sides))
    return sorted(chosen, key=lambda each: each[0])


def _channels(strips: list[list[Item]], em: float) -> set[tuple[int, int, float]]:
    """White space that runs down through strips, between texts that are about level."""
    least = 0.9 * GUTTER * em
    covered = [merged(((each.left, each.right) for each in strip), least) for strip in strips]

    def narrowed(gap: Span, index: int) -> Span | None:
        edges = [gap[0], *(x for span in covered[index] for x in span), gap[1]]
        free = [
            (max(a, gap[0]), min(b, gap[1])) for a, b in zip(edges[::2], edges[1::2], strict=True)
        ]
        widest = max(free, key=lambda span: span[1] - span[0])
        return widest if widest[1] - widest[0] >= least else None

    found = set()
    running: list[tuple[int, Span]] = []
    for index, spans in enumerate(covered):
        running = [(end, gap) for end, gap in running if end > index]
        # The lines of two columns may be out of step, so that no strip has both.
        with_next = merged([*spans, *covered[min(index + 1, len(strips) - 1)]], least)
        for (_, left), (right, _) in [*pairwise(spans), *pairwise(with_next)]:
            if any(left <= gap[0] and gap[1] <= right for _, gap in running):
                continue
            gap, start, end = (left, right), index, index + 1
            while end < len(strips) and (rest := narrowed(gap, end)):
                gap, end = rest, end + 1
            running.append((end, gap))
            while start and (rest := narrowed(gap, start - 1)):
                gap, start = rest, start - 1
            found.add((start, end, (gap[0] + gap[1]) / 2))
    return found


def _trimmed(
    strips: list[list[Item]], start: int, end: int, gutter: float, em: float, right_to_left: bool
) -> tuple[int, int]:
    """Without the short lines at its ends that belong to the wide text above or below."""

    def is_one_sided(index: int) -> bool:
        return len({each.left > gutter for each in strips[index]}) == 1

    def gap_above(index: int) -> float:
        return min(each.top for each in strips[index]) - max(
            each.bottom for each in strips[index - 1]
        )

    both = [index for index in range(start, end) if not is_one_sided(index)]
    if not both:
        return start, end
    # Only a line that starts where the wide text does can be its last.
    if start and both[0] > start and (strips[start][0].left > gutter) == right_to_left:
        start = max(
            range(start, min(both[0], start + 2) + 1), key=lambda n: round(gap_above(n) / em, 1)
        )
    if end < len(strips) and both[-1] + 1 < end:
        end = max(range(end, max(both[-1], end - 3), -1), key=lambda n: round(gap_above(n) / em, 1))
    return start, end


def _are_columns(sides: list[list[Item]], em: float) -> bool:
    """Whether each side is read by itself, unlike the columns of a table."""
    if any(isinstance(each, Grid) for side in sides for each in side):
        return True
    left, right = ([each for each in side if isinstance(each, Segment)] for side in sides)
    widths = [max(each.right for each in side) - min(each.left for each in side) for side in sides]
    if min(widths) < _LIST_MARKER * em:
        return False
    prose = [_prose_lines(side, em) for side in (left, right)]
    lines = [len(rows_of(side)) for side in (left, right)]
    is_prose = [
        2 * found >= total and found >= 2 for found, total in zip(prose, lines, strict=True)
    ]
    if all(is_prose) or min(prose) >= 3:
        return True
    if not any(is_prose) and max(prose) < 6:
        return False
    # Beside prose, a table's other column is narrow, and starts level with some of its lines.
    is_alike = min(widths) > 0.75 * max(widths) and min(prose) >= 1
    other, text = (right, left) if prose[0] >= prose[1] else (left, right)
    level = sum(any(abs(each.middle - line.middle) < 0.1 * em for line in text) for each in other)
    return is_alike or (2 * level < len(other) and min(widths) > _NARROWEST_PROSE * em / 2)


def _prose_lines(side: list[Segment], em: float) -> int:
    """How many lines fill their column with words. A side may itself be several columns."""
    wide = [each for each in side if each.right - each.left >= _NARROWEST_PROSE * each.size]
    columns = merged(((each.left, each.right) for each in side), GUTTER * em * 0.9)
    full = []
    for row in rows_of(side) if wide else ():
        for left, right in columns:
            inside = [each for each in row if left <= each.left < right]
            ink = sum(each.right - each.left for each in inside)
            text = "".join(each.text for each in inside)
            if ink >= max(_FULL * (right - left), _NARROWEST_PROSE * em) and 2 * sum(
                map(str.isdigit, text)
            ) < len(text):
                full.append(row)
                break
    # A table has columns of short cells beside its long ones.
    short = sum(
        right - left < _NARROWEST_PROSE * em for left, right in columns if right - left > em
    )
    return len(full) if short < 2 else 0


def _plain(strips: list[list[Item]], em: float) -> Iterator[Part]:
    """Strips with no columns of prose: lines, and tables among them."""
    segments: list[Segment] = []
    for item in (item for strip in strips for item in strip):
        if isinstance(item, Segment):
            segments.append(item)
        else:
            yield from _lines_and_tables(segments, em)
            yield item
            segments = []
    yield from _lines_and_tables(segments, em)


def _lines_and_tables(segments: list[Segment], em: float) -> Iterator[Part]:
    rows = rows_of(segments)
    done = start = 0
    while start < len(rows):
        end, columns = _aligned(rows, start, em)
        if len(columns) < 2:
            start += 1
            continue
        if done < start:
            yield rows[done:start]
        yield Unruled(rows[start:end], columns)
        done = start = end
    if done < len(rows):
        yield rows[done:]


def _has_bullet(row: list[Segment]) -> bool:
    return len(row) <= 2 and any(each.clusters[0] in _BULLETS for each in (row[0], row[-1]))


def _aligned(rows: Flow, start: int, em: float) -> tuple[int, list[Span]]:
    """The end and the columns of a table that begins at this row. No columns if none does."""
    if len(rows[start]) < 2 or _has_bullet(rows[start]):
        return start, []
    least = 0.9 * GUTTER * em
    columns = merged(((each.left, each.right) for each in rows[start]), least)
    end = last_split = start + 1
    split_rows, widest_gap = 1, 2 * em
    for row in rows[start + 1 :]:
        above = rows[end - 1][0]
        gap = row[0].top - above.bottom
        is_other_size = end > start + 1 and abs(row[0].size - above.size) > 0.15 * em
        if gap > min(2.5 * em, widest_gap + 0.9 * em) or is_other_size or _has_bullet(row):
            break
        widest_gap = max(gap, widest_gap) if end > start + 1 else gap
        # A cell that spans columns says nothing about where they are.
        single = [
            each for each in row if sum(each.left < b and a < each.right for a, b in columns) < 2
        ]
        wider = merged([*columns, *((each.left, each.right) for each in single)], least)
        if len(wider) < max(len(columns), 2) or (len(row) == 1 and not single):
            break
        columns, end = wider, end + 1
        if len(row) > 1:
            last_split, split_rows = end, split_rows + 1
    # The last row's cells may have more lines, which are as close as those of a paragraph.
    while last_split < end and rows[last_split][0].top - rows[last_split - 1][0].bottom < 0.45 * em:
        last_split += 1
    narrow = [right - left < _LIST_MARKER * em for left, right in columns]
    is_list = (
        len(columns) == 2
        and any(narrow)
        and not any(
            each.text.isalnum()
            for row in rows[start:last_split]
            for each in row
            if each.right - each.left < _LIST_MARKER * em and len(row) > 1
        )
    )
    # The stretched spaces of two justified lines may meet by chance.
    widest = max((right - left for (_, left), (right, _) in pairwise(columns)), default=0)
    is_table = split_rows >= (2 if widest > 1.5 * em else 3) and not is_list
    return last_split, columns if is_table else []
