"""The page as a witness: what OCR reads on it. This runs in a worker."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from statistics import mode

from pdfgauge.backends.backend import Backend, Program, Request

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
    from pdfgauge.extractor.document import Page
    from pdfgauge.extractor.drawing import Drawing
    from pdfgauge.extractor.layout import lay_out
    from pdfgauge.extractor.recognized import Placement, Recognized, draw
    from pdfgauge.ocr.engines import TESSERACT
    from pdfgauge.ocr.reading import PageReader
    from pdfgauge.programs import pdfium, raster
    from pdfgauge.programs.words import mean_confidence

    options, index = request.options, int(request.options["page"])
    with pdfium.open_pdf(request.pdf)[0] as document:
        width, height = document.get_page_size(index)
        image = raster.part_image(document, index, (0, 0, 0, 0), _DPI, with_text=True)
    reader = PageReader(str(options["language"]) or None, TESSERACT, likely=str(options["guess"]))
    if (reading := reader.read(image)) and reading.lines:
        paper, drawing = (0, 0, width, height), Drawing()
        placement = Placement(paper, reading.sheet, image.width)
        draw(drawing, reading, [Recognized(line, placement) for line in reading.lines])
        text = Page(1, width, height, lay_out(drawing, paper)).text()
        words = [word for line in reading.lines for word in line.words]
        sure = " ".join(word.text for word in words if word.confidence >= _SURE_WORD)
        language = mode(line.reader.language for line in reading.lines)
        yield json.dumps(asdict(Testimony(language, mean_confidence(words), text, sure)))


WITNESS = Backend("witness", testify, Program("tesseract"), "")
