"""Connected components of ink. A box is left, top, right and bottom, in pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Mask = NDArray[np.bool_]
Boxes = NDArray[np.int64]

_SPECK_PIXELS = 3


@dataclass(frozen=True)
class Components:
    # The component of each pixel, counted from 1. Paper is 0.
    labels: NDArray[np.int32]
    boxes: Boxes

    @classmethod
    def of(cls, ink: Mask) -> "Components":
        ndimage.label(ink, np.ones((3, 3)), output=(labels := np.empty(ink.shape, np.int32)))
        found = ndimage.find_objects(labels)
        boxes = [(across.start, down.start, across.stop, down.stop) for down, across in found]
        return cls(labels, np.array(boxes, np.int64).reshape(-1, 4))

    @property
    def widths(self) -> Boxes:
        return self.boxes[:, 2] - self.boxes[:, 0]

    @property
    def heights(self) -> Boxes:
        return self.boxes[:, 3] - self.boxes[:, 1]

    @property
    def short(self) -> Boxes:
        return np.minimum(self.widths, self.heights)

    @property
    def long(self) -> Boxes:
        return np.maximum(self.widths, self.heights)

    @cached_property
    def letter_size(self) -> float:
        """Return a typical letter's size at any rotation (about 0.6 em), or 0 without letters."""
        sizes = np.minimum(self.long, 1.25 * self.short)[self.short >= _SPECK_PIXELS]
        if not sizes.size:
            return 0
        # Dots are many, and a picture or a frame is large.
        weights = np.minimum(sizes, 2 * np.percentile(sizes, 90, method="lower"))
        return float(np.percentile(sizes, 60, weights=weights, method="inverted_cdf"))

    def window(self, index: int | np.integer) -> tuple[tuple[slice, slice], Mask]:
        """Return the slices of a component's box, and a mask of its own pixels in that box."""
        left, top, right, bottom = self.boxes[index]
        where = np.s_[top:bottom, left:right]
        return where, self.labels[where] == index + 1


def dilated(ink: Mask, length: float, axis: int) -> Mask:
    found: Mask = ndimage.maximum_filter1d(ink, int(length) | 1, axis)
    return found


def runs(is_inked: Mask) -> tuple[Boxes, Boxes]:
    """Return the starts and the ends of the runs of True."""
    edges = np.flatnonzero(np.diff(is_inked, prepend=False, append=False))
    return edges[::2], edges[1::2]
