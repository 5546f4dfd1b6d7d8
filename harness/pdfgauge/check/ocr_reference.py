"""The OCR reference: what Tesseract reads on a page. This runs in a worker."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pdfgauge.external import tesseract
from pdfgauge.external.ocr_words import OcrWord as OcrWord
from pdfgauge.external.ocr_words import mean_confidence

if TYPE_CHECKING:
    from PIL import Image

# Clean print in the right language reads at 0.85 to 0.95, and in a wrong one at 0.3 to 0.6.
SURE_PAGE = 0.72

_DPI = 300
_SURE_WORD = 0.85


@dataclass(frozen=True)
class OcrReference:
    language: str
    confidence: float
    text: str
    # Only the words that the OCR is sure of.
    sure_text: str
    # In Tesseract's order.
    words: tuple[OcrWord, ...] = ()


def read_reference(payload: tuple[bytes, int, str | None, str]) -> OcrReference | None:
    """Read a page of a PDF in the user's language if there is one, else in the likely one.

    The lines and their order are Tesseract's alone: our layout code would favour our backend.
    """
    from pdfgauge.external import raster

    pdf, index, language, likely = payload
    with raster.open_for_rasterizing(pdf) as document:
        image = raster.render_region(document, index, (0, 0, 0, 0), _DPI, with_text=True)
    likely = language or likely
    readings = [_read(image, likely)] if tesseract.models_for(likely) else []
    if not language and not (readings and readings[0].confidence >= SURE_PAGE):
        from pdfgauge.extractor.ocr.engines import TESSERACT
        from pdfgauge.extractor.ocr.page_reader import PageReader

        found = PageReader(engine=TESSERACT).language_of(image)
        if found and tesseract.models_for(found) != tesseract.models_for(likely):
            readings.append(_read(image, found))
    return max(readings, key=lambda reading: reading.confidence, default=None)


def _read(image: "Image.Image", language: str) -> OcrReference:
    text, words = tesseract.read_layout(image, tesseract.models_for(language), _DPI)
    sure = " ".join(word.text for word in words if word.confidence >= _SURE_WORD)
    return OcrReference(language, mean_confidence(words), text.strip(), sure, tuple(words))
