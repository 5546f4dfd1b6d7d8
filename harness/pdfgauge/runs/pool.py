"""Spreading extractions over worker processes."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import count, takewhile

from pdfgauge.backends.backend import FileType, Options
from pdfgauge.backends.choosing import Chosen
from pdfgauge.backends.worker import Extraction, Worker
from pdfgauge.progress import OnProgress


@dataclass(frozen=True)
class Task:
    chosen: Chosen
    document: str
    read: Callable[[], bytes]
    timeout: float
    language: str | None = None
    repeat: int = 1
    options: Options | None = None
    file_type: FileType = "pdf"

    def carry_out(self, worker: Worker) -> Iterator[Extraction]:
        if self.file_type not in self.chosen.backend.takes:
            yield Extraction("unsupported", message=f"it takes no {self.file_type.upper()} files")
            return
        if self.chosen.stored:
            yield self.chosen.stored.extract(self.document)
            return
        try:
            pdf = self.read()
        except OSError as error:
            yield Extraction("error", message=f"cannot be read: {error.strerror}")
            return
        for _ in range(self.repeat):
            yield worker.extract(pdf, self.language, self.timeout, self.options, self.file_type)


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
    """Run the tasks, which come backend by backend, and call `on_done` from several threads.

    Each thread keeps its worker for as long as that backend's tasks last.
    """
    waiting = deque(tasks)
    workers: list[Worker] = []
    stopping = threading.Event()
    finished = count(1)
    on_progress(stage, 0, len(tasks))

    def next_task() -> Task | None:
        try:
            return None if stopping.is_set() else waiting.popleft()
        except IndexError:
            return None

    def work() -> None:
        task = next_task()
        while task:
            chosen = task.chosen
            with chosen.worker() as worker:
                workers.append(worker)
                while task and task.chosen is chosen:
                    attempts = list(
                        takewhile(lambda _: not stopping.is_set(), task.carry_out(worker))
                    )
                    if not stopping.is_set():
                        on_done(task, attempts)
                        on_progress(stage, next(finished), len(tasks))
                    task = next_task()

    with ThreadPoolExecutor(jobs) as threads:
        running = [threads.submit(work) for _ in range(min(jobs, len(waiting)))]
        try:
            for thread in wait(running, return_when=FIRST_EXCEPTION).done:
                thread.result()
        finally:
            stopping.set()
            # A thread may be about to start a process, so once is not enough.
            while wait(running, timeout=0.05).not_done:
                for worker in workers:
                    worker.kill()
