from collections.abc import Iterator
from io import BytesIO

from pdfgauge.backends.backend import Backend, Program, Request, UnsupportedError
from pdfgauge.programs import tesseract


def extract(request: Request) -> Iterator[str]:
    from pdfgauge.programs.raster import page_images

    if request.language is None:
        raise UnsupportedError("the language is unknown; name it with --lang")
    if not (models := tesseract.models_for(request.language)):
        raise UnsupportedError(f"Tesseract has no model for {request.language} installed")
    if request.options["add_english"] and "eng" not in models:
        models += tesseract.models_for("en")
    dpi = int(request.options["dpi"])
    for image in page_images(request.pdf, dpi):
        image.save(uncompressed := BytesIO(), "PPM")
        yield tesseract.read_text(uncompressed.getvalue(), models, dpi).removesuffix("\f")


BACKENDS = [
    Backend(
        "tesseract",
        extract,
        Program("tesseract"),
        "Apache-2.0",
        imports=("pdfgauge.programs.raster",),
        options={"dpi": 300, "add_english": True},
        is_ocr=True,
    )
]
