"""What one extraction may take. Workers import this."""

from dataclasses import dataclass

from pdfgauge.text.limits import MAX_CHARACTERS

DEFAULT_MEMORY_MB = 8000
TOO_LONG = f"the output is over the limit of {MAX_CHARACTERS:,} characters"

_BASE_SECONDS = 60
_SECONDS_A_PAGE = 5
_SECONDS_A_PAGE_FOR_OCR = 60


@dataclass(frozen=True)
class Limits:
    seconds: float
    # Resident, with all the programs that it has started.
    memory_mb: float = DEFAULT_MEMORY_MB
    characters: float = MAX_CHARACTERS


def usual_seconds(pages: int, *, is_ocr: bool) -> float:
    return _BASE_SECONDS + pages * (_SECONDS_A_PAGE_FOR_OCR if is_ocr else _SECONDS_A_PAGE)
