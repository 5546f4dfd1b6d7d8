from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import Any

from pdfgauge.backends.backend import Backend, Library, Recognized, Request, UnsupportedError
from pdfgauge.external.rapidocr import LANGUAGES


@cache
def _engine(threads: int) -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": threads})


def extract(request: Request) -> Iterator[Recognized]:
    from pdfgauge.external.raster import page_images

    if (request.language or "").lower().partition("-")[0] not in LANGUAGES:
        raise UnsupportedError(f"RapidOCR's models lack the language {request.language}")
    for image in page_images(request.pdf, int(request.options["dpi"])):
        found = _engine(int(request.options["threads"]))(image.convert("RGB"))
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
    )
]
