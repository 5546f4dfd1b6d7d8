"""Limits and checks on files and pages, shared by all code that reads them."""

POINTS_PER_INCH = 72
HEAD_BYTES = 1024
# A0 at 300 dpi has 139 million.
MAX_PIXELS = 150_000_000
# For the OCR of one page, and for loading a web page.
DEFAULT_PAGE_SECONDS, DEFAULT_TIMEOUT = 120, 30
SCAN_COVERAGE = 0.6

MAX_STAMP_CHARACTERS = 40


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


def is_scan(
    pictured_area: float, page_area: float, characters: int, *, has_ink: bool = False
) -> bool:
    """Return True if a page has ink and no text, or is an image with only a stamp for text."""
    is_stamped = pictured_area > SCAN_COVERAGE * page_area and characters < MAX_STAMP_CHARACTERS
    return is_stamped or (has_ink and not characters)
