"""Grouping the lines of a table into rows, from rules, spacing, wording and order of drawing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.cell_texts import NUMBER, YEARS, goes_on, has_wrapped
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.layout.table_columns import Columns
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams


@dataclass(slots=True)
class Line:
    """A line of a table, or the lines of one row, with its segments by their first column."""

    # How many horizontal rules of the table lie above it.
    band: int
    middle: float
    cells: dict[int, list[Segment]] = field(default_factory=dict)
    # The columns in which it has a number.
    numbers: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, segments: list[Segment], band: int, columns: Columns) -> "Line":
        line = cls(band, sum(segment.middle for segment in segments) / len(segments))
        for segment in segments:
            line.cells.setdefault(columns.under(segment)[0], []).append(segment)
        line.numbers = {at for at, cell in line.cells.items() if NUMBER.fullmatch(cell[0].text)}
        return line

    @property
    def segments(self) -> list[Segment]:
        return [segment for cell in self.cells.values() for segment in cell]

    def has_data(self, stub: int) -> bool:
        """Return whether it has a label, and a number that is not a year."""
        figures = (self.cells[column][0].text for column in self.numbers - {stub})
        return stub in self.cells and not all(map(YEARS.fullmatch, figures))


def body_rows(
    lines: list[Line], stub: int, *, is_ruled: bool, params: ExtractorParams
) -> list[list[Line]]:
    """Return the lines of each row. `stub` is the column of the labels."""
    if not lines:
        return []
    wrapping = _Wrapping(lines, stub, params)
    bands: dict[int, list[list[Line]]] = defaultdict(list)
    row = Line(-1, 0)
    for index, line in enumerate(lines):
        if line.band != row.band or not wrapping.continues(row, index):
            bands[line.band].append([])
            row = Line(line.band, line.middle)
        bands[line.band][-1].append(line)
        row.numbers |= line.numbers - row.cells.keys()
        row.cells |= line.cells
    single = sum(len(rows) == 1 for rows in bands.values())
    least = 2 if is_ruled else params.min_unruled_rows
    has_row_rules = len(bands) >= least and 2 * single >= len(bands)
    has_row_rules |= is_ruled and len(bands) > params.min_unruled_rows
    found = []
    for rows in bands.values():
        is_one = has_row_rules and not _are_several(rows, stub, is_ruled=is_ruled, params=params)
        found += [[line for row in rows for line in row]] if is_one else rows
    return found


def _are_several(
    rows: list[list[Line]], stub: int, *, is_ruled: bool, params: ExtractorParams
) -> bool:
    """Return whether what lies between two rules is several rows, though rules part the others."""
    # Each column's numbers that have a label in their line.
    values = Counter(
        column
        for row in rows
        for column in {
            at for line in row if len(line.cells) > len(line.numbers) for at in line.numbers
        }
    )
    with_numbers = sum(any(len(line.numbers) > 1 for line in row) for row in rows)
    starts = [row[0] for row in rows if len(row[0].cells) > 1]
    full = sum(stub in line.cells or not is_ruled for line in starts)
    has_title = not is_ruled and len(rows[0][0].cells) == 1
    return (
        max(values.values(), default=0) > 1
        or with_numbers > 1
        or full >= params.min_unruled_rows
        or has_title
    )


class _Wrapping:
    """Tells whether a line holds only the next lines of the cells above it."""

    def __init__(self, lines: list[Line], stub: int, params: ExtractorParams) -> None:
        self._lines, self._stub, self._params = lines, stub, params
        self._em = em = lines[0].segments[0].size
        self._steps = [0, *(below.middle - above.middle for above, below in pairwise(lines))]
        steps = [step for step in self._steps if step > params.min_line_step * em]
        self._tight = min(steps, default=0) + params.row_spacing * em
        self._has_row_spacing = 5 * sum(step > self._tight for step in steps) >= len(steps)
        cells: dict[int, list[Segment]] = {}
        for line in lines:
            for column, cell in line.cells.items():
                cells.setdefault(column, []).extend(cell)
        boxes = {column: bounds(segments) for column, segments in cells.items()}
        self._widths = {column: box[2] - box[0] for column, box in boxes.items()}
        # A table that is drawn cell by cell has drawn all of a row before any of the next.
        orders = [[segment.order for segment in line.segments] for line in lines]
        latest = accumulate(map(max, orders), max)
        earliest = [*accumulate(map(min, reversed(orders)), min)][::-1]
        self._is_interleaved = [False, *(a > b for a, b in zip(latest, earliest[1:], strict=False))]
        starts = [index for index, is_so in enumerate(self._is_interleaved) if not is_so]
        longest = max(end - start for start, end in pairwise([*starts, len(lines)]))
        borders = [at for at in range(1, len(lines)) if lines[at].band != lines[at - 1].band]
        is_by_band = bool(borders) and not any(self._is_interleaved[at] for at in borders)
        self._is_by_cell = longest > 1 and (
            is_by_band or longest <= params.max_row_share * len(lines)
        )

    def continues(self, row: Line, index: int) -> bool:
        """Return whether a line belongs to the row, which has the last line of each cell so far."""
        line, step, stub = self._lines[index], self._steps[index], self._stub
        shared = line.cells.keys() & row.cells.keys()
        pairs = {column: (row.cells[column][-1], line.cells[column][0]) for column in shared}
        if clashes := row.numbers & line.numbers:
            # Under a figure may stand its share or its error, in brackets.
            is_gloss = all(pairs[at][1].text[0] in "([" != pairs[at][0].text[0] for at in clashes)
            return is_gloss and self._is_by_cell and self._is_interleaved[index]
        # One label may be centred beside several rows, which are then drawn one after the other.
        values = [pair for column, pair in pairs.items() if column != stub]
        is_next_row = len(values) > 1 and (
            max(above.order for above, _ in values) < min(below.order for _, below in values)
        )
        is_centred = step < self._params.min_line_step * self._em
        if is_centred or (self._is_by_cell and self._is_interleaved[index]):
            return not is_next_row
        if step > self._tight or step > self._params.max_wrap_step * self._em:
            return False
        worded = [goes_on(*pair) for pair in pairs.values()]
        wrapped = [
            has_wrapped(*pair, self._widths[column], self._params) for column, pair in pairs.items()
        ]
        is_bold = [{bool(part.style & Style.BOLD) for part in one.segments} for one in (row, line)]
        if row.cells.keys() == {stub}:
            # A label may wrap before its values, or else it is the title of a section.
            if stub not in line.cells:
                return is_bold[0] == is_bold[1] and len(line.cells) > 1
            above, below = pairs[stub]
            return worded[0] and not above.text.endswith(":") and above.style == below.style
        if self._is_by_cell and len(line.cells) > 1:
            return False
        if stub not in line.cells:
            is_sparse = 2 * len(line.cells) <= len(row.cells) and is_bold[1] <= is_bold[0]
            is_text = bool(shared) and shared == line.cells.keys() and not line.numbers
            is_wrap = all(map(max, worded, wrapped)) and not shared & row.numbers
            return (is_text and is_sparse and not shared & row.numbers) or (
                bool(shared) and is_wrap and not line.numbers - shared
            )
        if len(line.cells) == 1 and shared:
            above, below = pairs[stub]
            is_flush = below.left > above.left - 1 or below.right < above.right + 1
            return worded[0] or (wrapped[0] and is_flush and self._has_row_spacing)
        if not shared or line.numbers:
            return False
        if self._has_row_spacing:
            return all(map(max, worded, wrapped))
        return (all(worded) and any(wrapped)) or (all(wrapped) and self._is_interleaved[index])
