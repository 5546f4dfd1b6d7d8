"""Printing a PDF again through Ghostscript or Cairo, as print drivers do."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter, minimum_filter

from pdfgauge.external.programs import call, version_of
from pdfgauge.external.raster import page_images
from pdfgauge_generators.errors import FixtureError

NO_REPRINT = "none"
_DPI = 144
# In pixels, both ways together: Cairo rounds a page's size, which moves its content by a point.
_WINDOW = 7
# Half of the grey levels, since smoothing makes thin lines and gaps lighter or darker.
_MAX_DIFFERENCE = 128
# The tip of a line may vanish. A full stop has more pixels.
_MAX_CHANGED_PIXELS = 3


@dataclass(frozen=True)
class Reprint:
    """A program that reads a PDF from standard input and writes another to standard output."""

    program: str
    arguments: str
    version_flag: str

    def version(self) -> str:
        return version_of(self.program, self.version_flag)

    def applied(self, pdf: bytes) -> bytes:
        """Return the PDF printed again. Raise if a page no longer looks the same."""
        printed = call(self.program, self.arguments.split(), stdin=pdf)
        pages = zip(page_images(pdf, _DPI), page_images(printed, _DPI), strict=True)
        for number, images in enumerate(pages, 1):
            before, after = (np.asarray(image, np.int16) for image in images)
            if not (_is_within(before, after) and _is_within(after, before)):
                raise FixtureError(f"page {number} looks different after {self.program}")
        return printed


def _is_within(image: NDArray[np.int16], other: NDArray[np.int16]) -> bool:
    """Return whether each pixel's shade also occurs near that place in the other image."""
    # A shift leaves a white strip at the page's edge.
    common = tuple(slice(_WINDOW, side - _WINDOW) for side in np.minimum(image.shape, other.shape))
    darkest, lightest = minimum_filter(other, _WINDOW), maximum_filter(other, _WINDOW)
    excess = np.maximum(darkest[common] - image[common], image[common] - lightest[common])
    return int(np.count_nonzero(excess > _MAX_DIFFERENCE)) <= _MAX_CHANGED_PIXELS


REPRINTS = {
    "ghostscript": Reprint(
        "gs",
        "-q -sstdout=%stderr -sDEVICE=pdfwrite -dAutoRotatePages=/None -dPrinted -o - -",
        "--version",
    ),
    # By default, a page whose size is not a whole number of points is moved.
    "cairo": Reprint("pdftocairo", "-pdf -origpagesizes -noshrink -nocenter - -", "-v"),
}
