"""Finding and calling programs, and saying how to install those that are missing."""

import os
import re
import selectors
import shutil
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from pdfgauge.external.deadline import Deadline

# Our Java and JavaScript code, which calls the extractors in those languages.
RUNTIME_SOURCES = Path(__file__).with_name("runtimes")
# A child that a program leaves behind may hold its pipes open for ever.
_LINGER_SECONDS = 1
_MAX_ERROR_BYTES = 100_000
# The longest text that we take, with four bytes to each character, is far below it.
_MAX_OUTPUT_BYTES = 100_000_000


class ProgramError(Exception):
    """A program is missing, or ran and failed."""


def install_line(provided: Iterable[str]) -> str:
    """Return the command that installs the named entries of debian-packages.txt."""
    wanted = set(provided)
    listing = files("pdfgauge.external").joinpath("debian-packages.txt").read_text("utf-8")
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
    deadline: Deadline | None = None,
) -> bytes:
    """Run a program to its end and return its standard output. Its children are not waited for."""
    with subprocess.Popen(
        [require(program), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        env={**os.environ, **environment} if environment else None,
        cwd=folder,
    ) as process:
        try:
            output, error_output = _communicate(process, stdin, deadline or Deadline())
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        message = (error_output.strip() or output.strip()).decode(errors="replace")
        last_lines = " ".join(message.splitlines()[-3:])
        error = ProgramError(
            f"{Path(program).name} ended with status {process.returncode}: {last_lines}"
        )
        error.add_note(message[-_MAX_ERROR_BYTES:])
        raise error
    return output


def _communicate(
    process: subprocess.Popen[bytes], stdin: bytes, deadline: Deadline
) -> tuple[bytes, bytes]:
    """Return stdout and stderr like `Popen.communicate`, but bounded, and once the process ends."""
    assert process.stdin
    assert process.stdout
    assert process.stderr
    output, error_output, unsent = bytearray(), bytearray(), memoryview(stdin)
    os.set_blocking(process.stdin.fileno(), False)
    with selectors.PollSelector() as pipes:
        pipes.register(process.stdin, selectors.EVENT_WRITE)
        pipes.register(process.stdout, selectors.EVENT_READ, output)
        pipes.register(process.stderr, selectors.EVENT_READ, error_output)
        last_alive = time.monotonic()
        while pipes.get_map() and time.monotonic() - last_alive < _LINGER_SECONDS:
            deadline.check()
            ready = pipes.select(_LINGER_SECONDS / 10)
            if process.poll() is None or any(key.data is output for key, _ in ready):
                last_alive = time.monotonic()
            for key, _ in ready:
                if key.data is not None:
                    key.data.extend(piece := os.read(key.fd, 1 << 16))
                    is_over = not piece
                else:
                    try:
                        unsent = unsent[os.write(key.fd, unsent) :]
                    except BrokenPipeError:
                        unsent = unsent[:0]
                    is_over = not unsent
                if is_over:
                    pipes.unregister(key.fileobj)
                    key.fileobj.close()  # type: ignore[union-attr]
            del error_output[:-_MAX_ERROR_BYTES]
            if len(output) > _MAX_OUTPUT_BYTES:
                raise ProgramError(f"its output is over the limit of {_MAX_OUTPUT_BYTES:,} bytes")
    return bytes(output), bytes(error_output)


def version_of(program: str, flag: str = "--version") -> str:
    done = subprocess.run([require(program), flag], capture_output=True, stdin=subprocess.DEVNULL)
    found = re.search(rb"\d+(\.\d+)+", done.stdout + done.stderr)
    return found[0].decode() if found else "unknown"


def cores() -> int:
    """Return how many processors this process may use, which in a container may not be all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
