"""A PDF as a source of pages. playa reads its objects, and our own code their content."""

import logging
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import playa

from pdfgauge.errors import InputError
from pdfgauge.extractor.page_content import SourcePage, unreadable_page
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.bookmarks import read_bookmarks
from pdfgauge.extractor.sources.objects_as_json import plain_objects, plain_value
from pdfgauge.extractor.sources.page_tree import page_dictionaries
from pdfgauge.extractor.sources.pdf_content import ContentReader
from pdfgauge.extractor.sources.pdf_objects import PdfObjects, check_private_fields
from pdfgauge.extractor.sources.rasterizer import Rasterizer
from pdfgauge.extractor.sources.structure_tree import StructureTree
from pdfgauge.model.document import Page
from pdfgauge.text.display import cause_of

# playa warns of every oddity. We report those that lose text ourselves.
logging.getLogger("playa").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class PdfSource:
    _pdf: PdfObjects
    _rasterizer: Rasterizer

    def pages(self, params: ExtractorParams, wanted: Container[int]) -> Iterator[SourcePage | Page]:
        """Yield a SourcePage for each page, or an empty Page if it is unwanted or unreadable."""
        pdf, number = self._pdf, 0
        try:
            reader, tree = ContentReader(pdf, params), StructureTree(pdf.catalog)
            for number, page in enumerate(page_dictionaries(pdf), 1):
                yield self._page(number, page, reader, tree) if number in wanted else Page(number)
                pdf.forget()
        except Exception:
            yield unreadable_page(number + 1, "the list of pages breaks off here")

    def bookmarks(self) -> list[tuple[str, int]]:
        return read_bookmarks(self._pdf.catalog)

    def trailer_and_objects(self) -> tuple[object, Iterator[tuple[int, object]]]:
        """Return the trailer and the numbered objects, as values that JSON can hold."""
        return plain_value(self._pdf.trailer), plain_objects(self._pdf)

    def _page(
        self, number: int, page: dict[str, Any] | None, reader: ContentReader, tree: StructureTree
    ) -> SourcePage | Page:
        if page is None:
            return unreadable_page(number, "it is missing from the file")
        try:
            content = reader.read(page, number)
            content.tags = tree.tags(page)
        except Exception as error:  # One page's damage must cost that page alone.
            return unreadable_page(number, cause_of(error))
        return SourcePage(content, partial(self._rasterizer.rasterize, content))


@contextmanager
def open_pdf(source: Path | bytes, name: str, passwords: Sequence[str]) -> Iterator[PdfSource]:
    check_private_fields()
    for password in ["", *filter(str.isascii, passwords)]:
        try:
            if isinstance(source, bytes):
                pdf = PdfObjects(source, password)
            else:
                with source.open("rb") as file:  # It is mapped into memory, which outlasts this.
                    pdf = PdfObjects(file, password)
            has_pages = any(page_dictionaries(pdf))
        except playa.PDFPasswordIncorrect:
            continue
        except Exception as error:  # A damaged file can trip a parser anywhere.
            raise InputError(f"{name}: damaged or cut off ({cause_of(error)})") from None
        with pdf, closing(Rasterizer(source, password)) as rasterizer:
            if not has_pages:
                raise InputError(f"{name}: damaged or cut off (it has no pages)")
            yield PdfSource(pdf, rasterizer)
        return
    if copy := _unlocked(source, [password for password in passwords if not password.isascii()]):
        with open_pdf(copy, name, []) as opened:
            yield opened
        return
    cause = "the password is wrong" if passwords else "it needs a password; give it with --password"
    raise InputError(f"{name}: {cause}")


def _unlocked(source: Path | bytes, passwords: Sequence[str]) -> bytes | None:
    """Return a copy that PDFium has decrypted, since playa refuses many passwords beyond ASCII."""
    if not passwords:
        return None
    from pdfgauge.external import pdfium

    content = source if isinstance(source, bytes) else source.read_bytes()
    with (
        suppress(pdfium.UnreadableError),
        pdfium.LOCK,
        pdfium.open_pdf(content, passwords)[0] as document,
    ):
        return pdfium.unlocked_copy(document, [])
    return None
