"""The coordinator's side: one long-lived process for a backend, replaced when it dies or hangs."""

import inspect
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

from pdfgauge.backends.backend import Backend, FileType, Options, Own
from pdfgauge.workers import protocol
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.monitor import Watch

Status = Literal["ok", "error", "timeout", "memory", "unsupported"]

_START_UP = Limits(120)
# For a worker's supervisor to end what the worker started.
_GRACE_SECONDS = 5
_HERE = Path(__file__).parent
# Another environment gets our package alone, and none of the libraries that lie beside it.
_BOOTSTRAP = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("pdfgauge", sys.argv[1])
sys.modules["pdfgauge"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["pdfgauge"])
importlib.import_module("pdfgauge.workers.server").main()
"""


@dataclass(frozen=True)
class Extraction:
    status: Status
    text: str = ""
    message: str = ""
    seconds: float | None = None
    cpu_seconds: float | None = None
    peak_mb: float | None = None
    # On the first extraction of each process.
    start_up_seconds: float | None = None
    confidence: float | None = None
    # With the whole message, of which `message` is the start.
    traceback: str = ""


class Worker:
    def __init__(self, backend: Backend, python: Path = Path(sys.executable)) -> None:
        self._backend = backend
        self._python = python
        self._process: subprocess.Popen[bytes] | None = None
        self._watch: Watch | None = None
        self._scratch = ""
        self._is_stopped = False
        self._warm_for: set[FileType] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, file_type: FileType | None = None, limits: Limits = _START_UP) -> Extraction:
        backend, source = self._backend, self._backend.source
        file_type = file_type or backend.takes[0]
        self._warm_for = {file_type}
        started = time.monotonic()
        # Ours to remove, since a killed worker would leave the user's document in it.
        self._scratch = tempfile.mkdtemp(prefix="pdfgauge-")
        # Set order reaches some extractors' output.
        variables = os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": self._scratch}
        if self._python != Path(sys.executable):
            variables.pop("PYTHONPATH", None)
        self._process = subprocess.Popen(
            # -P: a file such as pypdf.py in the user's folder must not stand in for the library.
            [self._python, "-P", "-c", _BOOTSTRAP, _HERE.parent / "__init__.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            env=variables,
        )
        self._watch = Watch(self._process.pid, self._kill)
        setup = {
            "file": inspect.getfile(backend.extract),
            "function": backend.extract.__name__,
            "users_function": source.function if isinstance(source, Own) else "",
            "options": dict(backend.options),
            "file_type": file_type,
        }
        reply = self._exchange(setup, self._sample(file_type), limits)
        return replace(reply, seconds=None, start_up_seconds=time.monotonic() - started)

    def extract(
        self,
        pdf: bytes,
        language: str | None,
        limits: Limits,
        options: Options | None = None,
        file_type: FileType = "pdf",
    ) -> Extraction:
        """`options` are added to the backend's own, for this document."""
        header = {
            "language": language if self._backend.is_ocr else None,
            "options": options or {},
            "file_type": file_type,
            "characters": limits.characters,
        }
        was_used = self._process is not None
        reply = self._attempt(header, pdf, limits)
        # Neither what earlier documents left in the process counts against this one, nor a kill
        # by a system that is short of memory.
        has_died = not self._process and reply.status != "timeout" and not self._is_stopped
        if has_died and (was_used or reply.message == _death(-signal.SIGKILL)):
            return self._attempt(header, pdf, limits)
        return reply

    def _attempt(self, header: dict[str, Any], pdf: bytes, limits: Limits) -> Extraction:
        start_up, file_type = replace(limits, seconds=_START_UP.seconds), header["file_type"]
        if self._process and file_type not in self._warm_for:
            self._warm_for.add(file_type)
            if sample := self._sample(file_type):
                self._exchange(header, sample, start_up)
        start = None if self._process else self.start(file_type, start_up)
        if start and start.status != "ok":
            self.close()
            return start
        reply = self._exchange(header, pdf, limits)
        return replace(reply, start_up_seconds=start.start_up_seconds) if start else reply

    def stop(self) -> None:
        """Give up on the document at hand. Any thread may call this."""
        self._is_stopped = True
        self._kill()

    def _kill(self) -> None:
        """End the process and all that it started."""
        if process := self._process:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._kill()
        process, self._process = self._process, None
        if process and self._watch:
            self._watch.end()
            # Leaving the block closes the pipes and waits for the process.
            with suppress(BrokenPipeError), process:
                pass
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _sample(self, file_type: FileType) -> bytes:
        # A user's own pipeline may charge for each call, so it gets no warm-up.
        is_own = isinstance(self._backend.source, Own)
        return b"" if is_own else (_HERE.parent / f"backends/warm-up.{file_type}").read_bytes()

    def _exchange(self, header: dict[str, Any], payload: bytes, limits: Limits) -> Extraction:
        process, watch = self._process, self._watch
        assert process is not None
        assert process.stdin is not None
        assert process.stdout is not None
        assert watch is not None
        started = time.monotonic()
        with watch.holding(limits):
            try:
                protocol.send(process.stdin, header, payload)
                reply, text = protocol.receive(process.stdout)
                extraction = Extraction(text=text.decode("utf-8", "surrogatepass"), **reply)
            except (EOFError, BrokenPipeError):
                extraction = None
                # Its pipes close a moment before it exits, and we want its own exit status.
                process.wait()
        seconds = time.monotonic() - started
        # The watch looks only now and then.
        is_large = extraction and (extraction.peak_mb or 0) > limits.memory_mb
        breach = watch.breach or ("timeout" if seconds >= limits.seconds else is_large and "memory")
        if extraction is None or breach:
            self.close()
        if breach == "timeout":
            return Extraction(
                "timeout", message=f"no answer in {limits.seconds:g} s", seconds=seconds
            )
        if breach:
            message = f"over the limit of {limits.memory_mb:g} MB"
            return Extraction("memory", message=message, seconds=seconds)
        return extraction or Extraction(
            "error", message=_death(process.returncode), seconds=seconds
        )


def _death(code: int) -> str:
    return f"crashed: {signal.strsignal(-code)}" if code < 0 else f"exited with status {code}"
