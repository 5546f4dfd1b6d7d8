"""The segments of a page: the stretches of Tesseract's lines between wide gaps."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from statistics import median, median_low

import regex

from pdfgauge.check.ocr_reference import OcrReference, OcrWord
from pdfgauge.check.tokens import tokens_of
from pdfgauge.external.ocr_words import Box, union
from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS
from pdfgauge.text.scripts import script_of

# A gap of this many times a line's height lies between cells or columns, and not between words.
_WIDE_GAP = 1.3
# Tesseract's boxes of ideographs are loose.
_WIDE_GAP_IN_CJK = 2
# Words are in line if they begin this near across, and lie this near down the page.
_STOP_SLACK, _STOP_REACH = 0.2, 10
_UPRIGHT = ("up", "down")
_TALLEST_WORD = 1.35
_RIGHT_TO_LEFT = regex.compile(rf"(?V1)[[{RIGHT_TO_LEFT_CLASS}]&&\p{{L}}]")


@dataclass(frozen=True)
class Segment:
    text: str
    tokens: tuple[str, ...]
    # As fractions of the page as it is shown.
    box: Box
    # The box on the page once that is turned, or mirrored, for its text to run from left to right.
    # It is None for a segment that runs across the others.
    frame_box: Box | None
    # The number of Tesseract's line.
    line: int


@lru_cache(maxsize=8)
def segments_of(reference: OcrReference) -> list[Segment]:
    """Return the segments in Tesseract's order."""
    lines = [list(words) for _, words in groupby(reference.words, lambda word: word.line)]
    script = script_of(reference.text)
    is_mirrored = script in ("arabic", "hebrew")
    directions = [_direction(line, reference.aspect, is_mirrored=is_mirrored) for line in lines]
    lengths: Counter[str] = Counter()
    for line, direction in zip(lines, directions, strict=True):
        lengths[direction] += len(line) if direction else 0
    main = max(lengths, key=lengths.__getitem__, default="") or ("left" if is_mirrored else "right")
    gap = _WIDE_GAP_IN_CJK if script in ("japanese", "chinese") else _WIDE_GAP
    frames = [
        direction if direction and (direction in _UPRIGHT) != (main in _UPRIGHT) else main
        for direction in directions
    ]
    boxes = [
        [_in_frame(word.box, frame, reference.aspect, is_mirrored=is_mirrored) for word in line]
        for line, frame in zip(lines, frames, strict=True)
    ]
    stops = sorted(line[index] for line in boxes for index in _cuts(line, gap, []))
    segments = []
    for line, line_boxes, frame in zip(lines, boxes, frames, strict=True):
        for group in _groups(line, line_boxes, _cuts(line_boxes, gap, stops)):
            text = " ".join(line[index].text for index in group)
            box = union([line[index].box for index in group])
            frame_box = _body([line_boxes[index] for index in group]) if frame == main else None
            segments.append(Segment(text, tuple(tokens_of(text)), box, frame_box, line[0].line))
    return [segment for segment in segments if segment.tokens]


def _direction(line: list[OcrWord], aspect: float, *, is_mirrored: bool) -> str:
    """Return where a line runs, or "" if it has under two words of the page's direction."""
    line = [word for word in line if not is_mirrored or _RIGHT_TO_LEFT.search(word.text)]
    if len(line) < 2:
        return ""
    first, last = line[0].box, line[-1].box
    across = (last[0] + last[2] - first[0] - first[2]) * aspect
    down = last[1] + last[3] - first[1] - first[3]
    if abs(down) > abs(across):
        return "down" if down > 0 else "up"
    return "right" if across > 0 else "left"


def _in_frame(box: Box, direction: str, aspect: float, *, is_mirrored: bool) -> Box:
    left, top, right, bottom = box[0] * aspect, box[1], box[2] * aspect, box[3]
    start, upper, end, lower = {
        "right": (left, top, right, bottom),
        "left": (-right, -bottom, -left, -top),
        "down": (top, -right, bottom, -left),
        "up": (-bottom, left, -top, right),
    }[direction]
    return (start, -lower, end, -upper) if is_mirrored else (start, upper, end, lower)


def _cuts(boxes: list[Box], gap: float, stops: list[Box]) -> set[int]:
    """Return the words of a line that follow a wide gap, or stand in line with two that do.

    `stops` holds the boxes of the page's words that follow a wide gap, in sorted order.
    """
    height = median(box[3] - box[1] for box in boxes)
    first, *others = _by_place(boxes)
    cuts, end, slack = set(), boxes[first][2], _STOP_SLACK * height
    for index in others:
        left, top, right, _ = boxes[index]
        aligned = stops[bisect(stops, (left - slack,)) : bisect(stops, (left + slack,))]
        near = sum(abs(stop[1] - top) < _STOP_REACH * height for stop in aligned)
        if left - end > gap * height or (near >= 2 and left > end):
            cuts.add(index)
        end = max(end, right)
    return cuts


def _groups(line: list[OcrWord], boxes: list[Box], cuts: set[int]) -> list[list[int]]:
    """Return the indices of a line's words, cut at `cuts` and at rules that were read as bars."""
    groups: list[list[int]] = [[]]
    for index in _by_place(boxes):
        if index in cuts or line[index].text == "|":
            groups.append([])
        if line[index].text != "|":
            groups[-1].append(index)
    return sorted(sorted(group) for group in groups if group)


def _by_place(boxes: list[Box]) -> list[int]:
    """Return the indices from left to right, since a line's words may run in both directions."""
    return sorted(range(len(boxes)), key=boxes.__getitem__)


def _body(boxes: list[Box]) -> Box:
    """Return the box round some words, without the few that Tesseract makes too tall."""
    usual = median_low(box[3] - box[1] for box in boxes)
    left, _, right, _ = union(boxes)
    bodies = [box for box in boxes if box[3] - box[1] <= _TALLEST_WORD * usual]
    return left, min(box[1] for box in bodies), right, max(box[3] for box in bodies)
