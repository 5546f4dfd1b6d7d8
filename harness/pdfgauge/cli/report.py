from pathlib import Path
from typing import Annotated

from typer import Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.errors import InputError


def report(
    run: options.RunFolder,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The site's folder.")],
    against: Annotated[
        Path | None, Option(metavar="RUN", help="An earlier run: show what changed since.")
    ] = None,
    rank_by: options.RankBy = "cer",
    include_content: options.IncludeContent = False,
    jobs: options.Jobs = None,
) -> None:
    """Write a run's comparison as a static site and as report.md, or a check's advice as a site."""
    from pdfgauge.runs.folder_layout import is_check

    if is_check(run):
        if against:
            raise InputError(f"{run}: holds a check, whose estimates --against cannot compare")
        _report_check(run, output, include_content, jobs)
        return
    from pdfgauge.runs.store import load_run

    stored, earlier = load_run(run), load_run(against) if against else None

    from pdfgauge.report.site.builder import write_report

    with progress_bar() as on_progress:
        index = write_report(
            stored,
            output,
            earlier=earlier,
            rank_by=rank_by,
            include_content=include_content,
            jobs=jobs,
            on_progress=on_progress,
        )
    print(f"Report: {index}")


def _report_check(folder: Path, output: Path, include_content: bool, jobs: int | None) -> None:
    from pdfgauge.check.stored_check import StoredCheck
    from pdfgauge.report.check_site.builder import write_check_report

    stored = StoredCheck.load(folder)
    with progress_bar() as on_progress:
        index = write_check_report(
            stored, output, on_progress, include_content=include_content, jobs=jobs
        )
    print(f"Report: {index}")
