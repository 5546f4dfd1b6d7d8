"""What a worker does with one file."""

import signal
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.extractor.options import ReadingOptions
from pdfgauge.extractor.outputs import Format, Outcome, WritingOptions, write_outputs
from pdfgauge.extractor.pipeline import open_source

# The longest that every system's timer can run.
_MAX_SECONDS = 1e8


@dataclass(frozen=True)
class Task:
    source: Path
    outputs: dict[Format, Path]
    reading: ReadingOptions
    writing: WritingOptions

    @property
    def seconds_a_page(self) -> float:
        """The time after which a page counts as hanging. It lets OCR reach its own limit."""
        return min(self.reading.timeout + self.reading.ocr.page_timeout, _MAX_SECONDS)


def run_task(task: Task) -> Outcome | InputError:
    """Write the outputs. SIGALRM ends the process if a page hangs, even in native code."""

    def restart_timer() -> None:
        signal.setitimer(signal.ITIMER_REAL, task.seconds_a_page)

    restart_timer()
    try:
        with ExitStack() as stack:
            source = stack.enter_context(
                open_source(task.source, task.reading, on_page=restart_timer)
            )
            outputs = task.outputs.items()
            files = {kind: stack.enter_context(path.open("wb")) for kind, path in outputs}
            return write_outputs(source, files, task.writing)
    except InputError as error:
        return error
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
