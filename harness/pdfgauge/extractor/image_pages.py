"""Reading PNG, JPEG and TIFF files, a page for each frame."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageMath, ImageOps

from pdfgauge.errors import InputError
from pdfgauge.extractor.document import Page
from pdfgauge.extractor.drawing import Drawing, Picture
from pdfgauge.extractor.routing import Router
from pdfgauge.programs.pages import MOST_PIXELS, POINTS_PER_INCH, TooLargeError, check_pixels
from pdfgauge.text.display import cause_of

_FORMATS = ("PNG", "JPEG", "TIFF")
_SIDEWAYS = (5, 6, 7, 8)
_ORIENTATION = 0x0112
# Files without a resolution often give 0 or 1.
_LEAST_DPI = 20


@contextmanager
def opened_image(source: Path | bytes, name: object) -> Iterator[Image.Image]:
    """Only its header is read."""
    try:
        with _quietly():
            image = Image.open(
                BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS
            )
        check_pixels(*image.size)
    except (Image.DecompressionBombError, TooLargeError):
        raise InputError(
            f"{name}: over the limit of {MOST_PIXELS:,} pixels; scan it at a lower resolution"
        ) from None
    except Exception:
        raise InputError(f"{name}: the image is damaged or cut off") from None
    with image:
        yield image


def image_pages(image: Image.Image, name: object, router: Router) -> Iterator[Page]:
    # The other frames of a PNG or a JPEG are an animation or a preview.
    for number in count(1) if image.format == "TIFF" else [1]:
        try:
            with _quietly():
                image.seek(number - 1)
                check_pixels(*image.size)
                scan, dpi = _upright_grey(image)
        except EOFError:
            return
        except Exception as error:  # A damaged file can trip a decoder anywhere.
            if number == 1:
                raise InputError(
                    f"{name}: the image is damaged or cut off ({cause_of(error)})"
                ) from None
            yield Page(number, 0, 0, status="damaged", damage=cause_of(error))
            if image.tell() < number - 1:
                return
            continue
        width, height = (round(side * POINTS_PER_INCH / dpi, 2) for side in scan.size)
        page, paper = Page(number, width, height), (0, 0, width, height)
        drawing = Drawing(pictures=[Picture(paper, *scan.size)])
        router.read(page, drawing, paper, lambda *_, scan=scan: scan)
        yield page


def _upright_grey(image: Image.Image) -> tuple[Image.Image, float]:
    across, down = map(float, image.info.get("dpi", (0, 0)))
    if not (across >= _LEAST_DPI and down >= _LEAST_DPI):
        across = down = POINTS_PER_INCH
    if image.getexif().get(_ORIENTATION) in _SIDEWAYS:
        across, down = down, across
    frame = ImageOps.exif_transpose(image)
    if frame.mode.startswith("I"):
        deep = frame.convert("I")
        frame = ImageMath.lambda_eval(lambda given: given["deep"] / 257, deep=deep)
    elif frame.has_transparency_data:
        frame = Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
    grey, dpi = frame.convert("L"), max(across, down)
    # A fax has pixels twice as tall as they are wide.
    if 1.01 < dpi / min(across, down) < 3:
        grey = grey.resize((round(grey.width * dpi / across), round(grey.height * dpi / down)))
    return grey, dpi


@contextmanager
def _quietly() -> Iterator[None]:
    """Pillow warns of sizes that are below our limit, and of odd tags."""
    with warnings.catch_warnings(action="ignore"):
        yield
