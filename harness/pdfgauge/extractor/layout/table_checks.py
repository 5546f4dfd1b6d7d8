"""Telling tables from the charts, lists, contents and columns of prose that look like them."""

from collections import Counter, defaultdict
from functools import partial
from itertools import dropwhile, groupby, pairwise
from statistics import median

import regex

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.cell_texts import (
    NUMBER,
    WORD,
    YEARS,
    mostly,
    runs_leftwards,
)
from pdfgauge.extractor.layout.markers import LONE_BULLET, LONE_MARKER
from pdfgauge.extractor.layout.prose import is_prose, is_wide
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_grid import GridCell, TableGrid
from pdfgauge.extractor.layout.table_rules import Rules, Ruling
from pdfgauge.extractor.params import ExtractorParams

_TICK = regex.compile(r"\p{Sc}?(-?\d+(?:\.\d+)?) ?%?")
_PAGE_NUMBER = regex.compile(r"\d{1,4}|[ivxlc]+|\w{1,2}-\d+")
_ITEM_NUMBER = regex.compile(rf"\p{{Lu}}?\d{{0,3}}(?:\.\d\d?)*\.?|\p{{L}}|{LONE_MARKER.pattern}")
_LABEL = regex.compile(r"^:|[:：]$")
_OPERATOR = regex.compile(r"[=≤≥∑∫∂∈→{}\\]")


def is_ruled_table(grid: TableGrid, network: Ruling, params: ExtractorParams) -> bool:
    table = _Candidate(grid, params)
    filled, rows = table.filled, table.rows
    if len(filled) < 3 or len(rows) < 2 or table.is_chart():
        return False
    # The title of a form may stand between rules, with its number and its office at the sides.
    sizes = [cell.segments[0].size for cell in filled]
    slack = params.rule_tolerance
    has_row_rules = network.level.between(grid.top + slack, grid.bottom - slack)
    if not has_row_rules and max(sizes) > params.max_table_size_change * median(sizes):
        return False
    # Columns of prose may have a border and a rule between them.
    if sum(map(table.is_passage, filled)) >= 2:
        return len(filled) > 4 and table.split > 1
    parts = [part for cell in filled for part in cell.segments]
    struck = sum(
        bool(
            network.level.crossing(part.top + part.size / 4, part.bottom - part.size / 4, part.left)
        )
        for part in parts
    )
    if struck > params.max_struck_share * len(parts):
        return False
    # A form that is not filled in has only its head, and perhaps its labels.
    has_head = 3 * len(rows.get(0, ())) >= 2 * sum(cell.row == 0 for cell in grid.cells)
    if table.share < params.min_filled_share:
        return has_head and _loose_ends(grid, network, params) < len(filled)
    if has_head:
        return table.split > 1 or (table.split == 1 and grid.columns > 2)
    return 2 * table.split >= max(len(rows), 3)


def _loose_ends(grid: TableGrid, network: Ruling, params: ExtractorParams) -> int:
    """Count the ends of rules that meet no other, as those of a chart's ticks and bars."""
    slack = params.rule_tolerance
    return sum(
        not crossing.crossing(end - slack, end + slack, rule.place, slack)
        for rules, crossing, low, high in (
            (network.level, network.upright, grid.left, grid.right),
            (network.upright, network.level, grid.top, grid.bottom),
        )
        for rule in rules.all
        for end in (rule.start, rule.end)
        if low + slack < end < high - slack
    )


