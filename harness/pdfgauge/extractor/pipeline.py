"""The extractor's entry point, and the stages that each page goes through.

source -> PageContent; routing -> Route; OCR fallback -> OcrResult; layout -> blocks; -> Page.
"""

import gc
import os
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import (
    DEFAULT_PAGE_SECONDS,
    DEFAULT_TIMEOUT,
    HEAD_BYTES,
    why_not_pdf,
)
from pdfgauge.extractor.fallback.settings import OcrSettings
from pdfgauge.extractor.layout.blocks import lay_out
from pdfgauge.extractor.options import ReadingOptions
from pdfgauge.extractor.page_content import SourcePage, unreadable_page
from pdfgauge.extractor.page_selection import PageSelection
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.stage import with_roles
from pdfgauge.extractor.roles.window import looking_ahead
from pdfgauge.extractor.routing import choose_route, page_status
from pdfgauge.extractor.sources.pdf import PdfSource, open_pdf
from pdfgauge.extractor.web.page import WebPage, is_url, is_web_page
from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import Page
from pdfgauge.model.file_types import FileType, image_format
from pdfgauge.text.characters import REPLACEMENT
from pdfgauge.text.display import cause_of, count

if TYPE_CHECKING:
    from pdfgauge.extractor.fallback.ocr_fallback import OcrFallback


@dataclass(frozen=True)
class PagedFile:
    """An open PDF or image. Each page is extracted when it is asked for."""

    name: str
    pages: Iterator[Page]
    pdf: PdfSource | None = None


def extract(
    source: str | os.PathLike[str] | bytes,
    *,
    pages: str | int | Iterable[int] | None = None,
    password: str | None = None,
    running_heads: bool = True,
    ocr: str = "auto",
    lang: str | None = None,
    engine: str | None = None,
    jobs: int | None = None,
    render: bool = False,
    wait_for: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    page_timeout: float = DEFAULT_PAGE_SECONDS,
) -> ExtractedDocument | WebPage:
    """Read a PDF, an image or a web page, given as a path, as bytes or as a URL.

    `pages` is a string such as "1-3,7", or numbers from 1.
    The result's `warnings` name what was lost.
    """
    passwords = [password] if password else []
    settings = OcrSettings(ocr, lang, engine, jobs, page_timeout)
    options = ReadingOptions(
        passwords, settings, PageSelection.of(pages), render, wait_for, timeout
    )
    with open_source(source, options) as opened:
        if isinstance(opened, WebPage):
            return opened
        return ExtractedDocument(list(opened.pages), running_heads)


@contextmanager
def open_source(
    source: str | os.PathLike[str] | bytes,
    options: ReadingOptions,
    *,
    name_of_bytes: str = "the document",
    on_page: Callable[[], None] = lambda: None,
) -> Iterator[WebPage | PagedFile]:
    """Read a web page whole, or open a PDF or an image to be read page by page."""
    if not isinstance(source, bytes) and not (isinstance(source, str) and is_url(source)):
        source = Path(source)
    if isinstance(source, str) or (file_type := _file_type(source)) is FileType.HTML:
        from pdfgauge.extractor.web.reader import read_web, source_name

        _check_page_count(source_name(source), 1, options)
        yield read_web(source, options.render, options.wait_for or "", options.timeout)
        return
    name = name_of_bytes if isinstance(source, bytes) else str(source)
    if options.render or options.wait_for:
        raise InputError(f"{name}: not a web page, so it cannot be rendered")
    options.ocr.check()
    params = ExtractorParams()
    stages = _PageStages(options.ocr, params, None if isinstance(source, bytes) else source.name)
    if file_type is FileType.IMAGE:
        from pdfgauge.external.images import open_image
        from pdfgauge.extractor.sources.images import image_pages

        with open_image(source, name) as image:
            selected = _selected(partial(image_pages, image, name), name, options, on_page)
            yield PagedFile(name, with_context(with_roles(map(stages.run, selected), params)))
    elif cause := why_not_pdf(head := _head(source)):
        others = ", a web page, or a PNG, JPEG or TIFF image" if head else ""
        raise InputError(f"{name}: {cause}{others}")
    else:
        with open_pdf(source, name, options.passwords) as pdf:
            selected = _selected(partial(pdf.pages, params), name, options, on_page)
            pages = with_roles(map(stages.run_on_pdf, selected), params, pdf.bookmarks())
            yield PagedFile(name, with_context(_without_collection(pages)), pdf)


