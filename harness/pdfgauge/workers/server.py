"""The worker's side: it calls each function that arrives, and replies with the value and cost."""

import os
import pickle
import resource
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import replace
from typing import IO

from pdfgauge.workers import protocol, runtime
from pdfgauge.workers.protocol import Reply
from pdfgauge.workers.supervisor import fork_supervised

_MAX_MESSAGE, _MAX_TRACEBACK = 300, 5_000_000


def main() -> None:
    fork_supervised(os.environ["TMPDIR"])
    requests, replies = _take_pipes()
    while True:
        protocol.send(replies, _answer(*protocol.receive(requests)))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Return copies of stdin and stdout, and point all standard streams at the null device.

    A function that prints or reads then cannot disturb the messages on the pipes.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    return pipes


def _answer(pickled_function: bytes, payload: object) -> Reply[object]:
    cpu_before, started = _cpu_seconds(), time.perf_counter()
    reply: Reply[object]
    try:
        # It is loaded here, so that a failure to import its module is a reply too.
        reply = Reply("ok", pickle.loads(pickled_function)(payload))
    except MemoryError:
        reply = Reply("memory", message="out of memory")
    except Exception as error:
        printable = str(error).encode("utf-8", "backslashreplace").decode()
        message = " ".join(f"{type(error).__name__}: {printable}".split())[:_MAX_MESSAGE]
        reply = Reply("error", None, message, traceback.format_exc()[:_MAX_TRACEBACK])
    seconds, cpu_seconds = time.perf_counter() - started, _cpu_seconds() - cpu_before
    return replace(reply, seconds=seconds, cpu_seconds=cpu_seconds, peak_mb=_peak_bytes() / 1e6)


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime + runtime.cpu_seconds()


def _peak_bytes() -> int:
    """Return the largest size that this process, or a program that it ran, has had."""
    own, children = (
        resource.getrusage(whose).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    # On Linux the figure above starts from the coordinator's size.
    with suppress(FileNotFoundError):
        own = runtime.peak_of(os.getpid())
    return max(own, children, runtime.peak_bytes())
