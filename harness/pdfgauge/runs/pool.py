"""Spreading extractions over worker processes."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.worker import Extraction, Worker
from pdfgauge.corpus.documents import Document
from pdfgauge.errors import InputError
from pdfgauge.programs.system import cores


@dataclass(frozen=True)
class Task:
    backend: Backend
    document: Document
    language: str | None
    timeout: float


def job_count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise InputError("--jobs must be at least 1")
    return jobs or cores()


def extract_all(
    tasks: Iterable[Task], jobs: int, on_done: Callable[[Task, Extraction], None]
) -> None:
    """Run the tasks, which come backend by backend, and call `on_done` from several threads.

    Each thread keeps its worker for as long as that backend's tasks last.
    """
    waiting = deque(tasks)
    workers: list[Worker] = []
    stopping = threading.Event()

    def next_task() -> Task | None:
        try:
            return None if stopping.is_set() else waiting.popleft()
        except IndexError:
            return None

    def work() -> None:
        task = next_task()
        while task:
            with Worker(task.backend) as worker:
                workers.append(worker)
                while task and task.backend is worker.backend:
                    pdf = task.document.pdf.read_bytes()
                    extraction = worker.extract(pdf, task.language, task.timeout)
                    if not stopping.is_set():
                        on_done(task, extraction)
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
