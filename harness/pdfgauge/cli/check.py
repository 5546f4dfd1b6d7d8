import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar


def check(
    paths: Annotated[list[Path], Argument(metavar="FILE_OR_FOLDER...", help="PDFs to judge.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="RUN", help="Store the check here, for `report`."),
    ] = None,
    backends: options.Candidates = None,
    markdown: options.Markdown = None,
    lang: options.PageLang = None,
    passwords: options.Passwords = None,
    pages: options.SampledPages = 3,
    read_all: Annotated[
        bool, Option("--read-all", help="Read every file, and every sampled page with OCR.")
    ] = False,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    details: Annotated[
        bool, Option("--details", help="Explain each file, even if there are more than five.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """With no truth: find what is wrong with PDFs' text, and which backend to use."""
    from pdfgauge.check.checker import Checker, find_pdfs
    from pdfgauge.check.formatting import as_text
    from pdfgauge.check.stored_check import store_check
    from pdfgauge.runs.checkpoint import cache_alone

    pdfs = find_pdfs(paths)
    checker = Checker.ready(
        backends or [], options.passwords(passwords), lang, pages, jobs, markdown or []
    )
    checker = replace(checker, reads_all=read_all)
    with progress_bar() as on_progress:
        if output:
            verdict = store_check(checker, paths, pdfs, output, on_progress, use_cache=not no_cache)
        else:
            with cache_alone(use_cache=not no_cache) as checkpoint:
                verdict = replace(checker, checkpoint=checkpoint).check(pdfs, on_progress)
    print(json.dumps(asdict(verdict), indent=1) if as_json else as_text(verdict, in_detail=details))
