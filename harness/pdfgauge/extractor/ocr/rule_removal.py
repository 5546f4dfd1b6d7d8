"""Taking rules and pictures off a preprocessed, so that only letters remain."""

import numpy as np
from scipy import ndimage

from pdfgauge.extractor.ocr.connected_components import Boxes, Mask, Shapes, smeared
from pdfgauge.extractor.ocr.preprocessing import WHITE, PreprocessedImage

# In letter sizes.
_SHORTEST_RULE = 6
_SHORTEST_PART = 2.2
_THICKEST_RULE = 0.45
_LARGEST_LETTER = 12


def lift_rules(preprocessed: PreprocessedImage) -> Boxes:
    """Erase them from the preprocessed, and return their boxes."""
    shapes, size = Shapes.of(preprocessed.ink), preprocessed.letter_size
    short, long = np.sort([shapes.widths, shapes.heights], axis=0)
    found = [np.empty((0, 4), np.int64)]
    for index in np.flatnonzero(long > _SHORTEST_RULE * size):
        where, shape = shapes.window(index)
        # An Arabic or a Hindi word has a long stroke too, but it is compact.
        is_frame = long[index] > 8 * size and shape.mean() < 0.2
        is_frame = is_frame and (short[index] > 3 * size or _encloses_its_box(shape))
        is_thin = shape.sum() < _THICKEST_RULE * size * long[index] and short[index] < 0.8 * size
        if is_frame or is_thin:
            strokes = [_straight(shape, _SHORTEST_PART * size, axis) for axis in (0, 1)]
            found += [
                Shapes.of(each).boxes + np.tile(shapes.boxes[index, :2], 2) for each in strokes
            ]
            erased = shape if is_thin else strokes[0] | strokes[1]
        elif short[index] > _LARGEST_LETTER * size:
            erased = shape
        else:
            continue
        _erase(preprocessed, where, erased)
    return np.concatenate(found)


def _encloses_its_box(shape: Mask) -> bool:
    return bool(ndimage.binary_fill_holes(shape).mean() > 0.8)


def _straight(shape: Mask, length: float, axis: int) -> Mask:
    """A thin rule wavers by a pixel, so it is thickened first."""
    thick = smeared(shape, 3, 1 - axis)
    kept = ndimage.minimum_filter1d(thick, int(length) | 1, axis, mode="constant")
    return smeared(kept, length, axis)


def _erase(preprocessed: PreprocessedImage, where: tuple[slice, slice], pixels: Mask) -> None:
    """With the grey fringe around them."""
    fringe = 2
    down, across = where
    top, left = min(down.start, fringe), min(across.start, fringe)
    wider = np.s_[down.start - top : down.stop + fringe, across.start - left : across.stop + fringe]
    ink = preprocessed.ink[wider]
    mask = np.pad(pixels, ((top, fringe), (left, fringe)))[: ink.shape[0], : ink.shape[1]]
    ink[mask] = False
    preprocessed.grey[wider][ndimage.maximum_filter(mask, 2 * fringe + 1) & ~ink] = WHITE
