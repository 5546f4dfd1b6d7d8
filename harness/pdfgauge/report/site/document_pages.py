"""Each document's page of the site, with its file and thumbnails where it may be shown."""

import shutil
from collections import defaultdict
from pathlib import Path

from pdfgauge.compare.ranking import favours_ours
from pdfgauge.corpus.truth import Truth
from pdfgauge.errors import PdfgaugeError
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.differences import DiffView, StoredOutput, diff_views, with_assertions
from pdfgauge.report.site.error_boxes import ErrorBoxes
from pdfgauge.report.site.results import result_view, results_table
from pdfgauge.report.site.score_row import Row
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.thumbnails import DRAWING_LIMITS, Thumbnail, draw_thumbnails, read_turns
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.records import UNSCORED, DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.settings import Profile
from pdfgauge.text.direction import is_right_to_left
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import NO_LIMITS

_MAX_UNFOLDED = 5


def write_documents(site: Site, jobs: int, on_progress: OnProgress) -> None:
    rows = _best_first(site.run)
    records = {document.name: document for document in site.run.record.documents}

    def write(name: str, executor: Executor) -> None:
        _write_page(site, records[name], rows[name], executor)

    # A private document's page needs no worker, and threads alone would only slow each other.
    map_locally("Writing", write, sorted(records.keys() - site.shown), 1, on_progress)
    map_locally("Drawing", write, sorted(site.shown), jobs, on_progress)


def _best_first(run: Run) -> dict[str, list[Row]]:
    """Return each document's results. Ours loses a tie, and is last where it is not ranked."""
    scores = run.scores
    is_ours = scores["backend"].isin([own.label for own in run.record.backends if own.is_ours])
    favouring = [document.name for document in run.record.documents if favours_ours(document)]
    scores = scores.assign(is_ours=is_ours, is_apart=is_ours & scores["document"].isin(favouring))
    keys = ["is_apart", "cer", "cer_strict", "teds", "pass_rate", "is_ours", "backend"]
    ascending = [key not in ("teds", "pass_rate") for key in keys]
    rows = defaultdict(list)
    for row in scores.sort_values(keys, ascending=ascending).to_dict("records"):
        rows[row["document"]].append(row)
    return rows


def _differences(
    run: Run, document: str, rows: list[Row], truth: Truth, executor: Executor
) -> dict[str, DiffView]:
    """Mark the errors in a worker, so that all cores share most of a report's work."""
    scored = (run.backends[row["backend"]] for row in rows if row["status"] not in UNSCORED)
    outputs = {
        backend.label: StoredOutput(run.output(document, backend.label), backend.writes_markdown)
        for backend in scored
    }
    reply = executor.call(diff_views, (truth, Profile(run.record.profile), outputs), NO_LIMITS)
    if reply.value is None:
        raise PdfgaugeError(f"{document}: its errors could not be marked: {reply.message}")
    return reply.value


def _pictures(
    run: Run, document: DocumentRecord, file: Path | None, truth: Truth, executor: Executor
) -> tuple[list[Thumbnail], ErrorBoxes | None]:
    if not file or document.file_type is FileType.HTML:
        return [], None
    payload = file.read_bytes(), document.file_type
    pictures = executor.call(draw_thumbnails, payload, DRAWING_LIMITS).value or []
    if not (pictures and (boxes := run.boxes(document.name))):
        return pictures, None
    turns = executor.call(read_turns, payload, DRAWING_LIMITS).value or []
    return pictures, ErrorBoxes(truth.text, boxes, pictures, turns)


def _write_page(site: Site, document: DocumentRecord, rows: list[Row], executor: Executor) -> None:
    run, stem = site.run, slug(document.name)
    truth = run.truth(document.name) if document.name in site.shown else None
    file = run.pdf(document) if truth else None
    pictures, boxes = _pictures(run, document, file, truth, executor) if truth else ([], None)
    differences = _differences(run, document.name, rows, truth, executor) if truth else {}
    metric = site.ranker.usual_metric([document])
    views = [
        result_view(
            run, row, document, metric, truth, differences.get(row["backend"]), site.changes
        )
        for row in rows
    ]
    for view in views:
        if view.difference and view.difference.whole is not None:
            site.write(f"documents/{stem}-{view.anchor}.txt", view.difference.whole)
    if truth:
        site.write(f"documents/{stem}.txt", with_assertions(truth))
    # As text, or a page's scripts would run on the site that publishes the report.
    is_html = document.file_type is FileType.HTML
    copy = f"{stem}-source.txt" if is_html else f"{stem}.{document.extension}"
    if file:
        shutil.copyfile(file, site.path(f"documents/{copy}"))
    for number, picture in enumerate(pictures, 1):
        site.path(f"documents/{stem}-{number}.webp").write_bytes(picture.webp)
    text = truth.known_text if truth else ""
    site.render(
        "document.html",
        document_address(document.name),
        document=document,
        stem=stem,
        is_shown=truth is not None,
        copy=copy if file else None,
        pictures=pictures,
        boxes=boxes,
        scores=results_table(run, rows, document),
        views=views,
        is_folded=truth is not None and len(views) > _MAX_UNFOLDED,
        has_current_rules=run.has_current_rules,
        direction="rtl" if is_right_to_left(text) else "ltr",
        language=document.tags.get("language") or language_of(text) or "",
    )
