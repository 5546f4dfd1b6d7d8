"""A Java or Node process that a worker keeps between calls. It needs only the standard library.

PDFGAUGE_REPLIES names a pipe. The program writes an empty line there once it is ready, and then
one line for each line on its standard input: an empty one, or the message of an error.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pdfgauge.external.programs import ProgramError
from pdfgauge.workers.supervisor import exit_like

_running: list[int] = []


class Runtime:
    """A program that converts document.pdf in its folder to another file there, again and again.

    It lives as long as the worker, whose supervisor ends it and removes the folder.
    """

    def __init__(self, command: Sequence[str | Path], output: str = "document.txt") -> None:
        folder = Path(tempfile.mkdtemp())
        self._input, self._output = folder / "document.pdf", folder / output
        self._log = folder / "log"
        # Libraries print as they like, so the replies have a pipe of their own.
        reading, writing = os.pipe()
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                bufsize=0,
                cwd=folder,
                env=os.environ | {"PDFGAUGE_REPLIES": f"/dev/fd/{writing}"},
                pass_fds=[writing],
            )
        os.close(writing)
        self._replies = os.fdopen(reading, encoding="utf-8", errors="replace")
        if not self._replies.readline():
            status, printed = self._process.wait(), self._log.read_text("utf-8", "replace")
            # A warm-up lets only this kind of error through.
            raise ImportError(f"{Path(command[0]).name} ended with status {status}: {printed}")
        _running.append(self._process.pid)

    def convert(self, document: bytes) -> str:
        assert self._process.stdin
        self._input.write_bytes(document)
        self._output.unlink(missing_ok=True)
        os.truncate(self._log, 0)
        with suppress(BrokenPipeError):
            self._process.stdin.write(b"\n")
        if not (reply := self._replies.readline()):
            # The next worker is warmed up, whereas a restart here would count as a document's time.
            exit_like(self._process.wait())
        if message := reply.strip():
            raise ProgramError(message)
        return self._output.read_bytes().decode("utf-8", "replace")


def cpu_seconds() -> float:
    """Return the CPU time of the running runtimes, which `getrusage` counts only once they end."""
    return sum(map(_cpu_seconds, _running))


def peak_bytes() -> int:
    """Return the largest size that a running runtime has had, or outside Linux has now."""
    if sys.platform != "linux":
        return max((1024 * int(_ps(pid, "rss")) for pid in _running), default=0)
    return max(map(peak_of, _running), default=0)


def peak_of(pid: int) -> int:
    """Return the largest resident size in bytes of a process on Linux, or 0 if it has ended."""
    _, found, rest = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return 1024 * int(rest.split()[0]) if found else 0


def _cpu_seconds(pid: int) -> float:
    if sys.platform != "linux":
        minutes, seconds = _ps(pid, "time").split(":")[-2:]
        return 60 * int(minutes) + float(seconds)
    # Unlike the figures in /proc, this clock is finer than 10 ms.
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def _ps(pid: int, column: str) -> str:
    return subprocess.check_output(["ps", "-o", f"{column}=", "-p", str(pid)], text=True)
