"""Opening a PDF with PDFium, and telling what its pages are made of."""

import threading
import unicodedata
from collections.abc import Iterator, Sequence
from ctypes import c_float
from io import BytesIO
from typing import Any, Literal

import pypdfium2
from pypdfium2 import raw

from pdfgauge.external.page_checks import SCAN_COVERAGE, is_scan, why_not_pdf

PageKind = Literal["text", "text and pictures", "hidden text", "no text", "blank"]
# Pictures that cover less of a page seldom hold a quarter of its text, which `check` reports.
_MIN_PICTURE_SHARE = 0.25

# PDFium crashes if two threads use it, even on different documents.
LOCK = threading.Lock()
# Fewer are a border or a background, not letters drawn as outlines.
_MIN_OUTLINED_TEXT_SEGMENTS = 50
_TEXT_ANNOTATIONS = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)


class UnreadableError(Exception):
    def __init__(self, cause: str, *, is_locked: bool = False) -> None:
        super().__init__(cause)
        self.is_locked = is_locked


def open_pdf(pdf: bytes, passwords: Sequence[str] = ()) -> tuple[pypdfium2.PdfDocument, bool]:
    """Return the open document, and whether it needed one of the passwords."""
    if cause := why_not_pdf(pdf):
        raise UnreadableError(cause)
    for password in [None, *(form for given in passwords for form in _password_forms(given))]:
        try:
            return pypdfium2.PdfDocument(pdf, password), password is not None
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise UnreadableError("locked by a certificate or by DRM") from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                is_cut = b"%%EOF" not in pdf[-2048:]
                raise UnreadableError("cut off before its end" if is_cut else "damaged") from None
    raise UnreadableError("it needs a password", is_locked=True)


def _password_forms(password: str) -> list[str]:
    """Return the forms in which a password may have locked a PDF.

    PDFium tries each as UTF-8 and as Latin-1. The standard asks for NFKC with AES-256, and for
    PDFDocEncoding with older encryption.
    """
    if password.isascii():
        return [password]
    from playa.utils import PDFDocEncoding

    # A command line that is not UTF-8 gives lone surrogates, which stand for its bytes.
    typed = password.translate({0xDC00 + byte: byte for byte in range(0x80, 0x100)})
    normalized = unicodedata.normalize("NFKC", typed)
    codes = {letter: chr(code) for code, letter in enumerate(PDFDocEncoding)}
    return list(dict.fromkeys([typed, normalized, normalized.translate(str.maketrans(codes))]))


def unlocked_copy(document: pypdfium2.PdfDocument, pages: list[int]) -> bytes:
    """Return an unencrypted PDF of these pages, or of all, deleting the others from `document`."""
    # A new document of imported pages would lose the form, the layers' settings and the tags.
    for index in sorted(set(range(len(document))) - set(pages), reverse=True) if pages else ():
        document.del_page(index)
    document.save(file := BytesIO(), flags=raw.FPDF_REMOVE_SECURITY)
    return file.getvalue()


def page_kind(document: pypdfium2.PdfDocument, index: int) -> PageKind:
    try:
        page = document[index]
    except pypdfium2.PdfiumError:
        return "blank"
    try:
        return _kind(page)
    finally:
        page.close()


def hide_text(page: pypdfium2.PdfPage) -> None:
    """Hide the page's text objects from rendering, until the page is closed."""
    for kind, handle, _ in _objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_SetIsActive(handle, False)


def hide_markup(page: pypdfium2.PdfPage) -> None:
    """Hide stamps, icons and strokes over the text. Form fields and typed notes stay."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) not in _TEXT_ANNOTATIONS:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)


def _kind(page: pypdfium2.PdfPage) -> PageKind:
    page_area = page.get_width() * page.get_height()
    shown = hidden = segments = 0
    image_area = 0.0
    for kind, handle, scale in _objects(
        page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject
    ):
        if kind == raw.FPDF_PAGEOBJ_PATH and not shown:
            segments += raw.FPDFPath_CountSegments(handle)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            image_area += (area := _area(handle) * scale)
            if area > SCAN_COVERAGE * page_area and not raw.FPDFPageObj_HasTransparency(handle):
                shown, hidden = 0, hidden + shown
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            is_hidden = (
                raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            )
            shown, hidden = shown + (not is_hidden), hidden + is_hidden
    if image_area and hidden > shown:
        return "hidden text"
    if not shown + hidden:
        has_ink = bool(image_area) or segments >= _MIN_OUTLINED_TEXT_SEGMENTS
        return "no text" if is_scan(image_area, page_area, 0, has_ink=has_ink) else "blank"
    # Counting characters is slow, and matters only beside an image.
    if image_area and is_scan(image_area, page_area, page.get_textpage().count_chars()):
        return "no text"
    return "text and pictures" if image_area > _MIN_PICTURE_SHARE * page_area else "text"


def _objects(
    parent: Any, count: Any, get: Any, scale: float = 1
) -> Iterator[tuple[int, Any, float]]:
    """Yield each object's type, handle and area scale, far faster than pypdfium2's own list."""
    for index in range(count(parent)):
        handle = get(parent, index)
        if (kind := raw.FPDFPageObj_GetType(handle)) != raw.FPDF_PAGEOBJ_FORM:
            yield kind, handle, scale
            continue
        raw.FPDFPageObj_GetMatrix(handle, matrix := raw.FS_MATRIX())
        inner = scale * abs(matrix.a * matrix.d - matrix.b * matrix.c)
        yield from _objects(handle, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, inner)


def _area(handle: Any) -> float:
    left, bottom, right, top = sides = [c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(handle, *sides)
    return (right.value - left.value) * (top.value - bottom.value)
