from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.errors import InputError
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB


def diff(
    context: Context,
    # It has the name of the setting that gives its default.
    corpora: Annotated[list[Path], Argument(metavar="FILE_OR_FOLDER...", help="PDFs to read.")],
    sides: Annotated[
        list[str] | None,
        Option(
            "--backend",
            "-b",
            metavar="BACKEND",
            help="First the old backend, then the new one, each as for `pdfgauge run`.",
        ),
    ] = None,
    strict: Annotated[
        bool, Option("--strict/--no-strict", help="Also fail where the verdict is unsure.")
    ] = False,
    junit: options.Junit = None,
    summary: options.Summary = None,
    as_json: options.AsJson = False,
    include_content: options.IncludeContent = False,
    pages: Annotated[
        int, Option(metavar="N", help="The most pages of a file to OCR for each kind of change.")
    ] = 3,
    attempts: Annotated[
        int, Option(metavar="N", help="Extract a file N times in all before failing on it.")
    ] = 3,
    markdown: options.Markdown = None,
    lang: options.PageLang = None,
    passwords: options.Passwords = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = DEFAULT_MEMORY_MB,
    no_cache: options.NoCache = False,
) -> None:
    """With no truth: fail if a new backend reads any PDF worse than the old one."""
    from pdfgauge.check.checker import find_pdfs
    from pdfgauge.diff import formatting
    from pdfgauge.diff.differ import compare
    from pdfgauge.diff.settings import DiffSettings, resolve_sides
    from pdfgauge.report.ci_files import CiFiles

    if not sides or len(sides) != 2:
        raise InputError("name two backends, the old one first: -b OLD -b NEW")
    pdfs, files = find_pdfs(corpora), CiFiles("diff", junit, summary)
    settings = DiffSettings(
        options.passwords(passwords),
        language=lang,
        max_pages=pages,
        attempts=attempts,
        timeout=timeout,
        memory_mb=memory,
        jobs=jobs,
        use_cache=not no_cache,
        is_strict=strict,
        include_content=include_content,
    )
    # The project's settings may name the backends of other commands.
    source = context.get_parameter_source("markdown")
    is_typed = bool(source and source.name == "COMMANDLINE")
    old, new = resolve_sides(sides, markdown or [], must_match=is_typed)
    with progress_bar() as on_progress:
        outcome = compare(pdfs, old, new, settings, on_progress)
    files.write(partial(formatting.as_junit, outcome), partial(formatting.as_markdown, outcome))
    # Last, so that a closed pipe costs none of the files.
    print(formatting.as_json(outcome) if as_json else formatting.for_terminal(outcome))
    raise Exit(outcome.exit_code)
