"""Finding tables whose cells are drawn with rules."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import product

from pdfgauge.extractor.geometry import Interval, merged
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_grid import GridCell, TableGrid
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box

# A rule's position across its direction, and its start and end along it.
_Rule = tuple[float, float, float]
# Horizontal rules, and the vertical ones that meet them.
_Network = tuple[set[_Rule], set[_Rule]]


def ruled_tables(
    segments: list[Segment], rules: list[Box], params: ExtractorParams
) -> tuple[list[TableGrid], list[Segment]]:
    """Return the tables, and the segments outside them."""
    level, upright = [], []
    for left, top, right, bottom in rules:
        if right - left > bottom - top:
            level.append(((top + bottom) / 2, left, right))
        else:
            upright.append(((left + right) / 2, top, bottom))
    level, upright = _joined(level, params.rule_tolerance), _joined(upright, params.rule_tolerance)
    grids = []
    if len(level) + len(upright) <= params.max_rules:
        for across, down in _networks(level, upright, params.rule_tolerance):
            if grid := _grid(across, down, segments, params):
                taken = {segment for cell in grid.cells for segment in cell.segments}
                segments = [segment for segment in segments if segment not in taken]
                grids.append(grid)
    return grids, segments


def _joined(rules: list[_Rule], slack: float) -> list[_Rule]:
    """Return the rules, with those that continue each other joined into one."""
    places = merged(((place, place) for place, _, _ in rules), slack)
    starts = [low for low, _ in places]
    parts = defaultdict(list)
    for place, start, end in rules:
        parts[sum(places[bisect_right(starts, place) - 1]) / 2].append((start, end))
    return [(place, *span) for place, spans in parts.items() for span in merged(spans, slack)]


def _networks(level: list[_Rule], upright: list[_Rule], slack: float) -> list[_Network]:
    """Return the sets of rules that meet, smallest first, so that a border takes no inner table."""
    networks: list[_Network] = []
    for rule in upright:
        x, top, bottom = rule
        met = {
            (y, left, right)
            for y, left, right in level
            if top - slack <= y <= bottom + slack and left - slack <= x <= right + slack
        }
        joined = [network for network in networks if network[0] & met]
        networks = [network for network in networks if not network[0] & met]
        met = met.union(*(across for across, _ in joined))
        networks.append((met, {rule}.union(*(down for _, down in joined))))
    tables = [network for network in networks if len(network[0]) >= 2]
    return sorted(tables, key=lambda table: (max(table[0])[0] - min(table[0])[0], min(table[0])))


def _grid(
    level: set[_Rule], upright: set[_Rule], segments: list[Segment], params: ExtractorParams
) -> TableGrid | None:
    reach = 3 * params.rule_tolerance
    xs, ys = _edges(upright, level, reach), _edges(level, upright, reach)
    if len(xs) < 3 or len(ys) < 3:
        return None
    across: dict[float, list[Interval]] = defaultdict(list)
    down: dict[float, list[Interval]] = defaultdict(list)
    for rules, found in ((level, across), (upright, down)):
        for place, start, end in rules:
            found[place].append((start, end))

    def is_open(found: list[Interval], low: float, high: float) -> bool:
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
        cells.append(cell := GridCell(row, column, below - row, right - column, box))
        owners |= dict.fromkeys(product(range(row, below), range(column, right)), cell)
    for segment in segments:
        slot = (
            bisect_left(ys, segment.middle) - 1,
            bisect_left(xs, (segment.left + segment.right) / 2) - 1,
        )
        if slot in owners:
            owners[slot].segments.append(segment)
    filled = [cell for cell in cells if cell.segments]
    # Columns of prose may have a border and a rule between them.
    is_long = (len(rows_of(cell.segments, params)) >= 5 for cell in filled)
    is_prose = len(filled) <= 4 and sum(is_long) >= 2
    if len(filled) < 3 or is_prose or _lacks_rules(filled, params):
        return None
    return TableGrid(cells, len(xs) - 1, xs[0], ys[0], xs[-1], ys[-1])


def _edges(rules: set[_Rule], crossing: set[_Rule], reach: float) -> list[float]:
    """Return the positions of the rules, and of the table's sides where it has no outer border."""
    places = sorted({place for place, _, _ in rules})
    first, last = min(rule[1] for rule in crossing), max(rule[2] for rule in crossing)
    before = [first] if first < places[0] - reach else []
    return before + places + ([last] if last > places[-1] + reach else [])


def _lacks_rules(cells: list[GridCell], params: ExtractorParams) -> bool:
    """Return whether what lies between two rules is several rows, or several columns."""
    lines = defaultdict(list)
    for cell in cells:
        lines[cell.row].append(rows := rows_of(cell.segments, params))
        if len(rows) >= 3 and all(len(row) > 1 for row in rows[1:]):
            return True
    return any(
        len(row) > 1
        and min(map(len, row)) >= 3
        and any(all(" " not in line[0].text for line in cell) for cell in row)
        and len(set(map(len, row))) == 1
        for row in lines.values()
    )
