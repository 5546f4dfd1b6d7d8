"""The report's tables."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from pdfgauge.compare.groups import Group, best_of_groups
from pdfgauge.compare.ranking import Standing
from pdfgauge.report.aspect_table import AspectTable
from pdfgauge.report.site.addresses import document_address, group_address
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.site.cause_meanings import CAUSE_MEANINGS
from pdfgauge.report.wording import (
    apart_notes,
    apart_title,
    aspect_conclusions,
    aspect_title,
    conclusions,
    dollars,
    figure,
    interval,
    kind_title,
    metrics_beside,
    milliseconds,
    scope,
)
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import CAUSES, Cause
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import CER, metrics_shown_in

COST = "USD for 1,000 pages"


def group_title(group: Group) -> str:
    return kind_title(group.kind) + (f", {group.tag} = {group.value}" if group.tag else "")


def number(value: float | None, decimals: int = 3) -> DisplayCell:
    sort_key = None if value is None or math.isnan(value) else value
    return DisplayCell(figure(value, decimals), sort_key)


def backend_cell(run: Run, backend: str, link: str = "") -> DisplayCell:
    return DisplayCell(run.title(backend), link=link, is_name=True)


def speed_cell(standing: Standing) -> DisplayCell:
    return DisplayCell(milliseconds(standing.seconds_per_page), standing.seconds_per_page)


def cost_cell(standing: Standing) -> DisplayCell:
    return DisplayCell(dollars(standing.usd_per_1000_pages), standing.usd_per_1000_pages)


def interval_cell(standing: Standing) -> DisplayCell:
    return DisplayCell(interval(standing), standing.interval[0] if standing.interval else None)


def _cause_cell(cause: Cause | None) -> DisplayCell:
    return DisplayCell(cause, hint=CAUSE_MEANINGS[cause]) if cause else DisplayCell("-")


def leaderboards(run: Run, group: Group) -> list[Table]:
    """Return the ranking, and a second table if our own backends are shown apart."""
    ranking, beside = group.ranking, [CER, *metrics_shown_in(ShownIn.LEADERBOARD)]
    metrics = metrics_beside(ranking, beside)
    peaks = run.scores.groupby("backend")["peak_mb"].max()

    def row(standing: Standing) -> list[DisplayCell]:
        backend = run.backends[standing.backend]
        link = group_address(group, standing.backend)
        return [
            backend_cell(run, standing.backend, link),
            number(standing.rank, 0),
            DisplayCell(figure(standing.mean), standing.mean, link, is_best=standing.rank == 1),
            interval_cell(standing),
            number(standing.failures, 0),
            *(number(standing.means[metric.name]) for metric in metrics),
            speed_cell(standing),
            *([cost_cell(standing)] if run.has_prices else []),
            number(float(peaks[standing.backend]), 0),
            _cause_cell(standing.main_cause),
            DisplayCell(backend.licence),
            DisplayCell(backend.runtime),
            DisplayCell(backend.options_text),
        ]

    columns = headings(
        *("Backend", "Rank", ranking.metric.title, "95% range", "Failures"),
        *(metric.title for metric in metrics),
        "ms a page",
        *([COST] if run.has_prices else []),
        *("Peak MB", "Main cause", "Licence", "Runtime", "Options"),
    )
    rows = list(map(row, ranking.standings))
    notes = list(conclusions(run, ranking))
    caption = f"{group_title(group)}: {scope(ranking)}"
    boards = [Table(caption, columns, rows, notes, group_address(group))]
    if ranking.apart:
        boards.append(Table(apart_title(ranking), columns, list(map(row, ranking.apart))))
    return boards


def _aspect_boards(run: Run, group: Group) -> list[Table]:
    """Return a table of the aspects' means, and a second one if our backends are shown apart."""
    columns: list[tuple[str, dict[str, DisplayCell]]] = []
    table = AspectTable.of(group.aspects, group.ranking)
    for name, ranking in table.columns.items():
        means = {standing.backend: number(standing.mean) for standing in ranking.shown}
        ranges = {standing.backend: interval_cell(standing) for standing in ranking.shown}
        columns.append((aspect_title(name, ranking), means))
        if ranking.has_intervals:
            columns.append(("95% range", ranges))
    head = headings("Backend", *(title for title, _ in columns))

    def row(backend: str) -> list[DisplayCell]:
        figures = (cells.get(backend, number(None)) for _, cells in columns)
        return [backend_cell(run, backend), *figures]

    caption = f"{', '.join(table.columns).capitalize()} ({group_title(group)})"
    parts = {caption: table.ranked, apart_title(group.ranking): table.apart}
    return [Table(title, head, list(map(row, labels))) for title, labels in parts.items() if labels]


