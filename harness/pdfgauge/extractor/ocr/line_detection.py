"""Finding the lines of a preprocessed image, in any script. A line ends at a gutter or a rule."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from pdfgauge.extractor.ocr.connected_components import Boxes, Components, Mask, dilated

PixelBox = tuple[int, int, int, int]

# These are multiples of the letter size.
_SMALLEST_BODY = 0.5
_SPECK = 0.1
_LETTER_GAP = 0.45
_WORD_GAP = 1.1
_SHORTEST_COLUMN = 4.5
_WIDEST_SPACE = 1.5
_LARGE = 3.5
_WIDEST_STRETCH = 5
_GUTTER_DEPTH = 5.5
# An image with more components is a halftone photograph.
_MAX_COMPONENTS = 100_000


def vertical_mask(components: Components, size: float) -> Mask:
    """Return a mask of the components in vertical lines. Letters lie closest along their line."""
    step = max(int(size / 10), 1)
    labels = components.labels[::step, ::step]
    ink = labels > 0
    across, down = (Components.of(dilated(ink, _LETTER_GAP * size / step, axis)) for axis in (1, 0))
    votes = np.log(down.heights[down.labels[ink] - 1] / across.widths[across.labels[ink] - 1])
    is_usual = bool(votes.sum() > 0)
    # A stretch of components goes the other way only if they clearly join up that way.
    stretches = Components.of(dilated(ink, _WORD_GAP * size / step, int(is_usual))).labels[ink]
    joined, own = (across, components.widths) if is_usual else (down, components.heights)
    lengths = (joined.widths if is_usual else joined.heights)[joined.labels[ink] - 1]
    counts = np.maximum(np.bincount(stretches), 1)
    leaning = np.bincount(stretches, -votes if is_usual else votes) / counts
    joining = np.bincount(stretches, np.log(lengths * step / own[labels[ink] - 1])) / counts
    # An Arabic letter under its vowel marks is a stack too, but a short one.
    longest = ndimage.maximum(lengths * step, stretches, np.arange(len(leaning)))
    is_other = (leaning > 0.7) & (joining > 0.7) & (is_usual | (longest > _SHORTEST_COLUMN * size))
    found = np.full(len(components.boxes), is_usual)
    found[labels[ink] - 1] = is_other[stretches] != is_usual
    return found


def find_lines(ink: Mask, boxes: Boxes, rules: Boxes, size: float) -> list[PixelBox]:
    """Return the boxes of the horizontal lines, without the marks above and below them."""
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    is_body = heights >= _SMALLEST_BODY * size
    is_speck = np.maximum(widths, heights) < _SPECK * size
    if len(boxes) > _MAX_COMPONENTS or not is_body.any():
        return []
    is_large = heights > _LARGE * size
    # Large components are chained separately at first, or a picture would absorb the lines by it.
    kinds = (list(map(tuple, boxes[mask].tolist())) for mask in (is_body & ~is_large, is_large))
    lines = _chained([line for kind in kinds for line in _chained(kind, size)], size)
    lines = [part for line in lines for part in _split_stacked(ink, line, size)]
    lines = _chained(lines + list(map(tuple, boxes[~is_body & ~is_speck].tolist())), size)
    lines = _join_across_spaces(ink, lines, size)
    upright = rules[rules[:, 3] - rules[:, 1] > rules[:, 2] - rules[:, 0]]
    return [part for line in lines for part in _split_at_rules(ink, line, upright)]


def with_marks(lines: list[PixelBox], size: float, *, has_ruby: bool) -> list[PixelBox]:
    """Return the lines, grown to include their dots and vowel marks. Ruby stays separate."""
    boxes = np.array(lines).reshape(-1, 4)
    grown, heights = boxes.copy(), boxes[:, 3] - boxes[:, 1]
    is_kept = heights >= _SMALLEST_BODY * size
    for index in np.flatnonzero(~is_kept if has_ruby else heights < 1.2 * size):
        left, top, right, bottom = boxes[index]
        gaps = np.maximum(boxes[:, 1] - bottom, top - boxes[:, 3]) / heights
        is_host = (heights > 1.6 * heights[index]) & (gaps < (0 if has_ruby else 0.3))
        is_host &= (boxes[:, 0] - size < left) & (right < boxes[:, 2] + size)
        if is_host.any():
            host = np.where(is_host, gaps, np.inf).argmin()
            grown[host, :2] = np.minimum(grown[host, :2], (left, top))
            grown[host, 2:] = np.maximum(grown[host, 2:], (right, bottom))
            is_kept[index] = False
    return list(map(tuple, grown[is_kept].tolist()))


def _chained(boxes: list[PixelBox], size: float) -> list[PixelBox]:
    """Merge the boxes that lie side by side, repeatedly, until no more can be merged."""
    lines: list[PixelBox] = []
    buckets: dict[int, list[int]] = {}
    step = 2 * size
    for left, top, right, bottom in sorted(boxes):
        best, best_overlap = None, 0.5
        near = range(int(top // step), int(bottom // step) + 1)
        for index in {line for bucket in near for line in buckets.get(bucket, ())[-12:]}:
            start, upper, end, lower = lines[index]
            thinner, thicker = sorted((bottom - top, lower - upper))
            reach = max(min(0.9 * thicker, _WIDEST_SPACE * size), 0.5 * thicker)
            shared = (min(bottom, lower) - max(top, upper)) / thinner + thicker / 1e4
            length = right - left if bottom - top < lower - upper else end - start
            is_word = thinner > _SMALLEST_BODY * size and length > 2 * thinner
            is_apart = thicker > _LARGE * size and is_word and thinner < 0.42 * thicker
            if left - end < reach and shared > best_overlap and not is_apart:
                best, best_overlap = index, shared
        if best is None:
            best = len(lines)
            lines.append((left, top, right, bottom))
        else:
            start, upper, end, lower = lines[best]
            lines[best] = (start, min(top, upper), max(end, right), max(bottom, lower))
        for bucket in near:
            if best not in (listed := buckets.setdefault(bucket, []))[-12:]:
                listed.append(best)
    return _chained(lines, size) if len(lines) < len(boxes) else lines


def _split_stacked(ink: Mask, line: PixelBox, size: float) -> Iterator[PixelBox]:
    """Split lines that touch, or that a drop cap joins, at their projection profile's minimum."""
    left, top, right, bottom = line
    if bottom - top > 2.4 * size and right - left > 2 * (bottom - top):
        profile = ink[top:bottom, left:right].sum(axis=1)
        above, below = (np.maximum.accumulate(profile[::way])[::way] for way in (1, -1))
        peaks = np.minimum(above, below)
        depths = np.where(peaks > 0.2 * profile.max(), profile / (peaks + 1), 1)
        margin = int(0.7 * size)
        if depths[cut := margin + int(depths[margin:-margin].argmin())] < 0.12:
            for upper, lower in ((top, top + cut), (top + cut, bottom)):
                found = Components.of(ink[upper:lower, left:right]).boxes + np.tile(
                    (left, upper), 2
                )
                for part in _chained(list(map(tuple, found.tolist())), size):
                    yield from _split_stacked(ink, part, size)
            return
    yield line


