from dataclasses import replace

from pdfgauge.backends.backend import Backend, Library, Request
from pdfgauge.backends.tesseract_models import TESSERACT, has_models, models_of
from pdfgauge.external import tesseract


def extract(request: Request, **ocr: str) -> list[str]:
    import pymupdf
    import pymupdf4llm

    with pymupdf.open(stream=request.pdf, filetype="pdf") as document:
        pages = pymupdf4llm.to_markdown(document, page_chunks=True, **request.options, **ocr)
    return [page["text"] for page in pages]


def extract_with_ocr(request: Request) -> list[str]:
    return extract(request, ocr_language="+".join(models_of(request)))


_USAGE = 'import pymupdf4llm; text = pymupdf4llm.to_markdown("file.pdf", use_ocr=False)'
_WITHOUT_OCR = Backend(
    "pymupdf4llm",
    extract,
    Library("pymupdf4llm", is_isolated=True),
    "AGPL-3.0",
    "ONNX Runtime",
    options={"use_ocr": False},
    writes_markdown=True,
    runs_by_default=False,
    usage=_USAGE,
)
BACKENDS = [
    _WITHOUT_OCR,
    replace(
        _WITHOUT_OCR,
        name="pymupdf4llm-ocr",
        extract=extract_with_ocr,
        source=Library("pymupdf4llm", is_isolated=True, programs=(TESSERACT,)),
        options={},
        languages=tesseract.LANGUAGES,
        usage="",
        is_equipped=has_models,
    ),
]
