from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.errors import InputError
from pdfgauge.progress import log


def run(
    corpus: Annotated[
        list[str] | None,
        Argument(help="core (the default), full, or a folder of NAME.pdf and NAME.txt."),
    ] = None,
    backend: Annotated[
        list[str] | None,
        Option("--backend", "-b", metavar="NAME", help="Repeatable. Default: all installed."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="RUN", help="Default: a new folder in pdfgauge-runs/."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="TAG=VALUE[,VALUE]", help="Run only these documents. Repeatable."),
    ] = None,
    by: options.By = None,
    jobs: options.Jobs = None,
    timeout: Annotated[
        float | None,
        Option(metavar="S", help="Seconds for one extraction. Default: grows with the pages."),
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="L", help="Language of untagged documents, for OCR.")
    ] = None,
    encoding: options.Encoding = "utf-8",
    profile: options.Profile = "default",
    unit: options.Unit = "codepoint",
    tokenizer: options.Tokenizer = None,
    no_cache: Annotated[
        bool, Option("--no-cache", help="Extract afresh. No outputs are cached, so every run does.")
    ] = False,
) -> None:
    """Run extractors over documents with known text, and compare them."""
    from pdfgauge.report.terminal import comparison
    from pdfgauge.runs import benchmark

    with progress_bar() as on_progress:
        finished = benchmark.run(
            corpus or [],
            backend or [],
            output=output,
            only=_tag_values(only or []),
            by=by or [],
            jobs=jobs,
            timeout=timeout,
            lang=lang,
            encoding=encoding,
            profile=profile,
            unit=unit,
            tokenizer=tokenizer,
            on_progress=on_progress,
        )
    print(comparison(finished, by or []), flush=True)
    log.warning(f"Stored in {finished.folder}")


def _tag_values(conditions: list[str]) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for condition in conditions:
        tag, _, values = condition.partition("=")
        if not values:
            raise InputError(f"--only {condition}: write TAG=VALUE, as in script=arabic")
        wanted.setdefault(tag.strip(), []).extend(map(str.strip, values.split(",")))
    return wanted
