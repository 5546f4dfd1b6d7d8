"""The executor whose workers are processes on this machine."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable

from pdfgauge.backends.backend_worker import BackendWorker
from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.runs.executors.base import Job, StoppedError
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.protocol import Reply, Value
from pdfgauge.workers.worker import Payload, Worker

_MIN_FREE_BYTES = 1_000_000


class LocalExecutor:
    """An executor with two local workers: one for the latest backend, one for our functions."""

    def __init__(self) -> None:
        self._own = Worker()
        self._last: tuple[ResolvedBackend, BackendWorker] | None = None
        self._is_stopped = False

    def extract(self, resolved: ResolvedBackend, document: bytes, job: Job) -> list[Extraction]:
        if not self._last or self._last[0] is not resolved:
            if self._last:
                self._last[1].close()
            self._last = resolved, resolved.worker()
        attempts = []
        for _ in range(job.repeat):
            self._check_not_stopped()
            attempt = self._last[1].extract(document, job.language, job.limits, job.file_type)
            self._check_not_stopped()
            # On a full disk some programs write nothing, and say nothing.
            is_empty = attempt.status != "unsupported" and not attempt.text.strip()
            _check_disk(attempt.message, _MIN_FREE_BYTES + len(document) if is_empty else 0)
            attempts.append(attempt)
        return attempts

    def call(
        self, function: Callable[[Payload], Value], payload: Payload, limits: Limits
    ) -> Reply[Value]:
        self._check_not_stopped()
        reply = self._own.call(function, payload, limits)
        self._check_not_stopped()
        _check_disk(reply.message, 0 if reply.status == "ok" else _MIN_FREE_BYTES)
        return reply

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers():
            worker.stop()

    def close(self) -> None:
        for worker in self._workers():
            worker.close()

    def _workers(self) -> list[Worker]:
        return [self._own, self._last[1]] if self._last else [self._own]

    def _check_not_stopped(self) -> None:
        if self._is_stopped:
            raise StoppedError


def _check_disk(message: str, needed_bytes: int) -> None:
    """Raise OSError if the disk is full, which must not become a backend's score."""
    scratch = tempfile.gettempdir()
    is_named = any(os.strerror(code) in message for code in (errno.ENOSPC, errno.EDQUOT))
    if is_named or (needed_bytes and shutil.disk_usage(scratch).free < needed_bytes):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), scratch)
