"""A PNG, JPEG or TIFF file as a source of pages."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps, ImageStat
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import TiffImageFile

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import MAX_PIXELS, POINTS_PER_INCH, TooLargeError, check_pixels
from pdfgauge.extractor.page_content import PageContent, Picture, SourcePage, unreadable_page
from pdfgauge.model.document import Page
from pdfgauge.text.display import cause_of

_FORMATS = ("PNG", "JPEG", "TIFF")
_SIDEWAYS = (5, 6, 7, 8)
# Bits of NewSubfileType, and a value of the older SubfileType.
_REDUCED_OR_MASK, _REDUCED = 0b101, 2
# Files without a resolution often give 0 or 1.
_MIN_DPI = 20


@contextmanager
def open_image(source: Path | bytes, name: str) -> Iterator[Image.Image]:
    """Open an image, and read only its header."""
    # Given a name, Pillow maps an uncompressed TIFF into memory, and garbles one that is turned.
    with BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        try:
            with _quietly():
                image = Image.open(file, formats=_FORMATS)
            check_pixels(*image.size)
        except (Image.DecompressionBombError, TooLargeError):
            raise InputError(
                f"{name}: over the limit of {MAX_PIXELS:,} pixels; scan it at a lower resolution"
            ) from None
        except Exception:
            raise InputError(f"{name}: the image is damaged or cut off") from None
        with image:
            yield image


def image_pages(image: Image.Image, name: str) -> Iterator[SourcePage | Page]:
    """Yield a SourcePage for each frame, or an empty Page marked as damaged if unreadable.

    Raise InputError if the first page is unreadable, or if there is none.
    """
    number = 0
    # The other frames of a PNG or a JPEG are an animation or a preview.
    for frame in count() if image.format == "TIFF" else [0]:
        try:
            with _quietly():
                image.seek(frame)
                if _is_thumbnail_or_mask(image):
                    continue
                check_pixels(*image.size)
                scan, dpi = _upright_grey(image)
        except EOFError:
            if not number:
                raise InputError(f"{name}: holds only thumbnails or masks, and no page") from None
            return
        except Exception as error:  # A damaged file can trip a decoder anywhere.
            if (number := number + 1) == 1:
                raise InputError(
                    f"{name}: the image is damaged or cut off ({cause_of(error)})"
                ) from None
            yield unreadable_page(number, cause_of(error))
            if image.tell() < frame:
                return
            continue
        number += 1
        width, height = (round(side * POINTS_PER_INCH / dpi, 2) for side in scan.size)
        box = (0, 0, width, height)
        content = PageContent(number, width, height, box, pictures=[Picture(box, *scan.size)])
        yield SourcePage(content, lambda *_, scan=scan: scan)


def _is_thumbnail_or_mask(image: Image.Image) -> bool:
    """Return whether TIFF's tags say that the frame is no page. A file's only frame is a page."""
    if not isinstance(image, TiffImageFile) or not image.is_animated:
        return False
    is_marked = image.tag_v2.get(Base.NewSubfileType, 0) & _REDUCED_OR_MASK
    return bool(is_marked) or image.tag_v2.get(Base.SubfileType) == _REDUCED


def _on_contrasting_background(image: Image.Image) -> Image.Image:
    """Fill the transparent parts with white, or with black where they lie round light letters."""
    grey, alpha = image.convert("RGBA").convert("LA").split()
    opaque = alpha.point(lambda value: 255 if value > 127 else 0)
    outlines = ImageChops.subtract(opaque, opaque.filter(ImageFilter.MinFilter(3)))
    edge = ImageStat.Stat(grey, outlines)
    # A card of paper has a light outline too, but it is most of the image.
    is_mostly_clear = ImageStat.Stat(opaque).mean[0] < 128
    is_light = is_mostly_clear and edge.count[0] and edge.median[0] > 170
    return Image.composite(
        grey, Image.new("L", image.size, "black" if is_light else "white"), alpha
    )


def _upright_grey(image: Image.Image) -> tuple[Image.Image, float]:
    """Return the frame upright, in grey and with square pixels, and its dots per inch."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    if not (across >= _MIN_DPI and down >= _MIN_DPI):
        across = down = POINTS_PER_INCH
    if image.getexif().get(Base.Orientation) in _SIDEWAYS:
        across, down = down, across
    frame = ImageOps.exif_transpose(image)
    if frame.mode.startswith("I"):
        deep = frame.convert("I")
        frame = ImageMath.lambda_eval(lambda given: given["deep"] / 257, deep=deep)
    elif frame.has_transparency_data:
        frame = _on_contrasting_background(frame)
    grey, dpi = frame.convert("L"), max(across, down)
    # A fax has pixels twice as tall as they are wide.
    if 1.01 < dpi / min(across, down) < 3:
        grey = grey.resize((round(grey.width * dpi / across), round(grey.height * dpi / down)))
    return grey, dpi


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence Pillow's warnings about odd tags, and about sizes that are below our limit."""
    with warnings.catch_warnings(action="ignore"):
        yield
