"""The coordinator's side: one long-lived process for a backend, replaced when it dies or hangs."""

import inspect
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from pdfgauge.backends import wire
from pdfgauge.backends.backend import Backend

Status = Literal["ok", "error", "timeout", "memory", "unsupported"]

_START_UP_SECONDS = 120


@dataclass(frozen=True)
class Extraction:
    status: Status
    text: str = ""
    message: str = ""
    seconds: float = 0.0


class Worker:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def extract(self, pdf: bytes, language: str | None, timeout: float) -> Extraction:
        if self._process is None and (start := self._start()).status != "ok":
            self.close()
            return replace(start, seconds=0.0)
        return self._exchange({"language": language if self.backend.is_ocr else None}, pdf, timeout)

    def kill(self) -> None:
        """End the process and all that it started. Any thread may call this."""
        if process := self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and waits for the process.
            with suppress(BrokenPipeError), process:
                pass

    def _start(self) -> Extraction:
        self._process = subprocess.Popen(
            # -P: a file such as pypdf.py in the user's folder must not stand in for the library.
            [sys.executable, "-P", "-m", "pdfgauge.backends.serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            # Set order reaches some extractors' output.
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
        setup = {
            "file": inspect.getfile(self.backend.extract),
            "function": self.backend.extract.__name__,
            "imports": self.backend.imports,
            "options": dict(self.backend.options),
        }
        return self._exchange(setup, b"", _START_UP_SECONDS)

    def _exchange(self, header: dict[str, Any], payload: bytes, timeout: float) -> Extraction:
        process = self._process
        assert process is not None
        assert process.stdin is not None
        assert process.stdout is not None
        started = time.monotonic()
        deadline = threading.Timer(timeout, self.kill)
        deadline.start()
        try:
            wire.send(process.stdin, header, payload)
            reply, text = wire.receive(process.stdout)
            extraction = Extraction(text=text.decode("utf-8", "surrogatepass"), **reply)
        except (EOFError, BrokenPipeError):
            extraction = None
            # Its pipes close a moment before it exits, and we want its own exit status.
            process.wait()
        finally:
            deadline.cancel()
        seconds = time.monotonic() - started
        if extraction is None or seconds >= timeout:
            self.close()
        if seconds >= timeout:
            return Extraction("timeout", message=f"no answer in {timeout:g} s", seconds=seconds)
        return extraction or Extraction("error", message=_death(process), seconds=seconds)


def _death(process: subprocess.Popen[bytes]) -> str:
    if process.returncode < 0:
        return f"crashed: {signal.strsignal(-process.returncode)}"
    return f"exited with status {process.returncode}"
