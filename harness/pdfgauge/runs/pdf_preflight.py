"""The preflight: each PDF or image is opened before any backend gets it, for its pages and kind."""

import hashlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from importlib import metadata
from pathlib import Path

from pdfgauge.backends.fingerprints import digest_of, source_digest
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress
from pdfgauge.runs.checkpoint import Checkpoint
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.local import LocalExecutor
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.image_inspection import inspect_image
from pdfgauge.runs.pdf_inspection import Preflight, copy_pages, inspect_pdf
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.protocol import Reply

_LIMITS = Limits(120)


class ChangedError(Exception):
    """The file is no longer the one that was hashed."""


@dataclass(frozen=True, slots=True)
class InputFile:
    name: str
    path: Path
    passwords: Sequence[str] = field(repr=False)
    file_type: FileType = FileType.PDF
    # If this is given, a file with other content is not read.
    sha256: str | None = None
    preflight: Preflight = field(default_factory=Preflight)

    def read(self) -> bytes:
        """Return the file as backends get it: untouched, unless it needs a password."""
        if not self.preflight.needs_password:
            return self.read_as_is()
        with closing(LocalExecutor()) as executor:
            copy = self.unlocked_copy([], executor)
        if copy.value is None:
            raise InputError(f"{self.path}: could not be unlocked: {copy.message}")
        return copy.value

    def read_as_is(self) -> bytes:
        if not self.sha256:
            return self.path.read_bytes()
        try:
            content = self.path.read_bytes()
        except OSError:
            raise ChangedError from None
        if hashlib.sha256(content).hexdigest() != self.sha256:
            raise ChangedError
        return content

    def unlocked_copy(self, pages: list[int], executor: Executor) -> Reply[bytes]:
        try:
            content = self.read_as_is()
        except OSError as error:
            return Reply("error", message=f"cannot be read: {error.strerror}")
        return executor.call(copy_pages, (content, self.passwords, pages), _LIMITS)


def preflight_all(
    files: Sequence[InputFile],
    max_pages: int,
    jobs: int,
    on_progress: OnProgress,
    checkpoint: Checkpoint | None = None,
) -> list[InputFile]:
    """Return the files with their preflights. A web page needs none, and counts as one page."""
    sources = source_digest(["external", "runs/pdf_inspection.py", "runs/image_inspection.py"])
    code = sources, metadata.version("pypdfium2"), metadata.version("pillow")

    def inspect(file: InputFile, executor: Executor) -> Preflight:
        if file.file_type is FileType.HTML:
            return Preflight(pages=1)
        key = digest_of(code, file.sha256, file.file_type, max_pages)
        if checkpoint and (known := checkpoint.get(key, is_cacheable=True)[0]):
            return Preflight(**known)
        try:
            content = file.read_as_is()
        except ChangedError:
            return Preflight()  # The first extraction finds the same, and leaves it out.
        except OSError as error:
            return Preflight(damage=f"cannot be read: {error.strerror}")
        if file.file_type is FileType.IMAGE:
            reply = executor.call(inspect_image, (content, max_pages), _LIMITS)
        else:
            reply = executor.call(inspect_pdf, (content, file.passwords, max_pages), _LIMITS)
        found = reply.value or Preflight(damage=reply.message)
        if checkpoint and found.pages and not found.needs_password:
            checkpoint.put(key, vars(found), is_cacheable=True)
        return found

    found = map_locally("Opening", inspect, files, jobs, on_progress)
    return [replace(file, preflight=result) for file, result in zip(files, found, strict=True)]
