"""Finding the lines of a page: an engine detects them, and the page's ink gives their edges."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pdfgauge.external.ocr_words import PixelBox
from pdfgauge.extractor.ocr.connected_components import Boxes, Components, Mask, dilated, runs
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage

# These are multiples of the letter size.
_SPECK, _SMALLEST_LETTER, _LARGEST_LETTER = 0.08, 0.5, 8
_WORD_GAP, _CELL_GAP, _GUTTER, _GUTTER_SIDES, _RAGGED_EDGE = 1.3, 3.5, 1.1, 4.5, 6
# A column may have few lines near its end, so a gutter is also sought further away.
_GUTTER_DEPTHS = 12, 40
# These are multiples of a line's thickness.
_OVERHANG, _MARK_GAP, _ROW_GAP, _MIN_LONG = 0.35, 0.3, 0.3, 1.8
_MAX_BLOTS_AROUND = 0.005
_MIN_PIXELS = 7
_TRANSPOSED = [1, 0, 3, 2]


class DetectedLine(NamedTuple):
    box: PixelBox
    runs_down: bool
    # The indexes of its connected components.
    members: Boxes
    # The engine passed over it, so it may be a blot.
    is_leftover: bool


def find_lines(
    page: PreprocessedImage, components: Components, detected: list[PixelBox], rules: Boxes
) -> Iterator[DetectedLine]:
    """Yield the detected lines, cut at rules and gutters, and the words that were passed over."""
    size = page.letter_size
    boxes = np.array([box for box in detected if not _is_stack(page, box)], int).reshape(-1, 4)
    # Tesseract may give a line no width.
    boxes = _outermost(boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 0], size)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    is_long = np.maximum(widths, heights) > _MIN_LONG * np.minimum(widths, heights)
    mostly_down = bool((heights - widths)[is_long].sum() > 0)
    down = np.where(is_long, heights > widths, mostly_down).tolist()
    owners = _owners(components, boxes, down, size)
    if len(leftovers := _leftovers(components, owners < 0, size, mostly_down)):
        boxes, down = np.vstack([boxes, leftovers]), down + [mostly_down] * len(leftovers)
        owners = _owners(components, boxes, down, size)
    for index, (box, runs_down) in enumerate(zip(boxes, down, strict=True)):
        sides, ink = (_TRANSPOSED, page.ink.T) if runs_down else ([0, 1, 2, 3], page.ink)
        members, is_leftover = np.flatnonzero(owners == index), index >= len(widths)
        if not members.size and not is_leftover:
            # It is too pale to count as ink.
            yield DetectedLine(tuple(box.tolist()), runs_down, members, True)
        parts = components.boxes[members][:, sides]
        cuts = _cuts(ink, box[sides], rules[:, sides], size)
        cells = np.searchsorted(cuts, parts[:, ::2].mean(axis=1))
        for cell in np.unique(cells):
            edges, is_kept = _ink_box(parts[cells == cell], box[sides])
            own = members[cells == cell][is_kept]
            if not _is_rule(ink[edges[1] : edges[3], edges[0] : edges[2]]):
                yield DetectedLine(tuple(edges[sides].tolist()), runs_down, own, is_leftover)


def _is_stack(page: PreprocessedImage, box: PixelBox) -> bool:
    """Return whether a box holds a column of short cells. Vertical text is set closer."""
    starts, ends = runs(page.ink[box[1] : box[3], box[0] : box[2]].sum(axis=1) > 0)
    rows = (ends - starts)[ends - starts > 0.8 * page.letter_size]
    return len(rows) > 1 and np.median(starts[1:] - ends[:-1]) > _ROW_GAP * np.median(rows)


def _is_rule(ink: Mask) -> bool:
    """Return whether a level line is too thin to be read, or is a solid bar."""
    height, width = ink.shape
    return bool(height < _MIN_PIXELS or (width > 2 * height and ink.mean() > 0.8))


def _outermost(boxes: Boxes, size: float) -> Boxes:
    """Return the boxes that lie in no larger one. Tesseract may make a line of some strokes."""
    starts, ends = boxes[:, None, :2] + size / 4, boxes[:, None, 2:] - size / 4
    is_in = ((starts >= boxes[:, :2]) & (ends <= boxes[:, 2:])).sum(axis=2) == 2
    outermost: Boxes = boxes[~(is_in & ~is_in.T).any(axis=1)]
    return outermost


def _owners(components: Components, boxes: Boxes, down: list[bool], size: float) -> Boxes:
    """Return the index of each component's line, or -1. Dots may lie well outside its box."""
    centres = (components.boxes[:, :2] + components.boxes[:, 2:]) / 2
    extents = components.boxes[:, 2:] - components.boxes[:, :2]
    owners = np.full(len(centres), -1)
    nearest = np.where(components.long < _SPECK * size, 0, np.inf)
    for index, (box, along) in enumerate(zip(boxes, map(int, down), strict=True)):
        offsets, sides = np.abs(centres - (box[:2] + box[2:]) / 2), np.maximum(box[2:] - box[:2], 1)
        beyond = (offsets[:, along] - sides[along] / 2).clip(0) / sides[1 - along]
        away = offsets[:, 1 - along] / sides[1 - along]
        reach = np.where(extents[:, 1 - along] < _SMALLEST_LETTER * size, 1, 0.5)
        is_own = (beyond < _OVERHANG) & (away < reach) & (away + beyond < nearest)
        owners[is_own], nearest[is_own] = index, (away + beyond)[is_own]
    return owners


