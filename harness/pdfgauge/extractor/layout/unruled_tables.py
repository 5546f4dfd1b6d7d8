"""Finding tables that have no rules, where the segments of several rows line up."""

from collections.abc import Iterator
from itertools import pairwise

from pdfgauge.extractor.geometry import Interval, bounds, merged
from pdfgauge.extractor.layout.segments import Rows, Segment, extents, rows_of
from pdfgauge.extractor.layout.table_grid import GridCell, TableGrid
from pdfgauge.extractor.params import ExtractorParams

_BULLETS = frozenset("•◦▪●‣")


def lines_and_tables(
    segments: list[Segment], em: float, params: ExtractorParams
) -> Iterator[Rows | TableGrid]:
    """Yield, from the top, the unruled tables and the stretches of lines between them."""
    rows = rows_of(segments, params)
    done = start = 0
    while start < len(rows):
        end, columns = _table_from(rows, start, em, params)
        if len(columns) < 2:
            start += 1
            continue
        if done < start:
            yield rows[done:start]
        yield _grid(rows[start:end], columns)
        done = start = end
    if done < len(rows):
        yield rows[done:]


def _has_bullet(row: list[Segment]) -> bool:
    return len(row) <= 2 and (row[0].clusters[0] in _BULLETS or row[-1].clusters[0] in _BULLETS)


def _columns_under(segment: Segment, columns: list[Interval]) -> list[int]:
    return [
        index
        for index, (left, right) in enumerate(columns)
        if segment.left < right and left < segment.right
    ]


def _table_from(
    rows: Rows, start: int, em: float, params: ExtractorParams
) -> tuple[int, list[Interval]]:
    """Return the end row (exclusive) and the columns of the table that begins at row `start`.

    The list of columns is empty if no table begins there.
    """
    if len(rows[start]) < 2 or _has_bullet(rows[start]):
        return start, []
    least = 0.9 * params.gutter * em
    columns = merged(extents(rows[start]), least)
    end = last_split = start + 1
    split_rows, widest_gap = 1, 2 * em
    for row in rows[start + 1 :]:
        above = rows[end - 1][0]
        gap = row[0].top - above.bottom
        is_far = gap > min(params.max_row_gap * em, widest_gap + 0.9 * em)
        is_other_size = end > start + 1 and abs(row[0].size - above.size) > 0.15 * em
        if is_far or is_other_size or _has_bullet(row):
            break
        widest_gap = max(gap, widest_gap) if end > start + 1 else gap
        # A cell that spans columns says nothing about where they are.
        single = [segment for segment in row if len(_columns_under(segment, columns)) < 2]
        wider = merged(columns + extents(single), least)
        if len(wider) < max(len(columns), 2) or (len(row) == 1 and not single):
            break
        columns, end = wider, end + 1
        if len(row) > 1:
            last_split, split_rows = end, split_rows + 1
    # The last row's cells may have more lines, which are as close as those of a paragraph.
    while last_split < end and rows[last_split][0].top - rows[last_split - 1][0].bottom < 0.45 * em:
        last_split += 1
    # The stretched spaces of two justified lines may meet by chance.
    widest = max((right - left for (_, left), (right, _) in pairwise(columns)), default=0)
    is_aligned = split_rows >= (2 if widest > params.wide_column_gap * em else 3)
    is_list = _is_list(rows[start:last_split], columns, params.max_list_marker_width * em)
    return last_split, columns if is_aligned and not is_list else []


def _is_list(rows: Rows, columns: list[Interval], marker_width: float) -> bool:
    """Return whether one of two columns holds only markers, such as `1.` or a dash."""
    if len(columns) != 2 or not any(right - left < marker_width for left, right in columns):
        return False
    cells = (segment for row in rows if len(row) > 1 for segment in row)
    return not any(cell.text.isalnum() for cell in cells if cell.right - cell.left < marker_width)


def _grid(lines: Rows, columns: list[Interval]) -> TableGrid:
    rows: list[dict[int, GridCell]] = []
    steps = [below[0].middle - above[0].middle for above, below in pairwise(lines)]
    for line, step in zip(lines, [0, *steps], strict=True):
        cells: dict[int, GridCell] = {}
        for segment in line:
            met = _columns_under(segment, columns) or [0]
            cell = cells.setdefault(met[0], GridCell(len(rows), met[0], column_span=len(met)))
            cell.segments.append(segment)
        if rows and _continues(rows[-1], cells, columns, step, steps):
            for column, cell in cells.items():
                cell.row = len(rows) - 1
                if (above := rows[-1].setdefault(column, cell)) is not cell:
                    above.segments += cell.segments
        else:
            rows.append(cells)
    all_cells = []
    for number, row in enumerate(rows):
        _, top, _, bottom = bounds([segment for cell in row.values() for segment in cell.segments])
        spanned = {cell.column + at for cell in row.values() for at in range(1, cell.column_span)}
        for column, (left, _) in enumerate(columns):
            if column in row or column not in spanned:
                cell = row.get(column) or GridCell(number, column)
                cell.box = left, top, columns[column + cell.column_span - 1][1], bottom
                all_cells.append(cell)
    box = bounds([segment for line in lines for segment in line])
    return TableGrid(all_cells, len(columns), *box)


def _continues(
    above: dict[int, GridCell],
    cells: dict[int, GridCell],
    columns: list[Interval],
    step: float,
    steps: list[float],
) -> bool:
    """Return whether a line holds only the next lines of cells that have wrapped."""
    size = next(iter(cells.values())).segments[0].size
    if step < 0.8 * size:
        return True  # Its cells are centred beside taller ones.
    if len(cells) == len(columns) or not cells.keys() <= above.keys():
        return False
    if step > min(steps) + 0.15 * size and step > 1.3 * size:
        return False

    def has_wrapped(column: int) -> bool:
        left, right = columns[column]
        last, first = above[column].segments[-1], cells[column].segments[0]
        words = first.text.split()
        word = (first.right - first.left) * max(len(words[0]), len(words[-1])) / len(first.text)
        is_number = not any(map(str.isalpha, first.text)) and not any(map(str.isalpha, last.text))
        return not is_number and last.right - last.left + word + size / 4 > right - left

    is_sparse = 2 * len(cells) <= len(above) or step < max(steps) - 0.15 * size
    return is_sparse and all(map(has_wrapped, cells))
