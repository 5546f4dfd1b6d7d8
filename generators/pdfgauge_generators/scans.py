"""Simulated scans: a PDF's pages as images, with a scanner's faults."""

import zlib
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from pikepdf import Dictionary, Name, Page, Pdf, Stream
from PIL import Image, ImageFilter

from pdfgauge.external import tesseract
from pdfgauge.external.page_checks import POINTS_PER_INCH
from pdfgauge.external.raster import page_images
from pdfgauge_generators.errors import FixtureError

_WHITE = 255
_STEEP_DEGREES = 2.5


@dataclass(frozen=True)
class Scan:
    dpi: int = 200
    # The smallest and the largest angle, in either direction.
    skew_degrees: tuple[float, float] = (0, 0)
    noise: float = 0
    blur_pixels: float = 0
    jpeg_quality: int | None = None
    ocr_layer: bool = False
    # The first page, and every second one after it, keep their text.
    is_mixed: bool = False


SCANS = {
    "300dpi": Scan(dpi=300),
    "200dpi": Scan(),
    "150dpi": Scan(dpi=150),
    "100dpi": Scan(dpi=100),
    "75dpi": Scan(dpi=75),
    "skewed": Scan(skew_degrees=(1.25, 2.5)),
    "noisy": Scan(noise=22, jpeg_quality=40),
    "blurred": Scan(blur_pixels=1.3),
    "jpeg": Scan(jpeg_quality=8),
    "ocr-layer": Scan(dpi=300, ocr_layer=True),
    "mixed": Scan(is_mixed=True),
    # Steps of one fault each, from 200dpi. Reports draw curves by these names.
    **{f"skew-{degrees}": Scan(skew_degrees=(degrees, degrees)) for degrees in (1, 3, 6)},
    **{f"noise-{level}": Scan(noise=level) for level in (15, 30, 60)},
}


def scanned(original: bytes, scan: Scan, language: str, seed: int) -> bytes:
    random = np.random.default_rng(seed)
    source, pdf = Pdf.open(BytesIO(original)), Pdf.new()
    if scan.is_mixed and len(source.pages) < 2:
        raise FixtureError("a mixed document needs a text of two pages or more")
    # A page copied from another PDF needs that one open until it is saved.
    layers = []
    for number, image in enumerate(page_images(original, scan.dpi)):
        if scan.is_mixed and number % 2 == 0:
            pdf.pages.append(source.pages[number])
            continue
        image = _degraded(image, scan, random)
        width, height = (round(side * POINTS_PER_INCH / scan.dpi, 2) for side in image.size)
        if scan.ocr_layer:
            layers.append(_ocr_layer(image, language, scan.dpi))
            pdf.pages.append(layers[-1].pages[0])
        else:
            pdf.add_blank_page(page_size=(width, height))
        page: Page = pdf.pages[-1]
        page.add_resource(_image_object(pdf, image, scan), Name.XObject, Name.Scan)
        page.contents_add(f"q {width} 0 0 {height} 0 0 cm /Scan Do Q\n".encode(), prepend=True)
    pdf.save(file := BytesIO())
    return file.getvalue()


def _degraded(image: Image.Image, scan: Scan, random: np.random.Generator) -> Image.Image:
    if any(scan.skew_degrees):
        angle = random.uniform(*scan.skew_degrees) * random.choice([-1, 1])
        # At a steeper angle the corners of the text would leave the page.
        is_steep = abs(angle) > _STEEP_DEGREES
        image = image.rotate(angle, Image.Resampling.BICUBIC, expand=is_steep, fillcolor=_WHITE)
    if scan.blur_pixels:
        image = image.filter(ImageFilter.GaussianBlur(scan.blur_pixels))
    if scan.noise:
        grain = scan.noise * random.standard_normal(image.size[::-1], dtype=np.float32)
        image = Image.fromarray(np.clip(np.asarray(image) + grain, 0, _WHITE).astype(np.uint8))
    return image


def _image_object(pdf: Pdf, image: Image.Image, scan: Scan) -> Stream:
    if scan.jpeg_quality:
        image.save(file := BytesIO(), "JPEG", quality=scan.jpeg_quality, optimize=True)
        data, compression = file.getvalue(), Name.DCTDecode
    else:
        # Sixteen greys look the same, and halve the file.
        greys = image.point(lambda value: round(value / 17) * 17)
        data, compression = zlib.compress(greys.tobytes()), Name.FlateDecode
    description = Dictionary(
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=image.width,
        Height=image.height,
        ColorSpace=Name.DeviceGray,
        BitsPerComponent=8,
        Filter=compression,
    )
    return pdf.make_stream(data, description)


def _ocr_layer(image: Image.Image, language: str, dpi: int) -> Pdf:
    if not (models := tesseract.models_for(language)):
        raise FixtureError(f"Tesseract has no model for {language} installed")
    return Pdf.open(BytesIO(tesseract.text_layer(tesseract.as_file(image), models, dpi)))
