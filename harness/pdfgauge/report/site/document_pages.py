"""Writing each document's page, with its PDF and pictures where it may be shown."""

import math
import shutil
from base64 import b64decode
from collections import defaultdict
from pathlib import Path

from pdfgauge.backends.specs import Chosen
from pdfgauge.progress import OnProgress
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.results import Row, result_view, results_table
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.thumbnails import PICTURES
from pdfgauge.runs.executors.local import Order, Task
from pdfgauge.runs.executors.pool import extract_all
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.text.direction import is_right_to_left
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import Limits
from pdfgauge.workers.worker import Extraction

# Pictures come back as text.
_PAINTING = Order(Limits(60, characters=math.inf))


def write_documents(site: Site, jobs: int, on_progress: OnProgress) -> None:
    rows = defaultdict(list)
    for row in site.run.scores.sort_values(["cer", "cer_strict", "backend"]).to_dict("records"):
        rows[row["document"]].append(row)
    records = {each.name: each for each in site.run.record.documents}
    files = {name: path for name in site.shown if (path := site.run.pdf(records[name]))}
    pdfs = {name: path for name, path in files.items() if records[name].file_type == "pdf"}
    for done, name in enumerate(without_pictures := records.keys() - pdfs.keys(), 1):
        _write_page(site, records[name], rows[name], files.get(name), [])
        on_progress("Writing", done, len(without_pictures))

    def write(task: Task, attempts: list[Extraction]) -> None:
        name = task.document
        _write_page(site, records[name], rows[name], pdfs[name], attempts[0].text.split())

    painter = Chosen.helper(PICTURES)
    tasks = [Task(painter, name, pdfs[name].read_bytes, _PAINTING) for name in pdfs]
    extract_all("Drawing", tasks, jobs, write, on_progress)


def _write_page(
    site: Site, document: DocumentRecord, rows: list[Row], pdf: Path | None, pictures: list[str]
) -> None:
    run, stem = site.run, slug(document.name)
    truth = run.truth(document.name) if document.name in site.shown else None
    views = [result_view(run, row, document.file_type, truth, site.changes) for row in rows]
    for view in views:
        if view.difference and view.difference.whole is not None:
            site.write(f"documents/{stem}-{view.anchor}.txt", view.difference.whole)
    if truth:
        site.write(f"documents/{stem}.txt", truth.text)
    # As text, or a page's scripts would run on the site that publishes the report.
    copy = f"{stem}.pdf" if document.file_type == "pdf" else f"{stem}-source.txt"
    if pdf:
        shutil.copyfile(pdf, site.path(f"documents/{copy}"))
    for number, picture in enumerate(pictures, 1):
        site.path(f"documents/{stem}-{number}.webp").write_bytes(b64decode(picture))
    text = truth.text if truth else ""
    site.render(
        "document.html",
        document_address(document.name),
        document=document,
        stem=stem,
        is_shown=truth is not None,
        copy=copy if pdf else None,
        pictures=len(pictures),
        scores=results_table(run, rows),
        views=views,
        direction="rtl" if is_right_to_left(text) else "ltr",
        language=document.tags.get("language") or language_of(text) or "",
    )
