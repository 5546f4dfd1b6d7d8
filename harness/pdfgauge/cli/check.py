import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar


def check(
    paths: Annotated[list[Path], Argument(metavar="FILE_OR_FOLDER...", help="PDFs to judge.")],
    backends: options.Backends = None,
    markdown: options.Markdown = None,
    lang: options.PageLang = None,
    passwords: options.Passwords = None,
    pages: options.SampledPages = 3,
    jobs: options.Jobs = None,
    details: Annotated[
        bool, Option("--details", help="Explain each file, even if there are more than five.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """With no truth: find what is wrong with PDFs' text, and which backend to use."""
    from pdfgauge.check.checker import Checker, find_pdfs
    from pdfgauge.check.formatting import as_text

    pdfs = find_pdfs(paths)
    checker = Checker.ready(
        backends or [], options.passwords(passwords), lang, pages, jobs, markdown or []
    )
    with progress_bar() as on_progress:
        verdict = checker.check(pdfs, on_progress)
    print(json.dumps(asdict(verdict), indent=1) if as_json else as_text(verdict, in_detail=details))
