"""Planning a run's extractions, and carrying them out."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.choosing import Chosen
from pdfgauge.backends.worker import Extraction
from pdfgauge.corpus.documents import Document
from pdfgauge.progress import OnProgress
from pdfgauge.runs.opening import Opened
from pdfgauge.runs.pool import Task, extract_all
from pdfgauge.runs.records import Result
from pdfgauge.runs.results import result_of
from pdfgauge.runs.store import save_output
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.scripts import language_of

_BASE_SECONDS = 60
_SECONDS_A_PAGE = 5
_SECONDS_A_PAGE_FOR_OCR = 60


def with_kind(document: Document, opened: Opened) -> Document:
    kind = "web" if document.file_type == "html" else "scan" if opened.survey.is_scan else "text"
    return replace(document, tags={"kind": kind} | document.tags)


def plan(
    backends: list[Chosen],
    documents: list[Document],
    opened: Mapping[str, Opened],
    language: str | None,
    timeout: float | None,
    repeat: int,
) -> list[Task]:
    return [
        Task(
            chosen,
            document.name,
            opened[document.name].read,
            timeout or default_timeout(chosen.backend, opened[document.name].survey.pages or 1),
            _language(document, language) if chosen.backend.is_ocr else None,
            repeat,
            file_type=document.file_type,
        )
        # OCR first, so that the run does not end with one core on a slow page.
        for chosen in sorted(backends, key=lambda each: not each.backend.is_ocr)
        for document in documents
    ]


def extract_and_score(
    tasks: list[Task],
    documents: list[Document],
    folder: Path,
    settings: Settings,
    tokenizer: str | None,
    jobs: int,
    on_progress: OnProgress,
) -> list[Result]:
    truths = {each.name: each.truth for each in documents}
    results = []

    def keep(task: Task, attempts: list[Extraction]) -> None:
        text, result = result_of(task, truths[task.document], attempts, settings, tokenizer)
        save_output(folder, task.document, task.chosen.label, text)
        results.append(result)

    extract_all("Extracting", tasks, jobs, keep, on_progress)
    return results


def default_timeout(backend: Backend, pages: int) -> float:
    return _BASE_SECONDS + pages * (_SECONDS_A_PAGE_FOR_OCR if backend.is_ocr else _SECONDS_A_PAGE)


def _language(document: Document, named: str | None) -> str | None:
    return document.tags.get("language") or named or language_of(document.truth.text)
