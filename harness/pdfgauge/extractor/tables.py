"""The cells of tables: between rules, or where text lines up."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise, product

from pdfgauge.extractor.geometry import bounds, merged
from pdfgauge.extractor.ordering import Grid, GridCell, Unruled, rows_of
from pdfgauge.extractor.segments import Segment
from pdfgauge.model.document import Box

# A rule's place across, and its start and end.
_Rule = tuple[float, float, float]

# In points.
_TOUCH = 2.5
# More are a drawing.
_MAX_RULES = 600


def ruled_tables(segments: list[Segment], rules: list[Box]) -> tuple[list[Grid], list[Segment]]:
    """The tables, and the segments outside them."""
    level = _joined([((t + b) / 2, left, r) for left, t, r, b in rules if r - left > b - t])
    upright = _joined([((left + r) / 2, t, b) for left, t, r, b in rules if r - left <= b - t])
    grids = []
    if len(level) + len(upright) <= _MAX_RULES:
        for across, down in _networks(level, upright):
            if grid := _grid(across, down, segments):
                taken = {each for cell in grid.cells for each in cell.segments}
                segments = [each for each in segments if each not in taken]
                grids.append(grid)
    return grids, segments


def _joined(rules: list[_Rule]) -> list[_Rule]:
    """Pieces of one rule become one."""
    places = merged(((place, place) for place, _, _ in rules), _TOUCH)
    starts = [low for low, _ in places]
    pieces = defaultdict(list)
    for place, start, end in rules:
        pieces[sum(places[bisect_right(starts, place) - 1]) / 2].append((start, end))
    return [(place, *span) for place, spans in pieces.items() for span in merged(spans, _TOUCH)]


def _networks(level: list[_Rule], upright: list[_Rule]) -> list[tuple[set[_Rule], set[_Rule]]]:
    """Sets of rules that meet, the smallest first, so that a frame does not take its tables."""
    networks: list[tuple[set[_Rule], set[_Rule]]] = []
    for rule in upright:
        x, top, bottom = rule
        met = {
            (y, left, right)
            for y, left, right in level
            if top - _TOUCH <= y <= bottom + _TOUCH and left - _TOUCH <= x <= right + _TOUCH
        }
        joined = [each for each in networks if each[0] & met]
        networks = [each for each in networks if not each[0] & met]
        networks.append((met.union(*(a for a, _ in joined)), {rule}.union(*(b for _, b in joined))))
    tables = [each for each in networks if len(each[0]) >= 2]
    return sorted(tables, key=lambda each: (max(each[0])[0] - min(each[0])[0], min(each[0])))


def _grid(level: set[_Rule], upright: set[_Rule], segments: list[Segment]) -> Grid | None:
    xs, ys = _edges(upright, level), _edges(level, upright)
    if len(xs) < 3 or len(ys) < 3:
        return None
    across: dict[float, list[tuple[float, float]]] = defaultdict(list)
    down: dict[float, list[tuple[float, float]]] = defaultdict(list)
    for rules, found in ((level, across), (upright, down)):
        for place, start, end in rules:
            found[place].append((start, end))

    def is_open(found: list[tuple[float, float]], low: float, high: float) -> bool:
        return not any(start < (low + high) / 2 < end for start, end in found)

    owners: dict[tuple[int, int], GridCell] = {}
    cells = []
    for row, column in product(range(len(ys) - 1), range(len(xs) - 1)):
        if (row, column) in owners:
            continue
        right, below = column + 1, row + 1
        while (
            right < len(xs) - 1
            and (row, right) not in owners
            and is_open(down[xs[right]], *ys[row : row + 2])
        ):
            right += 1
        while below < len(ys) - 1 and is_open(across[ys[below]], *xs[column : column + 2]):
            below += 1
        box = (xs[column], ys[row], xs[right], ys[below])
        cells.append(cell := GridCell(row, column, below - row, right - column, [], box))
        owners |= dict.fromkeys(product(range(row, below), range(column, right)), cell)
    for segment in segments:
        slot = (
            bisect_left(ys, segment.middle) - 1,
            bisect_left(xs, (segment.left + segment.right) / 2) - 1,
        )
        if slot in owners:
            owners[slot].segments.append(segment)
    filled = [cell for cell in cells if cell.segments]
    # Columns of prose may have a frame and a rule between them.
    is_prose = len(filled) <= 4 and sum(len(rows_of(cell.segments)) >= 5 for cell in filled) >= 2
    if len(filled) < 3 or is_prose or _lacks_rules(filled):
        return None
    return Grid(cells, len(xs) - 1, xs[0], ys[0], xs[-1], ys[-1])


def _edges(rules: set[_Rule], crossing: set[_Rule]) -> list[float]:
    """A table may have no outer border."""
    places = sorted({place for place, _, _ in rules})
    first, last = min(each[1] for each in crossing), max(each[2] for each in crossing)
    reach = 3 * _TOUCH
    return [first] * (first < places[0] - reach) + places + [last] * (last > places[-1] + reach)


def _lacks_rules(cells: list[GridCell]) -> bool:
    """Whether what lies between two rules is several rows, or several columns."""
    lines = defaultdict(list)
    for cell in cells:
        lines[cell.row].append(rows := rows_of(cell.segments))
        if len(rows) >= 3 and all(len(row) > 1 for row in rows[1:]):
            return True
    return any(
        len(row) > 1
        and min(map(len, row)) >= 3
        and any(all(" " not in line[0].text for line in cell) for cell in row)
        and len(set(map(len, row))) == 1
        for row in lines.values()
    )


def unruled_table(table: Unruled) -> Grid:
    columns = table.columns
    rows: list[dict[int, GridCell]] = []
    steps = [below[0].middle - above[0].middle for above, below in pairwise(table.rows)]
    for line, step in zip(table.rows, [0, *steps], strict=True):
        cells: dict[int, GridCell] = {}
        for segment in line:
            met = [
                n for n, (a, b) in enumerate(columns) if segment.left < b and a < segment.right
            ] or [0]
            cell = cells.setdefault(
                met[0], GridCell(len(rows), met[0], 1, len(met), [], (0, 0, 0, 0))
            )
            cell.segments.append(segment)
        if rows and _continues(rows[-1], cells, table, step, steps):
            for column, cell in cells.items():
                cell.row = len(rows) - 1
                if (above := rows[-1].setdefault(column, cell)) is not cell:
                    above.segments += cell.segments
        else:
            rows.append(cells)
    every = []
    for number, row in enumerate(rows):
        _, top, _, bottom = bounds([each for cell in row.values() for each in cell.segments])
        spanned = {cell.column + n for cell in row.values() for n in range(1, cell.column_span)}
        for column in (each for each in range(len(columns)) if each in row or each not in spanned):
            cell = row.get(column) or GridCell(number, column, 1, 1, [], (0, 0, 0, 0))
            cell.bounds = (
                columns[column][0],
                top,
                columns[column + cell.column_span - 1][1],
                bottom,
            )
            every.append(cell)
    return Grid(every, len(columns), *bounds([each for line in table.rows for each in line]))


def _continues(
    above: dict[int, GridCell],
    cells: dict[int, GridCell],
    table: Unruled,
    step: float,
    steps: list[float],
) -> bool:
    """Whether a line holds only the next lines of cells that have wrapped."""
    size = next(iter(cells.values())).segments[0].size
    if step < 0.8 * size:
        return True  # Its cells are centred beside taller ones.
    if len(cells) == len(table.columns) or not cells.keys() <= above.keys():
        return False
    if step > min(steps) + 0.15 * size and step > 1.3 * size:
        return False

    def has_wrapped(column: int) -> bool:
        left, right = table.columns[column]
        last, first = above[column].segments[-1], cells[column].segments[0]
        words = first.text.split()
        word = (first.right - first.left) * max(len(words[0]), len(words[-1])) / len(first.text)
        is_number = not any(map(str.isalpha, first.text)) and not any(map(str.isalpha, last.text))
        return not is_number and last.right - last.left + word + size / 4 > right - left

    is_sparse = 2 * len(cells) <= len(above) or step < max(steps) - 0.15 * size
    return is_sparse and all(map(has_wrapped, cells))
