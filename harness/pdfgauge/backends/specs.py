"""From what a user names to backends that are ready to run."""

import re
import shlex
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from packaging.version import InvalidVersion, Version

from pdfgauge.backends.backend import Backend, FileType, Library, Own, Program
from pdfgauge.backends.environments import Environment, for_release, for_source, requirements_of
from pdfgauge.backends.registry import (
    environment_with,
    find_backend,
    install_command,
    installed_version,
    known_backends,
)
from pdfgauge.backends.stored_outputs import StoredOutputs
from pdfgauge.backends.user_tools import call_function, run_command
from pdfgauge.errors import InputError
from pdfgauge.text.display import backend_title
from pdfgauge.workers.worker import Worker

_LABELLED = re.compile(r"(\w[\w.+-]*)=(?!=)(.+)", re.DOTALL)
_NAMED = re.compile(r"\s*([^=@\s]*)\s*(==|@|)\s*(.*?)\s*", re.DOTALL)
_UNKNOWN = "unknown"


@dataclass(frozen=True)
class Chosen:
    """A backend of a run.

    `label` is unique in the run, and `name` is the same across versions. `spec` says how to name
    it again. None of the three holds a path, an argument or a secret.
    """

    backend: Backend
    label: str
    name: str
    spec: str
    version: str = _UNKNOWN
    dependencies: dict[str, str] = field(default_factory=dict)
    environment: Environment = field(default_factory=Environment)
    stored: StoredOutputs | None = None
    # As the user named it, secrets and all. A helper of ours has none.
    asked: str | Backend | None = field(default=None, compare=False, repr=False)

    @classmethod
    def helper(cls, backend: Backend) -> "Chosen":
        """One that needs no environment and no version."""
        return cls(backend, backend.name, backend.name, backend.name)

    @property
    def title(self) -> str:
        return backend_title(self.label, is_ours=self.backend.is_ours)

    def worker(self) -> Worker:
        return Worker(self.backend, self.environment.python)


def choose(
    named: Sequence[str | Backend],
    markdown: Sequence[str] = (),
    file_types: Collection[str] = ("pdf",),
) -> tuple[list[Chosen], str]:
    """The named backends, or else the usual ones that are installed, with a note on the rest.

    `all` and the usual ones are only those that take one of `file_types`.
    """
    missing: list[Backend] = []
    if not named or "all" in named:
        wanted = [
            each
            for each in known_backends().values()
            if (named or each.runs_by_default)
            and set(each.takes) & set(file_types)
            and (each.is_equipped is None or each.is_equipped())
        ]
        missing = [
            each
            for each in wanted
            if not (named and isinstance(each.source, Library)) and not installed_version(each)
        ]
        others = [each for each in named if each != "all"]
        named = [*(each.name for each in wanted if each not in missing), *others]
    distinct = {each.strip() if isinstance(each, str) else each.name: each for each in named}
    chosen = _apart([resolve(each) for each in distinct.values()])
    for label in set(markdown) - {each.label for each in chosen}:
        labels = ", ".join(each.label for each in chosen)
        raise InputError(f"--markdown {label}: no such backend in this run; choose from {labels}")
    chosen = [
        replace(each, backend=replace(each.backend, writes_markdown=True))
        if each.label in markdown
        else each
        for each in chosen
    ]
    return chosen, f"Left out, {_not_installed(missing)}" if missing else ""


def resolve(spec: str | Backend) -> Chosen:
    return replace(_resolve(spec), asked=spec)


