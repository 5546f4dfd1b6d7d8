"""Where tasks are carried out, one at a time."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pdfgauge.backends.backend import FileType, Options
from pdfgauge.backends.specs import Chosen
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.worker import Extraction, Worker

_MIN_ROOM = 1_000_000


class StoppedError(Exception):
    """The station was told to stop, so what its worker did last means nothing."""


@dataclass(frozen=True)
class Order:
    """All that a station needs besides the backend and the document."""

    limits: Limits
    language: str | None = None
    repeat: int = 1
    options: Options | None = None
    file_type: FileType = "pdf"


class Station(Protocol):
    def extract(self, chosen: Chosen, document: bytes, order: Order) -> list[Extraction]: ...

    def stop(self) -> None:
        """Any thread may call this."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Task:
    chosen: Chosen
    document: str
    read: Callable[[], bytes]
    order: Order

    def carry_out(self, station: Station) -> list[Extraction]:
        """Its attempts."""
        if (file_type := self.order.file_type) not in self.chosen.backend.takes:
            return [Extraction("unsupported", message=f"it takes no {file_type.upper()} files")]
        if self.chosen.stored:
            return [self.chosen.stored.extract(self.document)]
        try:
            document = self.read()
        except OSError as error:
            return [Extraction("error", message=f"cannot be read: {error.strerror}")]
        return station.extract(self.chosen, document, self.order)


class LocalStation:
    """It keeps the worker of the backend that it ran last, and those of our helpers."""

    def __init__(self) -> None:
        self._workers: dict[str | None, tuple[Chosen, Worker]] = {}
        self._is_stopped = False

    def extract(self, chosen: Chosen, document: bytes, order: Order) -> list[Extraction]:
        worker, attempts = self._worker_for(chosen), []
        for _ in range(order.repeat):
            self._check_not_stopped()
            attempt = worker.extract(
                document, order.language, order.limits, order.options, order.file_type
            )
            self._check_not_stopped()
            _check_room(attempt, len(document))
            attempts.append(attempt)
        return attempts

    def stop(self) -> None:
        self._is_stopped = True
        for _, worker in list(self._workers.values()):
            worker.stop()

    def close(self) -> None:
        for _, worker in list(self._workers.values()):
            worker.close()

    def _worker_for(self, chosen: Chosen) -> Worker:
        place = None if chosen.asked else chosen.label
        if (kept := self._workers.get(place)) and kept[0] is chosen:
            return kept[1]
        if kept:
            kept[1].close()
        self._workers[place] = chosen, chosen.worker()
        return self._workers[place][1]

    def _check_not_stopped(self) -> None:
        if self._is_stopped:
            raise StoppedError


def _check_room(attempt: Extraction, size: int) -> None:
    """A full disk is no fault of the backend's, and must not become its score."""
    scratch = tempfile.gettempdir()
    is_named = any(os.strerror(code) in attempt.message for code in (errno.ENOSPC, errno.EDQUOT))
    # Some programs write nothing, and say nothing.
    is_empty = attempt.status != "unsupported" and not attempt.text.strip()
    if is_named or (is_empty and shutil.disk_usage(scratch).free < _MIN_ROOM + size):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), scratch)
