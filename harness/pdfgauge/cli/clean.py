import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options


def clean(
    file: Annotated[Path | None, Argument(help="Default: standard input.")] = None,
    nfkc: Annotated[bool, Option("--nfkc", help="Also apply full NFKC.")] = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Clean extracted text, to standard output."""
    from pdfgauge.files import decode, encode, read_text
    from pdfgauge.text import cleaning

    if file is None or str(file) == "-":
        text = decode(sys.stdin.buffer.read(), "standard input", encoding)
    else:
        text = read_text(file, encoding)
    sys.stdout.buffer.write(encode(cleaning.clean(text, nfkc=nfkc)))
    sys.stdout.buffer.flush()
