"""Printing a PDF again through Ghostscript or Cairo, as print drivers do."""

from dataclasses import dataclass

import numpy as np
from PIL import ImageChops, ImageFilter

from pdfgauge.external.programs import call, version_of
from pdfgauge.external.raster import page_images
from pdfgauge_generators.errors import FixtureError

NO_REPRINT = "none"
_DPI = 216
_BLUR_PIXELS = 4
# In grey levels, after a blur that forgives a shift of one pixel but not a lost letter.
_MAX_DIFFERENCE = 40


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
            before, after = (
                image.filter(ImageFilter.GaussianBlur(_BLUR_PIXELS)) for image in images
            )
            if np.asarray(ImageChops.difference(before, after)).max() > _MAX_DIFFERENCE:
                raise FixtureError(f"page {number} looks different after {self.program}")
        return printed


REPRINTS = {
    "ghostscript": Reprint(
        "gs",
        "-q -sstdout=%stderr -sDEVICE=pdfwrite -dAutoRotatePages=/None -dPrinted -o - -",
        "--version",
    ),
    # By default, a page whose size is not a whole number of points is moved.
    "cairo": Reprint("pdftocairo", "-pdf -origpagesizes -noshrink -nocenter - -", "-v"),
}
