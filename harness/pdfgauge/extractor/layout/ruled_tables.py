"""Finding tables whose cells are drawn with rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from pdfgauge.extractor.layout.cell_texts import CAPTION, NUMBER
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_cells import build_grid
from pdfgauge.extractor.layout.table_checks import is_ruled_table
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_rules import Rules, Ruling
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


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
        if not (inner := _without_caption_and_notes(box, network, text, params)):
            continue
        inside = text.inside(inner)
        if len(inside) < 3 or _goes_on_outside(inner, inside, boxes, text, params):
            continue
        grid = build_grid(inside, inner, network, shading, params)
        if is_ruled_table(grid, network, params):
            text.taken.update(inside)
            yield grid, inside


def _stacked(networks: list[Ruling], text: _FreeText, params: ExtractorParams) -> list[Ruling]:
    """Return the networks, with those joined that only the title of a section parts."""
    joined: dict[tuple[int, ...], list[Ruling]] = {}
    for network in networks:
        places = tuple(sorted({round(rule.place) for rule in network.upright.all}))
        stack = joined.setdefault(places, [])
        if stack and len(places) > 2:
            left, top, right, _ = network.box
            bottom = stack[-1].box[3]
            between = text.inside((left, bottom, right, top))
            room = (
                params.max_section_height * between[0].size
                if between
                else params.max_cell_padding / 2
            )
            if (
                len(between) < 2
                and top - bottom < room
                and not any(CAPTION.match(title.text) for title in between)
            ):
                above = stack.pop()
                level, upright = (
                    above.level.all + network.level.all,
                    above.upright.all + network.upright.all,
                )
                network = Ruling(Rules(level), Rules(upright))
        stack.append(network)
    return [network for stack in joined.values() for network in stack]


def _without_caption_and_notes(
    box: Box, network: Ruling, text: _FreeText, params: ExtractorParams
) -> Box | None:
    """Return the box less a caption and notes inside its border, or None if it is only a border."""
    left, top, right, bottom = box
    inner = network.upright.between(
        left + params.max_cell_padding / 2, right - params.max_cell_padding / 2
    )
    if not inner:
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
        return bool(CAPTION.match(lines[0][0].text)) or (is_single and is_long)

    first, last = min(rule.start for rule in inner), max(rule.end for rule in inner)
    slack = params.rule_tolerance
    above = [top, *(rule.place for rule in network.level.between(top + slack, first + slack))]
    below = [*(rule.place for rule in network.level.between(last - slack, bottom - slack)), bottom]
    while len(above) > 1 and is_text(above[0], above[1], 2):
        del above[0]
    while len(below) > 1 and is_text(below[-2], below[-1], 1):
        del below[-1]
    return left, above[0], right, below[-1]


def _goes_on_outside(
    box: Box, inside: list[Segment], boxes: list[Box], text: _FreeText, params: ExtractorParams
) -> bool:
    """Return whether the rules box only a part of a table, such as its head or its amounts."""
    left, top, right, bottom = box
    lines = rows_of(inside, params)
    em = inside[-1].size

    def is_unboxed(segment: Segment) -> bool:
        return not any(
            b[0] < segment.left + 1 < b[2] and b[1] < segment.middle < b[3] for b in boxes
        )

    start, end = min(part.order for part in inside), max(part.order for part in inside)
    beside = [
        segment
        for segment in text.level_with(top, bottom)
        if start < segment.order < end
        and not left < segment.left + 1 < right
        and is_unboxed(segment)
    ]
    if 2 * len(rows_of(beside, params)) >= len(lines) > 2:
        return True
    below = rows_of(
        filter(
            is_unboxed, text.inside((left, bottom, right, bottom + 2 * params.max_row_gap * em))
        ),
        params,
    )
    widest = max(map(len, lines))
    has_data = (
        sum(2 * sum(bool(NUMBER.fullmatch(part.text)) for part in line) > widest for line in lines)
        > 1
    )
    is_head = len(lines) <= params.max_head_lines and not has_data
    return is_head and sum(2 * len(line) > max(widest, 2) for line in below) > 1
