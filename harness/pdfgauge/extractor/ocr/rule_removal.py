"""Erasing rules and pictures from a preprocessed image, so that only letters remain."""

import numpy as np
from scipy import ndimage

from pdfgauge.extractor.ocr.connected_components import Boxes, Components, Mask, dilated
from pdfgauge.extractor.ocr.preprocessing import WHITE, PreprocessedImage

# These are multiples of the letter size.
_SHORTEST_RULE = 6
_SHORTEST_PART = 2.2
_THICKEST_RULE = 0.45
_LARGEST_LETTER = 12


def remove_rules(preprocessed: PreprocessedImage) -> Boxes:
    """Erase the rules and pictures in place, and return the boxes of the rules."""
    components, size = Components.of(preprocessed.ink), preprocessed.letter_size
    short, long = components.short, components.long
    found = [np.empty((0, 4), np.int64)]
    for index in np.flatnonzero(long > _SHORTEST_RULE * size):
        where, component = components.window(index)
        # An Arabic or a Hindi word has a long stroke too, but it is compact.
        is_frame = long[index] > 8 * size and component.mean() < 0.2
        is_frame = is_frame and (short[index] > 3 * size or _encloses_its_box(component))
        is_thin = (
            component.sum() < _THICKEST_RULE * size * long[index] and short[index] < 0.8 * size
        )
        if is_frame or is_thin:
            strokes = [_straight_strokes(component, _SHORTEST_PART * size, axis) for axis in (0, 1)]
            found += [
                Components.of(stroke).boxes + np.tile(components.boxes[index, :2], 2)
                for stroke in strokes
            ]
            erased = component if is_thin else strokes[0] | strokes[1]
        elif short[index] > _LARGEST_LETTER * size:
            erased = component
        else:
            continue
        _erase(preprocessed, where, erased)
    rules: Boxes = np.concatenate(found)
    # The black border round a page is no rule.
    return rules[(rules[:, 2:] - rules[:, :2]).min(axis=1) < 2 * size, :]


def _encloses_its_box(component: Mask) -> bool:
    return bool(ndimage.binary_fill_holes(component).mean() > 0.8)


def _straight_strokes(component: Mask, length: float, axis: int) -> Mask:
    """Return the long strokes along an axis, by morphological opening, allowing 1 px of waver."""
    thick = dilated(component, 3, 1 - axis)
    kept = ndimage.minimum_filter1d(thick, int(length) | 1, axis, mode="constant")
    return dilated(kept, length, axis)


def _erase(preprocessed: PreprocessedImage, where: tuple[slice, slice], pixels: Mask) -> None:
    """Turn the pixels white, together with the grey fringe around them."""
    fringe = 2
    down, across = where
    top, left = min(down.start, fringe), min(across.start, fringe)
    wider = np.s_[down.start - top : down.stop + fringe, across.start - left : across.stop + fringe]
    ink = preprocessed.ink[wider]
    mask = np.pad(pixels, ((top, fringe), (left, fringe)))[: ink.shape[0], : ink.shape[1]]
    ink[mask] = False
    preprocessed.grey[wider][ndimage.maximum_filter(mask, 2 * fringe + 1) & ~ink] = WHITE