def all_boards(run: Run, group: Group) -> list[Table]:
    """Return the leaderboards, then the tables of aspects, with the conclusions on those."""
    *others, last = leaderboards(run, group) + _aspect_boards(run, group)
    notes = [*last.notes, *aspect_conclusions(run, group.aspects, group.ranking)]
    return [*others, replace(last, notes=notes)]


def heat_table(
    run: Run,
    caption: str,
    values: pd.DataFrame,
    groups: Sequence[Group | None],
    *,
    metric: Metric = CER,
    mark_best: bool,
) -> Table:
    """Return a shaded table of `values`, backends × columns, whose cells link to their groups."""
    best = best_of_groups(
        run, values, (group.documents if group else [] for group in groups), metric
    )
    rows = []
    for backend, row in zip(values.index, values.to_numpy().tolist(), strict=True):
        cells = [backend_cell(run, backend)]
        for value, group, is_best in zip(row, groups, best.loc[backend], strict=True):
            link = group_address(group, backend) if group else ""
            cells.append(_heat_cell(value, metric, link, mark_best and is_best))
        rows.append(cells)
    documents = [entry for group in groups if group for entry in group.documents]
    notes = apart_notes(run, documents, values.index)
    return Table(caption, headings("Backend", *values.columns), rows, notes)


def documents_table(
    run: Run, scores: pd.DataFrame, metric: Metric, failed: Mapping[tuple[str, str], str]
) -> Table:
    """Return a table of `scores`, documents × backends, with the status of each failed result."""
    backends = list(scores.columns)
    columns = [DisplayCell(run.title(name), is_name=True) for name in backends]
    rows = []
    for document, values in zip(scores.index, scores.to_numpy().tolist(), strict=True):
        cells = [DisplayCell(document, link=document_address(document), is_name=True)]
        for backend, value in zip(backends, values, strict=True):
            link, status = document_address(document, backend), failed.get((document, backend), "")
            cells.append(_heat_cell(value, metric, link, False, status))
        rows.append(cells)
    # Sorting one page of a list would miss the worst documents, so the script's own list sorts.
    caption = f"{metric.title} of each document"
    return Table(caption, [DisplayCell("Document"), *columns], rows, is_sortable=False)


def _heat_cell(
    value: float, metric: Metric, link: str, is_best: bool, status: str = ""
) -> DisplayCell:
    if math.isnan(value):
        return DisplayCell("-")
    text = f"{figure(value)} {status}".strip()
    error = 1 - value if metric.higher_is_better else value
    return DisplayCell(text, value, link, is_best=is_best, heat=error)


def causes_table(run: Run, group: Group) -> Table:
    rows = [
        [backend_cell(run, standing.backend), *(number(standing.causes[cause]) for cause in CAUSES)]
        for standing in group.usual.shown
    ]
    caption = f"Strict CER by cause: {group_title(group)}"
    notes = apart_notes(run, group.documents, (standing.backend for standing in group.usual.shown))
    return Table(caption, headings("Backend", *CAUSES), rows, notes)


def backends_table(run: Run) -> Table:
    rows = []
    for backend in run.record.backends:
        kind = "OCR" if backend.is_ocr else "Markdown" if backend.writes_markdown else "text"
        facts = map(DisplayCell, (backend.version, backend.options_text, kind, backend.licence))
        rows.append([backend_cell(run, backend.label), *facts, number(backend.start_up_seconds, 2)])
    columns = headings("Backend", "Version", "Options", "Kind", "Licence", "Start-up, s")
    notes = ["exports/summary.json also has the version of every package under each backend."]
    return Table("Backends", columns, rows, notes)
