"""Opening a PDF, and reading it page by page."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import playa
from playa.pdftypes import rect_value
from playa.utils import transform_bbox

from pdfgauge.errors import InputError
from pdfgauge.extractor.document import Box, Document, Page
from pdfgauge.extractor.drawing import Drawing, Reader
from pdfgauge.extractor.fonts import UNMAPPED
from pdfgauge.extractor.furniture import with_furniture_marked
from pdfgauge.extractor.layout import lay_out

# It warns of every oddity. What loses text we report ourselves.
logging.getLogger("playa").addHandler(logging.NullHandler())

_MOST_FONTS_KEPT = 200
_ANY_PAPER = (-1e5, -1e5, 1e5, 1e5)
# A page with only a few words on a picture of this much of it is a stamped scan.
_SCAN_COVERAGE = 0.6
_STAMP_CHARACTERS = 40
_CURVES_OF_A_FEW_WORDS = 10


def extract(
    source: str | os.PathLike[str] | bytes,
    *,
    password: str | None = None,
    running_heads: bool = True,
) -> Document:
    """Read a PDF, given as a path or as bytes. Its `warnings` name the pages that lost text."""
    with opened(
        source if isinstance(source, bytes) else Path(source), [password] if password else []
    ) as pdf:
        return Document(list(read_pages(pdf)), running_heads)


@contextmanager
def opened(source: Path | bytes, passwords: Sequence[str]) -> Iterator[playa.Document]:
    name = "the PDF" if isinstance(source, bytes) else source
    try:
        head = source[:1024] if isinstance(source, bytes) else _head(source)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    if b"%PDF-" not in head:
        raise InputError(f"{name}: {'not a PDF' if head else 'the file is empty'}")
    for password in ["", *passwords]:
        try:
            if isinstance(source, bytes):
                pdf = playa.parse(source, password=password)
            else:
                pdf = playa.open(source, password=password)
            has_pages = next(pdf.pages.page_objects, None) is not None
        except playa.PDFPasswordIncorrect:
            continue
        except Exception as error:  # A damaged file can trip a parser anywhere.
            raise InputError(f"{name}: damaged or cut off ({_cause(error)})") from None
        with pdf:
            if not has_pages:
                raise InputError(f"{name}: damaged or cut off (it has no pages)")
            yield pdf
        return
    cause = "the password is wrong" if passwords else "it needs a password; give it with --password"
    raise InputError(f"{name}: {cause}")


def read_pages(pdf: playa.Document) -> Iterator[Page]:
    return with_furniture_marked(_pages(pdf))


def rules_of(pdf: bytes, index: int) -> list[Box]:
    """The rules on one page, as far as it can be read."""
    drawing = Drawing()
    with suppress(Exception), opened(pdf, []) as document:
        page = document.pages[index]
        Reader().read(page, drawing)
        x, y, _, _ = transform_bbox(page.ctm, page.cropbox)
        return [
            (left - x, top - y, right - x, bottom - y) for left, top, right, bottom in drawing.rules
        ]
    return []


def _pages(pdf: playa.Document) -> Iterator[Page]:
    reader, number = Reader(), 0
    try:
        for number, (identity, attributes) in enumerate(pdf.pages.page_objects, 1):
            yield _read_or_name(reader, pdf, identity, attributes, number)
            # playa keeps all that it has parsed, so memory would grow with the pages.
            pdf._cached_objs.clear()
            if len(pdf._cached_fonts) > _MOST_FONTS_KEPT:
                pdf._cached_fonts.clear()
                reader.forget_fonts()
    except Exception:
        yield Page(number + 1, 0, 0, status="damaged", damage="the list of pages breaks off here")


def _read_or_name(
    reader: Reader, pdf: playa.Document, identity: int, attributes: dict[str, Any], number: int
) -> Page:
    """One page's damage must cost that page alone."""
    usable = {key: value for key, value in attributes.items() if _is_usable(key, value)}
    try:
        return _read(reader, playa.Page(pdf, identity, usable, None, number - 1), number)
    except Exception as error:
        return Page(number, 0, 0, status="damaged", damage=_cause(error))


def _is_usable(key: str, value: Any) -> bool:
    """Viewers ignore a box that is broken or empty."""
    if key not in ("MediaBox", "CropBox"):
        return True
    with suppress(Exception):
        left, bottom, right, top = rect_value(value)
        return left != right and bottom != top
    return False


def _read(reader: Reader, source: playa.Page, number: int) -> Page:
    _, _, width, height = transform_bbox(source.ctm, source.mediabox)
    page, drawing = Page(number, round(width, 2), round(height, 2)), Drawing()
    try:
        reader.read(source, drawing)
    except Exception as error:  # What came before the damage is kept.
        page.status, page.damage = "damaged", _cause(error)
    paper = transform_bbox(source.ctm, source.cropbox)
    page.blocks = lay_out(drawing, paper if "MediaBox" in source.attrs else _ANY_PAPER)
    characters = sum(len(block.text) for block in page.blocks)
    page.unmapped_glyphs = sum(block.text.count(UNMAPPED) for block in page.blocks)
    if page.status == "ok" and characters < _STAMP_CHARACTERS:
        pictured = sum(
            (right - left) * (bottom - top) for left, top, right, bottom in drawing.pictures
        )
        has_ink = drawing.pictures or drawing.curves >= _CURVES_OF_A_FEW_WORDS
        if pictured > _SCAN_COVERAGE * width * height or (has_ink and not characters):
            page.status = "no-text-layer"
        elif not characters:
            page.status = "blank"
    return page


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:100] or type(error).__name__
