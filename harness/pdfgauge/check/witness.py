"""The page as a witness: what OCR reads on it. This runs in a worker."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from pdfgauge.backends.backend import Backend, Program, Request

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
    from pdfgauge.extractor.extracting import rules_of
    from pdfgauge.extractor.recognized import text_in_order
    from pdfgauge.ocr.reading import read_page
    from pdfgauge.programs import pdfium, raster

    options = request.options
    with pdfium.open_pdf(request.pdf)[0] as document:
        page = document[int(options["page"])]
        dpi = raster.affordable_dpi(page, _DPI)
        reading = read_page(
            raster.grey_image(page, dpi),
            dpi,
            language=str(options["language"]) or None,
            is_guess=bool(options["is_guess"]),
            turns=pdfium.quarter_turns(page),
            expected_characters=int(options["characters"]),
            with_english=bool(options["with_english"]),
        )
    if reading:
        sure = " ".join(word.text for word in reading.words if word.confidence >= _SURE_WORD)
        rules = [] if reading.turns else rules_of(request.pdf, int(options["page"]))
        text = text_in_order(reading.words, raster.POINTS_PER_INCH / dpi, rules)
        yield json.dumps(asdict(Testimony(reading.language, reading.confidence, text, sure)))


WITNESS = Backend("witness", testify, Program("tesseract"), "")
