"""A progress bar on standard error, or a few plain lines where that is no terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pdfgauge.progress import OnProgress

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Loading", total=None)

        def show(stage: str, done: int, total: int) -> None:
            if stage != bar.tasks[0].description:
                bar.reset(task)
            bar.update(task, description=stage, completed=done, total=total)

        yield show


class _ProgressLines:
    def __init__(self) -> None:
        self._last_line = time.monotonic()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            print(f"{stage} {done}/{total}", file=sys.stderr)
