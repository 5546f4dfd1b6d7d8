"""Finding tables whose cells are drawn with rules."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from math import inf

import regex

from pdfgauge.extractor.layout.cell_texts import NUMBER, YEARS
from pdfgauge.extractor.layout.markers import CAPTION_OR_NOTE
from pdfgauge.extractor.layout.prose import are_text_columns, is_in_sentences
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_cells import build_grid
from pdfgauge.extractor.layout.table_checks import is_ruled_table
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_region import Region
from pdfgauge.extractor.layout.table_rules import Rule, Rules, Ruling
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box

# Years, ranges and the numbers of columns may be heads. Other numbers are values.
_HEAD_NUMBER = regex.compile(rf"{YEARS.pattern}|\W?\d{{1,2}}(?:\W+\d{{1,2}})?\W?")


class _FreeText:
    """The segments that no table has taken yet, indexed by height."""

    def __init__(self, segments: list[Segment]) -> None:
        self._segments = sorted(segments, key=lambda segment: segment.middle)
        self._middles = [segment.middle for segment in self._segments]
        self.taken: set[Segment] = set()

    def level_with(self, top: float, bottom: float) -> list[Segment]:
        near = self._segments[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]
        return [segment for segment in near if segment not in self.taken]

    def inside(self, box: Box) -> list[Segment]:
        near = self.level_with(box[1], box[3])
        return [segment for segment in near if box[0] < (segment.left + segment.right) / 2 < box[2]]


def ruled_tables(
    segments: list[Segment], ruling: Ruling, shading: Rules, params: ExtractorParams
) -> Iterator[tuple[TableGrid, list[Segment]]]:
    """Yield each table with the segments that it takes."""
    if not (networks := ruling.networks(params)):
        return
    text = _FreeText(segments)
    networks = _stacked(networks, text, params)
    boxes = [network.box for network in networks]
    # The smallest come first, so that a border takes no table that is inside it.
    for box, network in sorted(
        zip(boxes, networks, strict=True), key=lambda pair: pair[0][3] - pair[0][1]
    ):
        if _is_callout(box, network, params):
            continue
        if not (inner := _without_caption_and_notes(box, network, text, params)):
            continue
        whole = _with_unruled_body(inner, ruling.level, boxes, text, params)
        inside = text.inside(whole)
        if len(inside) < 3 or _is_boxed_part(whole, inside, boxes, text, params):
            continue
        # Rules across the rows need not meet the border, but those under words are no row's.
        across = [
            rule
            for rule in ruling.level.crossing(whole[1], whole[3], (whole[0] + whole[2]) / 2)
            if rule.start < whole[0] + params.max_cell_padding
            and rule.end > whole[2] - params.max_cell_padding
        ]
        if _parts_columns(network, across, inside, params):
            continue
        network = Ruling(Rules({*network.level.all, *across}), network.upright)
        grid = build_grid(inside, whole, network, shading, params)
        if is_ruled_table(grid, network, params):
            text.taken.update(inside)
            yield grid, inside


def _parts_columns(
    network: Ruling, across: list[Rule], inside: list[Segment], params: ExtractorParams
) -> bool:
    """Return whether a long rule stands between columns of text, and no rule divides rows."""
    top, bottom = min(one.middle for one in inside), max(one.middle for one in inside)
    if sum(top < rule.place < bottom for rule in across) > 1:
        return False
    longest = max(_inner_rules(network, params), key=lambda rule: rule.end - rule.start)
    sides = [
        [one for one in inside if (one.left > longest.place) == side] for side in (False, True)
    ]
    return are_text_columns(sides, params)


def _stacked(networks: list[Ruling], text: _FreeText, params: ExtractorParams) -> list[Ruling]:
    """Return the networks, with those joined that only the title of a section parts."""
    stacks: dict[frozenset[int], list[Ruling]] = defaultdict(list)
    for network in networks:
        left, top, right, _ = network.box
        places = frozenset(map(round, (left, right, *(rule.place for rule in network.upright.all))))
        stack = stacks[places]
        if stack and _inner_rules(network, params):
            bottom = stack[-1].box[3]
            match text.inside((left, bottom, right, top)):
                case []:
                    room = params.max_cell_padding / 2
                case [title] if not CAPTION_OR_NOTE.match(title.text):
                    room = params.max_section_height * title.size
                case _:
                    room = -inf
            if top - bottom < room:
                above = stack.pop()
                level = Rules(above.level.all + network.level.all)
                network = Ruling(level, Rules(above.upright.all + network.upright.all))
        stack.append(network)
    return [network for stack in stacks.values() for network in stack]


def _is_callout(box: Box, network: Ruling, params: ExtractorParams) -> bool:
    """Return whether the rules are narrow boxes, with lines that lead far out of them."""
    left, top, right, bottom = box
    slack = params.rule_tolerance
    edges = (network.level.between(place - slack, place + slack) for place in (top, bottom))
    return all(
        0 < sum(rule.end - rule.start for rule in edge) < (right - left) / 2 for edge in edges
    )


def _inner_rules(network: Ruling, params: ExtractorParams) -> list[Rule]:
    left, _, right, _ = network.box
    margin = params.max_cell_padding / 2
    return network.upright.between(left + margin, right - margin)


def _without_caption_and_notes(
    box: Box, network: Ruling, text: _FreeText, params: ExtractorParams
) -> Box | None:
    """Return the box less a caption and notes inside its border, or None if it is only a border."""
    left, top, right, bottom = box
    if not (inner := _inner_rules(network, params)):
        return None

    def is_text(low: float, high: float, least: int) -> bool:
        lines = rows_of(text.inside((left, low, right, high)), params)
        if not lines:
            return True
        is_long = (
            len(lines) >= least
            and max(line[-1].right - line[-1].left for line in lines) > (right - left) / 2
        )
        is_single = 2 * sum(len(line) == 1 for line in lines) > len(lines)
        return bool(CAPTION_OR_NOTE.match(lines[0][0].text)) or (is_single and is_long)

    first, last = min(rule.start for rule in inner), max(rule.end for rule in inner)
    slack = params.rule_tolerance
    above = [top, *(rule.place for rule in network.level.between(top + slack, first + slack))]
    below = [*(rule.place for rule in network.level.between(last - slack, bottom - slack)), bottom]
    while len(above) > 1 and is_text(above[0], above[1], 2):
        del above[0]
    while len(below) > 1 and is_text(below[-2], below[-1], 1):
        del below[-1]
    return left, above[0], right, below[-1]


def _is_boxed_part(
    box: Box, inside: list[Segment], boxes: list[Box], text: _FreeText, params: ExtractorParams
) -> bool:
    """Return whether the rules box only some columns of a table, such as the amounts of a form."""
    left, top, right, bottom = box
    orders = [segment.order for segment in inside]
    start, end = min(orders), max(orders)
    beside = [
        segment
        for segment in text.level_with(top, bottom)
        if start < segment.order < end and not left < segment.left + 1 < right
    ]
    lines, labels = rows_of(inside, params), rows_of(_unboxed(beside, boxes), params)
    if not 2 * len(labels) >= len(lines) > 2:
        return False
    # The page's next column may be drawn between the rows too, but it runs on, out of step.
    starts, middles = [row[0] for row in labels], [line[0].middle for line in lines]
    slack = params.level_slack * starts[0].size
    level = sum(
        bisect_left(middles, start.middle - slack) < bisect_right(middles, start.middle + slack)
        for start in starts
    )
    return 2 * level >= len(lines) and not is_in_sentences(starts, params)


def _unboxed(segments: list[Segment], boxes: list[Box]) -> list[Segment]:
    return [
        segment
        for segment in segments
        if not any(
            left < segment.left + 1 < right and top < segment.middle < bottom
            for left, top, right, bottom in boxes
        )
    ]


def _with_unruled_body(
    box: Box, level: Rules, boxes: list[Box], text: _FreeText, params: ExtractorParams
) -> Box:
    """Return the box, extended over the rows under it if it has only the head of a table."""
    left, top, right, bottom = box
    head = rows_of(text.inside(box), params)
    texts = (segment.text for line in head for segment in line)
    has_values = any(NUMBER.fullmatch(text) and not _HEAD_NUMBER.fullmatch(text) for text in texts)
    if has_values or not 0 < len(head) <= params.max_head_lines:
        return box
    reach = bottom + 2 * params.max_row_gap * head[-1][0].size
    near = rows_of(_unboxed(text.inside((left, bottom, right, reach)), boxes), params)
    widest = max(map(len, head))
    if sum(2 * len(line) > max(widest, 2) for line in near) < 2:
        return box
    lines = rows_of(text.inside((left, bottom, right, inf)), params)
    region = Region(
        lines, next(at for at, line in enumerate(lines) if len(line) > 1), level, params
    )
    region.add_last_lines()
    return left, top, right, max(segment.bottom for segment in lines[region.end - 1])