def parse_version(text: str, where: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise InputError(f"{where}: {text!r} is not a version") from None


def library_of(backend: Backend) -> Library:
    """The library of which another version may be named."""
    if backend.is_ours:
        # Workers import our own package, whatever their environment holds.
        raise InputError(
            "for another pdfgauge, install it and write -b 'cmd:ITS_PATH/pdfgauge extract {pdf}'"
        )
    if not isinstance(backend.source, Library):
        raise InputError(f"{backend.name} is a system program, whose version cannot be chosen")
    return backend.source


def _not_installed(backends: list[Backend]) -> str:
    names = ", ".join(each.name for each in backends)
    return f"not installed: {names}. To install: {install_command(backends)}"


def _apart(chosen: list[Chosen]) -> list[Chosen]:
    """One backend named twice runs once. Two that only share a label are numbered."""
    kept: list[Chosen] = []
    uses: Counter[str] = Counter()
    for index, each in enumerate(chosen):
        if each not in chosen[:index]:
            uses[each.label] += 1
            number = f"#{uses[each.label]}" if uses[each.label] > 1 else ""
            name = each.name + number if isinstance(each.backend.source, Own) else each.name
            kept.append(replace(each, label=each.label + number, name=name))
    return kept


def _resolve(spec: str | Backend) -> Chosen:
    if isinstance(spec, Backend):
        return _as_installed(spec)
    if labelled := _LABELLED.fullmatch(spec.strip()):
        label, rest = labelled.groups()
        if rest[0].isdigit():
            raise InputError(f"{spec}: for a version, write {label}=={rest}")
        chosen = _resolve(rest)
        return replace(chosen, label=label, name=label, spec=f"{label}={chosen.spec}")
    kind, _, argument = spec.strip().partition(":")
    if own := {"cmd": _command, "py": _function, "dir": _folder}.get(kind.lower()):
        return own(argument.strip())
    parts = _NAMED.fullmatch(spec)
    assert parts
    name, sign, where = parts.groups()
    backend = find_backend(name if sign or not where else spec)
    if not sign:
        return _as_installed(backend)
    library = library_of(backend)
    if sign == "==":
        label = f"{backend.name}=={(version := str(parse_version(where, spec)))}"
        return _checked(_in_environment(backend, for_release(library, version, label), label))
    location, short = _location(where)
    label = f"{backend.name}@{short}"
    chosen = _in_environment(backend, for_source(library, location, label), label)
    return _checked(replace(chosen, spec=f"{backend.name}@…"))


def _location(where: str) -> tuple[str, str]:
    """What uv installs from, and a short name for it without the way there."""
    if scp_like := re.fullmatch(r"(\w+@[\w.-]+):(?!//)(.+)", where):
        where = f"ssh://{scp_like[1]}/{scp_like[2]}"
    if "://" not in where:
        if not where or not (path := Path(where).expanduser().resolve()).exists():
            raise InputError(f"{where or '@'}: no such folder or file")
        return path.as_uri(), _plain(path.name)
    repository, _, ref = urlsplit(where).path.rstrip("/").partition("@")
    is_git = not where.startswith("git+") and not repository.endswith((".whl", ".tar.gz", ".zip"))
    return "git+" * is_git + where, _plain(ref or Path(repository).stem)


def _plain(name: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", name)[:40]


def _as_installed(backend: Backend) -> Chosen:
    source, name = backend.source, backend.name
    if isinstance(source, Library):
        environment = environment_with(source) or for_release(source, "", name)
        return _in_environment(backend, environment, name)
    if not isinstance(source, Program):
        return Chosen.helper(backend)
    if not (version := installed_version(backend)):
        raise InputError(_not_installed([backend]))
    return Chosen(backend, name, name, name, version, Environment().versions(source.companions))


def _in_environment(backend: Backend, environment: Environment, label: str) -> Chosen:
    library = backend.source
    assert isinstance(library, Library)
    versions = environment.versions(requirements_of(library))
    distribution = environment.find(library.distribution)
    version = distribution.version if distribution else _UNKNOWN
    spec = backend.name if backend.is_ours else f"{backend.name}=={version}"
    return Chosen(backend, label, backend.name, spec, version, versions, environment)


def _checked(chosen: Chosen) -> Chosen:
    with chosen.worker() as worker:
        if (start := worker.start()).status != "ok":
            raise InputError(f"{chosen.label}: {start.message}")
    return chosen


def _own(backend: Backend, spec: str) -> Chosen:
    return Chosen(replace(backend, takes=get_args(FileType)), backend.name, backend.name, spec)


def _command(command: str) -> Chosen:
    try:
        program = next(iter(shlex.split(command)), "")
    except ValueError as error:
        raise InputError(f"cmd: cannot split the command into words: {error}") from None
    if not program or "=" in program:
        raise InputError("cmd: write a program and its arguments, as in 'cmd:mytool {pdf}'")
    if not shutil.which(program):
        raise InputError(f"cmd:{program}: no such program, or it is not executable")
    name = f"cmd:{_plain(Path(program).name)}"
    options = {"command": command}
    return _own(Backend(name, run_command, Own(), _UNKNOWN, _UNKNOWN, options), f"{name} …")


def _function(target: str) -> Chosen:
    module, _, function = target.partition(":")
    if not all(part.isidentifier() for part in [*module.split("."), function]):
        raise InputError(f"py:{target}: write py:MODULE:FUNCTION, as in py:my.pipeline:read")
    name, options = f"py:{target}", {"module": module, "function": function}
    backend = Backend(name, call_function, Own(target), _UNKNOWN, _UNKNOWN, options)
    return _checked(_own(backend, name))


def _folder(folder: str) -> Chosen:
    stored = StoredOutputs(path := Path(folder).expanduser())
    name = f"dir:{_plain(path.resolve().name)}"
    backend = Backend(
        name, run_command, Own(), _UNKNOWN, _UNKNOWN, writes_markdown=stored.is_markdown
    )
    return replace(_own(backend, name), stored=stored)
