"""Boxes, intervals and frames.

A frame is the page turned so that lines of text run to the right and follow each other downwards.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from pdfgauge.model.document import Box

Interval = tuple[float, float]

# The angle of vertical text, in degrees clockwise.
DOWNWARDS = 90
# It stands in for a guessed page size, which must not cut off any text.
ANY_PAGE = (-1e5, -1e5, 1e5, 1e5)


class HasEdges(Protocol):
    left: float
    top: float
    right: float
    bottom: float


def bounds(items: Sequence[HasEdges]) -> Box:
    first = items[0]
    left, top, right, bottom = first.left, first.top, first.right, first.bottom
    for item in items:
        left = item.left if item.left < left else left
        top = item.top if item.top < top else top
        right = item.right if item.right > right else right
        bottom = item.bottom if item.bottom > bottom else bottom
    return left, top, right, bottom


def enclosing_box(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def clipped(box: Box, to: Box) -> Box:
    # Calls of `min` and `max` would take three times as long.
    left, top, right, bottom = box
    return (
        to[0] if to[0] > left else left,
        to[1] if to[1] > top else top,
        to[2] if to[2] < right else right,
        to[3] if to[3] < bottom else bottom,
    )


def contains(outer: Box, inner: Box) -> bool:
    left, top, right, bottom = outer
    return left <= inner[0] and top <= inner[1] and inner[2] <= right and inner[3] <= bottom


def overlap_across(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2]


def area_of(box: Box) -> float:
    left, top, right, bottom = box
    return (right - left) * (bottom - top) if right > left and bottom > top else 0


def shared_area(one: Box, other: Box) -> float:
    return area_of(clipped(one, other))


def turned(box: Box, angle: float) -> Box:
    """Convert a box from the frame at this angle to the page. The negative angle converts back."""
    if not angle:
        return box
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    corners = [(x, y) for x in box[::2] for y in box[1::2]]
    xs, ys = [x * cos - y * sin for x, y in corners], [x * sin + y * cos for x, y in corners]
    return min(xs), min(ys), max(xs), max(ys)


def on_page(box: Box, angle: float) -> Box:
    """Convert a box from the frame at this angle to the page, rounded for output."""
    left, top, right, bottom = turned(box, angle)
    return round(left, 2), round(top, 2), round(right, 2), round(bottom, 2)


def merged(intervals: Iterable[Interval], gap: float) -> list[Interval]:
    """Return the intervals in order, with those that are nearer than `gap` joined."""
    joined: list[Interval] = []
    for start, end in sorted(intervals):
        if joined and start - joined[-1][1] < gap:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
