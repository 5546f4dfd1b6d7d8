"""Which backends there are, and which of them are installed."""

import difflib
import pkgutil
import shutil
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module, metadata

from pdfgauge.backends import adapters
from pdfgauge.backends.backend import Backend, Library, Program
from pdfgauge.errors import InputError
from pdfgauge.programs.system import install_line, version_of


@cache
def known_backends() -> dict[str, Backend]:
    modules = pkgutil.iter_modules(adapters.__path__, adapters.__name__ + ".")
    return {each.name: each for module in modules for each in import_module(module.name).BACKENDS}


def choose_backends(named: Sequence[str | Backend]) -> tuple[list[tuple[Backend, str]], str]:
    """The named backends or else all installed ones, with versions, and a note on the rest."""
    asked = [find_backend(each) if isinstance(each, str) else each for each in named]
    wanted = {each.name: each for each in asked} or known_backends()
    versions = [(backend, installed_version(backend)) for backend in wanted.values()]
    missing = [backend for backend, version in versions if version is None]
    note = f"{', '.join(each.name for each in missing)}. To install: {install_command(missing)}"
    if missing and named:
        raise InputError(f"not installed: {note}")
    chosen = [(backend, version) for backend, version in versions if version is not None]
    return chosen, f"Left out, not installed: {note}" if missing else ""


def find_backend(name: str) -> Backend:
    known = known_backends()
    if backend := known.get(name.lower()):
        return backend
    close = difflib.get_close_matches(name.lower(), known, n=1)
    guess = f" (did you mean {close[0]}?)" if close else ""
    raise InputError(f"unknown backend {name!r}{guess}; choose from {', '.join(known)}")


def installed_version(backend: Backend) -> str | None:
    match backend.source:
        case Program(name, flag):
            return version_of(name, flag) if shutil.which(name) else None
        case Library(distribution):
            try:
                return metadata.version(distribution)
            except metadata.PackageNotFoundError:
                return None


def install_command(backends: Iterable[Backend]) -> str:
    sources = list(dict.fromkeys(backend.source for backend in backends))
    programs = [source.name for source in sources if isinstance(source, Program)]
    libraries = [source.distribution for source in sources if isinstance(source, Library)]
    lines = [install_line(programs)] if programs else []
    if libraries:
        lines.append(f"pip install {' '.join(libraries)}")
    return " && ".join(lines)
