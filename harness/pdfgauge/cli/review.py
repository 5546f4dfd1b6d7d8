from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar


def review(
    folder: Annotated[Path, Argument(help="A folder of PDFs.")],
    backends: options.Candidates = None,
    markdown: options.Markdown = None,
    lang: options.PageLang = None,
    passwords: options.Passwords = None,
    pages: options.SampledPages = 3,
    picks: Annotated[
        int, Option(metavar="N", min=0, help="How many pages to pick. With 0, it starts at once.")
    ] = 8,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="The port. With 0, any free one.")
    ] = 0,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Correct drafts into truths, on a local page in your browser."""
    from pdfgauge.check.checker import Checker
    from pdfgauge.check.gathering import Gatherer
    from pdfgauge.review.folder import ReviewFolder
    from pdfgauge.review.page_choice import choose_pages
    from pdfgauge.review.server import listen, serve
    from pdfgauge.review.session import Session
    from pdfgauge.runs.checkpoint import cache_alone
    from pdfgauge.text.display import count, printable

    def announce(address: str) -> None:
        print(f"Open {address}\nPress Ctrl+C to stop. Unsaved work is kept.", flush=True)

    files = ReviewFolder(folder)
    checker = Checker.ready(
        backends or [], options.passwords(passwords), lang, pages, jobs, markdown or []
    )
    with listen(port) as listener, cache_alone(use_cache=not no_cache) as checkpoint:
        checker = replace(checker, reads_all=False, checkpoint=checkpoint)
        with progress_bar() as on_progress:
            choice = choose_pages(files.pdfs, checker, picks, on_progress)
        if any(choice.pages.values()):
            leaders = ", ".join(checker.backend_called(label).title for label in choice.leaders)
            read = f"{choice.pdfs_read:,} of {count(len(files.pdfs), 'PDF')}"
            picked = count(len(choice.pages), "page")
            print(printable(f"Read {read}, and picked {picked} to tell apart {leaders}."))
        session = Session(files, checker, Gatherer(checker.jobs, checkpoint=checkpoint), choice)
        with suppress(KeyboardInterrupt):
            serve(session, listener, announce)
