"""Opening and decoding PNG, JPEG and TIFF files with Pillow."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps, ImageSequence, ImageStat
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import TiffImageFile

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import MAX_PIXELS, POINTS_PER_INCH, TooLargeError, check_pixels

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
            with quietly():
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


def page_frames(image: Image.Image) -> Iterator[Image.Image]:
    """Yield the image at each of its pages in turn, without decoding them."""
    # The other frames of a PNG or a JPEG are an animation or a preview.
    frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
    return (frame for frame in frames if not is_thumbnail_or_mask(frame))


def image_previews(content: bytes, pixels: int) -> Iterator[Image.Image]:
    """Yield each page upright and in colour, at most `pixels` long on its longer side."""
    with open_image(content, "the image") as image:
        for frame in page_frames(image):
            (preview := upright(frame, "RGB")[0]).thumbnail((pixels, pixels))
            yield preview


def is_thumbnail_or_mask(image: Image.Image) -> bool:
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


def upright(image: Image.Image, mode: str) -> tuple[Image.Image, float]:
    """Return the frame upright, in `mode` and with square pixels, and its dots per inch."""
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
    frame, dpi = frame.convert(mode), max(across, down)
    # A fax has pixels twice as tall as they are wide.
    if 1.01 < dpi / min(across, down) < 3:
        frame = frame.resize((round(frame.width * dpi / across), round(frame.height * dpi / down)))
    return frame, dpi


@contextmanager
def quietly() -> Iterator[None]:
    """Silence Pillow's warnings about odd tags, and about sizes that are below our limit."""
    with warnings.catch_warnings(action="ignore"):
        yield
