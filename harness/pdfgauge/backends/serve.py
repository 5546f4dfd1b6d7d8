"""The worker's side: load one adapter, then extract each document that arrives."""

import os
import runpy
import select
import signal
import threading
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import IO

from pdfgauge.backends import wire
from pdfgauge.backends.backend import Request, UnsupportedError


def main() -> None:
    requests, replies = _take_pipes()
    threading.Thread(target=_end_with_coordinator, args=(requests,), daemon=True).start()
    setup, _ = wire.receive(requests)
    try:
        for module in setup["imports"]:
            import_module(module)
        extract = runpy.run_path(setup["file"])[setup["function"]]
    except Exception as error:
        wire.send(replies, {"status": "error", "message": f"could not start: {_describe(error)}"})
        return
    wire.send(replies, {"status": "ok"})
    while True:
        header, pdf = wire.receive(requests)
        wire.send(replies, *_attempt(extract, Request(pdf, setup["options"], header["language"])))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that an extractor that prints or reads cannot disturb them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return pipes


def _end_with_coordinator(requests: IO[bytes]) -> None:
    """A coordinator that is killed cannot stop us, but its end of the pipe closes."""
    hang_up = select.poll()
    hang_up.register(requests, select.POLLHUP)
    hang_up.poll()
    os.killpg(0, signal.SIGKILL)


def _attempt(
    extract: Callable[[Request], Iterable[str]], request: Request
) -> tuple[dict[str, str | float], bytes]:
    text, status, message = "", "ok", ""
    started = time.perf_counter()
    try:
        text = "\f".join(extract(request))
    except UnsupportedError as error:
        status, message = "unsupported", str(error)
    except MemoryError:
        status, message = "memory", "out of memory"
    except Exception as error:
        status, message = "error", _describe(error)
    seconds = time.perf_counter() - started
    header: dict[str, str | float] = {"status": status, "message": message, "seconds": seconds}
    return header, text.encode("utf-8", "surrogatepass")


def _describe(error: Exception) -> str:
    printable = str(error).encode("utf-8", "backslashreplace").decode()
    return " ".join(f"{type(error).__name__}: {printable}".split())[:300]


if __name__ == "__main__":
    main()
