"""The way in: telling what a file is, and reading it by its own route."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import playa

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import DEFAULT_PAGE_SECONDS, HEAD_BYTES, why_not_pdf
from pdfgauge.extractor.furniture import with_furniture_marked
from pdfgauge.extractor.pdf_pages import opened_pdf, pdf_pages
from pdfgauge.extractor.routing import OcrSettings, Router
from pdfgauge.extractor.web.page import WebPage, is_url, is_web_page
from pdfgauge.jobs import job_count
from pdfgauge.model.document import Document, Page

# A string is a URL.
Source = Path | bytes | str

_IMAGE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


@dataclass(frozen=True)
class Paged:
    """A PDF or an image. Each page is read when it is asked for."""

    pages: Iterator[Page]
    pdf: playa.Document | None = None


def extract(
    source: str | os.PathLike[str] | bytes,
    *,
    password: str | None = None,
    running_heads: bool = True,
    ocr: str = "auto",
    lang: str | None = None,
    engine: str | None = None,
    jobs: int | None = None,
    render: bool = False,
    wait_for: str | None = None,
    timeout: float = 30,
    page_timeout: float = DEFAULT_PAGE_SECONDS,
) -> Document | WebPage:
    """Read a PDF, an image or a web page, given as a path, as bytes or as a URL.

    The result's `warnings` name what was lost.
    """
    located = locate(source)
    if is_on_the_web(located, render=render or bool(wait_for)):
        from pdfgauge.extractor.web.reader import read_web

        return read_web(located, render=render, wait_for=wait_for, timeout=timeout)
    assert not isinstance(located, str)
    settings = OcrSettings(ocr, lang, engine, job_count(jobs), page_timeout)
    with opened(located, [password] if password else [], settings) as paged:
        return Document(list(paged.pages), running_heads)


def locate(source: str | os.PathLike[str] | bytes) -> Source:
    if isinstance(source, bytes) or (isinstance(source, str) and is_url(source)):
        return source
    return Path(source)


def is_on_the_web(source: Source, *, render: bool) -> bool:
    if isinstance(source, str):
        return True
    head = _head(source)
    name = source.name if isinstance(source, Path) else ""
    is_web = not head.startswith(_IMAGE_STARTS) and is_web_page(name, head)
    if render and not is_web:
        raise InputError(f"{_name(source)}: not a web page, so it cannot be rendered")
    return is_web


@contextmanager
def opened(
    source: Path | bytes, passwords: Sequence[str], settings: OcrSettings
) -> Iterator[Paged]:
    name, head = _name(source), _head(source)
    router = Router(settings, None if isinstance(source, bytes) else source.name)
    if head.startswith(_IMAGE_STARTS):
        from pdfgauge.extractor.image_pages import image_pages, opened_image

        with opened_image(source, name) as image:
            yield Paged(with_furniture_marked(image_pages(image, name, router)))
    elif cause := why_not_pdf(head):
        others = ", a web page, or a PNG, JPEG or TIFF image" if head else ""
        raise InputError(f"{name}: {cause}{others}")
    else:
        with opened_pdf(source, name, passwords) as (pdf, painter):
            yield Paged(with_furniture_marked(pdf_pages(pdf, painter, router)), pdf)


def _name(source: Path | bytes) -> object:
    return "the document" if isinstance(source, bytes) else source


def _head(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:HEAD_BYTES]
    try:
        with source.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None
