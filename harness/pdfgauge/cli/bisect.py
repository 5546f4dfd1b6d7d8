import tempfile
from collections.abc import Sequence
from typing import Annotated

from typer import Argument

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB


def bisect(
    backend: Annotated[str, Argument(help="A backend from PyPI, such as pypdf.")],
    good: Annotated[str, Argument(help="An older release that is good.")],
    bad: Annotated[str, Argument(help="A newer release that is worse.")],
    corpora: options.Corpora = None,
    only: options.Only = None,
    documents: options.Documents = None,
    truth: options.Truth = None,
    tolerance: options.Tolerance = None,
    ignore: options.Ignore = None,
    repeat: options.Repeat = 1,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    lang: options.Lang = None,
    passwords: options.Passwords = None,
    encoding: options.Encoding = "utf-8",
    profile: options.Profile = "default",
    unit: options.Unit = "codepoint",
    no_cache: options.NoCache = False,
    include_content: options.IncludeContent = False,
) -> None:
    """Find the release of an extractor that made a corpus worse."""
    from pdfgauge.compare import bisection
    from pdfgauge.compare.policy import Policy
    from pdfgauge.report.gate_text import for_bisection
    from pdfgauge.report.regressions import Describer
    from pdfgauge.runs.benchmark import run
    from pdfgauge.runs.store import Run

    policy = Policy.from_settings(options.metric_values("tolerance", tolerance), ignore or [])
    with tempfile.TemporaryDirectory(prefix="pdfgauge-") as scratch:
        with progress_bar() as on_progress:

            def benchmark(release: str, suspects: Sequence[str]) -> Run:
                return run(
                    corpora or [],
                    release,
                    output=tempfile.mkdtemp(dir=scratch),
                    only=options.tag_values(only),
                    documents=suspects or documents or [],
                    repeat=repeat,
                    truth=truth,
                    jobs=jobs,
                    timeout=timeout,
                    memory=memory,
                    no_cache=no_cache,
                    lang=lang,
                    passwords=options.passwords(passwords),
                    encoding=encoding,
                    profile=profile,
                    unit=unit,
                    on_progress=on_progress,
                )

            culprit = bisection.bisect(backend, good, bad, benchmark, policy)
        print(for_bisection(culprit, Describer(culprit.run, include_content=include_content)))
