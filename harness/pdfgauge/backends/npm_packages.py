"""Packages from npm, each installed into a folder of its own in the user's cache."""

import json
import tempfile
from functools import cache
from pathlib import Path

from pdfgauge.errors import InputError
from pdfgauge.external.programs import ProgramError, call, version_of
from pdfgauge.files import cache_folder
from pdfgauge.progress import log


def modules_folder(package: str) -> Path:
    """Return the node_modules folder for a package, which differs for each version of Node."""
    return cache_folder() / "environments" / f"{package}-node-{_node_version()}" / "node_modules"


def installed_version(package: str) -> str | None:
    manifest = modules_folder(package) / package / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def install(package: str) -> None:
    """Install the latest release that supports this Node, which is the one that npm picks."""
    log.warning(f"Installing {package} into an environment of its own")
    folder = modules_folder(package).parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        (built := Path(scratch, "environment")).mkdir()
        flags = ["--ignore-scripts", "--include=optional", "--no-audit", "--no-fund"]
        try:
            call("npm", ["install", "--prefix", built, *flags, package])
            built.rename(folder)
        except (ProgramError, OSError) as error:
            # Another run may have been quicker.
            if not installed_version(package):
                raise InputError(f"cannot install {package}: {error}") from None


@cache
def _node_version() -> str:
    return version_of("node")