def _join_across_spaces(ink: Mask, lines: list[PixelBox], size: float) -> list[PixelBox]:
    """Join lines across wide spaces, which unlike gutters end at the lines above and below."""
    boxes = np.array(lines)
    heights = boxes[:, 3] - boxes[:, 1]
    bridges = []
    for left, top, right, bottom in (line for line in lines if line[3] - line[1] > size / 2):
        shared = np.minimum(boxes[:, 3], bottom) - np.maximum(boxes[:, 1], top)
        is_next = (shared > 0.6 * np.maximum(heights, bottom - top)) & (boxes[:, 0] > right)
        end = int(boxes[is_next, 0].min(initial=right + _WIDEST_STRETCH * size))
        if end - right < int(_WIDEST_STRETCH * size):
            depth = int(_GUTTER_DEPTH * size)
            views = (
                ink[max(top - depth, 0) : bottom, right:end],
                ink[top : bottom + depth, right:end],
            )
            if all(dilated(view, size, 1).any(axis=0).all() for view in views):
                bridges.append((left, top, end, bottom))
    return _chained(lines + bridges, size) if bridges else lines


def _split_at_rules(ink: Mask, line: PixelBox, rules: Boxes) -> Iterator[PixelBox]:
    left, top, right, bottom = line
    middle, places = (top + bottom) / 2, (rules[:, 0] + rules[:, 2]) // 2
    crosses = (rules[:, 1] < middle) & (middle < rules[:, 3]) & (left < places) & (places < right)
    cuts = sorted(places[crosses].tolist())
    if not cuts:
        yield line
    for start, end in zip([left, *cuts], [*cuts, right], strict=True) if cuts else ():
        ys, xs = np.nonzero(ink[top:bottom, start:end])
        if len(xs):
            yield start + xs.min(), top + ys.min(), start + xs.max() + 1, top + ys.max() + 1
