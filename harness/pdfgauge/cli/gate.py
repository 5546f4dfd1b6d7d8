import os
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from pdfgauge.cli import options
from pdfgauge.errors import InputError

# GitHub drops a step's summary that is larger.
_MAX_SUMMARY_BYTES = 1024 * 1024


def gate(
    run: options.RunFolder,
    baseline: Annotated[Path, Option(metavar="FILE", help="The accepted scores.")],
    accept: Annotated[bool, Option("--accept", help="Write the run as the baseline.")] = False,
    tolerance: options.Tolerance = None,
    ignore: options.Ignore = None,
    ceiling: Annotated[
        list[str] | None, Option(metavar="METRIC=X", help="The highest error rate of any result.")
    ] = None,
    floor: Annotated[
        list[str] | None, Option(metavar="METRIC=X", help="The lowest recall of any result.")
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")] = None,
    summary: Annotated[Path | None, Option(metavar="FILE", help="Write Markdown.")] = None,
    include_content: options.IncludeContent = False,
) -> None:
    """Fail if any result is worse than in the baseline."""
    from pdfgauge.compare.baseline import Baseline
    from pdfgauge.compare.gate import judge
    from pdfgauge.compare.policy import Policy
    from pdfgauge.files import atomic_write, check_replaceable
    from pdfgauge.report.gate_text import MARKDOWN_START, as_markdown, for_terminal
    from pdfgauge.report.junit import JUNIT_START, as_junit
    from pdfgauge.report.regressions import Describer
    from pdfgauge.runs.records import SKIPPED, UNSCORED
    from pdfgauge.runs.store import load_run

    policy = Policy.from_settings(
        options.metric_values("tolerance", tolerance),
        ignore or [],
        options.metric_values("ceiling", ceiling),
        options.metric_values("floor", floor),
    )
    stored = load_run(run)
    if accept:
        Baseline.of(stored).write(baseline)
        statuses = stored.scores["status"]
        results, failures = (statuses != SKIPPED).sum(), (~statuses.isin(["ok", *UNSCORED])).sum()
        print(f"Accepted {results} results ({failures} failing) into {baseline}")
        return
    if not baseline.exists():
        raise InputError(f"{baseline}: no such baseline; --accept writes one")
    for path, start in ((junit, JUNIT_START), (summary, MARKDOWN_START)):
        if path:
            check_replaceable(path, start)

    outcome = judge(stored, Baseline.read(baseline), policy)
    describe = Describer(stored, include_content=include_content, baseline=baseline)
    if junit:
        atomic_write(junit, as_junit(outcome, describe))
    if summary:
        atomic_write(summary, as_markdown(outcome, describe))
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(step_summary).open("ab") as file:
            file.write(as_markdown(outcome, describe, _MAX_SUMMARY_BYTES - file.tell()).encode())
    # Last, so that a closed pipe costs none of the files.
    print(for_terminal(outcome, describe))
    raise Exit(outcome.exit_code)
