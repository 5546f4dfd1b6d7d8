"""Spreading work over stations."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import count
from typing import TypeVar

from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.local import LocalStation, Station, StoppedError, Task
from pdfgauge.workers.worker import Extraction

_Item = TypeVar("_Item")


def local_stations(jobs: int) -> list[Station]:
    return [LocalStation() for _ in range(jobs)]


def extract_each(
    stage: str, tasks: list[Task], jobs: int, on_progress: OnProgress
) -> list[Extraction]:
    """The first attempt at each task, in their order."""
    done: dict[int, Extraction] = {}

    def keep(task: Task, attempts: list[Extraction]) -> None:
        done[id(task)] = attempts[0]

    extract_all(stage, tasks, jobs, keep, on_progress)
    return [done[id(task)] for task in tasks]


def extract_all(
    stage: str,
    tasks: list[Task],
    jobs: int,
    on_done: Callable[[Task, list[Extraction]], None],
    on_progress: OnProgress,
) -> None:
    """The tasks should come backend by backend. `on_done` is called from several threads."""

    def work(task: Task, station: Station) -> None:
        on_done(task, task.carry_out(station))

    spread(stage, tasks, len(tasks), local_stations(jobs), work, on_progress)


def spread(
    stage: str,
    items: Iterable[_Item],
    total: int,
    stations: Sequence[Station],
    work: Callable[[_Item, Station], None],
    on_progress: OnProgress,
) -> None:
    """A thread for each station takes the next item until none is left, or until one fails."""
    waiting, lock, stopping = iter(items), threading.Lock(), threading.Event()
    finished = count(1)
    on_progress(stage, 0, total)

    def serve(station: Station) -> None:
        with closing(station), suppress(StoppedError):
            while not stopping.is_set():
                with lock:
                    item = next(waiting, None)
                if item is None:
                    return
                work(item, station)
                on_progress(stage, next(finished), total)

    with ThreadPoolExecutor(len(stations)) as threads:
        running = []
        try:
            running += [threads.submit(serve, station) for station in stations[:total]]
            for thread in wait(running, return_when=FIRST_EXCEPTION).done:
                thread.result()
        finally:
            stopping.set()
            # A thread may be about to start a process, so once is not enough.
            while wait(running, timeout=0.05).not_done:
                for station in stations:
                    station.stop()
