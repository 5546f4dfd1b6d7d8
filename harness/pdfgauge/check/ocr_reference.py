"""The page as a witness: what OCR reads on it. This runs in a worker."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from pdfgauge.backends.backend import Backend, Program, Request
from pdfgauge.external import tesseract
from pdfgauge.external.ocr_words import mean_confidence

if TYPE_CHECKING:
    from PIL import Image

# Clean print in the right language reads at 0.85 to 0.95, and in a wrong one at 0.3 to 0.6.
SURE_PAGE = 0.72

_DPI = 300
_SURE_WORD = 0.85


@dataclass(frozen=True)
class Testimony:
    language: str
    confidence: float
    text: str
    # Only the words that the OCR is sure of.
    sure_text: str


def testify(request: Request) -> Iterator[str]:
    """Read the page with Tesseract alone. Our own layout code would favour our backend."""
    from pdfgauge.external import raster

    options = request.options
    with raster.open_for_rasterizing(request.pdf) as document:
        image = raster.part_image(
            document, int(options["page"]), (0, 0, 0, 0), _DPI, with_text=True
        )
    likely = str(options["language"] or options["guess"])
    heard = [_read(image, likely)] if tesseract.models_for(likely) else []
    if not options["language"] and not (heard and heard[0].confidence >= SURE_PAGE):
        from pdfgauge.extractor.ocr.engines import TESSERACT
        from pdfgauge.extractor.ocr.page_reader import PageReader

        found = PageReader(engine=TESSERACT).language_of(image)
        if found and tesseract.models_for(found) != tesseract.models_for(likely):
            heard.append(_read(image, found))
    if heard:
        yield json.dumps(asdict(max(heard, key=lambda testimony: testimony.confidence)))


def _read(image: "Image.Image", language: str) -> Testimony:
    text, words = tesseract.read_page(image, tesseract.models_for(language), _DPI)
    sure = " ".join(word.text for word in words if word.confidence >= _SURE_WORD)
    return Testimony(language, mean_confidence(words), text.strip(), sure)


WITNESS = Backend("witness", testify, Program("tesseract"), "")
