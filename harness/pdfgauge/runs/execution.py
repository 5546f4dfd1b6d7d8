"""The two passes over a run's documents: opening them, then extracting and scoring."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.survey import SURVEY, Survey
from pdfgauge.backends.worker import Extraction
from pdfgauge.corpus.documents import Document
from pdfgauge.corpus.truth import check_length
from pdfgauge.errors import InputError
from pdfgauge.progress import OnProgress
from pdfgauge.runs.pool import Task, extract_all
from pdfgauge.runs.records import Result
from pdfgauge.runs.store import save_output
from pdfgauge.scoring.scorer import score
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.scripts import language_of

_BASE_SECONDS = 60
_SECONDS_A_PAGE = 5
_SECONDS_A_PAGE_FOR_OCR = 60


def survey(documents: list[Document], jobs: int, on_progress: OnProgress) -> dict[str, Survey]:
    """Pages and kind of each document that can be opened, by a judge that is the same for all."""
    surveys = {}

    def keep(task: Task, extraction: Extraction) -> None:
        if extraction.status == "ok":
            surveys[task.document.name] = Survey.from_output(extraction.text)

    tasks = [Task(SURVEY, document, None, _BASE_SECONDS) for document in documents]
    _extract("Opening", tasks, jobs, keep, on_progress)
    return surveys


def with_kind(document: Document, found: Survey | None) -> Document:
    kind = "scan" if found and found.is_scan else "text"
    return replace(document, tags={"kind": kind} | document.tags)


def plan(
    backends: list[Backend],
    documents: list[Document],
    pages: Mapping[str, int],
    language: str | None,
    timeout: float | None,
) -> list[Task]:
    return [
        Task(
            backend,
            document,
            _language(document, language) if backend.is_ocr else None,
            timeout or _default_timeout(backend, pages.get(document.name, 1)),
        )
        # OCR first, so that the run does not end with one core on a slow page.
        for backend in sorted(backends, key=lambda each: not each.is_ocr)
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

    def keep(task: Task, extraction: Extraction) -> None:
        save_output(folder, task.document.name, task.backend.name, extraction.text)
        results.append(_score(task, extraction, settings, tokenizer))

    _extract("Extracting", tasks, jobs, keep, on_progress)
    return results


def _extract(
    stage: str,
    tasks: list[Task],
    jobs: int,
    keep: Callable[[Task, Extraction], None],
    on_progress: OnProgress,
) -> None:
    done = count(1)

    def on_done(task: Task, extraction: Extraction) -> None:
        keep(task, extraction)
        on_progress(stage, next(done), len(tasks))

    on_progress(stage, 0, len(tasks))
    extract_all(tasks, jobs, on_done)


def _language(document: Document, named: str | None) -> str | None:
    return document.tags.get("language") or named or language_of(document.truth.text)


def _default_timeout(backend: Backend, pages: int) -> float:
    return _BASE_SECONDS + pages * (_SECONDS_A_PAGE_FOR_OCR if backend.is_ocr else _SECONDS_A_PAGE)


def _score(task: Task, extraction: Extraction, settings: Settings, tokenizer: str | None) -> Result:
    try:
        check_length(extraction.text, "the output")
    except InputError as error:
        extraction = replace(extraction, status="error", text="", message=str(error))
    scored = None
    if extraction.status != "unsupported":
        scored = score(
            task.document.truth,
            extraction.text,
            profile=settings.profile,
            unit=settings.unit,
            markdown=task.backend.writes_markdown,
            tokenizer=tokenizer,
        )
    is_read = scored is not None and extraction.status == "ok"
    return Result(
        document=task.document.name,
        backend=task.backend.name,
        status=extraction.status,
        metrics=scored.metrics if scored else {},
        causes=scored.causes if scored else {},
        findings=[each.kind for each in scored.findings] if scored and is_read else [],
        seconds=extraction.seconds,
        message=extraction.message,
    )
