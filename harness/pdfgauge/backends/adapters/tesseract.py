from collections.abc import Iterator
from dataclasses import replace

from pdfgauge.backends.backend import Backend, Recognized, Request
from pdfgauge.backends.tesseract_models import TESSERACT, models_of
from pdfgauge.external import tesseract
from pdfgauge.external.ocr_words import mean_confidence


def extract(request: Request) -> Iterator[Recognized]:
    from pdfgauge.external.raster import page_images

    models, dpi = models_of(request), int(request.options["dpi"])
    for image in page_images(request.pdf, dpi):
        text, words = tesseract.read_page(image, models, dpi, int(request.options["psm"]))
        yield Recognized(text, mean_confidence(words))


_OPTIONS = {"dpi": 300, "psm": tesseract.AUTO_ORIENTATION}
_WITH_ENGLISH = Backend(
    "tesseract",
    extract,
    replace(TESSERACT, companions=("pillow", "pypdfium2")),
    "Apache-2.0",
    "program",
    options=_OPTIONS | {"add_english": True},
    languages=tesseract.LANGUAGES,
)
BACKENDS = [
    _WITH_ENGLISH,
    replace(_WITH_ENGLISH, name="tesseract-no-english", options=_OPTIONS, runs_by_default=False),
]