def is_unruled_table(grid: TableGrid, level: Rules, params: ExtractorParams) -> bool:
    table = _Candidate(grid, params)
    split, texts = table.split, table.texts
    if split < 2 or 3 * split < len(table.rows) or table.share < params.min_filled_share:
        return False
    if len(texts) < 2 or table.is_chart() or _is_contents(texts):
        return False
    room = params.wide_column_gap * table.em
    rules = [
        rule.place
        for rule in level.crossing(
            grid.top - room, grid.bottom + room, (grid.left + grid.right) / 2
        )
        if rule.start < grid.left + room and grid.right - room < rule.end
    ]
    if len(rules) > split and table.share > params.max_chart_share:
        return True
    if table.cuts_sentences():
        return False
    if all(is_prose(_lines(column), params) for column in table.columns):
        return table.has_spaced_rows()
    spans = sum(cell.column_span * cell.row_span > 1 for cell in table.filled if cell.row)
    if 4 * spans > len(table.filled):
        return False
    is_ruled = len(rules) > 1 and any(grid.top < place < grid.bottom for place in rules)
    if is_ruled and (len(texts) > 2 or not table.is_list()):
        return split > params.min_unruled_rows or table.share > params.max_chart_share
    if table.is_list() or table.is_formula() or table.is_scattered():
        return False
    gaps = table.gaps()
    if any(mostly(NUMBER.fullmatch, column) for column in texts):
        return split > 2 or (min(gaps) > room and len(texts) > len(table.rows))
    # The stretched spaces of justified lines may meet by chance.
    small = sum(cell.segments[0].text[0].islower() for cell in table.filled)
    if 2 * small >= len(table.filled):
        return split >= params.min_unruled_rows and min(gaps) > room
    return split >= params.min_unruled_rows * (1 if median(gaps) > room else 2)


class _Candidate:
    """A grid that may be a table. Its columns, in reading order, omit cells that stand alone."""

    def __init__(self, grid: TableGrid, params: ExtractorParams) -> None:
        self._params = params
        filled = (cell for cell in grid.cells if cell.segments)
        self.filled = sorted(filled, key=lambda cell: (cell.row, cell.column))
        self.rows = {row: list(cells) for row, cells in groupby(self.filled, lambda cell: cell.row)}
        self.split = sum(len(cells) > 1 for cells in self.rows.values())
        self.share = len(self.filled) / len(grid.cells)
        self.em = self.filled[0].segments[0].size
        self._stacks: dict[int, list[GridCell]] = defaultdict(list)
        for cell in self.filled:
            self._stacks[cell.column].append(cell)
        columns = (
            [cell for cell in stack if cell.column_span == 1 and len(self.rows[cell.row]) > 1]
            for _, stack in sorted(self._stacks.items())
        )
        self.columns = [column for column in columns if len(column) > 1]
        if runs_leftwards([cell.segments[0] for cell in self.filled]):
            self.columns.reverse()
        self.texts = [
            [max((part.text for part in cell.segments), key=len) for cell in column]
            for column in self.columns
        ]

    def gaps(self) -> list[float]:
        return [
            bounds(after.segments)[0] - bounds(before.segments)[2]
            for cells in self.rows.values()
            for before, after in pairwise(cells)
        ]

    def is_passage(self, cell: GridCell) -> bool:
        is_long = len(cell.segments) >= self._params.min_gutter_lines / 2
        return is_long and is_prose(_lines([cell]), self._params)

    def is_chart(self) -> bool:
        """Return whether it has the scale of an axis, and little else."""
        stacks = [[part.text for part in _lines(stack)] for stack in self._stacks.values()]
        scales = sum(_has_scale(stack, self._params) for stack in stacks)
        if self.share > self._params.max_chart_share:
            return scales == len(stacks)
        last = [[cell.segments[0].text for cell in row] for row in list(self.rows.values())[1:]]
        return scales > 0 or any(_has_scale(row[::-1], self._params) for row in last)

    def cuts_sentences(self) -> bool:
        """Return whether many of its rows begin in the middle of a paragraph."""
        cuts = Counter[int]()
        for stack in self._stacks.values():
            for above, below in pairwise(stack):
                upper, lower = _lines([above])[-1], _lines([below])[0]
                cuts[below.row] |= (
                    is_wide(upper, self._params)
                    and lower.top - upper.bottom < self._params.max_wrap_gap * upper.size
                    and lower.text[0].islower()
                    and upper.text[-1] not in ".;"
                    and upper.text.count(" ") >= self._params.min_prose_spaces
                    and lower.right < upper.right + 2 * upper.size
                )
        return 3 * cuts.total() >= len(self.rows) - 1

    def is_list(self) -> bool:
        """Return whether its columns are pairs of markers and items, or of labels and values."""
        first, *others = self.texts
        is_numbered = all(map(_ITEM_NUMBER.fullmatch, first)) and any(map(WORD.search, others[0]))
        marks = sum(
            all(map(LONE_MARKER.fullmatch, column))
            or all(map(_LABEL.search, column))
            or (len(set(column)) == 1 and not any(map(str.isalnum, column[0])))
            for column in self.texts
        )
        texts = (cell.segments[0].text for cell in self.filled)
        bullets = sum(
            len(text) > 1 and bool(LONE_BULLET.search(text[0] + text[-1])) for text in texts
        )
        is_pairs = 2 * marks >= len(self.texts) or (is_numbered and len(others) == 1)
        # Where a margin numbers the lines, blank ones have a number too.
        lone = [cells[0].segments[0].text for cells in self.rows.values() if len(cells) == 1]
        has_line_numbers = is_numbered and sum(map(str.isdecimal, lone)) > 2
        is_sparse = self.share < self._params.max_chart_share
        # The stretched lines of justified items fall apart, and the others cross those gaps.
        has_spans = any(cell.column_span > 1 for cell in self.filled)
        is_stretched = all(map(LONE_MARKER.fullmatch, first)) and (is_sparse or has_spans)
        has_bullets = 2 * bullets >= self.split or (is_sparse and bullets > 1)
        return is_pairs or has_line_numbers or is_stretched or has_bullets

    def is_scattered(self) -> bool:
        """Return whether its rows are too few or too ragged to be sure of, without rules."""
        if self.split <= self._params.min_unruled_rows:
            places = len(self.rows) * len(self._stacks)
            covered = sum(cell.column_span * cell.row_span for cell in self.filled)
            is_plain = covered == len(self.filled) or covered == places
            return places - covered > (2 if is_plain else 0) + len(self._stacks) // 4
        return 2 * self.split <= len(self.rows)

    def is_formula(self) -> bool:
        texts = [part.text for cell in self.filled for part in cell.segments]
        if not any(map(WORD.search, texts)):
            return (
                self.split <= self._params.min_unruled_rows
                or self.share < self._params.max_chart_share
            )
        return 4 * sum(bool(_OPERATOR.search(text)) for text in texts) > len(texts)

    def has_spaced_rows(self) -> bool:
        """Return whether short passages start level in every row, with space between the rows."""
        params = self._params
        rows = [_lines(cells) for cells in self.rows.values()]
        least = params.min_prose_row_gap * self.em
        return (
            self.split == len(rows) >= params.min_unruled_rows
            and all(below[0].top - above[-1].bottom > least for above, below in pairwise(rows))
            and all(1 < len(rows_of(row, params)) < params.min_gutter_lines for row in rows[1:])
        )


