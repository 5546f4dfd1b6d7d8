from collections.abc import Iterator
from dataclasses import replace

from pdfgauge.backends.backend import Backend, Program, Recognized, Request, UnsupportedError
from pdfgauge.programs import tesseract


def extract(request: Request) -> Iterator[Recognized]:
    from pdfgauge.programs.raster import page_images

    if request.language is None:
        raise UnsupportedError("the language is unknown; name it with --lang")
    if not (models := tesseract.models_for(request.language)):
        raise UnsupportedError(f"Tesseract has no model for {request.language} installed")
    if request.options["add_english"] and "eng" not in models:
        models += tesseract.models_for("en")
    dpi = int(request.options["dpi"])
    for image in page_images(request.pdf, dpi):
        text, confidence = tesseract.read_text(tesseract.as_file(image), models, dpi)
        yield Recognized(text.removesuffix("\f"), confidence)


_WITH_ENGLISH = Backend(
    "tesseract",
    extract,
    Program("tesseract", companions=("pillow", "pypdfium2"), data=tesseract.data_files),
    "Apache-2.0",
    "program",
    options={"dpi": 300, "add_english": True},
    languages=tesseract.LANGUAGES,
)
BACKENDS = [
    _WITH_ENGLISH,
    replace(
        _WITH_ENGLISH,
        name="tesseract-no-english",
        options={"dpi": 300, "add_english": False},
        runs_by_default=False,
    ),
]
