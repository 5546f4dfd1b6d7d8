"""Backend specs, such as `pypdf==5.9.0` or `cmd:mytool`, resolved to backends that can run."""

import re
import shlex
import shutil
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from packaging.version import InvalidVersion, Version

from pdfgauge.backends.backend import Backend, Extract, Library, Options, Program, UserTool
from pdfgauge.backends.backend_worker import BackendWorker
from pdfgauge.backends.environments import Environment, for_release, for_source, requirements_of
from pdfgauge.backends.registry import (
    environment_with,
    find_backend,
    install_command,
    installed_version,
    installs_itself,
    known_backends,
    missing_programs,
)
from pdfgauge.backends.stored_outputs import StoredOutputs
from pdfgauge.backends.user_tools import call_function, run_command
from pdfgauge.backends.vision_model import VisionModel, parse_vision_model
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.text.display import backend_title
from pdfgauge.text.urls import without_secrets

_LABELLED = re.compile(r"(\w[\w.+-]*)=(?!=)(.+)", re.DOTALL)
_NAMED = re.compile(r"\s*([^=@\s]*)\s*(==|@|)\s*(.*?)\s*", re.DOTALL)
_DECLARED_VERSION = re.compile(r"\w[\w.+-]{0,39}")
_UNKNOWN = "unknown"


@dataclass(frozen=True)
class ResolvedBackend:
    """A backend with its version and its environment, ready to run.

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
    vision: VisionModel | None = None
    # The spec as the user gave it, secrets and all.
    given: str | Backend = field(default="", compare=False, repr=False)

    @property
    def title(self) -> str:
        return backend_title(self.label, is_ours=self.backend.is_ours)

    def worker(self) -> BackendWorker:
        return BackendWorker(self.backend, self.environment.python)


def choose(
    named: Sequence[str | Backend],
    markdown: Sequence[str] = (),
    file_types: Collection[FileType] = (FileType.PDF,),
    *,
    may_send: bool = False,
) -> tuple[list[ResolvedBackend], str]:
    """Return the named backends, or else the usual ones, and a note on those not installed.

    `all` and `usual` are only those that take one of `file_types`.
    """
    missing: list[Backend] = []
    is_all = "all" in named
    if not named or is_all or "usual" in named:
        wanted = [
            backend
            for backend in known_backends().values()
            if (is_all or backend.runs_by_default)
            and set(backend.takes) & set(file_types)
            and (backend.is_equipped is None or backend.is_equipped())
        ]
        missing = [
            backend
            for backend in wanted
            if not (is_all and installs_itself(backend)) and not installed_version(backend)
        ]
        others = [spec for spec in named if spec not in ("all", "usual")]
        named = [*(backend.name for backend in wanted if backend not in missing), *others]
    distinct = {spec.strip() if isinstance(spec, str) else spec.name: spec for spec in named}
    backends = _with_unique_labels([resolve(spec, may_send=may_send) for spec in distinct.values()])
    labels = [resolved.label for resolved in backends]
    for label in set(markdown) - set(labels):
        problem = f"no such backend in this run; choose from {', '.join(labels)}"
        raise InputError(f"--markdown {without_secrets(label)}: {problem}")
    backends = [as_markdown(item) if item.label in markdown else item for item in backends]
    return backends, f"Left out, {_not_installed(missing)}" if missing else ""


def resolve(spec: str | Backend, *, may_send: bool = False) -> ResolvedBackend:
    """Resolve a spec. Only a caller that announces what it sends `may_send` to a vision model."""
    resolved = replace(_resolve(spec), given=spec)
    if resolved.vision and not may_send:
        raise InputError(
            f"{resolved.label}: a vision model works only with `pdfgauge run`, which says what it "
            "sends and pays for each page once; nothing was sent"
        )
    return resolved


def parse_version(text: str, where: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise InputError(f"{where}: {text!r} is not a version") from None


def library_of(backend: Backend) -> Library:
    """Return the backend's library, or refuse a backend whose version cannot be chosen."""
    if backend.is_ours:
        # Workers import our own package, whatever their environment holds.
        raise InputError(
            "for another pdfgauge, install it and write -b 'cmd:ITS_PATH/pdfgauge extract {pdf}'"
        )
    if not isinstance(backend.source, Library):
        is_package = isinstance(backend.source, Program) and backend.source.package
        kind = f"a {backend.runtime} package" if is_package else "a system program"
        raise InputError(f"{backend.name} is {kind}, whose version cannot be chosen")
    return backend.source


