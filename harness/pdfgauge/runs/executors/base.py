"""What every executor offers. An executor carries out one job at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.model.file_types import FileType
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.protocol import Reply, Value
from pdfgauge.workers.worker import Payload


class StoppedError(Exception):
    """The executor was told to stop, so its worker's last reply means nothing."""


@dataclass(frozen=True)
class Job:
    """How a backend is to extract a document."""

    limits: Limits
    language: str | None = None
    repeat: int = 1
    file_type: FileType = FileType.PDF


class Executor(Protocol):
    def extract(self, resolved: ResolvedBackend, document: bytes, job: Job) -> list[Extraction]: ...

    def call(
        self, function: Callable[[Payload], Value], payload: Payload, limits: Limits
    ) -> Reply[Value]: ...

    def stop(self) -> None:
        """Abandon the job that is going on. Any thread may do this."""

    def close(self) -> None:
        """End its processes. A later job starts new ones."""


def attempts_at(
    executor: Executor, resolved: ResolvedBackend, name: str, read: Callable[[], bytes], job: Job
) -> list[Extraction]:
    """Extract a document `job.repeat` times. It is read only if the backend needs its bytes."""
    if job.file_type not in resolved.backend.takes:
        files = "images" if job.file_type is FileType.IMAGE else f"{job.file_type.upper()} files"
        return [Extraction("unsupported", message=f"it takes no {files}")]
    if resolved.stored:
        return [resolved.stored.extract(name)]
    try:
        document = read()
    except OSError as error:
        return [Extraction("error", message=f"cannot be read: {error.strerror}")]
    return executor.extract(resolved, document, job)
