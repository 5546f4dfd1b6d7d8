import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pdfgauge.cli import options
from pdfgauge.errors import PARTIAL_RESULT, InputError
from pdfgauge.progress import log


def extract(
    file: Annotated[Path, Argument(help="A PDF.")],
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
) -> None:
    """Extract a PDF's text in reading order, with our own extractor."""
    from pdfgauge.extractor.extracting import opened, read_pages
    from pdfgauge.extractor.json_file import JSON_START, json_end, page_json
    from pdfgauge.files import encode, writing_whole
    from pdfgauge.text.display import page_list

    if objects and not json:
        raise InputError("--objects needs a file for the JSON; name one with -J")
    _check_outputs(file, [each for each in (text, json) if each and str(each) != "-"])
    troubles, is_partial = defaultdict(list), False
    with opened(file, options.passwords(passwords)) as pdf, ExitStack() as files:
        text_file, json_file = (
            path
            and (
                sys.stdout.buffer if str(path) == "-" else files.enter_context(writing_whole(path))
            )
            for path in (text or (None if json else Path("-")), json)
        )
        if json_file:
            json_file.write(encode(JSON_START))
        for page in read_pages(pdf):
            if text_file:
                text_file.write(
                    encode("\f" * (page.number > 1) + page.text(running_heads=running_heads))
                )
            if json_file:
                json_file.write(encode(page_json(page)))
            for warning in page.warnings():
                troubles[warning].append(page.number)
            is_partial |= page.is_incomplete
        if json_file:
            json_file.writelines(map(encode, json_end(pdf, with_objects=objects)))
    sys.stdout.buffer.flush()
    for warning, pages in troubles.items():
        log.warning(f"{file}: {page_list(pages)}: {warning}")
    raise Exit(PARTIAL_RESULT if is_partial else 0)


def _check_outputs(source: Path, outputs: list[Path]) -> None:
    if len({each.resolve() for each in outputs}) < len(outputs):
        raise InputError(f"{outputs[0]}: is named for both the text and the JSON")
    for path in outputs:
        if path.is_dir():
            raise InputError(f"{path}: is a folder")
        if path.is_file() and source.exists() and path.samefile(source):
            raise InputError(f"{path}: is the input, so it is not overwritten")
