"""The files that `gate` and `diff` write for CI: JUnit XML, Markdown and GitHub's step summary."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pdfgauge.files import atomic_write, check_replaceable
from pdfgauge.report.junit import junit_start
from pdfgauge.report.markdown_text import summary_start

# GitHub drops a step's summary that is larger.
_MAX_SUMMARY_BYTES = 1024 * 1024


@dataclass(frozen=True)
class CiFiles:
    """Where a command writes. Making one refuses a file that holds something else."""

    command: str
    junit: Path | None
    summary: Path | None

    def __post_init__(self) -> None:
        for path, start in ((self.junit, junit_start), (self.summary, summary_start)):
            if path:
                check_replaceable(path, start(self.command))

    def write(self, junit: Callable[[], str], markdown: Callable[[int | None], str]) -> None:
        """Write the files that are wanted. `markdown` takes the most bytes that it may return."""
        if self.junit:
            atomic_write(self.junit, junit())
        if self.summary:
            atomic_write(self.summary, markdown(None))
        if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            with Path(step_summary).open("ab") as file:
                file.write(markdown(_MAX_SUMMARY_BYTES - file.tell()).encode())
