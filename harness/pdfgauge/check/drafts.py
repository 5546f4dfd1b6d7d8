"""Draft truths: the best output beside each PDF, for a person to correct."""

import os
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.backends.backend_worker import default_seconds
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.checker import Checker
from pdfgauge.check.verdicts import FileVerdict
from pdfgauge.corpus.discovery import document_name, entries_in
from pdfgauge.corpus.draft_record import OURS
from pdfgauge.corpus.truth_files import STRUCTURE_SUFFIX, record_drafter
from pdfgauge.corpus.truth_kinds import WHOLE_KINDS
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, write_new
from pdfgauge.formats.markdown import plain_text
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.base import Executor, Job, attempts_at
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.pdf_preflight import InputFile
from pdfgauge.text.cleanup import clean
from pdfgauge.text.display import page_list
from pdfgauge.workers.limits import Limits

# Not a .txt file, so nothing takes it for a truth.
DRAFT_SUFFIX = ".txt.draft"


def write_drafts(folder: Path, checker: Checker, on_progress: OnProgress) -> Iterator[str]:
    """Write a draft for each PDF that needs one, and yield a line on what became of each."""
    check_folder(folder)
    found = entries_in(folder, WHOLE_KINDS)
    pairs = [(entry.path, entry.sources) for entry in found if entry.file_type is FileType.PDF]
    if not pairs:
        raise InputError(f"{folder}: holds no PDF files")
    paths = {}
    for pdf, truth in pairs:
        if truth or os.path.lexists(pdf.with_suffix(DRAFT_SUFFIX)):
            yield f"{pdf}: has a {'truth' if truth else 'draft'} already"
        else:
            paths[document_name(pdf.relative_to(folder))] = pdf

    def write(judged: tuple[InputFile, FileVerdict], executor: Executor) -> tuple[str, str]:
        return judged[0].name, _write_draft(*judged, checker, executor)

    # Backend by backend, so that each worker starts once.
    judged = sorted(checker.verdicts(paths, on_progress), key=lambda pair: _drafter(pair[1]) or "")
    lines = dict(map_locally("Drafting", write, judged, checker.jobs, on_progress))
    yield from (lines[name] for name in paths)


def _drafter(verdict: FileVerdict) -> str | None:
    """Return the best backend that is not ours, or ours if no other can read the file."""
    if not any(entry.is_ours and entry.backend == verdict.best for entry in verdict.backends):
        return verdict.best
    others = (entry for entry in verdict.backends if entry.status == "ok" and not entry.is_ours)
    return next((entry.backend for entry in others), verdict.best)


def draft_text(output: str, resolved: ResolvedBackend) -> str:
    """Return a backend's output as cleaned plain text."""
    text = plain_text(output, "") if resolved.backend.writes_markdown else output
    return clean(text.replace("\f", "\n\n").replace("\0", "\ufffd"))


def _write_draft(
    file: InputFile, verdict: FileVerdict, checker: Checker, executor: Executor
) -> str:
    if not (label := _drafter(verdict)):
        cause = verdict.findings[0].message if verdict.findings else "No backend reads it"
        return f"{file.path}: no draft. {cause}."
    resolved, draft = checker.backend_called(label), file.path.with_suffix(DRAFT_SUFFIX)
    limits = Limits(default_seconds(verdict.pages or 1, is_ocr=resolved.backend.is_ocr))
    job = Job(limits, checker.language or verdict.language)
    (output,) = attempts_at(executor, resolved, file.name, file.read, job)
    if output.status != "ok":
        return f"{file.path}: no draft. {resolved.title} failed: {output.message}"
    try:
        write_new(draft, draft_text(output.text, resolved))
    except OSError as error:
        return f"{draft}: not written: {error.strerror}"
    notes = [f"{draft}: from {resolved.title}"]
    record = file.path.with_suffix(STRUCTURE_SUFFIX)
    try:
        record_drafter(record, OURS if resolved.backend.is_ours else label)
    except OSError as error:
        notes.append(f"that is not recorded in {record.name}: {error.strerror}")
    if verdict.ocr_pages and not resolved.backend.is_ocr:
        notes.append(f"type in {page_list(verdict.ocr_pages)}")
    if verdict.is_order_in_doubt:
        notes.append("other backends give another order, so check that")
    return "; ".join(notes)
