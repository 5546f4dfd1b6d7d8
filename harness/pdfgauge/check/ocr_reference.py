"""The OCR reference: what Tesseract reads on a page. This runs in a worker."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from pdfgauge.external import tesseract
from pdfgauge.external.ocr_words import OcrWord as OcrWord
from pdfgauge.external.ocr_words import mean_confidence, union

if TYPE_CHECKING:
    from PIL import Image

# Clean print in the right language reads at 0.85 to 0.95, and in a wrong one at 0.3 to 0.6.
SURE_PAGE = 0.72

_RIGHT_LANGUAGE = 0.6
# Most pages read as well at the lower resolution, in two thirds of the time.
_QUICK_DPI, _THOROUGH_DPI = 200, 300
# The length of a line, in characters.
_LONG_LINE = 6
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
    # The page's width over its height.
    aspect: float = 1.0


def read_reference(payload: tuple[bytes, int, str | None, str]) -> OcrReference | None:
    """Read a page of a PDF in the user's language if there is one, else in the likely one.

    Only a page that a quick reading is unsure of is read thoroughly.
    The lines and their order are Tesseract's alone: our layout code would favour our backend.
    """
    pdf, index, language, likely = payload
    likely = language or likely
    image = _render(pdf, index, _QUICK_DPI)
    readings = [_read(image, likely, is_quick=True)] if tesseract.models_for(likely) else []
    if not language and not (readings and readings[0].confidence >= _RIGHT_LANGUAGE):
        from pdfgauge.extractor.ocr.engines import TESSERACT
        from pdfgauge.extractor.ocr.page_reader import PageReader

        found = PageReader(engine=TESSERACT).language_of(_render(pdf, index, _THOROUGH_DPI))
        if found and tesseract.models_for(found) not in ([], tesseract.models_for(likely)):
            readings.append(_read(image, found, is_quick=True))
    if not readings:
        return None
    best = max(readings, key=lambda reading: reading.confidence)
    if best.confidence >= SURE_PAGE and not _has_vertical_text(best):
        return best
    # Where neither language reads at all, the page may be vertical: the detected one is likelier.
    chosen = best if best.confidence >= _RIGHT_LANGUAGE else readings[-1]
    thorough = _read(_render(pdf, index, _THOROUGH_DPI), chosen.language, is_quick=False)
    is_better = thorough.confidence >= min(best.confidence, SURE_PAGE)
    return thorough if is_better else best


def _render(pdf: bytes, index: int, dpi: int) -> "Image.Image":
    from pdfgauge.external import raster

    with raster.open_for_rasterizing(pdf) as document:
        return raster.render_region(document, index, (0, 0, 0, 0), dpi, with_text=True)


def _read(image: "Image.Image", language: str, *, is_quick: bool) -> OcrReference:
    models, dpi = tesseract.models_for(language), _QUICK_DPI if is_quick else _THOROUGH_DPI
    text, words = tesseract.read_layout(image, models, dpi, is_quick=is_quick)
    sure = " ".join(word.text for word in words if word.confidence >= _SURE_WORD)
    aspect = round(image.width / image.height, 4)
    return OcrReference(language, mean_confidence(words), text.strip(), sure, tuple(words), aspect)


def _has_vertical_text(reading: OcrReference) -> bool:
    """Return True if the language may be written downwards, and some long lines are upright."""
    if not any(model.endswith("_vert") for model in tesseract.models_for(reading.language)):
        return False
    upright = 0
    for _, line in groupby(reading.words, lambda word: word.line):
        left, top, right, bottom = union([word.box for word in line])
        upright += bottom - top > _LONG_LINE * (right - left) * reading.aspect
    return upright > 1
