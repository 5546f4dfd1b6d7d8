"""What PDFium finds in a PDF. This runs in a worker, since a damaged file may crash PDFium."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pdfgauge.model.file_types import ImageFormat


@dataclass(frozen=True)
class Preflight:
    """What PDFium found in a PDF: its page count, which pages have text, and if it is locked.

    The lists hold indices of inspected pages. An inspected page in none of them is blank.
    """

    pages: int | None = None
    looked_at: int = 0
    with_text: list[int] = field(default_factory=list)
    # These have pictures or drawings, and no text layer.
    without_text: list[int] = field(default_factory=list)
    # These are also in `with_text`: they are scans with the text of an earlier OCR.
    with_hidden_text: list[int] = field(default_factory=list)
    # These are also in `with_text`, and have large pictures, which may hold more text.
    with_pictures: list[int] = field(default_factory=list)
    needs_password: bool = False
    # Why it could not be opened, if not for want of a password.
    damage: str = ""
    image_format: ImageFormat | None = None
    # Why no backend may be given it.
    refusal: str = ""

    @property
    def is_scan(self) -> bool:
        return len(self.without_text) >= max(len(self.with_text), 1)

    @property
    def has_ocr_layer(self) -> bool:
        """True if at least half of its pages are scans, some with the text of an earlier OCR."""
        hidden = len(self.with_hidden_text)
        return hidden > 0 and hidden + len(self.without_text) >= len(self.with_text) - hidden

    @property
    def is_locked(self) -> bool:
        return self.needs_password and self.pages is None


def inspect_pdf(payload: tuple[bytes, Sequence[str], int]) -> Preflight:
    """Inspect evenly spread pages of a PDF. The payload is (PDF, passwords, maximum pages)."""
    from pdfgauge.external import pdfium

    pdf, passwords, max_pages = payload
    try:
        document, needs_password = pdfium.open_pdf(pdf, passwords)
    except pdfium.UnreadableError as error:
        return Preflight(needs_password=True) if error.is_locked else Preflight(damage=str(error))
    with document:
        indices = range(0, len(document), -(-len(document) // max_pages))
        kinds = {index: pdfium.page_kind(document, index) for index in indices}

        def pages_with(*wanted: pdfium.PageKind) -> list[int]:
            return [index for index, kind in kinds.items() if kind in wanted]

        return Preflight(
            pages=len(document),
            looked_at=len(kinds),
            with_text=pages_with("text", "text and pictures", "hidden text"),
            without_text=pages_with("no text"),
            with_hidden_text=pages_with("hidden text"),
            with_pictures=pages_with("text and pictures", "hidden text"),
            needs_password=needs_password,
        )


def copy_pages(payload: tuple[bytes, Sequence[str], list[int]]) -> bytes:
    """Return a PDF without its lock, cut to the listed pages if any are listed."""
    from pdfgauge.external import pdfium

    pdf, passwords, pages = payload
    with pdfium.open_pdf(pdf, passwords)[0] as document:
        return pdfium.unlocked_copy(document, pages)
