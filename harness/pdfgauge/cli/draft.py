from pathlib import Path
from typing import Annotated

from typer import Argument

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.progress import log


def draft(
    folder: Annotated[Path, Argument(help="A folder of PDFs.")],
    backends: options.Candidates = None,
    markdown: options.Markdown = None,
    lang: options.PageLang = None,
    passwords: options.Passwords = None,
    pages: options.SampledPages = 3,
    jobs: options.Jobs = None,
) -> None:
    """Write the best output beside each PDF as NAME.txt.draft, for you to correct."""
    from pdfgauge.check.checker import Checker
    from pdfgauge.check.drafts import write_drafts
    from pdfgauge.text.display import printable

    checker = Checker.ready(
        backends or [], options.passwords(passwords), lang, pages, jobs, markdown or []
    )
    with progress_bar() as on_progress:
        lines = list(write_drafts(folder, checker, on_progress))
    print("\n".join(map(printable, lines)))
    log.warning(
        "Correct each draft against its pages, then rename it to NAME.txt, or use "
        "`pdfgauge review`. A draft left as it is would favour the backend that wrote it."
    )
