"""Packages from npm, each installed into a folder of its own in the user's cache."""

import json
import os
import re
import tempfile
from functools import cache
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.external.programs import ProgramError, call, version_of
from pdfgauge.files import cache_folder
from pdfgauge.progress import log

_FLAGS = (
    *("--engine-strict", "--ignore-scripts", "--include=optional"),
    *("--no-audit", "--loglevel=error"),
)


def modules_folder(package: str) -> Path:
    """Return the node_modules folder for a package, which differs for each version of Node."""
    name = f"{_requirement(package)}-node-{_node_version()}"
    return cache_folder() / "environments" / name / "node_modules"


def installed_version(package: str) -> str | None:
    manifest = modules_folder(package) / package / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def install(package: str) -> None:
    """Install the pinned release, or else the latest that supports this Node."""
    log.warning(f"Installing {package} into an environment of its own")
    folder = modules_folder(package).parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        (built := Path(scratch, "environment")).mkdir()
        try:
            _install_into(built, package)
            built.rename(folder)
        except (ProgramError, OSError) as error:
            # Another run may have been quicker.
            if not installed_version(package):
                # npm gives the cause first, and ends with advice and the path of its log.
                printed = getattr(error, "__notes__", [str(error)])[0]
                cause = " ".join(printed.splitlines()[:2])
                raise InputError(f"cannot install {package}: {cause}") from None


def _install_into(folder: Path, package: str) -> None:
    command = ["install", "--prefix", str(folder), *_FLAGS]
    requirement = _requirement(package)
    try:
        call("npm", [*command, requirement])
    except ProgramError:
        if requirement != package:
            raise
        # npm 9 heeds a release's need for a newer Node only in a range that excludes the latest.
        latest = call("npm", ["view", package, "version", "--loglevel=error"]).decode().strip()
        call("npm", [*command, f"{package}@<{latest}"])


def _requirement(package: str) -> str:
    variable = f"PDFGAUGE_{package.upper().replace('-', '_')}_VERSION"
    if not (version := os.environ.get(variable)):
        return package
    if not re.fullmatch(r"\d+\.\d+\.\d+", version):
        raise InputError(f"{variable}: {version!r} is not a version such as 1.2.3")
    return f"{package}@{version}"


@cache
def _node_version() -> str:
    return version_of("node")
