"""The `pdfgauge` command. Each command imports what it needs when it runs, to start quickly."""

import io
import logging
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Annotated, NoReturn

import typer

import pdfgauge
from pdfgauge.cli.project_settings import defaults_for
from pdfgauge.errors import CLOSED_PIPE, OUR_FAULT, InputError, PdfgaugeError
from pdfgauge.external.programs import ProgramError
from pdfgauge.progress import log

app = typer.Typer(
    help="Find out which PDF text extractor reads your documents right, and why the others fail.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# In the order of the help. Each is a function in this folder's file of the same name.
_COMMANDS = (
    "run table failures report gate bisect diff "
    "check draft review extract score clean generate backends cache"
)
for command in _COMMANDS.split():
    app.command()(getattr(import_module(f"pdfgauge.cli.{command}"), command))


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"pdfgauge {pdfgauge.__version__}")
        raise typer.Exit


@app.callback()
def _read_project_settings(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    if name := context.invoked_subcommand:
        context.default_map = {name: defaults_for(name)}


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _print_message(record.getMessage())


def main() -> None:
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log.addHandler(_StderrHandler())
    try:
        try:
            _run_command()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python would try to flush both streams again as it exits.
        os._exit(CLOSED_PIPE)


def _run_command() -> None:
    try:
        app(prog_name="pdfgauge")
    except SystemExit as stop:
        # Typer answers a closed pipe with 1, which here means a regression.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    except BrokenPipeError:
        raise
    except PdfgaugeError as error:
        _fail(str(error), error.exit_code)
    except ProgramError as error:
        _fail(str(error), InputError.exit_code)
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{where}{error.strerror or error}", InputError.exit_code)
    except Exception:
        traceback.print_exc()
        _fail("this is a fault in pdfgauge; please report it with the lines above", OUR_FAULT)


def _fail(message: str, exit_code: int) -> NoReturn:
    _print_message(f"pdfgauge: {message}")
    sys.exit(exit_code)


def _print_message(message: str) -> None:
    from pdfgauge.text.display import printable

    print(printable(message), file=sys.stderr)
