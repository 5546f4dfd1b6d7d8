"""The rules of a frame, joined and indexed, and the networks that they form."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pdfgauge.extractor.geometry import merged
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


class Rule(NamedTuple):
    """A rule's position across its direction, and its start and end along it."""

    place: float
    start: float
    end: float


class Rules:
    """Parallel rules in the order of their places, with those that continue each other joined."""

    def __init__(self, rules: Iterable[Rule], slack: float = 0) -> None:
        self.all = sorted(rules)
        if slack:
            places = merged(((rule.place, rule.place) for rule in self.all), slack)
            starts = [low for low, _ in places]
            parts = defaultdict(list)
            for place, start, end in self.all:
                parts[sum(places[bisect_right(starts, place) - 1]) / 2].append((start, end))
            self.all = [Rule(at, *span) for at in parts for span in merged(parts[at], slack)]
        self._places = [rule.place for rule in self.all]

    def between(self, low: float, high: float) -> list[Rule]:
        return self.all[bisect_left(self._places, low) : bisect_right(self._places, high)]

    def crossing(self, low: float, high: float, along: float, slack: float = 0) -> list[Rule]:
        """Return the rules between two places that pass a point along them."""
        return [
            rule
            for rule in self.between(low, high)
            if rule.start - slack <= along <= rule.end + slack
        ]


@dataclass(frozen=True)
class Ruling:
    """Horizontal and vertical rules."""

    level: Rules
    upright: Rules

    @classmethod
    def of(cls, boxes: list[Box], params: ExtractorParams) -> "Ruling":
        level, upright = [], []
        for left, top, right, bottom in boxes:
            if right - left > bottom - top:
                level.append(Rule((top + bottom) / 2, left, right))
            else:
                upright.append(Rule((left + right) / 2, top, bottom))
        across, down = Rules(level, params.rule_tolerance), Rules(upright, params.rule_tolerance)
        extended = (_extended(rule, across, params) for rule in down.all)
        return cls(across, Rules(extended, params.rule_tolerance))

    @property
    def box(self) -> Box:
        level, upright = self.level.all, self.upright.all
        xs = [x for rule in level for x in rule[1:]] + [rule.place for rule in upright]
        ys = [y for rule in upright for y in rule[1:]] + [rule.place for rule in level]
        return min(xs), min(ys), max(xs), max(ys)

    def networks(self, params: ExtractorParams) -> list["Ruling"]:
        """Return, from the top, the sets of rules that meet."""
        if len(self.level.all) * len(self.upright.all) > params.max_rule_crossings:
            return []
        slack = params.rule_tolerance
        networks: list[tuple[set[Rule], list[Rule]]] = []
        for rule in self.upright.all:
            met = set(self.level.crossing(rule.start - slack, rule.end + slack, rule.place, slack))
            if not met:
                continue
            joined = [network for network in networks if not met.isdisjoint(network[0])]
            networks = [network for network in networks if met.isdisjoint(network[0])]
            met.update(*(level for level, _ in joined))
            networks.append((met, [rule, *(other for _, down in joined for other in down)]))
        found = (Ruling(Rules(level), Rules(upright)) for level, upright in networks)
        return sorted(found, key=lambda network: network.level.all[0])


def _extended(rule: Rule, level: Rules, params: ExtractorParams) -> Rule:
    """Return a vertical rule, with each loose end drawn on to a horizontal one just beyond it."""
    place, start, end = rule
    slack, reach = params.rule_tolerance, params.max_rule_break
    above = level.crossing(start - reach, start + slack, place, slack)
    below = level.crossing(end - slack, end + reach, place, slack)
    return Rule(
        place,
        min(start, above[-1].place) if above else start,
        max(end, below[0].place) if below else end,
    )


def shading_edges(fills: list[Box], params: ExtractorParams) -> Rules:
    """Return the tops and bottoms of shaded rows and cells, which part rows as rules do."""
    edges = []
    outer: list[Box] = []
    for fill in sorted(fills, key=lambda fill: (fill[1], fill[0] - fill[2], -fill[3])):
        left, top, right, bottom = fill
        outer = [box for box in outer[-params.max_cells_in_row :] if box[3] > top]
        # A word processor shades each line of a shaded cell again.
        if not any(
            -1 < left - box[0] < params.max_cell_padding
            and -1 < box[2] - right < params.max_cell_padding
            and bottom < box[3] + 1
            for box in outer
        ):
            outer.append(fill)
            edges += [Rule(top, left, right), Rule(bottom, left, right)]
    return Rules(edges, 2 * params.rule_tolerance)
