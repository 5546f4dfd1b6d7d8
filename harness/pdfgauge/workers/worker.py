"""The coordinator's side of a long-lived process, which is replaced when it dies or hangs."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

from pdfgauge.workers import protocol
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.monitor import Monitor
from pdfgauge.workers.protocol import Reply, Value

Payload = TypeVar("Payload")
# A top-level function of our package, and its one argument.
Call = tuple[Callable[[Any], Any], Any]

START_UP = Limits(120)
# For a worker's supervisor to end what the worker started.
_GRACE_SECONDS = 5
# Another environment gets our package alone, and none of the libraries that lie beside it.
_BOOTSTRAP = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("pdfgauge", sys.argv[1])
sys.modules["pdfgauge"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["pdfgauge"])
importlib.import_module("pdfgauge.workers.server").main()
"""


class Worker:
    """A process that starts at the first call. Each new one first runs `initializer`."""

    def __init__(self, python: Path = Path(sys.executable)) -> None:
        self.initializer: Call = (bool, None)
        self._python = python
        self._process: subprocess.Popen[bytes] | None = None
        self._monitor: Monitor | None = None
        self._scratch = ""
        self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def call(
        self, function: Callable[[Payload], Value], payload: Payload, limits: Limits
    ) -> Reply[Value]:
        """Call a top-level function in the process. A failure of any kind is a reply too."""
        was_used = self.is_running
        reply = self._attempt((function, payload), limits)
        # Neither what earlier calls left in the process counts against this one, nor a kill by a
        # system that is short of memory.
        has_died = not self.is_running and reply.status != "timeout" and not self._is_stopped
        if has_died and (was_used or reply.message == _describe_exit(-signal.SIGKILL)):
            return self._attempt((function, payload), limits)
        return reply

    def start(self, limits: Limits = START_UP) -> Reply[Any]:
        started = time.monotonic()
        # Ours to remove, since a killed worker would leave the user's document in it.
        self._scratch = tempfile.mkdtemp(prefix="pdfgauge-")
        # The order of sets reaches the output of some libraries.
        variables = os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": self._scratch}
        if self._python != Path(sys.executable):
            variables.pop("PYTHONPATH", None)
        self._process = subprocess.Popen(
            # -P: a file such as pypdf.py in the user's folder must not stand in for the library.
            [self._python, "-P", "-c", _BOOTSTRAP, Path(__file__).parents[1] / "__init__.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            env=variables,
        )
        self._monitor = Monitor(self._process.pid, self._kill)
        reply = self._exchange(self.initializer, limits)
        message = f"could not start: {reply.message}" if reply.traceback else reply.message
        seconds = time.monotonic() - started
        return Reply(reply.status, None, message, reply.traceback, start_up_seconds=seconds)

    def stop(self) -> None:
        """Abandon the call that is going on. Any thread may do this."""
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
        if process and self._monitor:
            self._monitor.end()
            # Leaving the block closes the pipes and waits for the process.
            with suppress(BrokenPipeError), process:
                pass
            shutil.rmtree(self._scratch, ignore_errors=True)

    def _attempt(self, call: Call, limits: Limits) -> Reply[Any]:
        if self.is_running:
            return self._exchange(call, limits)
        if (start := self.start(replace(limits, seconds=START_UP.seconds))).status != "ok":
            self.close()
            return start
        return replace(self._exchange(call, limits), start_up_seconds=start.start_up_seconds)

    def _exchange(self, call: Call, limits: Limits) -> Reply[Any]:
        process, monitor = self._process, self._monitor
        assert process is not None
        assert process.stdin is not None
        assert process.stdout is not None
        assert monitor is not None
        function, payload = call
        started, reply = time.monotonic(), None
        with monitor.enforcing(limits):
            try:
                protocol.send(process.stdin, (pickle.dumps(function), payload))
                reply = protocol.receive(process.stdout)
            except (EOFError, BrokenPipeError):
                # Its pipes close a moment before it exits, and we want its own exit status.
                process.wait()
        seconds = time.monotonic() - started
        # The monitor looks only now and then.
        is_large = reply and reply.peak_mb > limits.memory_mb
        breach = monitor.breach or ("timeout" if seconds >= limits.seconds else is_large)
        if reply is None or breach:
            self.close()
        if breach == "timeout":
            return Reply("timeout", message=f"no answer in {limits.seconds:g} s", seconds=seconds)
        if breach:
            message = f"over the limit of {limits.memory_mb:g} MB"
            return Reply("memory", message=message, seconds=seconds)
        return reply or Reply("error", message=_describe_exit(process.returncode), seconds=seconds)


def _describe_exit(code: int) -> str:
    return f"crashed: {signal.strsignal(-code)}" if code < 0 else f"exited with status {code}"
