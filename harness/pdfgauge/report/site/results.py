"""What a document's page shows of each result."""

import math
from dataclasses import dataclass

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.privacy import shareable_failure
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.site.change_view import ChangeView, change_view
from pdfgauge.report.site.changes import Changes
from pdfgauge.report.site.differences import DiffView
from pdfgauge.report.site.reproduction import Reproduction, reproduction_of
from pdfgauge.report.site.score_row import Row
from pdfgauge.report.site.structure_view import StructureView, structure_view
from pdfgauge.report.site.tables import backend_cell, number
from pdfgauge.report.wording import apart_notes
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS
from pdfgauge.runs.records import SKIPPED, DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import metrics_shown_in
from pdfgauge.text.findings import KINDS


@dataclass(frozen=True)
class ResultView:
    title: str
    anchor: str
    version: str
    options: str
    score: str
    failure: str
    is_skipped: bool
    findings: list[tuple[str, str | None]]
    difference: DiffView | None
    structure: StructureView
    change: ChangeView | None
    reproduction: Reproduction


def results_table(run: Run, rows: list[Row], document: DocumentRecord) -> Table:
    metrics = [
        metric
        for metric in metrics_shown_in(ShownIn.DOCUMENT_PAGE)
        if (metric.is_required and document.is_whole)
        or not all(math.isnan(row[metric.name]) for row in rows)
    ]

    def cells(row: Row) -> list[DisplayCell]:
        shares = {cause: row[column] for cause, column in CAUSE_COLUMNS.items()}
        cause = max(shares, key=shares.__getitem__) if row["cer_strict"] > 0 else "-"
        return [
            backend_cell(run, row["backend"], document_address(row["document"], row["backend"])),
            *(number(row[metric.name], 0 if metric.is_count else 3) for metric in metrics),
            DisplayCell(cause if row["status"] == "ok" else row["status"]),
        ]

    columns = headings("Backend", *(metric.title for metric in metrics), "Main cause")
    notes = apart_notes(run, [document], (row["backend"] for row in rows))
    return Table("Scores", columns, list(map(cells, rows)), notes)


def result_view(
    run: Run,
    row: Row,
    document: DocumentRecord,
    metric: Metric,
    truth: Truth | None,
    difference: DiffView | None,
    changes: Changes | None,
) -> ResultView:
    """Return what the page shows of one result. `truth` is None for a private document."""
    backend = run.backends[row["backend"]]
    failure = shareable_failure(row["message"], truth is not None)
    return ResultView(
        title=backend.title,
        anchor=slug(backend.label),
        version="" if backend.version == "unknown" else backend.version,
        options=backend.options_text if backend.options else "",
        score=f"{metric.title} {number(row[metric.name]).text}",
        failure="" if row["status"] == "ok" else f"{row['status']}: {failure}",
        is_skipped=row["status"] == SKIPPED,
        findings=[KINDS[kind] for kind in row["findings"].split() if kind in KINDS],
        difference=difference,
        structure=structure_view(run, row, truth),
        change=change_view(run, row, truth, changes),
        reproduction=reproduction_of(run, row, document, is_shown=difference is not None),
    )
