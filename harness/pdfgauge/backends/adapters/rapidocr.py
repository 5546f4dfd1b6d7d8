from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import Any

from pdfgauge.backends.backend import Backend, Library, Recognized, Request, UnsupportedError
from pdfgauge.external.rapidocr import LANGUAGES
from pdfgauge.model.file_types import FileType


@cache
def _engine(threads: int) -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": threads})


def _pages(request: Request) -> Iterator[object]:
    from pdfgauge.external.images import open_image, page_frames, upright
    from pdfgauge.external.raster import page_images

    if request.file_type is FileType.PDF:
        images = page_images(request.pdf, int(request.options["dpi"]))
        yield from (image.convert("RGB") for image in images)
        return
    # RapidOCR takes one page at a time, as plain pixels; it would misread a palette or 16 bits.
    with open_image(request.pdf, "the image") as image:
        yield from (upright(frame, "RGB")[0] for frame in page_frames(image))


def extract(request: Request) -> Iterator[Recognized]:
    if (request.language or "").lower().partition("-")[0] not in LANGUAGES:
        raise UnsupportedError(f"RapidOCR's models lack the language {request.language}")
    for page in _pages(request):
        found = _engine(int(request.options["threads"]))(page)
        lines = found.txts or ()
        sizes = [len(line) for line in lines]
        confidence = fmean(found.scores, sizes) if any(sizes) else 0
        yield Recognized("\n".join(lines), confidence)


BACKENDS = [
    Backend(
        "rapidocr",
        extract,
        Library("rapidocr", companions=("onnxruntime", "pypdfium2"), is_isolated=True),
        "Apache-2.0",
        "ONNX Runtime",
        # One thread, as Tesseract gets: the other cores have workers of their own.
        options={"dpi": 200, "threads": 1},
        languages=LANGUAGES,
        runs_by_default=False,
        takes=(FileType.PDF, FileType.IMAGE),
    )
]