def _leftovers(components: Components, is_free: Mask, size: float, down: bool) -> Boxes:
    """Return the runs of free letters that stand on clean paper, by run-length smoothing."""
    thickness = components.widths if down else components.heights
    is_letter = (thickness >= _SMALLEST_LETTER * size) & (components.long < _LARGEST_LETTER * size)
    is_letter &= 6 * components.short > components.long
    step = max(int(size / 8), 1)
    labels, margin = components.labels[::step, ::step], int(3 * size / step)
    letters, blots = (np.append(False, is_free & kind)[labels] for kind in (is_letter, ~is_letter))
    # The small strokes of an ideograph are no blots.
    words = dilated(letters, _WORD_GAP * size / step, int(not down))
    blots &= ~dilated(words, size / step, int(down))
    found = Components.of(dilated(words, 0.3 * size / step, int(down))).boxes
    around = (
        blots[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]
        for left, top, right, bottom in found
    )
    return step * (found[[view.mean() < _MAX_BLOTS_AROUND for view in around]] + (-1, -1, 1, 1))


def _cuts(ink: Mask, box: Boxes, rules: Boxes, size: float) -> list[int]:
    """Return where a rule, a wide gap or a gutter that parts other lines too cuts a line."""
    left, top, right, bottom = box.clip(0)
    is_upright = rules[:, 3] - rules[:, 1] > rules[:, 2] - rules[:, 0]
    middle, size = (top + bottom) / 2, max(size, (bottom - top) / 3)
    found = rules[is_upright & (rules[:, 1] < middle) & (middle < rules[:, 3]), 0].tolist()
    starts, ends = left + np.array(runs(ink[top:bottom, left:right].sum(axis=0) > 0))
    gaps = list(zip(ends, starts[1:], strict=False))
    found += [start for start, end in gaps if end - start > _CELL_GAP * size]
    for depth in _GUTTER_DEPTHS if any(end - start > _GUTTER * size for start, end in gaps) else ():
        reach = int(depth * size)
        for rows in (ink[max(top - reach, 0) : bottom], ink[top : bottom + reach]):
            found += _gutters(rows, left, right, size)
    return sorted(found)


def _gutters(rows: Mask, left: int, right: int, size: float) -> Iterator[int]:
    """Yield the white channels that have lines on both sides, of which one may be ragged."""
    starts, ends = left + np.array(runs(rows[:, left:right].sum(axis=0) > size / 3))
    for start, end in zip(ends, starts[1:], strict=False):
        flush, ragged = (
            [
                side.any(axis=1).sum()
                for side in (rows[:, :start][:, -reach:], rows[:, end:][:, :reach])
            ]
            for reach in (int(size), int(_RAGGED_EDGE * size))
        )
        if end - start > _GUTTER * size and min(max(flush), *ragged) > _GUTTER_SIDES * size:
            yield (start + end) // 2


def _ink_box(parts: Boxes, detected: Boxes) -> tuple[Boxes, Mask]:
    """Return the box of a level line's letters and their marks, and a mask of those parts."""
    lefts, tops, rights, bottoms = parts.T
    # A letter that touches the next line is thicker than the detected box.
    is_single = bottoms - tops < detected[3] - detected[1]
    if 2 * is_single.sum() <= len(parts):
        tops, bottoms = tops.clip(detected[1]), bottoms.clip(None, detected[3])
        is_single[:] = True
    is_letter = is_single & (2 * (bottoms - tops) >= np.percentile((bottoms - tops)[is_single], 80))
    top, bottom = tops[is_letter].min(), bottoms[is_letter].max()
    is_kept = np.maximum(top - bottoms, tops - bottom) < _MARK_GAP * (bottom - top)
    top, bottom = tops[is_kept & is_single].min(), bottoms[is_kept & is_single].max()
    return np.array([lefts[is_kept].min(), top, rights[is_kept].max(), bottom]), is_kept
