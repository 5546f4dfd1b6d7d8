"""Which backends there are, and which of them are installed."""

import difflib
import pkgutil
import shutil
from collections.abc import Sequence
from functools import cache
from importlib import import_module, metadata

from pdfgauge.backends import adapters
from pdfgauge.backends.backend import Backend, Library, Program
from pdfgauge.backends.environments import Environment, existing
from pdfgauge.errors import InputError
from pdfgauge.external.programs import install_line, version_of
from pdfgauge.progress import log

ENTRY_POINT_GROUP = "pdfgauge.backends"

_plug_ins: dict[str, str] = {}


@cache
def known_backends() -> dict[str, Backend]:
    modules = pkgutil.iter_modules(adapters.__path__, adapters.__name__ + ".")
    built_in = (backend for module in modules for backend in import_module(module.name).BACKENDS)
    known = {backend.name: backend for backend in built_in}
    for entry in metadata.entry_points(group=ENTRY_POINT_GROUP):
        try:
            added = {backend.name.lower(): backend for backend in entry.load()}
        except Exception as error:  # Another package's fault must not stop every command.
            log.warning(f"Left out the plug-in {entry.name}: {type(error).__name__}: {error}")
            continue
        for name in added.keys() & known.keys():
            log.warning(f"Left out {name} of the plug-in {entry.name}: the name is taken")
        if entry.dist:
            _plug_ins.update(dict.fromkeys(added.keys() - known.keys(), entry.dist.name))
        known = added | known
    return dict(sorted(known.items()))


def plug_in_with(backend: Backend) -> str | None:
    """Return the distribution of the plug-in that provides this backend, or None if none does."""
    known = known_backends().get(name := backend.name.lower())
    return _plug_ins.get(name) if known and known.extract is backend.extract else None


def find_backend(name: str) -> Backend:
    known = known_backends()
    if backend := known.get(name.lower()):
        return backend
    close = difflib.get_close_matches(name.lower(), known, n=1)
    guess = f" (did you mean {close[0]}?)" if close else ""
    raise InputError(f"unknown backend {name!r}{guess}; `pdfgauge backends` lists them")


def environment_with(library: Library) -> Environment | None:
    """Return the environment in which the library is installed already, if there is one."""
    if not library.is_isolated and Environment().find(library.distribution):
        return Environment()
    return existing(library)


def missing_programs(backend: Backend) -> list[str]:
    """Return what the backend lacks of the system's, by the names in debian-packages.txt."""
    source = backend.source
    program = source if isinstance(source, Program) else None
    needed = dict.fromkeys([*([program.name] if program else []), *backend.needs])
    missing = [name for name in needed if not shutil.which(name)]
    if program and (package := program.package) and not package.install and not package.version():
        missing.append(package.name)
    return missing


def installs_itself(backend: Backend) -> bool:
    """Return True if naming the backend is enough to have it installed."""
    source = backend.source
    package = source.package if isinstance(source, Program) else None
    has_installer = isinstance(source, Library) or bool(package and package.install)
    return has_installer and not missing_programs(backend)


def installed_version(backend: Backend) -> str | None:
    source = backend.source
    if missing_programs(backend):
        return None
    if isinstance(source, Program) and source.package:
        return source.package.version()
    if isinstance(source, Program):
        return version_of(source.name, source.version_flag)
    if isinstance(source, Library) and (environment := environment_with(source)):
        distribution = environment.find(source.distribution)
        return distribution.version if distribution else None
    return None


def install_command(backends: Sequence[Backend]) -> str:
    programs = [name for backend in backends for name in missing_programs(backend)]
    # A library that lacks a program is installed at first use, once the program is there.
    sources = dict.fromkeys(backend.source for backend in backends if not missing_programs(backend))
    libraries = [source.distribution for source in sources if isinstance(source, Library)]
    lines = [install_line(programs)] if programs else []
    if libraries:
        lines.append(f"pip install {' '.join(libraries)}")
    return " && ".join(lines)
