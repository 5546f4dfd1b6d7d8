"""The two passes over a run's documents: opening them, then extracting and scoring."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.choosing import Chosen
from pdfgauge.backends.survey import SURVEY, Survey
from pdfgauge.backends.worker import Extraction
from pdfgauge.corpus.documents import Document
from pdfgauge.progress import OnProgress
from pdfgauge.runs.pool import Task, extract_all
from pdfgauge.runs.records import Result
from pdfgauge.runs.results import result_of
from pdfgauge.runs.store import save_output
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.scripts import language_of

_BASE_SECONDS = 60
_SECONDS_A_PAGE = 5
_SECONDS_A_PAGE_FOR_OCR = 60


def survey(documents: list[Document], jobs: int, on_progress: OnProgress) -> dict[str, Survey]:
    """Pages and kind of each document that can be opened, by a judge that is the same for all."""
    surveys = {}

    def keep(task: Task, attempts: list[Extraction]) -> None:
        if attempts[0].status == "ok":
            surveys[task.document.name] = Survey.from_output(attempts[0].text)

    judge = Chosen.helper(SURVEY)
    tasks = [Task(judge, document, None, _BASE_SECONDS) for document in documents]
    _extract("Opening", tasks, jobs, keep, on_progress)
    return surveys


def with_kind(document: Document, found: Survey | None) -> Document:
    kind = "scan" if found and found.is_scan else "text"
    return replace(document, tags={"kind": kind} | document.tags)


def plan(
    backends: list[Chosen],
    documents: list[Document],
    pages: Mapping[str, int],
    language: str | None,
    timeout: float | None,
    repeat: int,
) -> list[Task]:
    return [
        Task(
            chosen,
            document,
            _language(document, language) if chosen.backend.is_ocr else None,
            timeout or _default_timeout(chosen.backend, pages.get(document.name, 1)),
            repeat,
        )
        # OCR first, so that the run does not end with one core on a slow page.
        for chosen in sorted(backends, key=lambda each: not each.backend.is_ocr)
        for document in documents
    ]


def extract_and_score(
    tasks: list[Task],
    folder: Path,
    settings: Settings,
    tokenizer: str | None,
    jobs: int,
    on_progress: OnProgress,
) -> list[Result]:
    results = []

    def keep(task: Task, attempts: list[Extraction]) -> None:
        text, result = result_of(task, attempts, settings, tokenizer)
        save_output(folder, task.document.name, task.chosen.label, text)
        results.append(result)

    _extract("Extracting", tasks, jobs, keep, on_progress)
    return results


def _extract(
    stage: str,
    tasks: list[Task],
    jobs: int,
    keep: Callable[[Task, list[Extraction]], None],
    on_progress: OnProgress,
) -> None:
    done = count(1)

    def on_done(task: Task, attempts: list[Extraction]) -> None:
        keep(task, attempts)
        on_progress(stage, next(done), len(tasks))

    on_progress(stage, 0, len(tasks))
    extract_all(tasks, jobs, on_done)


def _language(document: Document, named: str | None) -> str | None:
    return document.tags.get("language") or named or language_of(document.truth.text)


def _default_timeout(backend: Backend, pages: int) -> float:
    return _BASE_SECONDS + pages * (_SECONDS_A_PAGE_FOR_OCR if backend.is_ocr else _SECONDS_A_PAGE)
