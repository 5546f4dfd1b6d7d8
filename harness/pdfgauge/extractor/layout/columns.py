"""Order from geometry alone, by a recursive XY-cut: the page is cut at gutters into columns."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from pdfgauge.extractor.geometry import Interval, bounds, merged
from pdfgauge.extractor.layout.prose import wraps
from pdfgauge.extractor.layout.segments import Rows, Segment, extents, rows_of
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.params import ExtractorParams

Item = Segment | TableGrid
# Items that overlap less are in two bands: text in ems, and a table in points.
_TEXT_OVERLAP, _TABLE_OVERLAP = 0.25, 2


def segments_of(item: Item) -> list[Segment]:
    if isinstance(item, Segment):
        return [item]
    return [segment for cell in item.cells for segment in cell.segments]


def column_order(
    items: Sequence[Item], params: ExtractorParams, *, right_to_left: bool, favours_rows: bool
) -> Iterator[Rows | TableGrid]:
    """Yield the tables and the rows of each column. With `favours_rows`, only prose is columns."""
    bands = bands_of(items)
    em = _usual_size(items)
    done = 0
    for start, end, sides in _columns(bands, em, right_to_left, favours_rows, params):
        yield from _single_column(bands[done:start], params)
        for side in reversed(sides) if right_to_left else sides:
            yield from column_order(
                side, params, right_to_left=right_to_left, favours_rows=favours_rows
            )
        done = end
    yield from _single_column(bands[done:], params)


def has_prose_columns(items: Sequence[Item], params: ExtractorParams) -> bool:
    return bool(_columns(bands_of(items), _usual_size(items), False, True, params))


def _usual_size(items: Sequence[Item]) -> float:
    return median([item.size for item in items if isinstance(item, Segment)] or [10])


def bands_of(items: Sequence[Item]) -> list[list[Item]]:
    """Return, from the top, the horizontal bands: groups of items that overlap in height."""
    bands: list[list[Item]] = []
    bottom = float("-inf")
    for item in sorted(items, key=attrgetter("top")):
        slack = _TEXT_OVERLAP * item.size if isinstance(item, Segment) else _TABLE_OVERLAP
        if item.top + slack > bottom:
            bands.append([])
        bands[-1].append(item)
        bottom = max(bottom, item.bottom)
    return bands


def _columns(
    bands: list[list[Item]],
    em: float,
    right_to_left: bool,
    favours_rows: bool,
    params: ExtractorParams,
) -> list[tuple[int, int, list[list[Item]]]]:
    """Return each range of bands that has columns, with the items on both sides of its gutter."""
    if favours_rows and sum(len(band) - 1 for band in bands) < params.min_interleaved_lines:
        return []
    gutters = _gutters(bands, params.column_gutter * em, params.max_text_columns)
    chosen: list[tuple[int, int, list[list[Item]]]] = []
    for start, end, x in sorted(gutters, key=lambda gutter: (gutter[0] - gutter[1], gutter)):
        start, end = _trimmed(bands, start, end, x, em, right_to_left)
        if any(start < other_end and other_start < end for other_start, other_end, _ in chosen):
            continue
        items = [item for band in bands[start:end] for item in band]
        sides = [[item for item in items if (item.left > x) == side] for side in (False, True)]
        if all(sides) and _are_columns(sides, em, favours_rows, params):
            chosen.append((start, end, sides))
    return sorted(chosen, key=lambda columns: columns[0])


def _gutters(bands: list[list[Item]], least: float, most: int) -> set[tuple[int, int, float]]:
    """Return each vertical gap between texts as (first band, band after the last, x)."""
    covered = [merged(extents(band), least) for band in bands]

    def narrowed(gap: Interval, index: int) -> Interval | None:
        if len(covered[index]) > most:
            return None
        edges = [gap[0], *(x for span in covered[index] for x in span), gap[1]]
        spaces = zip(edges[::2], edges[1::2], strict=True)
        free = [(max(left, gap[0]), min(right, gap[1])) for left, right in spaces]
        widest = max(free, key=lambda span: span[1] - span[0])
        return widest if widest[1] - widest[0] >= least else None

    found = set()
    running: list[tuple[int, Interval]] = []
    for index, spans in enumerate(covered):
        running = [(end, gap) for end, gap in running if end > index]
        if len(spans) > most:
            continue
        # The lines of two columns may be out of step, so that no band has both.
        with_next = merged([*spans, *covered[min(index + 1, len(bands) - 1)]], least)
        for (_, left), (right, _) in [*pairwise(spans), *pairwise(with_next[:most])]:
            if any(left <= gap[0] and gap[1] <= right for _, gap in running):
                continue
            gap, start, end = (left, right), index, index + 1
            while end < len(bands) and (rest := narrowed(gap, end)):
                gap, end = rest, end + 1
            running.append((end, gap))
            while start and (rest := narrowed(gap, start - 1)):
                gap, start = rest, start - 1
            found.add((start, end, (gap[0] + gap[1]) / 2))
    return found


def _trimmed(
    bands: list[list[Item]], start: int, end: int, gutter: float, em: float, right_to_left: bool
) -> tuple[int, int]:
    """Shrink a range of bands to omit end lines that belong to wide text above or below it."""

    def is_two_sided(index: int) -> bool:
        return len({item.left > gutter for item in bands[index]}) == 2

    def gap_above(index: int) -> float:
        top = min(item.top for item in bands[index])
        return round((top - max(item.bottom for item in bands[index - 1])) / em, 1)

    if not (both := list(filter(is_two_sided, range(start, end)))):
        return start, end
    # Only a line that starts where the wide text does can be its last.
    if start and both[0] > start and (bands[start][0].left > gutter) == right_to_left:
        start = max(range(start, min(both[0], start + 2) + 1), key=gap_above)
    if end < len(bands) and both[-1] + 1 < end:
        end = max(range(end, max(both[-1], end - 3), -1), key=gap_above)
    return start, end


def _are_columns(
    sides: list[list[Item]], em: float, favours_rows: bool, params: ExtractorParams
) -> bool:
    """Return whether each side is read by itself, unlike the columns of a table."""
    tops, bottoms = zip(*(bounds(side)[1::2] for side in sides), strict=True)
    # A letterhead at one side is no column beside the address under it at the other.
    if max(tops) > min(bottoms):
        return False
    left, right = ([item for item in side if isinstance(item, Segment)] for side in sides)
    if not (left and right) or _is_beside_table(*sides) or _is_beside_table(*sides[::-1]):
        return True
    widths = [max(item.right for item in side) - min(item.left for item in side) for side in sides]
    if min(widths) < params.max_list_marker_width * em:
        return False
    prose = [_prose_lines(side, em, params) for side in (left, right)]
    rows = [rows_of(side, params) for side in (left, right)]
    is_prose = [full >= max(len(side) / 2, 2) for full, side in zip(prose, rows, strict=True)]
    if favours_rows:
        is_long = min(prose) >= params.min_interleaved_lines
        return all(is_prose) and is_long and all(wraps(side, params) for side in rows)
    if all(is_prose) or min(prose) >= 3:
        return True
    if not any(is_prose) and max(prose) < 6:
        return False
    # Beside prose, a table's other column is narrow, and starts level with some of its lines.
    is_alike = min(widths) > params.min_twin_ratio * max(widths) and min(prose) >= 1
    other, text = (right, left) if prose[0] >= prose[1] else (left, right)
    middles, slack = sorted(line.middle for line in text), params.row_slack * em
    level = sum(
        bisect(middles, cell.middle - slack) < bisect(middles, cell.middle + slack)
        for cell in other
    )
    return is_alike or (2 * level < len(other) and min(widths) > params.min_prose_width * em / 2)


def _is_beside_table(side: list[Item], other: list[Item]) -> bool:
    tables = (item for item in other if isinstance(item, TableGrid))
    return any(
        item.top < table.bottom and table.top < item.bottom for table in tables for item in side
    )


def _prose_lines(side: list[Segment], em: float, params: ExtractorParams) -> int:
    """Count the lines that fill their column with words. A side may itself be several columns."""
    narrowest = params.min_prose_width
    if not any(segment.right - segment.left >= narrowest * segment.size for segment in side):
        return 0
    columns = merged(extents(side), params.column_gutter * em)
    # A table has columns of short cells beside its long ones.
    if sum(em < right - left < narrowest * em for left, right in columns) >= 2:
        return 0

    def fills(row: list[Segment], left: float, right: float) -> bool:
        inside = [segment for segment in row if left <= segment.left < right]
        ink = sum(segment.right - segment.left for segment in inside)
        text = "".join(segment.text for segment in inside)
        is_full = ink >= max(params.full_line_share * (right - left), narrowest * em)
        return is_full and 2 * sum(map(str.isdigit, text)) < len(text)

    return sum(any(fills(row, *column) for column in columns) for row in rows_of(side, params))


def _single_column(bands: list[list[Item]], params: ExtractorParams) -> Iterator[Rows | TableGrid]:
    """Yield the lines and the tables of bands that have no columns of prose."""
    items = (item for band in bands for item in band)
    for is_text, run in groupby(items, lambda item: isinstance(item, Segment)):
        if is_text:
            yield rows_of((item for item in run if isinstance(item, Segment)), params)
        else:
            yield from (item for item in run if isinstance(item, TableGrid))
