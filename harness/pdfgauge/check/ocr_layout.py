"""The segments of a page: the stretches of Tesseract's lines between wide gaps."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from statistics import median, median_low

from pdfgauge.check.ocr_reference import OcrReference, OcrWord
from pdfgauge.check.tokens import tokens_of
from pdfgauge.external.ocr_words import Box, union
from pdfgauge.text.scripts import script_of

# A gap of this many times a line's height lies between cells or columns, and not between words.
_WIDE_GAP = 1.3
# Tesseract's boxes of ideographs are loose.
_WIDE_GAP_IN_CJK = 2
_TALLEST_WORD = 1.35


@dataclass(frozen=True)
class Segment:
    text: str
    tokens: tuple[str, ...]
    # As fractions of the page as it is shown.
    box: Box
    # The box on the page once that is turned, or mirrored, for its text to run from left to right.
    # It is None for a segment that runs across the others.
    frame_box: Box | None


def segments_of(reference: OcrReference) -> list[Segment]:
    """Return the segments in Tesseract's order."""
    lines = [list(words) for _, words in groupby(reference.words, lambda word: word.line)]
    directions = [_direction(line, reference.aspect) for line in lines]
    lengths: Counter[str] = Counter()
    for line, direction in zip(lines, directions, strict=True):
        lengths[direction] += len(line) if direction else 0
    main = max(lengths, key=lengths.__getitem__, default="") or "right"
    script = script_of(reference.text)
    if main in ("right", "left") and script in ("arabic", "hebrew"):
        main = "mirrored"
    gap = _WIDE_GAP_IN_CJK if script in ("japanese", "chinese") else _WIDE_GAP
    segments = []
    for line, direction in zip(lines, directions, strict=True):
        is_across = bool(direction) and (direction in ("up", "down")) != (main in ("up", "down"))
        frame = direction if is_across else main
        boxes = [_in_frame(word.box, frame, reference.aspect) for word in line]
        for group in _cut(line, boxes, gap):
            text = " ".join(line[index].text for index in group)
            box = union([line[index].box for index in group])
            frame_box = None if is_across else _body([boxes[index] for index in group])
            segments.append(Segment(text, tuple(tokens_of(text)), box, frame_box))
    return [segment for segment in segments if segment.tokens]


def _direction(line: list[OcrWord], aspect: float) -> str:
    """Return where a line runs, or "" if it is one word."""
    if len(line) == 1:
        return ""
    first, last = line[0].box, line[-1].box
    across = (last[0] + last[2] - first[0] - first[2]) * aspect
    down = last[1] + last[3] - first[1] - first[3]
    if abs(down) > abs(across):
        return "down" if down > 0 else "up"
    return "right" if across > 0 else "left"


def _in_frame(box: Box, direction: str, aspect: float) -> Box:
    left, top, right, bottom = box[0] * aspect, box[1], box[2] * aspect, box[3]
    return {
        "right": (left, top, right, bottom),
        "mirrored": (-right, top, -left, bottom),
        "left": (-right, -bottom, -left, -top),
        "down": (top, -right, bottom, -left),
        "up": (-bottom, left, -top, right),
    }[direction]


def _cut(line: list[OcrWord], boxes: list[Box], gap: float) -> list[list[int]]:
    """Return the indices of a line's words, cut at wide gaps and at rules that read as bars."""
    height = median(box[3] - box[1] for box in boxes)
    group_of, group, end = {}, 0, None
    # By place, since a line's words may run in both directions.
    for index in sorted(range(len(line)), key=boxes.__getitem__):
        left, _, right, _ = boxes[index]
        group += end is not None and (left - end > gap * height or line[index].text == "|")
        group_of[index], end = group, right if end is None else max(end, right)
    groups: dict[int, list[int]] = {}
    for index, word in enumerate(line):
        if word.text != "|":
            groups.setdefault(group_of[index], []).append(index)
    return list(groups.values())


def _body(boxes: list[Box]) -> Box:
    """Return the box round some words, without the few that Tesseract makes too tall."""
    usual = median_low(box[3] - box[1] for box in boxes)
    left, _, right, _ = union(boxes)
    bodies = [box for box in boxes if box[3] - box[1] <= _TALLEST_WORD * usual]
    return left, min(box[1] for box in bodies), right, max(box[3] for box in bodies)
