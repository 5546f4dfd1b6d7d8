"""Python environments for other versions of extractors, made by uv in the user's cache."""

import hashlib
import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from pdfgauge.backends.backend import Library
from pdfgauge.backends.package_indexes import configured_indexes, run_uv
from pdfgauge.errors import InputError
from pdfgauge.files import cache_folder
from pdfgauge.progress import log


@dataclass(frozen=True)
class Environment:
    """A Python environment. Without a folder, it is the one that pdfgauge itself runs in."""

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
        """Return the versions of the installed requirements, and of all that they depend on."""
        found: dict[str, str] = {}
        waiting = list(map(Requirement, requirements))
        while waiting:
            wanted = waiting.pop()
            name = canonicalize_name(wanted.name)
            if name not in found and (distribution := self.find(name)):
                found[name] = distribution.version
                extras = [{"extra": extra} for extra in ("", *wanted.extras)]
                for needed in map(Requirement, distribution.requires or []):
                    if not needed.marker or any(map(needed.marker.evaluate, extras)):
                        waiting.append(needed)
        return dict(sorted(found.items()))


def requirements_of(library: Library, pin: str = "") -> list[str]:
    extras = f"[{','.join(library.extras)}]" if library.extras else ""
    return [f"{library.distribution}{extras}{pin}", *library.companions]


def existing(library: Library, version: str = "") -> Environment | None:
    folder = _folder(library, requirements_of(library, version and f"=={version}"))
    environment = Environment(folder)
    # The interpreter that it links to may have been removed.
    is_sound = environment.python.exists() and _holds(environment, library, version)
    return environment if is_sound else None


def for_release(library: Library, version: str, label: str) -> Environment:
    """Return a release's environment, building it at first use.

    An empty `version` means the release that is the latest when the environment is built.
    """
    if environment := existing(library, version):
        return environment
    requirements = requirements_of(library, version and f"=={version}")
    with _scratch() as scratch:
        built, folder = _install(Path(scratch), requirements, label), _folder(library, requirements)
        if not _holds(Environment(built), library, version):
            raise _overridden(Environment(built), library, label)
        if not existing(library, version):
            shutil.rmtree(folder, ignore_errors=True)
        return _keep(built, folder)


def for_source(library: Library, location: str, label: str) -> Environment:
    """Build a checkout or a branch, which may have moved, and return an environment with it."""
    requirements = requirements_of(library, f" @ {location}")
    with _scratch() as scratch:
        arguments = [*requirements, "--reinstall-package", library.distribution]
        built = _install(Path(scratch), arguments, label)
        environment = Environment(built)
        installed = environment.find(library.distribution)
        if not installed or not installed.read_text("direct_url.json"):
            raise _overridden(environment, library, label)
        files = (file for file in installed.files or [] if _is_code(file.parts))
        contents = [f"{file} {file.hash.value}" for file in files if file.hash]
        identity = [*contents, str(environment.versions(requirements_of(library)))]
        return _keep(built, _folder(library, identity))


def _holds(environment: Environment, library: Library, version: str) -> bool:
    installed = environment.find(library.distribution)
    wanted = SpecifierSet(version and f"=={version}", prereleases=True)
    return installed is not None and installed.version in wanted


def _overridden(environment: Environment, library: Library, label: str) -> InputError:
    installed = environment.find(library.distribution)
    return InputError(
        f"cannot install {label}: uv gave {installed.version if installed else 'nothing'} instead, "
        "as an override in its settings tells it to; set UV_NO_CONFIG=1, and unset UV_OVERRIDE"
    )


def _home() -> Path:
    return cache_folder() / "environments"


def _folder(library: Library, identity: list[str]) -> Path:
    digest = hashlib.sha256(ascii((identity, sys.base_prefix, sys.version)).encode()).hexdigest()
    return _home() / f"{library.distribution}-{digest[:16]}"


def _is_code(parts: tuple[str, ...]) -> bool:
    """Return False for scripts and install records, which differ with each build."""
    return parts[0] != ".." and (not parts[0].endswith(".dist-info") or parts[-1] == "METADATA")


def _scratch() -> tempfile.TemporaryDirectory[str]:
    _home().mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(prefix=".partial-", dir=_home())


def _install(scratch: Path, arguments: list[str], label: str) -> Path:
    log.warning(f"Installing {label} into an environment of its own")
    folder, failure = scratch / "environment", f"cannot install {label}"
    options = ["--quiet", "--no-project", "--python", sys.executable]
    run_uv("venv", *options, str(folder), failure=failure)
    options = ["--quiet", "--compile-bytecode", "--python", str(folder), "--requirements", "-"]
    configured_indexes().uv("pip", "install", *options, *arguments, failure=failure)
    return folder


def _keep(built: Path, folder: Path) -> Environment:
    """Move a finished environment into place, unless another run has been quicker."""
    try:
        built.rename(folder)
    except OSError:
        if not Environment(folder).python.exists():
            raise
    return Environment(folder)
