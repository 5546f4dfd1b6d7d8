"""The `extract` command."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar
from pdfgauge.errors import PARTIAL_RESULT, InputError
from pdfgauge.external.page_checks import DEFAULT_PAGE_SECONDS, DEFAULT_TIMEOUT
from pdfgauge.progress import log

if TYPE_CHECKING:
    from pdfgauge.extractor.options import ReadingOptions
    from pdfgauge.extractor.outputs import Format, WritingOptions

_STANDARD_STREAM = Path("-")
_FORMATS: "dict[str, Format]" = {
    "markdown": "md", "md": "md", "text": "txt", "txt": "txt", "json": "json"
}  # fmt: skip


def extract(
    sources: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help="A PDF, a PNG, JPEG or TIFF image, a web page, a URL, or - for standard input. "
            "With -o, any number of files and folders.",
        ),
    ],
    text: Annotated[
        Path | None, Option("--text", "-T", metavar="TEXT", help="Default: standard output.")
    ] = None,
    markdown: Annotated[
        Path | None, Option("--markdown", "-M", metavar="MARKDOWN", help="- is standard output.")
    ] = None,
    json: Annotated[
        Path | None, Option("--json", "-J", metavar="JSON", help="Pages, blocks, lines and cells.")
    ] = None,
    folder: Annotated[
        Path | None,
        Option("--output", "-o", metavar="DIR", help="A folder for many files' outputs."),
    ] = None,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="F",
            help="With -o: markdown (the default), text or json. Repeatable.",
        ),
    ] = None,
    pages: Annotated[
        str | None, Option(metavar="RANGES", help="Read only these pages, as in 1-3,7 or 5-.")
    ] = None,
    hidden: Annotated[
        bool, Option("--hidden", help="Add the text that a reader does not see to the JSON.")
    ] = False,
    objects: Annotated[
        bool, Option("--objects", help="Add the PDF's objects to the JSON.")
    ] = False,
    running_heads: Annotated[
        bool, Option(help="Keep running heads and page numbers in text and Markdown.")
    ] = True,
    passwords: options.Passwords = None,
    ocr: Annotated[
        str,
        Option(
            metavar="WHEN",
            help="auto: where the text layer is absent or unusable. verify: also compare every "
            "page with its image. Or always, or never.",
        ),
    ] = "auto",
    lang: options.PageLang = None,
    engine: Annotated[
        str | None, Option(metavar="E", help="Only tesseract, or only rapidocr.")
    ] = None,
    jobs: options.Jobs = None,
    render: Annotated[
        bool, Option("--render", help="Load a web page in Chromium, and run its scripts.")
    ] = False,
    wait_for: Annotated[
        str | None, Option(metavar="SELECTOR", help="With --render, wait for this element.")
    ] = None,
    timeout: Annotated[
        float,
        Option(
            metavar="S",
            help="Seconds for a web page to load. With -o, also for any page, besides its OCR.",
        ),
    ] = DEFAULT_TIMEOUT,
    page_timeout: Annotated[
        float, Option(metavar="S", help="Seconds for the OCR of one page.")
    ] = DEFAULT_PAGE_SECONDS,
) -> None:
    """Extract text in reading order, with our own extractor."""
    from pdfgauge.extractor.fallback.settings import OcrSettings
    from pdfgauge.extractor.options import ReadingOptions
    from pdfgauge.extractor.outputs import WritingOptions
    from pdfgauge.extractor.page_selection import PageSelection

    settings = OcrSettings(ocr.lower(), lang, engine, jobs, page_timeout)
    settings.check()
    reading = ReadingOptions(
        options.passwords(passwords), settings, PageSelection.of(pages), render, wait_for, timeout
    )
    writing = WritingOptions(running_heads, objects, hidden)
    named: dict[Format, Path | None] = {"txt": text, "md": markdown, "json": json}
    paths = {kind: path for kind, path in named.items() if path}
    kinds = _formats(formats or ["markdown"])
    if (objects or hidden) and "json" not in (kinds if folder else paths):
        option = "--objects" if objects else "--hidden"
        remedy = "add --format json" if folder else "name one with -J"
        raise InputError(f"{option} needs a file for the JSON; {remedy}")
    if folder:
        if folder == _STANDARD_STREAM:
            raise InputError("-o names a folder; for standard output, use -M -")
        if paths:
            raise InputError("-T, -M and -J name one file's outputs; with -o, use --format")
        raise Exit(_extract_many(sources, folder, kinds, reading, writing))
    if formats:
        raise InputError("--format needs -o; for one file, use -T, -M or -J")
    if len(sources) > 1:
        raise InputError(f"{len(sources)} files need a folder for their outputs; name one with -o")
    raise Exit(_extract_one(sources[0], paths or {"txt": _STANDARD_STREAM}, reading, writing))


def _formats(names: list[str]) -> "list[Format]":
    try:
        listed = (name.strip().lower() for name in ",".join(names).split(","))
        return list(dict.fromkeys(_FORMATS[name] for name in listed))
    except KeyError as error:
        raise InputError(f"--format {error.args[0]}: choose from markdown, text, json") from None


def _extract_one(
    source: str, paths: "dict[Format, Path]", reading: "ReadingOptions", writing: "WritingOptions"
) -> int:
    """Write one source's outputs, and return the exit code."""
    from pdfgauge.extractor.outputs import write_outputs
    from pdfgauge.extractor.pipeline import open_source
    from pdfgauge.files import atomic_writer

    is_stdin = source == str(_STANDARD_STREAM)
    _check_outputs(Path("/dev/stdin" if is_stdin else source), list(paths.values()))
    content: str | bytes = source
    # A pipe can be read only once, and a PDF is read from its end.
    if is_stdin or (os.path.exists(source) and Path(source).is_fifo()):
        content = sys.stdin.buffer.read() if is_stdin else Path(source).read_bytes()
    name = "standard input" if is_stdin else source
    with ExitStack() as stack:
        opened = stack.enter_context(open_source(content, reading, name_of_bytes=name))
        files = {
            kind: sys.stdout.buffer
            if path == _STANDARD_STREAM
            else stack.enter_context(atomic_writer(path))
            for kind, path in paths.items()
        }
        outcome = write_outputs(opened, files, writing)
    sys.stdout.buffer.flush()
    for warning in outcome.warnings:
        log.warning(warning)
    return PARTIAL_RESULT if outcome.is_partial else 0


