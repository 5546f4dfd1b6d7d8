"""Spreading files over workers, so that one that fails, hangs or crashes costs only itself."""

import math
import os
import signal
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pdfgauge.batch.output_names import output_names
from pdfgauge.batch.task import Task, run_task
from pdfgauge.errors import InputError
from pdfgauge.extractor.options import ReadingOptions
from pdfgauge.extractor.outputs import Format, Outcome, WritingOptions
from pdfgauge.files import PARTIAL
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, log
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.workers.limits import Limits


@dataclass(frozen=True)
class Batch:
    folder: Path
    formats: Sequence[Format]
    reading: ReadingOptions
    writing: WritingOptions

    def extract(self, sources: Sequence[Path], on_progress: OnProgress) -> list[Outcome | None]:
        """Return each file's outcome, or None if it failed. Failures and warnings are logged."""
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"{self.folder}: is a file; name a folder")
        names = output_names(sources)
        inputs = set(map(os.path.realpath, names))
        jobs = job_count(self.reading.ocr.jobs)
        # The cores that no file takes go to OCR.
        ocr = replace(self.reading.ocr, jobs=max(jobs // len(names), 1))
        reading = replace(self.reading, ocr=ocr, needs_all_pages=False)

        def extract_file(file: Path, executor: Executor) -> Outcome | None:
            targets = {kind: self.folder / f"{names[file]}.{kind}" for kind in self.formats}
            try:
                _check(file, list(targets.values()), inputs)
                outcome = self._write_whole(Task(file, targets, reading, self.writing), executor)
            except InputError as error:
                log.warning(str(error))
                return None
            for warning in outcome.warnings:
                log.warning(warning)
            if names[file].name != file.stem:
                log.warning(f"{file}: shares its name, so it is in {targets[self.formats[0]]}")
            return outcome

        self.folder.mkdir(parents=True, exist_ok=True)
        return map_locally("Extracting", extract_file, list(names), jobs, on_progress)

    def _write_whole(self, task: Task, executor: Executor) -> Outcome:
        """Run the task in a hidden folder, and move its outputs into place if it succeeds."""
        with TemporaryDirectory(PARTIAL, ".", self.folder) as staging:
            staged = {kind: Path(staging, kind) for kind in task.outputs}
            # The task limits the time of each page, which suits a file of any length.
            reply = executor.call(run_task, replace(task, outputs=staged), Limits(math.inf))
            if isinstance(reply.value, InputError):
                raise reply.value
            if reply.message.endswith(str(signal.strsignal(signal.SIGALRM))):
                raise InputError(
                    f"{task.source}: a page took over {task.seconds_a_page:g} s; see --timeout"
                )
            if reply.value is None:
                raise InputError(f"{task.source}: {reply.message}")
            for kind, target in task.outputs.items():
                try:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    staged[kind].replace(target)
                except OSError as error:
                    raise InputError(f"{task.source}: {target}: {error.strerror}") from None
            return reply.value


def _check(file: Path, targets: Sequence[Path], inputs: set[str]) -> None:
    """Refuse a pipe or a device, and an output that would replace one of the user's own files."""
    if os.path.exists(file) and not os.path.isfile(file):
        raise InputError(f"{file}: not a regular file")
    for target in filter(os.path.exists, targets):
        if os.path.realpath(target) in inputs:
            raise InputError(f"{file}: {target} is an input, so it is not overwritten")
        # NAME.txt or NAME.md beside NAME.pdf may be its truth or its source.
        if target.parent.resolve() == file.parent.resolve():
            raise InputError(
                f"{file}: {target} lies beside it, so it is not overwritten; name another folder"
            )