def _selected(
    read: Callable[[Container[int]], Iterator[SourcePage | Page]],
    name: str,
    options: ReadingOptions,
    on_page: Callable[[], None],
) -> Iterator[SourcePage | Page]:
    """Yield the pages that the user wants. `read` yields an empty page for each that it skips."""
    wanted = options.pages
    if wanted.highest_named > 1:
        _check_page_count(name, sum(1 for _ in islice(read(()), wanted.highest_named)), options)
    for number, page in enumerate(islice(read(wanted), wanted.last), 1):
        on_page()
        if number in wanted:
            yield page


def _without_collection(pages: Iterator[Page]) -> Iterator[Page]:
    """Yield the pages, with the garbage collector paused while each is made.

    A page makes many short-lived objects and no cycles, so searching them only wastes time. The
    next page is made before one is yielded, so that the last has nothing left to search.
    """
    windows = looking_ahead(pages, 1)
    while True:
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            window = next(windows, None)
        finally:
            if was_enabled:
                gc.enable()
        if window is None:
            return
        yield window[0]


def _check_page_count(name: str, page_count: int, options: ReadingOptions) -> None:
    needed = options.pages.highest_named if options.needs_all_pages else options.pages.first
    if needed > page_count:
        raise InputError(f"{name}: has {count(page_count, 'page')}, so no page {needed}")


@dataclass
class _PageStages:
    """Runs the stages on the pages of one document, and keeps what OCR learns from them."""

    settings: OcrSettings
    params: ExtractorParams
    file_name: str | None
    # Fonts that looked odd on an earlier page, where OCR found their text right.
    sound_fonts: frozenset[str] = frozenset()

    def run(self, source: SourcePage | Page) -> Page:
        if isinstance(source, Page):
            return source
        content, params = source.content, self.params
        status = page_status(content, params)
        page = Page(content.number, content.width, content.height, [], status, content.damage)
        page.hidden = content.hidden
        if not (route := choose_route(source, status, self.settings, self.sound_fonts, params)):
            page.blocks = lay_out(content, params)
            return page
        from pdfgauge.extractor.fallback.evidence import with_evidence

        result = self._fallback.read(source, route)
        self.sound_fonts |= result.sound_fonts
        blocks = lay_out(result.merged_with(content), params)
        page.blocks, review = with_evidence(
            blocks, result.lines, self.file_name, page.number, params
        )
        page.review = result.illegible + review
        page.unread, page.ocr_failed = result.unread, result.has_failed
        if route.is_scan and (result.lines or not result.unread):
            page.status = "ok" if blocks else "blank"
        return page

    def run_on_pdf(self, source: SourcePage | Page) -> Page:
        if isinstance(source, Page):
            return source
        try:
            page = self.run(source)
        except Exception as error:  # Damaged numbers can trip any stage, and cost one page only.
            return unreadable_page(source.content.number, cause_of(error))
        page.unmapped_glyphs = sum(block.text.count(REPLACEMENT) for block in page.blocks)
        return page

    @cached_property
    def _fallback(self) -> "OcrFallback":
        from pdfgauge.extractor.fallback.ocr_fallback import OcrFallback

        return OcrFallback(self.settings, self.params)


def _file_type(source: Path | bytes) -> FileType:
    """Return the type that a file's first bytes or its name show. Any other file counts as PDF."""
    if image_format(head := _head(source)):
        return FileType.IMAGE
    name = source.name if isinstance(source, Path) else ""
    return FileType.HTML if is_web_page(name, head) else FileType.PDF


def _head(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:HEAD_BYTES]
    try:
        with source.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None
