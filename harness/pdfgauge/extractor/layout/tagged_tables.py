"""Taking tables from the structure tree, where their cells lie on the page as it says."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, product

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.layout.table_grid import GridCell, TableGrid
from pdfgauge.extractor.page_content import Tag, TaggedCell


def tagged_tables(
    segments: list[Segment], tags: dict[int, Tag]
) -> Iterator[tuple[TableGrid, list[Segment]]]:
    """Yield each table with the segments that it takes."""
    cell_of: dict[int | None, TaggedCell] = {
        mcid: tag.cell for mcid, tag in tags.items() if tag.cell
    }
    tables: dict[int, list[Segment]] = defaultdict(list)
    for segment in segments:
        if segment.mcid in cell_of:
            tables[cell_of[segment.mcid].table].append(segment)
    for inside in tables.values():
        cells: dict[TaggedCell, list[Segment]] = defaultdict(list)
        for segment in inside:
            for cell, part in _parts(segment, cell_of):
                cells[cell].append(part)
        left, top, right, bottom = bounds(inside)
        taken = set(inside)
        # A repeated head, for one, is not tagged as a part of its table.
        is_whole = not any(
            left < part.left < right and top < part.middle < bottom and part not in taken
            for part in segments
        )
        if is_whole and (grid := _grid(cells)):
            yield grid, inside


def _parts(
    segment: Segment, cell_of: dict[int | None, TaggedCell]
) -> Iterator[tuple[TaggedCell, Segment]]:
    """Yield the stretches of a segment that are in one cell each."""
    own = cell_of[segment.mcid]
    cells = [cell_of.get(piece.mcid, own) for piece in segment.pieces]
    if len(set(cells)) < 2:
        yield own, segment
        return
    letters = (index for index, cluster in enumerate(segment.clusters) if cluster != " ")
    for cell, run in groupby(letters, cells.__getitem__):
        indices = list(run)
        yield cell, segment.part(indices[0], indices[-1] + 1)


def _grid(tagged: dict[TaggedCell, list[Segment]]) -> TableGrid | None:
    """Return the table, or None if its rows or its columns overlap, or it has only one."""
    by_row: dict[int, list[Segment]] = defaultdict(list)
    by_column: dict[int, list[Segment]] = defaultdict(list)
    for cell, segments in tagged.items():
        by_row[cell.row] += segments if cell.row_span == 1 else []
        by_column[cell.column] += segments if cell.column_span == 1 else []
    if len(by_row) < 2 or len(by_column) < 2 or not all([*by_row.values(), *by_column.values()]):
        return None
    rows = sorted(by_row)
    columns = sorted(by_column, key=lambda column: bounds(by_column[column])[0])
    heights = [bounds(by_row[row])[1::2] for row in rows]
    widths = [bounds(by_column[column])[::2] for column in columns]
    if any(
        before[1] > after[0] + 1 for spans in (heights, widths) for before, after in pairwise(spans)
    ):
        return None
    left, top, right, bottom = bounds([part for segments in tagged.values() for part in segments])
    ys = [top, *((above[1] + below[0]) / 2 for above, below in pairwise(heights)), bottom]
    xs = [left, *((before[1] + after[0]) / 2 for before, after in pairwise(widths)), right]
    row_at, column_at = ({key: at for at, key in enumerate(keys)} for keys in (rows, columns))
    slots = {slot: GridCell(*slot) for slot in product(range(len(rows)), range(len(columns)))}
    for cell, segments in tagged.items():
        down = [row_at[row] for row in range(cell.row, cell.row + cell.row_span) if row in row_at]
        span = range(cell.column, cell.column + cell.column_span)
        across = sorted(column_at[column] for column in span if column in column_at)
        covered = [slots.pop(slot, None) for slot in product(down, across)]
        if not all(old and not old.segments for old in covered):
            return None
        slots[down[0], across[0]] = GridCell(
            down[0], across[0], len(down), len(across), segments=segments
        )
    for placed in slots.values():
        end, below = placed.column + placed.column_span, placed.row + placed.row_span
        placed.box = xs[placed.column], ys[placed.row], xs[end], ys[below]
    return TableGrid(list(slots.values()), len(columns), left, top, right, bottom)
