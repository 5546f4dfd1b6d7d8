"""Limits and checks on files and pages, shared by all code that reads them."""

POINTS_PER_INCH = 72
HEAD_BYTES = 1024
# A0 at 300 dpi has 139 million.
MAX_PIXELS = 150_000_000
# For the OCR of one page.
DEFAULT_PAGE_SECONDS = 120
SCAN_COVERAGE = 0.6

_MAX_STAMP_CHARACTERS = 40


class TooLargeError(Exception):
    pass


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise TooLargeError(
            f"an image of {width:,} × {height:,} pixels is over the limit of {MAX_PIXELS:,}"
        )


def why_not_pdf(start: bytes) -> str | None:
    if b"%PDF-" in start[:HEAD_BYTES]:
        return None
    return "not a PDF" if start else "the file is empty"


def is_stamped_scan(pictured_area: float, page_area: float, characters: int) -> bool:
    """Return True if images cover a page whose only text is a stamp or a page number."""
    return pictured_area > SCAN_COVERAGE * page_area and characters < _MAX_STAMP_CHARACTERS
