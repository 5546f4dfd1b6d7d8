import math
from dataclasses import replace
from importlib.util import find_spec

from pdfgauge.backends.backend import Backend, Library, Recognized, Request, UnsupportedError
from pdfgauge.backends.tesseract_models import TESSERACT
from pdfgauge.external import tesseract
from pdfgauge.model.file_types import FileType

_FOR_WEB_PAGES = ("lxml", "selectolax", "trafilatura", "w3lib")


def extract(request: Request) -> list[str | Recognized]:
    if request.file_type is FileType.HTML:
        return [_web_markdown(request, render=False)]
    return _pages(request)


def extract_with_ocr(request: Request) -> list[str | Recognized]:
    from pdfgauge.extractor.ocr.engines import can_read

    # The language is used only for this check: the extractor detects it from the page.
    if not can_read(request.language):
        raise UnsupportedError(f"no installed OCR engine reads {request.language or 'anything'}")
    return _pages(request)


def extract_rendered(request: Request) -> list[str]:
    return [_web_markdown(request, render=True)]


def _pages(request: Request) -> list[str | Recognized]:
    from pdfgauge.extractor import pipeline
    from pdfgauge.extractor.web.page import WebPage
    from pdfgauge.formats.markdown_writer import markdown_by_page
    from pdfgauge.model.document import ocr_confidence

    # One job, as other backends get: the other cores have workers of their own.
    ocr, jobs = str(request.options.get("ocr", "auto")), int(request.options.get("jobs", 1))
    # The run has a time limit of its own, which is the same for all.
    document = pipeline.extract(request.pdf, ocr=ocr, jobs=jobs, page_timeout=math.inf)
    if isinstance(document, WebPage):
        return [document.markdown]
    # A failure of OCR must be an error, as with any other backend, and stay out of the cache.
    for page in document.pages:
        if page.ocr_failed:
            raise RuntimeError(f"page {page.number} needs OCR, but {page.unread}")
    parts = markdown_by_page(document.pages)
    groups = [[page] for page in document.pages] if len(parts) > 1 else [document.pages]
    return [
        part if (confidence := ocr_confidence(pages)) is None else Recognized(part, confidence)
        for part, pages in zip(parts, groups, strict=True)
    ]


def _has_engine() -> bool:
    from pdfgauge.extractor.ocr.engines import installed

    return bool(installed())


def _web_markdown(request: Request, *, render: bool) -> str:
    from pdfgauge.extractor.web.reader import read_web

    if not all(map(find_spec, _FOR_WEB_PAGES)):
        raise UnsupportedError("web pages need the `web` extra")
    return read_web(request.pdf, render=render).markdown


_PLAIN = Backend(
    "pdfgauge",
    extract,
    Library("pdfgauge", companions=_FOR_WEB_PAGES),
    "MIT",
    options={"ocr": "never"},
    writes_markdown=True,
    usage="pdfgauge extract file.pdf -M - --ocr never",
    takes=(FileType.PDF, FileType.HTML),
    is_ours=True,
)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pdfgauge-ocr",
        extract=extract_with_ocr,
        source=Library("pdfgauge", companions=("onnxruntime", "rapidocr"), programs=(TESSERACT,)),
        runtime="Python and OCR engines",
        options={"jobs": 1},
        languages=tesseract.LANGUAGES,
        usage="pdfgauge extract file.pdf -M -",
        takes=(FileType.PDF, FileType.IMAGE),
        is_equipped=_has_engine,
    ),
    replace(
        _PLAIN,
        name="pdfgauge-render",
        extract=extract_rendered,
        source=Library("pdfgauge", companions=(*_FOR_WEB_PAGES, "playwright")),
        runtime="Chromium",
        options={"render": True},
        runs_by_default=False,
        usage="pdfgauge extract file.html -M - --render",
        takes=(FileType.HTML,),
        is_repeatable=False,
    ),
]
