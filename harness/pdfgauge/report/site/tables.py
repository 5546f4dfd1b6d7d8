"""The report's tables."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from pdfgauge.compare.advice import UNREADABLE_CER, Advice, advise, is_ours_unopposed
from pdfgauge.compare.bootstrap import MIN_SOURCES
from pdfgauge.compare.groups import Group, best_of_groups
from pdfgauge.compare.ranking import Standing
from pdfgauge.report.aspect_table import AspectTable
from pdfgauge.report.site.addresses import document_address, group_address, slug
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.truth_notes import reservation
from pdfgauge.report.wording import (
    apart_title,
    aspect_conclusions,
    aspect_title,
    conclusions,
    dollars,
    figure,
    interval,
    kind_title,
    metric_words,
    metrics_beside,
    milliseconds,
    scope,
)
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import CAUSES
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import CER, metrics_shown_in
from pdfgauge.text.display import some_of

COST = "USD for 1,000 pages"

_MIN_GAIN_FROM_CLEANING = 0.05
_MAX_TIES_NAMED = 5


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


def _interval_cell(standing: Standing) -> DisplayCell:
    return DisplayCell(interval(standing), standing.interval[0] if standing.interval else None)


def answers(run: Run, groups: Sequence[Group]) -> list[Table]:
    """Return the advice by the first group's metric, and apart from it for groups without CER."""
    by_metric = defaultdict(list)
    for group in groups:
        if group.ranking.metric is groups[0].ranking.metric or group.usual.metric is not CER:
            by_metric[group.ranking.metric].append(group)
    return [_answers(run, members) for members in by_metric.values()]


def _answers(run: Run, groups: Sequence[Group]) -> Table:
    metric = groups[0].ranking.metric

    def recommended(standing: Standing | None) -> list[DisplayCell]:
        name = backend_cell(run, standing.backend) if standing else DisplayCell("none of these")
        return [name, number(standing.mean if standing else None)]

    def row(group: Group) -> list[DisplayCell]:
        advice = advise(run, group.ranking)
        name = f"{group.tag}: {group.value}" if group.tag else "all"
        remarks = _need_for_cleaning(advice.best) + _best_competitor(run, group)
        if advice.best:
            remarks = reservation(group.ranking, advice.best[0].backend) + remarks
        return [
            DisplayCell(name, link=group_address(group)),
            number(group.ranking.documents, 0),
            *recommended(advice.best[0] if advice.best else None),
            DisplayCell(_how_sure(run, group, advice) + remarks),
            *recommended(advice.best_permissive),
        ]

    has_advice = any(advise(run, group.ranking).best for group in groups)
    rows = list(map(row, groups if has_advice else groups[:1]))
    columns = headings(
        "Documents",
        "Count",
        "Use",
        metric.title,
        "How sure",
        "Best permissive",
        f"Its {metric_words(metric)}",
    )
    named = {cell.text for cells in rows for cell in cells if cell.is_name}
    notes = [
        f"{backend.title} ran with {backend.options_text}."
        for backend in run.record.backends
        if backend.options and backend.title in named
    ]
    by = "" if groups[0].usual.metric is CER else f", without CER: by {metric_words(metric)}"
    return Table(kind_title(groups[0].kind) + by, columns, rows, notes, is_sortable=False)


def _how_sure(run: Run, group: Group, advice: Advice) -> str:
    ranking = group.ranking
    if ranking.is_circular:
        return (
            f"No advice: {run.title(ranking.order[0])} leads on truths that match its own output."
        )
    if is_ours_unopposed(run, ranking):
        return f"No advice: only ours writes {ranking.metric.aspect} here, so it has no rival."
    if not ranking.standings and ranking.plain_text:
        return f"No ranked backend writes {ranking.metric.aspect}."
    if not ranking.standings and ranking.apart:
        return "Only our own backends support all of them, and they are not ranked here."
    if not ranking.standings:
        return "No backend supports all of them."
    if ranking.metric.higher_is_better and not ranking.standings[0].mean:
        return "Every backend scores 0."
    if not advice.best:
        return "Every backend gets at least half of the text wrong."
    if len(ranking.standings) == 1:
        return "No other backend is ranked."
    tied = [run.title(standing.backend) for standing in advice.best[1:]]
    tie = f"Ties with {some_of(tied, _MAX_TIES_NAMED)}. " if tied else ""
    if not ranking.has_intervals:
        return f"{tie}Not proven: under {MIN_SOURCES} texts."
    is_winner = ranking.winner == advice.best[0].backend
    return "Clear winner." if is_winner else tie.strip() or "Not proven."


def _best_competitor(run: Run, group: Group) -> str:
    """Return a sentence on the best usable backend that is not ours if ours leads, else ""."""
    standings = group.ranking.standings
    others = [standing for standing in standings if not run.backends[standing.backend].is_ours]
    if not others or others[0] is standings[0] or others[0].cer >= UNREADABLE_CER:
        return ""
    return f" Best that is not ours: {others[0].backend}, {figure(others[0].mean)}."


def _need_for_cleaning(best: list[Standing]) -> str:
    if best and best[0].cer_strict - best[0].cer > _MIN_GAIN_FROM_CLEANING:
        return f" Clean its output: uncleaned, its CER is {figure(best[0].cer_strict)}."
    return ""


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
            _interval_cell(standing),
            number(standing.failures, 0),
            *(number(standing.means[metric.name]) for metric in metrics),
            speed_cell(standing),
            *([cost_cell(standing)] if run.has_prices else []),
            number(float(peaks[standing.backend]), 0),
            DisplayCell(standing.main_cause or "-"),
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
        ranges = {standing.backend: _interval_cell(standing) for standing in ranking.shown}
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
    return Table(caption, headings("Backend", *values.columns), rows)


def documents_table(
    run: Run, scores: pd.DataFrame, metric: Metric, failed: Mapping[tuple[str, str], str]
) -> Table:
    """Return a table of `scores`, documents × backends, with the status of each failed result."""
    backends = list(scores.columns)
    columns = [DisplayCell(run.title(name), is_name=True, anchor=slug(name)) for name in backends]
    rows = []
    for document, values in zip(scores.index, scores.to_numpy().tolist(), strict=True):
        cells = [DisplayCell(document, link=document_address(document), is_name=True)]
        for backend, value in zip(backends, values, strict=True):
            link, status = document_address(document, backend), failed.get((document, backend), "")
            cells.append(_heat_cell(value, metric, link, False, status))
        rows.append(cells)
    return Table(f"{metric.title} of each document", [DisplayCell("Document"), *columns], rows)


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
    return Table(caption, headings("Backend", *CAUSES), rows)


def backends_table(run: Run) -> Table:
    rows = []
    for backend in run.record.backends:
        kind = "OCR" if backend.is_ocr else "Markdown" if backend.writes_markdown else "text"
        facts = map(DisplayCell, (backend.version, backend.options_text, kind, backend.licence))
        rows.append([backend_cell(run, backend.label), *facts, number(backend.start_up_seconds, 2)])
    columns = headings("Backend", "Version", "Options", "Kind", "Licence", "Start-up, s")
    notes = ["exports/summary.json also has the version of every package under each backend."]
    return Table("Backends", columns, rows, notes)