def as_markdown(resolved: ResolvedBackend) -> ResolvedBackend:
    return replace(resolved, backend=replace(resolved.backend, writes_markdown=True))


def _not_installed(backends: list[Backend]) -> str:
    names = ", ".join(backend.name for backend in backends)
    return f"not installed: {names}. To install: {install_command(backends)}"


def _require_programs(backend: Backend) -> None:
    if missing_programs(backend):
        raise InputError(_not_installed([backend]))


def _with_unique_labels(backends: list[ResolvedBackend]) -> list[ResolvedBackend]:
    """Drop a backend that is named twice, and number those that only share a label."""
    kept: list[ResolvedBackend] = []
    uses: Counter[str] = Counter()
    for index, resolved in enumerate(backends):
        if resolved not in backends[:index]:
            uses[label := resolved.label] += 1
            number = f"#{uses[label]}" if uses[label] > 1 else ""
            is_users = isinstance(resolved.backend.source, UserTool) or resolved.vision
            name = resolved.name + number if is_users else resolved.name
            kept.append(replace(resolved, label=label + number, name=name))
    return kept


def _resolve(spec: str | Backend) -> ResolvedBackend:
    if isinstance(spec, Backend):
        return _as_installed(spec)
    if labelled := _LABELLED.fullmatch(spec.strip()):
        label, rest = labelled.groups()
        if rest[0].isdigit():
            raise InputError(f"{spec}: for a version, write {label}=={rest}")
        resolved = _resolve(rest)
        return replace(resolved, label=label, name=label, spec=f"{label}={resolved.spec}")
    kind, _, argument = spec.strip().partition(":")
    kinds = {"cmd": _command, "py": _function, "dir": _folder, "openai": _vision_model}
    if own := kinds.get(kind.lower()):
        return own(argument.strip())
    parts = _NAMED.fullmatch(spec)
    assert parts
    name, sign, where = parts.groups()
    backend = find_backend(name if sign or not where else without_secrets(spec))
    if not sign:
        return _as_installed(backend)
    library = library_of(backend)
    _require_programs(backend)
    if sign == "==":
        label = f"{backend.name}=={(version := str(parse_version(where, spec)))}"
        environment = for_release(library, version, label)
        return _checked_to_start(_in_environment(backend, environment, label))
    location, short = _location(where)
    label = f"{backend.name}@{short}"
    resolved = _in_environment(backend, for_source(library, location, label), label)
    return _checked_to_start(replace(resolved, spec=f"{backend.name}@…"))


def _location(where: str) -> tuple[str, str]:
    """Return the URL that uv installs from, and a short name that tells no path."""
    if scp_like := re.fullmatch(r"(\w+@[\w.-]+):(?!//)(.+)", where):
        where = f"ssh://{scp_like[1]}/{scp_like[2]}"
    if "://" not in where:
        if not where or not (path := Path(where).expanduser().resolve()).exists():
            raise InputError(f"{where or '@'}: no such folder or file")
        return path.as_uri(), _safe_name(path.name)
    repository, _, ref = urlsplit(where).path.rstrip("/").partition("@")
    is_git = not where.startswith("git+") and not repository.endswith((".whl", ".tar.gz", ".zip"))
    return f"git+{where}" if is_git else where, _safe_name(ref or Path(repository).stem)


