"""The worker's side: load one adapter, then extract each document that arrives."""

import os
import pkgutil
import resource
import runpy
import sys
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from pdfgauge.backends.backend import Extract, Recognized, Request, UnsupportedError
from pdfgauge.text.limits import MAX_CHARACTERS
from pdfgauge.workers import protocol
from pdfgauge.workers.limits import TOO_LONG
from pdfgauge.workers.supervisor import fork_supervised


class _TooLongError(Exception):
    pass


def main() -> None:
    fork_supervised(os.environ["TMPDIR"])
    requests, replies = _take_pipes()
    setup, sample = protocol.receive(requests)
    try:
        extract = _load(setup, sample)
    except Exception as error:
        message = f"could not start: {_describe(error)}"
        protocol.send(
            replies, {"status": "error", "message": message, "traceback": _traceback(error)}
        )
        return
    protocol.send(replies, {"status": "ok"})
    while True:
        header, pdf = protocol.receive(requests)
        options = setup["options"] | header["options"]
        request = Request(pdf, options, header["language"], header["file_type"])
        protocol.send(replies, *_attempt(extract, request, header["characters"]))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that an extractor that prints or reads cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return pipes


def _load(setup: dict[str, Any], sample: bytes) -> Extract:
    extract: Extract = runpy.run_path(setup["file"])[setup["function"]]
    if setup["users_function"]:
        sys.path.insert(0, str(Path.cwd()))
        pkgutil.resolve_name(setup["users_function"])
    if sample:
        try:
            list(extract(Request(sample, setup["options"], "en", setup["file_type"])))
        except ImportError:
            raise
        except Exception:
            pass  # It may still read real documents.
    return extract


def _attempt(
    extract: Extract, request: Request, most_characters: float
) -> tuple[dict[str, str | float | None], bytes]:
    text, status, message, trace, confidence = "", "ok", "", "", None
    started, cpu_before = time.perf_counter(), _cpu_seconds()
    try:
        pages = _within(most_characters, extract(request))
        confidence = _mean_confidence(page for page in pages if isinstance(page, Recognized))
        text = "\f".join(page.text if isinstance(page, Recognized) else page for page in pages)
    except UnsupportedError as error:
        status, message = "unsupported", str(error)
    except _TooLongError:
        status, message = "error", TOO_LONG
    except MemoryError:
        status, message = "memory", "out of memory"
    except Exception as error:
        status, message, trace = "error", _describe(error), _traceback(error)
    header: dict[str, str | float | None] = {
        "traceback": trace,
        "confidence": confidence,
        "seconds": time.perf_counter() - started,
        "cpu_seconds": _cpu_seconds() - cpu_before,
        "peak_mb": _peak_bytes() / 1e6,
    }
    return header | {"status": status, "message": message}, text.encode("utf-8", "surrogatepass")


def _within(most_characters: float, pages: Iterable[str | Recognized]) -> list[str | Recognized]:
    """The pages may never end."""
    kept, size = [], -1
    for page in pages:
        kept.append(page)
        if (
            size := size + 1 + len(page.text if isinstance(page, Recognized) else page)
        ) > most_characters:
            raise _TooLongError
    return kept


def _mean_confidence(pages: Iterable[Recognized]) -> float | None:
    """Weighted by characters other than spaces. Where OCR read nothing at all it is 0."""
    weighted = [(len("".join(page.text.split())), float(page.confidence)) for page in pages]
    if not all(0 <= confidence <= 1 for size, confidence in weighted if size):
        raise ValueError("a confidence must be between 0 and 1")
    total = sum(size * confidence for size, confidence in weighted if size)
    return total / (sum(size for size, _ in weighted) or 1) if weighted else None


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _peak_bytes() -> int:
    """Of this process or of a program that it ran, since the start."""
    own, children = (
        resource.getrusage(whose).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    # On Linux the figure above starts from the coordinator's size.
    with suppress(FileNotFoundError):
        own = 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return max(own, children)


def _describe(error: Exception) -> str:
    printable = str(error).encode("utf-8", "backslashreplace").decode()
    return " ".join(f"{type(error).__name__}: {printable}".split())[:300]


def _traceback(error: Exception) -> str:
    return "".join(traceback.format_exception(error))[:MAX_CHARACTERS]
