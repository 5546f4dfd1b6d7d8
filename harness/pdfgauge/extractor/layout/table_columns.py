"""Cutting a table into columns, from its vertical rules and the white space between its cells."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise

from pdfgauge.extractor.geometry import Interval, merged
from pdfgauge.extractor.layout.cell_texts import NUMBER, mostly
from pdfgauge.extractor.layout.markers import LONE_MARKER
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.table_rules import Rules
from pdfgauge.extractor.params import ExtractorParams


@dataclass(frozen=True, slots=True, order=True)
class Gap:
    """The space between two columns. Only text that passes both its ends spans them."""

    left: float
    right: float
    # The place of the rule in it, or else its middle.
    place: float
    is_ruled: bool = False


class Columns:
    def __init__(self, gaps: list[Gap], left: float, right: float) -> None:
        self.gaps = gaps
        self.edges = [left, *(gap.place for gap in gaps), right]
        self.count = len(gaps) + 1
        # A column reaches to its rules, or else as far as its text.
        self._starts = [left, *(gap.place if gap.is_ruled else gap.right for gap in gaps)]
        self._ends = [*(gap.place if gap.is_ruled else gap.left for gap in gaps), right]
        self._lefts, self._rights = [gap.left for gap in gaps], [gap.right for gap in gaps]
        self.middles = [self.middle(column, column) for column in range(self.count)]

    def under(self, segment: Segment) -> tuple[int, int]:
        """Return the first column that the segment stands in, and the last."""
        first = bisect_right(self._lefts, segment.left)
        last = bisect_left(self._rights, segment.right)
        if first > last:
            is_before = segment.left + segment.right < 2 * self.gaps[last].place
            first = last = last if is_before else first
        return first, last

    def middle(self, first: int, last: int) -> float:
        return (self._starts[first] + self._ends[last]) / 2

    def parts(self, segment: Segment, params: ExtractorParams) -> list[Segment]:
        """Return the segment, cut where it is the cells of several columns that stand tight."""
        first, last = self.under(segment)
        if first == last or len(words := segment.words()) < 2:
            return [segment]
        spaces = [after.left - before.right for before, after in pairwise(words)]
        # A space is no wider than a letter, nor than the other spaces of a justified line.
        letter = (segment.right - segment.left) / len(segment.text)
        least = params.cell_gap_ratio * max(letter, min(spaces) if len(spaces) > 1 else 0)
        parts, start, end = [], 0, 0
        for (before, after), space in zip(pairwise(words), spaces, strict=True):
            end = segment.pieces.index(before.pieces[-1], end) + 1
            column = self.under(before)[1]
            if column >= self.under(after)[0]:
                continue
            numbers = sum(bool(NUMBER.fullmatch(word.text)) for word in (before, after))
            is_drawn_apart = before.pieces[-1].order != after.pieces[0].order
            is_at_rule = (
                self.gaps[column].is_ruled and before.right < self.gaps[column].place < after.left
            )
            if space > least or numbers == 2 or (numbers and is_drawn_apart and is_at_rule):
                parts.append(segment.part(start, end))
                start = end + 1
        return [*parts, segment.part(start, len(segment.clusters))]


def find_columns(lines: Rows, sides: Interval, upright: Rules, params: ExtractorParams) -> Columns:
    """Return the columns of a table's lines. `upright` has its own vertical rules."""
    left, right = sides
    em = lines[-1][0].size
    inner = upright.between(
        left + params.min_column_width * em, right - params.min_column_width * em
    )
    # A double rule is one edge.
    doubles = merged(((rule.place, rule.place) for rule in inner), params.min_column_width * em)
    slack = params.rule_tolerance
    gaps = {
        (low + high) / 2: Gap(low - slack, high + slack, (low + high) / 2, is_ruled=True)
        for low, high in doubles
    }
    places = sorted(gaps)
    for low, high in _valleys([line for line in lines if len(line) > 1], em, params):
        met = places[bisect_left(places, low - slack) : bisect_right(places, high + slack)]
        if len(met) == 1:
            ruled = gaps[met[0]]
            gaps[met[0]] = Gap(min(low, ruled.left), max(high, ruled.right), met[0], is_ruled=True)
        elif not met:
            gaps[low] = Gap(low, high, (low + high) / 2)
    columns = Columns(sorted(gaps.values()), left, right)
    return Columns(_supported(columns, lines, params), left, right)


def _valleys(lines: Rows, em: float, params: ExtractorParams) -> list[Interval]:
    """Return the stretches that no line covers, or far fewer than cover both sides of them."""
    steps = sorted(
        step for line in lines for part in line for step in ((part.left, 1), (part.right, -1))
    )
    covers = list(accumulate(change for _, change in steps))
    stretches = [
        (cover, low, high)
        for cover, ((low, _), (high, _)) in zip(covers, pairwise(steps), strict=False)
        if high - low > params.min_valley_width * em or cover
    ]
    valleys = []
    peak, lowest = 0, None
    for stretch in stretches:
        cover = stretch[0]
        if lowest:
            floor, side = lowest[0], min(peak, cover)
            if side > floor and (floor == 0 or side >= max(2 * floor, floor + 2)):
                valleys.append(lowest[1:])
                peak, lowest = cover, None
        if cover >= peak:
            peak, lowest = cover, None
        elif not lowest or cover < lowest[0]:
            lowest = stretch
    return valleys


def _supported(columns: Columns, lines: Rows, params: ExtractorParams) -> list[Gap]:
    """Return the gaps, less the unruled ones that lie inside a column."""
    if all(gap.is_ruled for gap in columns.gaps):
        return columns.gaps
    texts: list[dict[int, str]] = [{} for _ in range(columns.count)]
    for number, line in enumerate(lines):
        for segment in line:
            first, last = columns.under(segment)
            if first == last:
                texts[first][number] = segment.text
    is_ruled = 2 * sum(gap.is_ruled for gap in columns.gaps) >= len(columns.gaps)
    kept = []
    before = texts[0]
    for gap, after in zip(columns.gaps, texts[1:], strict=True):
        both = len(before.keys() & after.keys())
        fewer = min(before, after, key=len)
        if is_ruled:
            # Among rules, white space may be that of justified text or of a list.
            sides = [list(side.values()) for side in (before, after)]
            is_list = any(all(map(LONE_MARKER.fullmatch, side)) for side in sides)
            numeric = sum(mostly(NUMBER.fullmatch, side) for side in sides)
            is_full = 2 * both >= max(map(len, sides))
            least = 2 if is_full and numeric == 2 else params.min_unruled_rows
            is_gap = both >= least and (is_full or numeric > 0) and not is_list
        else:
            # A head may stand to one side of its column, and a label to one side of others.
            is_gap = both > 0 or (len(fewer) > 2 and all(map(NUMBER.fullmatch, fewer.values())))
        if gap.is_ruled or is_gap:
            kept.append(gap)
            before = after
        else:
            before = before | after
    return kept