def _safe_name(name: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", name)[:40]


def _as_installed(backend: Backend) -> ResolvedBackend:
    source, name = backend.source, backend.name
    _require_programs(backend)
    if isinstance(source, Library):
        environment = environment_with(source) or for_release(source, "", name)
        return _in_environment(backend, environment, name)
    if not isinstance(source, Program):
        return ResolvedBackend(backend, name, name, name)
    if source.package and source.package.install and not source.package.version():
        source.package.install()
    version = installed_version(backend) or _UNKNOWN
    companions = Environment().versions(source.companions)
    return ResolvedBackend(backend, name, name, name, version, companions)


def _in_environment(backend: Backend, environment: Environment, label: str) -> ResolvedBackend:
    library = backend.source
    assert isinstance(library, Library)
    versions = environment.versions(requirements_of(library))
    distribution = environment.find(library.distribution)
    version = distribution.version if distribution else _UNKNOWN
    spec = backend.name if backend.is_ours else f"{backend.name}=={version}"
    return ResolvedBackend(backend, label, backend.name, spec, version, versions, environment)


def _checked_to_start(resolved: ResolvedBackend) -> ResolvedBackend:
    with resolved.worker() as worker:
        if (start := worker.start()).status != "ok":
            raise InputError(f"{resolved.label}: {start.message}")
    return resolved


def _user_tool(name: str, extract: Extract, options: Options, source: UserTool) -> ResolvedBackend:
    takes = tuple(FileType)
    backend = Backend(name, extract, source, _UNKNOWN, _UNKNOWN, options, takes=takes)
    spec = f"{name}=={source.version}" if source.version else name
    return ResolvedBackend(backend, name, name, spec, source.version or _UNKNOWN)


def _with_version(word: str) -> tuple[str, str]:
    """Split a user's program or function from the version that `==` declares, if any."""
    tool, sign, version = word.partition("==")
    if sign and not _DECLARED_VERSION.fullmatch(version):
        raise InputError(
            f"{Path(tool).name}==: write a version of up to 40 letters, digits, dots and hyphens "
            "after it, as in 'cmd:mytool==2 {pdf}' or py:pipeline:read==2"
        )
    return tool, version


def _command(command: str) -> ResolvedBackend:
    try:
        first, *arguments = shlex.split(command) or [""]
    except ValueError as error:
        raise InputError(f"cmd: cannot split the command into words: {error}") from None
    program, version = _with_version(first)
    if not program or "=" in program:
        raise InputError("cmd: write a program and its arguments, as in 'cmd:mytool {pdf}'")
    if not shutil.which(program):
        raise InputError(f"cmd:{program}: no such program, or it is not executable")
    name = f"cmd:{_safe_name(Path(program).name)}"
    options = {"command": shlex.join([program, *arguments])}
    resolved = _user_tool(name, run_command, options, UserTool(version=version))
    return replace(resolved, spec=f"{resolved.spec} …")


def _function(target: str) -> ResolvedBackend:
    target, version = _with_version(target)
    module, _, function = target.partition(":")
    if not all(part.isidentifier() for part in [*module.split("."), function]):
        raise InputError(f"py:{target}: write py:MODULE:FUNCTION, as in py:my.pipeline:read")
    options = {"module": module, "function": function}
    source = UserTool(target, version)
    return _checked_to_start(_user_tool(f"py:{target}", call_function, options, source))


def _vision_model(spec: str) -> ResolvedBackend:
    model = parse_vision_model(spec)
    # A local server may name its model by a path.
    short = _safe_name(Path(model.model).name)
    name = f"openai:{short}"
    # As with `dir:`, no worker ever calls its `extract`.
    backend = Backend(
        name,
        run_command,
        Library("openai"),
        _UNKNOWN,
        "service",
        model.options,
        writes_markdown=True,
        takes=(FileType.PDF, FileType.IMAGE),
    )
    return ResolvedBackend(backend, name, name, f"{name}@…", short, vision=model)


def _folder(folder: str) -> ResolvedBackend:
    stored = StoredOutputs(path := Path(folder).expanduser())
    name = f"dir:{_safe_name(path.resolve().name)}"
    resolved = replace(_user_tool(name, run_command, {}, UserTool()), stored=stored)
    return as_markdown(resolved) if stored.is_markdown else resolved
