"""A worker's parent, which sees to it that nothing the worker started lives on.

It is a process of its own, since a library that crashes or hangs in native code takes all threads
with it. It needs only the standard library.
"""

import ctypes
import os
import select
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

_PR_SET_CHILD_SUBREAPER = 36


def fork_supervised(scratch: str) -> None:
    """Fork, and return in the child. The parent kills it at SIGTERM or if the coordinator ends."""
    if sys.platform == "linux":
        # A process that detaches itself then becomes our child, and not that of init.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    if worker := os.fork():
        signal.signal(signal.SIGTERM, lambda *_: _kill(worker))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    if worker:
        _supervise(worker, scratch)
    # Where memory runs out before our limit, the system should end a worker and not the run.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _supervise(worker: int, scratch: str) -> NoReturn:
    is_orphan = threading.Event()

    def end_with_coordinator() -> None:
        """Kill the worker once the coordinator's pipe closes, as it does even after a kill."""
        hang_up = select.poll()
        hang_up.register(sys.stdin, select.POLLHUP)
        hang_up.poll()
        is_orphan.set()
        _kill(worker)

    threading.Thread(target=end_with_coordinator, daemon=True).start()
    while (ended := os.wait())[0] != worker:
        pass
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while children := _children():
        for child in children:
            _kill(child)
            os.waitpid(child, 0)
    shutil.rmtree(scratch, ignore_errors=True)
    if is_orphan.is_set():
        os.killpg(0, signal.SIGKILL)
    exit_like(os.waitstatus_to_exitcode(ended[1]))


def exit_like(code: int) -> NoReturn:
    """End this process as a child ended: with its status, or by its signal if that is negative."""
    if code < 0:
        with suppress(OSError):
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


def _kill(process: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(process, signal.SIGKILL)
