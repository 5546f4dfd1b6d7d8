"""Opening a PDF, and reading it page by page."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import playa
from playa.pdftypes import rect_value
from playa.utils import transform_bbox

from pdfgauge.errors import InputError
from pdfgauge.extractor.drawing import Drawing, Reader
from pdfgauge.extractor.fonts import UNMAPPED
from pdfgauge.extractor.painting import Painter
from pdfgauge.extractor.routing import Router
from pdfgauge.model.document import Page
from pdfgauge.text.display import cause_of

# It warns of every oddity. What loses text we report ourselves.
logging.getLogger("playa").addHandler(logging.NullHandler())

_MAX_FONTS_KEPT = 200
_ANY_PAPER = (-1e5, -1e5, 1e5, 1e5)


@contextmanager
def opened_pdf(
    source: Path | bytes, name: object, passwords: Sequence[str]
) -> Iterator[tuple[playa.Document, Painter]]:
    for password in ["", *filter(str.isascii, passwords)]:
        try:
            if isinstance(source, bytes):
                pdf = playa.parse(source, password=password)
            else:
                pdf = playa.open(source, password=password)
            has_pages = next(pdf.pages.page_objects, None) is not None
        except playa.PDFPasswordIncorrect:
            continue
        except Exception as error:  # A damaged file can trip a parser anywhere.
            raise InputError(f"{name}: damaged or cut off ({cause_of(error)})") from None
        with pdf, closing(Painter(source, password)) as painter:
            if not has_pages:
                raise InputError(f"{name}: damaged or cut off (it has no pages)")
            yield pdf, painter
        return
    if copy := _unlocked(source, [each for each in passwords if not each.isascii()]):
        with opened_pdf(copy, name, []) as opened:
            yield opened
        return
    cause = "the password is wrong" if passwords else "it needs a password; give it with --password"
    raise InputError(f"{name}: {cause}")


def _unlocked(source: Path | bytes, passwords: Sequence[str]) -> bytes | None:
    """Return a copy without the lock. playa refuses many passwords beyond ASCII."""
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


def pdf_pages(pdf: playa.Document, painter: Painter, router: Router) -> Iterator[Page]:
    reader, number = Reader(), 0

    def read(identity: int, attributes: dict[str, Any], number: int) -> Page:
        """One page's damage must cost that page alone."""
        usable = {key: value for key, value in attributes.items() if _is_usable(key, value)}
        try:
            source = playa.Page(pdf, identity, usable, None, number - 1)
            return _read(source, number, reader, painter, router)
        except Exception as error:
            return Page(number, 0, 0, status="damaged", damage=cause_of(error))

    try:
        for number, (identity, attributes) in enumerate(pdf.pages.page_objects, 1):
            yield read(identity, attributes, number)
            # playa keeps all that it has parsed, so memory would grow with the pages.
            pdf._cached_objs.clear()
            if len(pdf._cached_fonts) > _MAX_FONTS_KEPT:
                pdf._cached_fonts.clear()
                reader.forget_fonts()
    except Exception:
        yield Page(number + 1, 0, 0, status="damaged", damage="the list of pages breaks off here")


def _is_usable(key: str, value: Any) -> bool:
    """Viewers ignore a box that is broken or empty."""
    if key not in ("MediaBox", "CropBox"):
        return True
    with suppress(Exception):
        left, bottom, right, top = rect_value(value)
        return left != right and bottom != top
    return False


def _read(
    source: playa.Page, number: int, reader: Reader, painter: Painter, router: Router
) -> Page:
    _, _, width, height = transform_bbox(source.ctm, source.mediabox)
    page, drawing = Page(number, round(width, 2), round(height, 2)), Drawing()
    try:
        reader.read(source, drawing)
    except Exception as error:  # What came before the damage is kept.
        page.status, page.damage = "damaged", cause_of(error)
    left, top, right, bottom = transform_bbox(source.ctm, source.cropbox)
    paper = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    if "MediaBox" not in source.attrs:
        # Its size is a guess, which must not cut off any text.
        drawing.reach = _ANY_PAPER
    router.read(page, drawing, paper, partial(painter.paint, number - 1, drawing, paper))
    page.unmapped_glyphs = sum(block.text.count(UNMAPPED) for block in page.blocks)
    return page
