"""Opening a PDF with PDFium, and telling what its pages are made of."""

from collections.abc import Iterator, Sequence
from ctypes import c_float
from io import BytesIO
from typing import Any, Literal

import pypdfium2
from pypdfium2 import raw

from pdfgauge.programs.pages import SCAN_COVERAGE, is_stamped_scan, why_not_pdf

PageKind = Literal["text", "hidden text", "no text", "blank"]

# Fewer are a border or a background, not letters drawn as outlines.
_STROKES_OF_A_WORD = 50


class UnreadableError(Exception):
    def __init__(self, cause: str, *, is_locked: bool = False) -> None:
        super().__init__(cause)
        self.is_locked = is_locked


def open_pdf(pdf: bytes, passwords: Sequence[str] = ()) -> tuple[pypdfium2.PdfDocument, bool]:
    """The document, and whether it took one of the passwords."""
    if cause := why_not_pdf(pdf):
        raise UnreadableError(cause)
    for password in [None, *passwords]:
        try:
            return pypdfium2.PdfDocument(pdf, password), password is not None
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise UnreadableError("locked by a certificate or by DRM") from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                is_cut = b"%%EOF" not in pdf[-2048:]
                raise UnreadableError("cut off before its end" if is_cut else "damaged") from None
    raise UnreadableError("it needs a password", is_locked=True)


def unlocked_copy(document: pypdfium2.PdfDocument, pages: list[int]) -> bytes:
    """Of these pages, or of all if there are none."""
    file = BytesIO()
    if pages:
        with pypdfium2.PdfDocument.new() as excerpt:
            excerpt.import_pages(document, pages)
            excerpt.save(file)
    else:
        document.save(file, flags=raw.FPDF_REMOVE_SECURITY)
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
    """Until the page is closed."""
    for kind, handle, _ in _objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_SetIsActive(handle, False)


def _kind(page: pypdfium2.PdfPage) -> PageKind:
    paper = page.get_width() * page.get_height()
    shown = hidden = strokes = 0
    pictured = 0.0
    for kind, handle, scale in _objects(
        page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject
    ):
        if kind == raw.FPDF_PAGEOBJ_PATH and not shown:
            strokes += raw.FPDFPath_CountSegments(handle)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictured += (area := _area(handle) * scale)
            if area > SCAN_COVERAGE * paper and not raw.FPDFPageObj_HasTransparency(handle):
                shown, hidden = 0, hidden + shown
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            is_hidden = (
                raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            )
            shown, hidden = shown + (not is_hidden), hidden + is_hidden
    if not shown + hidden:
        return "no text" if pictured or strokes >= _STROKES_OF_A_WORD else "blank"
    if pictured and hidden > shown:
        return "hidden text"
    is_scan = pictured and is_stamped_scan(pictured, paper, page.get_textpage().count_chars())
    return "no text" if is_scan else "text"


def _objects(
    parent: Any, count: Any, get: Any, scale: float = 1
) -> Iterator[tuple[int, Any, float]]:
    """Each with the factor that makes its area the page's. pypdfium2's own list is much slower."""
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
