"""Draft truths: the best output beside each PDF, for a person to correct."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.check.checker import Checker
from pdfgauge.corpus.discovery import document_name, pdfs_and_truths
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, write_new
from pdfgauge.formats.markdown import plain_text
from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.local import Order, Task
from pdfgauge.runs.executors.pool import extract_all
from pdfgauge.text.cleanup import clean
from pdfgauge.text.display import page_list
from pdfgauge.workers.limits import Limits, usual_seconds
from pdfgauge.workers.worker import Extraction

# Not a .txt file, so nothing takes it for a truth.
DRAFT_SUFFIX = ".txt.draft"


def write_drafts(folder: Path, checker: Checker, on_progress: OnProgress) -> Iterator[str]:
    """Yield a line for each PDF."""
    check_folder(folder)
    if not (pairs := list(pdfs_and_truths(folder))):
        raise InputError(f"{folder}: holds no PDF files")
    paths = {}
    for pdf, truth in pairs:
        if truth or os.path.lexists(pdf.with_suffix(DRAFT_SUFFIX)):
            yield f"{pdf}: has a {'truth' if truth else 'draft'} already"
        else:
            paths[document_name(pdf.relative_to(folder))] = pdf

    tasks, notes, lines = defaultdict(list), {}, {}
    for opened, verdict in checker.verdicts(paths, on_progress):
        if not verdict.best:
            cause = verdict.findings[0].message if verdict.findings else "No backend reads it"
            lines[opened.name] = f"{opened.path}: no draft. {cause}."
            continue
        chosen = checker.chosen(verdict.best)
        limits = Limits(usual_seconds(verdict.pages or 1, is_ocr=chosen.backend.is_ocr))
        language = checker.language or verdict.language
        tasks[chosen.label].append(Task(chosen, opened.name, opened.read, Order(limits, language)))
        is_partial = verdict.ocr_pages and not chosen.backend.is_ocr
        notes[opened.name] = f"; type in {page_list(verdict.ocr_pages)}" if is_partial else ""
        if verdict.is_order_in_doubt:
            notes[opened.name] += "; other backends give another order, so check that"

    def write(task: Task, attempts: list[Extraction]) -> None:
        pdf, output = paths[task.document], attempts[0]
        draft = pdf.with_suffix(DRAFT_SUFFIX)
        line = f"{pdf}: no draft. {task.chosen.title} failed: {output.message}"
        if output.status == "ok":
            text = output.text
            text = plain_text(text, "") if task.chosen.backend.writes_markdown else text
            try:
                write_new(draft, clean(text.replace("\f", "\n\n").replace("\0", "\ufffd")))
                line = f"{draft}: from {task.chosen.title}{notes[task.document]}"
            except OSError as error:
                line = f"{draft}: not written: {error.strerror}"
        lines[task.document] = line

    in_order = [task for each in tasks.values() for task in each]
    extract_all("Drafting", in_order, checker.jobs, write, on_progress)
    yield from (lines[name] for name in paths)
