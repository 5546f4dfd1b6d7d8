"""A pool of threads that spreads work over executors."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import count
from typing import TypeVar

from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.base import Executor, StoppedError
from pdfgauge.runs.executors.local import LocalExecutor

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def local_executors(jobs: int) -> list[Executor]:
    return [LocalExecutor() for _ in range(jobs)]


def map_locally(
    stage: str,
    work: Callable[[_Item, Executor], _Result],
    items: Sequence[_Item],
    jobs: int,
    on_progress: OnProgress,
) -> list[_Result]:
    """Return the result of `work` on each item, in order, from `jobs` local executors."""
    results: dict[int, _Result] = {}

    def keep(index: int, executor: Executor) -> None:
        results[index] = work(items[index], executor)

    spread(stage, range(len(items)), len(items), local_executors(jobs), keep, on_progress)
    return [results[index] for index in range(len(items))]


def spread(
    stage: str,
    items: Iterable[_Item],
    total: int,
    executors: Sequence[Executor],
    work: Callable[[_Item, Executor], None],
    on_progress: OnProgress,
) -> None:
    """Give each executor a thread that takes the next item, until none is left or one fails."""
    waiting, lock, stopping = iter(items), threading.Lock(), threading.Event()
    finished = count(1)
    on_progress(stage, 0, total)

    def serve(executor: Executor) -> None:
        with closing(executor), suppress(StoppedError):
            while not stopping.is_set():
                with lock:
                    item = next(waiting, None)
                if item is None:
                    return
                work(item, executor)
                on_progress(stage, next(finished), total)

    with ThreadPoolExecutor(len(executors)) as threads:
        running = []
        try:
            running += [threads.submit(serve, executor) for executor in executors[:total]]
            for thread in wait(running, return_when=FIRST_EXCEPTION).done:
                thread.result()
        finally:
            stopping.set()
            # A thread may be about to start a process, so once is not enough.
            while wait(running, timeout=0.05).not_done:
                for executor in executors:
                    executor.stop()
