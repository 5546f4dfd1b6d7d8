"""Finding and calling programs, and saying how to install those that are missing."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path


class ProgramError(Exception):
    """A program is missing, or ran and failed."""


def install_line(provided: Iterable[str]) -> str:
    """The command that installs the named entries of debian-packages.txt."""
    wanted = set(provided)
    listing = files("pdfgauge.programs").joinpath("debian-packages.txt").read_text("utf-8")
    rows = [line.split() for line in listing.splitlines() if not line.startswith("#")]
    packages = [package for row in rows if row[1] in wanted for package in row[2:]]
    # A plug-in's program is not in our list; its package most likely has its name.
    packages += sorted(wanted - {row[1] for row in rows})
    return f"sudo apt-get install --no-install-recommends {' '.join(packages)}"


def require(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise ProgramError(f"{program} is not installed; run: {install_line([program])}")


def call(
    program: str,
    arguments: Sequence[str | Path],
    *,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> bytes:
    """Run a program to its end and return its standard output."""
    done = subprocess.run(
        [require(program), *arguments],
        input=stdin,
        capture_output=True,
        env={**os.environ, **(environment or {})},
        cwd=folder,
    )
    if done.returncode:
        complaint = (done.stderr.strip() or done.stdout.strip()).decode(errors="replace")
        last_lines = " ".join(complaint.splitlines()[-3:])
        raise ProgramError(
            f"{Path(program).name} ended with status {done.returncode}: {last_lines}"
        )
    return done.stdout


def version_of(program: str, flag: str = "--version") -> str:
    done = subprocess.run([require(program), flag], capture_output=True, stdin=subprocess.DEVNULL)
    found = re.search(rb"\d+(\.\d+)+", done.stdout + done.stderr)
    return found[0].decode() if found else "unknown"


def cores() -> int:
    """The processors that this process may use, which in a container may not be all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