def _lines(cells: list[GridCell]) -> list[Segment]:
    return sorted((part for cell in cells for part in cell.segments), key=lambda part: part.middle)


def _has_scale(texts: list[str], params: ExtractorParams) -> bool:
    """Return whether most of the texts are numbers that fall in equal steps."""
    ticks = (_TICK.fullmatch(text.replace(",", "").replace("−", "-")) for text in texts)
    values = [float(tick[1]) for tick in ticks if tick and not YEARS.fullmatch(tick[0])]
    steps = Counter(round(above - below, 6) for above, below in pairwise(values) if above > below)
    most = max(steps.values(), default=0)
    return most + 1 >= params.min_scale_ticks and 2 * (most + 1) > len(texts)


def _is_contents(texts: list[list[str]]) -> bool:
    """Return whether the columns are titles, perhaps numbered, and page numbers that rise."""
    *before, pages = texts
    values = [int(page) for page in pages if page.isdecimal()]
    if not all(map(_PAGE_NUMBER.fullmatch, pages)) or values != sorted(values):
        return False
    titles = list(dropwhile(partial(mostly, _ITEM_NUMBER.fullmatch), before))
    # Titles of two levels may be in two columns, of which no row fills both.
    entries = sum(map(len, titles))
    return 0 < entries <= len(pages) + 1 and all(mostly(WORD.search, column) for column in titles)
