"""Adapters for a user's own command or function. Workers import this."""

import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from pdfgauge.backends.backend import Request
from pdfgauge.external.programs import call

PLACEHOLDER = "{pdf}"


@contextmanager
def as_file(pdf: bytes, extension: str = "pdf") -> Iterator[Path]:
    """Write the document to a temporary file, whose name tells nothing and needs no quoting."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"document.{extension}")).write_bytes(pdf)
        yield path


def run_command(request: Request) -> list[str]:
    program, *words = shlex.split(str(request.options["command"]))
    with as_file(request.pdf, request.extension) as path:
        arguments = [word.replace(PLACEHOLDER, str(path)) for word in words]
        output = call(program, arguments, stdin=request.pdf if arguments == words else b"")
    return [output.decode("utf-8-sig", "replace")]


def call_function(request: Request) -> list[str]:
    module = import_module(str(request.options["module"]))
    with as_file(request.pdf, request.extension) as path:
        text = getattr(module, str(request.options["function"]))(path)
        return [text] if isinstance(text, str) else list(text)