def _check_outputs(source: Path, outputs: list[Path]) -> None:
    if os.path.isdir(source):
        raise InputError(f"{source}: is a folder; name another for its outputs with -o")
    resolved = [path.resolve() for path in outputs]
    for path in outputs:
        if resolved.count(path.resolve()) > 1:
            raise InputError(f"{path}: is named for two outputs")
        if path == _STANDARD_STREAM:
            continue
        if path.is_dir():
            raise InputError(f"{path}: is a folder")
        if path.is_file() and os.path.exists(source) and path.samefile(source):
            raise InputError(f"{path}: is the input, so it is not overwritten")


def _extract_many(
    sources: list[str],
    folder: Path,
    formats: "list[Format]",
    reading: "ReadingOptions",
    writing: "WritingOptions",
) -> int:
    """Write the outputs of files and folders into a folder, and return the exit code."""
    from pdfgauge.batch.extraction import Batch
    from pdfgauge.extractor.web.page import is_url
    from pdfgauge.text.display import count

    if any(is_url(source) or source == str(_STANDARD_STREAM) for source in sources):
        raise InputError(
            "-o takes files and folders; for a URL or standard input, use -T, -M or -J"
        )
    if not reading.timeout > 0:
        raise InputError("--timeout must be a number of seconds above 0")
    with progress_bar() as on_progress:
        batch = Batch(folder, formats, reading, writing)
        outcomes = batch.extract(list(map(Path, sources)), on_progress)
    written = list(filter(None, outcomes))
    failed, partial = len(outcomes) - len(written), sum(file.is_partial for file in written)
    pages = count(sum(file.pages for file in written), "page")
    summary = [
        f"Extracted {len(written):,} of {count(len(outcomes), 'file')} ({pages}) to {folder}"
    ]
    summary += [f"{partial:,} only in part"] if partial else []
    summary += [f"{failed:,} failed"] if failed else []
    log.warning("; ".join(summary))
    if not written:
        return InputError.exit_code
    return PARTIAL_RESULT if failed or partial else 0
