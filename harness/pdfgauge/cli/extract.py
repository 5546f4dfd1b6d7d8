"""The `extract` command."""

import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from pdfgauge.cli import options
from pdfgauge.errors import PARTIAL_RESULT, InputError
from pdfgauge.external.page_checks import DEFAULT_PAGE_SECONDS, DEFAULT_TIMEOUT
from pdfgauge.progress import log

if TYPE_CHECKING:
    from pdfgauge.extractor.pipeline import PagedFile

_STANDARD_OUTPUT = Path("-")


def extract(
    file: Annotated[str, Argument(help="A PDF, a PNG, JPEG or TIFF image, a web page, or a URL.")],
    text: Annotated[
        Path | None, Option("--text", "-T", metavar="TEXT", help="Default: standard output.")
    ] = None,
    json: Annotated[
        Path | None, Option("--json", "-J", metavar="JSON", help="Pages, blocks, lines and cells.")
    ] = None,
    objects: Annotated[
        bool, Option("--objects", help="Add the PDF's objects to the JSON.")
    ] = False,
    running_heads: Annotated[
        bool, Option(help="Keep running heads and page numbers in the text.")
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
        float, Option(metavar="S", help="Seconds for a web page to load.")
    ] = DEFAULT_TIMEOUT,
    page_timeout: Annotated[
        float, Option(metavar="S", help="Seconds for the OCR of one page.")
    ] = DEFAULT_PAGE_SECONDS,
) -> None:
    """Extract text in reading order, with our own extractor."""
    from pdfgauge.extractor.fallback.settings import OcrSettings
    from pdfgauge.extractor.pipeline import open_source
    from pdfgauge.extractor.web.page import WebPage
    from pdfgauge.files import atomic_writer, encode

    settings = OcrSettings(ocr.lower(), lang, engine, jobs, page_timeout)
    settings.check()
    if objects and not json:
        raise InputError("--objects needs a file for the JSON; name one with -J")
    _check_outputs(Path(file), [path for path in (text, json) if path and path != _STANDARD_OUTPUT])
    with ExitStack() as stack:

        def output(path: Path | None) -> IO[bytes] | None:
            if path == _STANDARD_OUTPUT:
                return sys.stdout.buffer
            return stack.enter_context(atomic_writer(path)) if path else None

        text_path = text or (None if json else _STANDARD_OUTPUT)
        opened = stack.enter_context(
            open_source(file, options.passwords(passwords), settings, render, wait_for, timeout)
        )
        if isinstance(opened, WebPage):
            for path, content in ((text_path, opened.text), (json, opened.as_json())):
                if target := output(path):
                    target.write(encode(content))
            warnings, is_partial = opened.warnings, opened.is_incomplete
        else:
            troubles, is_partial = _write(
                opened, output(text_path), output(json), running_heads, objects
            )
            warnings = [f"{file}: {trouble}" for trouble in troubles]
    sys.stdout.buffer.flush()
    for warning in warnings:
        log.warning(warning)
    raise Exit(PARTIAL_RESULT if is_partial else 0)


def _write(
    paged: "PagedFile",
    text: IO[bytes] | None,
    json: IO[bytes] | None,
    running_heads: bool,
    objects: bool,
) -> tuple[list[str], bool]:
    """Write each page as it is read. Return the warnings, and whether text is missing."""
    from pdfgauge.files import encode
    from pdfgauge.formats.json import json_end, page_json
    from pdfgauge.text.display import page_list

    troubles, is_partial = defaultdict(list), False
    for page in paged.pages:
        if text:
            separator = "\f" if page.number > 1 else ""
            text.write(encode(separator + page.text(running_heads=running_heads)))
        if json:
            json.write(encode(page_json(page)))
        for warning in page.warnings():
            troubles[warning].append(page.number)
        is_partial |= page.is_incomplete
    if json:
        dump = paged.pdf.trailer_and_objects() if objects and paged.pdf else None
        json.writelines(map(encode, json_end(dump)))
    return [f"{page_list(pages)}: {warning}" for warning, pages in troubles.items()], is_partial


def _check_outputs(source: Path, outputs: list[Path]) -> None:
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError(f"{outputs[0]}: is named for both the text and the JSON")
    for path in outputs:
        if path.is_dir():
            raise InputError(f"{path}: is a folder")
        if path.is_file() and source.exists() and path.samefile(source):
            raise InputError(f"{path}: is the input, so it is not overwritten")
