"""Glyphs and boxes in a frame: turned so that lines run to the right and follow each other down."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from pdfgauge.model.document import Box

# In degrees clockwise.
DOWNWARDS = 90


@dataclass(slots=True)
class Glyph:
    """One or more glyphs whose characters stay together. `middle` is that of the em square."""

    text: str
    left: float
    right: float
    middle: float
    size: float
    font: str


class Placed(Protocol):
    left: float
    top: float
    right: float
    bottom: float


def bounds(items: Sequence[Placed]) -> Box:
    return (
        min([each.left for each in items]),
        min([each.top for each in items]),
        max([each.right for each in items]),
        max([each.bottom for each in items]),
    )


def around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Box, other: Box) -> float:
    """The area that they share."""
    width = min(one[2], other[2]) - max(one[0], other[0])
    height = min(one[3], other[3]) - max(one[1], other[1])
    return width * height if width > 0 and height > 0 else 0


def box_of(glyph: Glyph, angle: float) -> Box:
    """On the page."""
    half = glyph.size / 2
    return turned((glyph.left, glyph.middle - half, glyph.right, glyph.middle + half), angle)


def turned(box: Box, angle: float) -> Box:
    """From the frame at this angle to the page, or back with its negative."""
    if not angle:
        return box
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    corners = [(x, y) for x in box[::2] for y in box[1::2]]
    xs, ys = [x * cos - y * sin for x, y in corners], [x * sin + y * cos for x, y in corners]
    return min(xs), min(ys), max(xs), max(ys)


def on_page(box: Box, angle: float) -> Box:
    left, top, right, bottom = turned(box, angle)
    return round(left, 2), round(top, 2), round(right, 2), round(bottom, 2)


def merged(spans: Iterable[tuple[float, float]], gap: float) -> list[tuple[float, float]]:
    """The stretches that the spans cover, joined where they are nearer than `gap`."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if joined and start - joined[-1][1] < gap:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
