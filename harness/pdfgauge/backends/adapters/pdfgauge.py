from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec

from pdfgauge.backends.backend import Backend, Library, Request, UnsupportedError

_FOR_WEB_PAGES = ("selectolax", "w3lib")


def extract(request: Request) -> Iterator[str]:
    if request.file_type == "html":
        yield _web_text(request, render=False)
        return
    from pdfgauge.extractor.extracting import opened, read_pages

    with opened(request.pdf, []) as pdf:
        yield from (page.text() for page in read_pages(pdf))


def extract_rendered(request: Request) -> list[str]:
    return [_web_text(request, render=True)]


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
    usage="pdfgauge extract file.pdf",
    takes=("pdf", "html"),
    is_ours=True,
)
BACKENDS = [
    _PLAIN,
    replace(
        _PLAIN,
        name="pdfgauge-render",
        extract=extract_rendered,
        source=Library("pdfgauge", companions=(*_FOR_WEB_PAGES, "playwright")),
        runtime="Chromium",
        runs_by_default=False,
        usage="pdfgauge extract file.html --render",
        takes=("html",),
    ),
]
