from typing import Annotated

from typer import Option

from pdfgauge.cli import options


def failures(
    run: options.RunFolder,
    backends: Annotated[
        list[str] | None,
        Option("--backend", "-b", metavar="LABEL", help="Only this backend. Repeatable."),
    ] = None,
    documents: Annotated[
        list[str] | None,
        Option("--document", metavar="NAME", help="Only this document. Repeatable."),
    ] = None,
) -> None:
    """Print a run's failures with their tracebacks, which may quote your documents."""
    from pdfgauge.report.failures import failure_lines
    from pdfgauge.runs.store import load_run

    for line in failure_lines(load_run(run), backends or [], documents or []):
        print(line)
