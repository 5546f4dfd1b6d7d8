"""A thread that kills a worker's process when it passes its limit of time or memory."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import psutil

from pdfgauge.workers.limits import Limits

Breach = Literal["timeout", "memory"]

_POLL_SECONDS = 0.1


class Monitor:
    """A thread that enforces limits. It serves all calls, as most end before its first poll."""

    def __init__(self, pid: int, kill: Callable[[], None]) -> None:
        self.breach: Breach | None = None
        self._pid, self._kill = pid, kill
        # The current call's start time and limits.
        self._call: tuple[float, Limits] | None = None
        self._lock, self._is_over = threading.Lock(), threading.Event()
        threading.Thread(target=self._poll, daemon=True).start()

    @contextmanager
    def enforcing(self, limits: Limits) -> Iterator[None]:
        self._call = time.monotonic(), limits
        try:
            yield
        finally:
            with self._lock:
                self._call = None

    def end(self) -> None:
        self._is_over.set()

    def _poll(self) -> None:
        while not self._is_over.wait(_POLL_SECONDS):
            with self._lock:
                if self._call and (breach := self._breach(*self._call)):
                    self.breach = self.breach or breach
                    self._kill()

    def _breach(self, started: float, limits: Limits) -> Breach | None:
        if (seconds := time.monotonic() - started) >= limits.seconds:
            return "timeout"
        is_large = seconds >= _POLL_SECONDS and self._resident_mb() > limits.memory_mb
        return "memory" if is_large else None

    def _resident_mb(self) -> float:
        total = 0
        with suppress(psutil.Error):
            for process in psutil.Process(self._pid).children(recursive=True):
                with suppress(psutil.Error):
                    total += process.memory_info().rss
        return total / 1e6
