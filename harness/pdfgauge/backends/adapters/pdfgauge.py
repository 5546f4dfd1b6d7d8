from dataclasses import replace
from importlib.util import find_spec

from pdfgauge.backends.backend import (
    Backend,
    Library,
    Program,
    Recognized,
    Request,
    UnsupportedError,
)
from pdfgauge.programs import tesseract

_FOR_WEB_PAGES = ("selectolax", "w3lib")


def extract(request: Request) -> list[str | Recognized]:
    if request.file_type == "html":
        return [_web_text(request, render=False)]
    return _pages(request, ocr="never")


def extract_with_ocr(request: Request) -> list[str | Recognized]:
    from pdfgauge.ocr.engines import can_read

    # The language decides only this. The extractor finds it from the page.
    if not can_read(request.language):
        raise UnsupportedError(f"no installed OCR engine reads {request.language or 'anything'}")
    return _pages(request, ocr=str(request.options["ocr"]))


def extract_rendered(request: Request) -> list[str]:
    return [_web_text(request, render=True)]


def _pages(request: Request, *, ocr: str) -> list[str | Recognized]:
    from pdfgauge.extractor import extracting
    from pdfgauge.web.page import WebPage

    # One job, as other backends get: the other cores have workers of their own.
    document = extracting.extract(request.pdf, ocr=ocr, jobs=1)
    if isinstance(document, WebPage):
        return [document.text]
    return [
        page.text() if page.confidence is None else Recognized(page.text(), page.confidence)
        for page in document.pages
    ]


def _has_engine() -> bool:
    from pdfgauge.ocr.engines import installed

    return bool(installed())


def _web_text(request: Request, *, render: bool) -> str:
    from pdfgauge.web.reading import read_web

    if not all(map(find_spec, _FOR_WEB_PAGES)):
        raise UnsupportedError("web pages need the `web` extra")
    return read_web(request.pdf, render=render).text


_PLAIN = Backend(
    "pdfgauge",
    extract,
    Library("pdfgauge", companions=_FOR_WEB_PAGES),
    "MIT",
    usage="pdfgauge extract file.pdf --ocr never",
    takes=("pdf", "html"),
    is_ours=True,
)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pdfgauge-ocr",
        extract=extract_with_ocr,
        source=Library(
            "pdfgauge",
            companions=("onnxruntime", "rapidocr"),
            programs=(Program("tesseract", data=tesseract.data_files),),
        ),
        runtime="Python and OCR engines",
        options={"ocr": "auto"},
        languages=tesseract.LANGUAGES,
        usage="pdfgauge extract file.pdf",
        takes=("pdf",),
        is_equipped=_has_engine,
    ),
    replace(
        _PLAIN,
        name="pdfgauge-render",
        extract=extract_rendered,
        source=Library("pdfgauge", companions=(*_FOR_WEB_PAGES, "playwright")),
        runtime="Chromium",
        runs_by_default=False,
        usage="pdfgauge extract file.html --render",
        takes=("html",),
        is_repeatable=False,
    ),
]
