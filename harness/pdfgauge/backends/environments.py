"""Python environments for other versions of extractors, made by uv in the user's cache."""

import hashlib
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from uv import find_uv_bin

from pdfgauge.backends.backend import Library
from pdfgauge.errors import InputError
from pdfgauge.files import cache_folder
from pdfgauge.progress import log

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@|\?[^\s`]*")


@dataclass(frozen=True)
class Environment:
    """Without a folder, it is the one that pdfgauge itself runs in."""

    folder: Path | None = None

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python" if self.folder else Path(sys.executable)

    def find(self, name: str) -> metadata.Distribution | None:
        path = sys.path
        if self.folder:
            bases = dict.fromkeys(("base", "platbase"), str(self.folder))
            path = [sysconfig.get_path("purelib", "venv", bases)]
        return next(iter(metadata.distributions(name=name, path=path)), None)

    def versions(self, requirements: Iterable[str]) -> dict[str, str]:
        """Of those that are installed, and of everything that they depend on."""
        found: dict[str, str] = {}
        waiting = list(map(Requirement, requirements))
        while waiting:
            wanted = waiting.pop()
            name = canonicalize_name(wanted.name)
            if name not in found and (distribution := self.find(name)):
                found[name] = distribution.version
                waiting += [
                    each
                    for each in map(Requirement, distribution.requires or [])
                    if not each.marker
                    or any(each.marker.evaluate({"extra": x}) for x in ("", *wanted.extras))
                ]
        return dict(sorted(found.items()))


def requirements_of(library: Library, pin: str = "") -> list[str]:
    extras = f"[{','.join(library.extras)}]" if library.extras else ""
    return [f"{library.distribution}{extras}{pin}", *library.companions]


def existing(library: Library, version: str = "") -> Environment | None:
    folder = _folder(library, requirements_of(library, version and f"=={version}"))
    # The interpreter that it links to may have been removed.
    return Environment(folder) if Environment(folder).python.exists() else None


def for_release(library: Library, version: str, label: str) -> Environment:
    """Made once. Without a version, it holds the release that was the latest then."""
    if environment := existing(library, version):
        return environment
    requirements = requirements_of(library, version and f"=={version}")
    with _scratch() as scratch:
        return _keep(_install(Path(scratch), requirements, label), _folder(library, requirements))


def for_source(library: Library, location: str, label: str) -> Environment:
    """A checkout or a branch moves, so it is built each time, and reused only if it is the same."""
    requirements = requirements_of(library, f" @ {location}")
    with _scratch() as scratch:
        arguments = [*requirements, "--reinstall-package", library.distribution]
        built = _install(Path(scratch), arguments, label)
        environment = Environment(built)
        installed = environment.find(library.distribution)
        files = (installed.files if installed else None) or []
        contents = [f"{f} {f.hash.value}" for f in files if f.hash and _is_code(f.parts)]
        identity = [*contents, str(environment.versions(requirements_of(library)))]
        return _keep(built, _folder(library, identity))


def releases_between(library: Library, oldest: Version, newest: Version) -> Iterator[Version]:
    """Those that this Python can install, newest first. uv asks the user's own package index."""
    while True:
        wanted = f"{library.distribution}>{oldest},<{newest}"
        options = ["--no-deps", "--no-header", "--no-annotate", "--python", sys.executable]
        done = _uv("pip", "compile", *options, "-", stdin=wanted)
        if done.returncode and "No solution found" in done.stderr:
            return
        if done.returncode:
            raise InputError(f"cannot list the releases of {library.distribution}: {_cause(done)}")
        newest = Version(done.stdout.partition("==")[2].split()[0])
        yield newest


def _home() -> Path:
    return cache_folder() / "environments"


def _folder(library: Library, identity: list[str]) -> Path:
    digest = hashlib.sha256(ascii((identity, sys.base_prefix, sys.version)).encode()).hexdigest()
    return _home() / f"{library.distribution}-{digest[:16]}"


def _is_code(parts: tuple[str, ...]) -> bool:
    """Scripts and install records name the folder and the time of each build."""
    return parts[0] != ".." and (not parts[0].endswith(".dist-info") or parts[-1] == "METADATA")


def _scratch() -> tempfile.TemporaryDirectory[str]:
    _home().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix=".partial-", dir=_home())


def _install(scratch: Path, arguments: list[str], label: str) -> Path:
    log.warning(f"Installing {label} into an environment of its own")
    folder = scratch / "environment"
    for step in (
        ["venv", "--no-project", "--python", sys.executable, str(folder)],
        ["pip", "install", "--compile-bytecode", "--python", str(folder), *arguments],
    ):
        if (done := _uv(*step)).returncode:
            raise InputError(f"cannot install {label}: {_cause(done)}")
    return folder


def _keep(built: Path, folder: Path) -> Environment:
    """Only a whole environment gets its name. Another run may have been quicker."""
    try:
        built.rename(folder)
    except OSError:
        if not Environment(folder).python.exists():
            raise
    return Environment(folder)


def _uv(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    command = [find_uv_bin(), "--quiet", "--color", "never", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, errors="replace")


def _cause(done: subprocess.CompletedProcess[str]) -> str:
    complaint = _CREDENTIALS.sub("", done.stderr.partition("hint:")[0])
    words = " ".join(re.sub(r"error:|[×╰─▶├│]", "", complaint).split())
    return words if len(words) <= 500 else f"{words[:250]} … {words[-250:]}"
