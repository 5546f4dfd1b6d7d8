from collections.abc import Iterator
from dataclasses import replace

from pdfgauge.backends.backend import Backend, Recognized, Request
from pdfgauge.backends.tesseract_models import TESSERACT, models_of
from pdfgauge.external import tesseract
from pdfgauge.external.ocr_words import mean_confidence
from pdfgauge.model.file_types import FileType


def extract(request: Request) -> Iterator[Recognized]:
    from pdfgauge.external.raster import page_images

    models, dpi, mode = models_of(request), int(request.options["dpi"]), int(request.options["psm"])
    if request.file_type is FileType.IMAGE:
        pages = tesseract.read_file(request.pdf, models, mode)
    else:
        images = page_images(request.pdf, dpi)
        pages = [tesseract.read_page(image, models, dpi, mode) for image in images]
    return (Recognized(text, mean_confidence(words)) for text, words in pages)


_OPTIONS = {"dpi": 300, "psm": tesseract.AUTO_ORIENTATION}
_WITH_ENGLISH = Backend(
    "tesseract",
    extract,
    replace(TESSERACT, companions=("pillow", "pypdfium2")),
    "Apache-2.0",
    "program",
    options=_OPTIONS | {"add_english": True},
    languages=tesseract.LANGUAGES,
    takes=(FileType.PDF, FileType.IMAGE),
)
BACKENDS = [
    _WITH_ENGLISH,
    replace(_WITH_ENGLISH, name="tesseract-no-english", options=_OPTIONS, runs_by_default=False),
]
