"""The user's choices for reading one source."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdfgauge.extractor.fallback.settings import OcrSettings
from pdfgauge.extractor.page_selection import PageSelection


@dataclass(frozen=True)
class ReadingOptions:
    passwords: Sequence[str]
    ocr: OcrSettings
    pages: PageSelection
    render: bool
    wait_for: str | None
    timeout: float
    # Among many files, a short one gives those of the pages that it has.
    needs_all_pages: bool = True
