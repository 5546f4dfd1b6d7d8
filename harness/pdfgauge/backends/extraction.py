"""What a worker runs for a backend. It needs only the standard library."""

import pkgutil
import runpy
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pdfgauge.backends.backend import Extract, Recognized, Request, UnsupportedError
from pdfgauge.text.limits import MAX_CHARACTERS

Status = Literal["ok", "error", "timeout", "memory", "unsupported"]

TOO_LONG = f"the output is over the limit of {MAX_CHARACTERS:,} characters"


@dataclass(frozen=True)
class Extraction:
    """One attempt of one backend at one document."""

    status: Status
    text: str = ""
    message: str = ""
    seconds: float | None = None
    cpu_seconds: float | None = None
    peak_mb: float | None = None
    start_up_seconds: float | None = None
    confidence: float | None = None
    traceback: str = ""
    # What a model's replies counted, also where the attempt failed.
    input_tokens: int | None = None
    output_tokens: int | None = None


class AdapterCall(NamedTuple):
    file: str
    function: str
    # The MODULE:FUNCTION that a `py:` backend calls in turn.
    users_function: str
    request: Request


def warm_up(call: AdapterCall) -> None:
    """Load the adapter and give it the sample, if any, so that no document pays for imports."""
    extract = _adapter(call.file, call.function, call.users_function)
    try:
        list(extract(call.request) if call.request.pdf else ())
    except ImportError:
        raise
    except Exception:
        pass  # It may still read real documents.


def run_adapter(call: AdapterCall) -> Extraction:
    pages, texts, size = [], [], -1
    try:
        for page in _adapter(call.file, call.function, call.users_function)(call.request):
            pages.append(page)
            texts.append(page.text if isinstance(page, Recognized) else page)
            # The pages may never end.
            if (size := size + 1 + len(texts[-1])) > MAX_CHARACTERS:
                return Extraction("error", message=TOO_LONG)
    except UnsupportedError as error:
        return Extraction("unsupported", message=str(error))
    recognized = [page for page in pages if isinstance(page, Recognized)]
    return Extraction("ok", "\f".join(texts), confidence=_mean_confidence(recognized))


@cache
def _adapter(file: str, function: str, users_function: str) -> Extract:
    extract: Extract = runpy.run_path(file)[function]
    if users_function:
        sys.path.insert(0, str(Path.cwd()))
        pkgutil.resolve_name(users_function)
    return extract


def _mean_confidence(pages: Sequence[Recognized]) -> float | None:
    """Return the mean over the characters other than spaces, or 0 if OCR read none."""
    weighted = [(len("".join(page.text.split())), float(page.confidence)) for page in pages]
    if not all(0 <= confidence <= 1 for size, confidence in weighted if size):
        raise ValueError("a confidence must be between 0 and 1")
    total = sum(size * confidence for size, confidence in weighted if size)
    return total / (sum(size for size, _ in weighted) or 1) if weighted else None
