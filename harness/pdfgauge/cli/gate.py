from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from pdfgauge.cli import options
from pdfgauge.errors import InputError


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
    junit: options.Junit = None,
    summary: options.Summary = None,
    include_content: options.IncludeContent = False,
) -> None:
    """Fail if any result is worse than in the baseline."""
    from pdfgauge.compare.baseline import Baseline
    from pdfgauge.compare.gate import judge
    from pdfgauge.compare.policy import Policy
    from pdfgauge.report.ci_files import CiFiles
    from pdfgauge.report.gate_text import as_markdown, for_terminal
    from pdfgauge.report.junit import as_junit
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
    files = CiFiles("gate", junit, summary)

    outcome = judge(stored, Baseline.read(baseline), policy)
    describe = Describer(stored, include_content=include_content, baseline=baseline)
    files.write(partial(as_junit, outcome, describe), partial(as_markdown, outcome, describe))
    # Last, so that a closed pipe costs none of the files.
    print(for_terminal(outcome, describe))
    raise Exit(outcome.exit_code)
