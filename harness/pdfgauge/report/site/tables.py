"""The report's tables."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from pdfgauge.compare.advice import UNREADABLE, Advice, advise
from pdfgauge.compare.bootstrap import MIN_SOURCES
from pdfgauge.compare.groups import Group, best_of_groups
from pdfgauge.compare.ranking import Standing
from pdfgauge.report.site.addresses import document_address, group_address, slug
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.wording import APART, figure, interval, kind_title, milliseconds, verdict
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import CAUSES
from pdfgauge.scoring.metrics.metric import ShownIn
from pdfgauge.scoring.metrics.registry import metrics_shown_in
from pdfgauge.text.display import count, some_of

_WORTH_CLEANING = 0.05
_MAX_TIES_NAMED = 5


def group_title(group: Group) -> str:
    return kind_title(group.kind) + (f", {group.tag} = {group.value}" if group.tag else "")


def number(value: float | None, decimals: int = 3) -> DisplayCell:
    return DisplayCell(
        figure(value, decimals), None if value is None or math.isnan(value) else value
    )


def backend_cell(run: Run, backend: str, link: str = "") -> DisplayCell:
    return DisplayCell(run.title(backend), link=link, is_name=True)


def answers(run: Run, groups: Sequence[Group]) -> Table:
    rows = []
    for group in groups:
        advice = advise(run, group.ranking)
        best, permissive = advice.best, advice.best_permissive
        name = f"{group.tag}: {group.value}" if group.tag else "all"
        rows.append(
            [
                DisplayCell(name, link=group_address(group)),
                number(group.ranking.documents, 0),
                backend_cell(run, best[0].backend) if best else DisplayCell("none of these"),
                number(best[0].cer if best else None),
                DisplayCell(
                    _how_sure(run, group, advice) + _need_for_cleaning(best) + _rival(run, group)
                ),
                backend_cell(run, permissive.backend)
                if permissive
                else DisplayCell("none of these"),
                number(permissive.cer if permissive else None),
            ]
        )
    if not any(advise(run, each.ranking).best for each in groups):
        del rows[1:]
    columns = headings("Documents", "Count", "Use", "CER", "How sure", "Best permissive", "Its CER")
    named = {cell.text for row in rows for cell in row if cell.is_name}
    notes = [
        f"{backend.title} ran with {backend.options_text}."
        for backend in run.record.backends
        if backend.options and backend.title in named
    ]
    return Table(kind_title(groups[0].kind), columns, rows, notes, is_sortable=False)


def _how_sure(run: Run, group: Group, advice: Advice) -> str:
    ranking = group.ranking
    if not ranking.standings and ranking.apart:
        return "Only our own backends support all of them, and they are not ranked here."
    if not ranking.standings:
        return "No backend supports all of them."
    if not advice.best:
        return "Every backend gets at least half of the text wrong."
    if len(ranking.standings) == 1:
        return "No other backend is ranked."
    tied = [run.title(each.backend) for each in advice.best[1:]]
    tie = f"Ties with {some_of(tied, _MAX_TIES_NAMED)}. " if tied else ""
    if not ranking.has_intervals:
        return f"{tie}Not proven: under {MIN_SOURCES} texts."
    return "Clear winner." if ranking.winner else tie.strip() or "Not proven."


def _rival(run: Run, group: Group) -> str:
    """Where our own extractor leads, a reader may want the best that is not ours."""
    standings = group.ranking.standings
    others = [each for each in standings if not run.backends[each.backend].is_ours]
    if not others or others[0] is standings[0] or others[0].cer >= UNREADABLE:
        return ""
    return f" Best that is not ours: {others[0].backend}, {figure(others[0].cer)}."


def _need_for_cleaning(best: list[Standing]) -> str:
    if best and best[0].cer_strict - best[0].cer > _WORTH_CLEANING:
        return f" Clean its output: uncleaned, its CER is {figure(best[0].cer_strict)}."
    return ""


def leaderboards(run: Run, group: Group, peaks: Mapping[str, float | None]) -> list[Table]:
    """Return the ranking, and a second table if our own backends are shown apart."""
    ranking, metrics = group.ranking, metrics_shown_in(ShownIn.LEADERBOARD)

    def row(each: Standing) -> list[DisplayCell]:
        backend = run.backends[each.backend]
        link = group_address(group, each.backend)
        return [
            backend_cell(run, each.backend, link),
            number(each.rank, 0),
            DisplayCell(figure(each.cer), each.cer, link, is_best=each.rank == 1),
            DisplayCell(interval(each), each.interval[0] if each.interval else None),
            number(each.failures, 0),
            *(number(each.means[metric.name]) for metric in metrics),
            DisplayCell(milliseconds(each.seconds_per_page), each.seconds_per_page),
            number(peaks[each.backend], 0),
            DisplayCell(each.main_cause or "-"),
            DisplayCell(backend.licence),
            DisplayCell(backend.runtime),
            DisplayCell(backend.options_text),
        ]

    columns = headings(
        *("Backend", "Rank", "CER", "95% range", "Failures"),
        *(metric.title for metric in metrics),
        *("ms a page", "Peak MB", "Main cause", "Licence", "Runtime", "Options"),
    )
    sizes = f"{count(ranking.documents, 'document')}, {count(ranking.sources, 'text')}"
    rows = list(map(row, ranking.standings))
    notes = list(verdict(run, ranking))
    boards = [Table(f"{group_title(group)}: {sizes}", columns, rows, notes, group_address(group))]
    if ranking.apart:
        boards.append(Table(APART, columns, list(map(row, ranking.apart))))
    return boards


def heat_table(
    run: Run, caption: str, values: pd.DataFrame, groups: Sequence[Group | None], *, mark_best: bool
) -> Table:
    """`values` is backends × columns. A column's cells lead to its group."""
    best = best_of_groups(run, values, (group.documents if group else [] for group in groups))
    rows = [
        [
            backend_cell(run, str(backend)),
            *(
                _heat_cell(
                    value,
                    group_address(group, str(backend)) if group else "",
                    mark_best and is_best,
                )
                for value, group, is_best in zip(row, groups, best.loc[backend], strict=True)
            ),
        ]
        for backend, row in zip(values.index, values.to_numpy().tolist(), strict=True)
    ]
    return Table(caption, headings("Backend", *values.columns), rows)


def documents_table(run: Run, cer: pd.DataFrame, failed: Mapping[tuple[str, str], str]) -> Table:
    """`cer` is documents × backends, and `failed` has the status of each result that is not ok."""
    backends = list(cer.columns)
    columns = [DisplayCell(run.title(each), is_name=True, anchor=slug(each)) for each in backends]
    rows = []
    for document, values in zip(cer.index, cer.to_numpy().tolist(), strict=True):
        cells = [DisplayCell(document, link=document_address(document), is_name=True)]
        for backend, value in zip(backends, values, strict=True):
            link, status = document_address(document, backend), failed.get((document, backend), "")
            cells.append(_heat_cell(value, link, False, status))
        rows.append(cells)
    return Table("CER of each document", [DisplayCell("Document"), *columns], rows)


def _heat_cell(value: float, link: str, is_best: bool, status: str = "") -> DisplayCell:
    if math.isnan(value):
        return DisplayCell("-")
    text = f"{figure(value)} {status}".strip()
    return DisplayCell(text, value, link, is_best=is_best, heat=value)


def causes_table(run: Run, group: Group) -> Table:
    rows = [
        [backend_cell(run, each.backend), *(number(each.causes[cause]) for cause in CAUSES)]
        for each in group.ranking.standings + group.ranking.apart
    ]
    caption = f"Strict CER by cause: {group_title(group)}"
    return Table(caption, headings("Backend", *CAUSES), rows)


def speed_table(run: Run, group: Group) -> Table:
    rows = [
        [
            backend_cell(run, each.backend),
            DisplayCell(milliseconds(seconds), seconds),
            number(each.cer),
        ]
        for each in group.ranking.standings + group.ranking.apart
        if (seconds := each.seconds_per_page)
    ]
    caption = f"Accuracy against speed: {group_title(group)}"
    return Table(caption, headings("Backend", "ms a page", "CER"), rows)


def backends_table(run: Run) -> Table:
    rows = [
        [
            backend_cell(run, each.label),
            DisplayCell(each.version),
            DisplayCell(each.options_text),
            DisplayCell("OCR" if each.is_ocr else "Markdown" if each.writes_markdown else "text"),
            DisplayCell(each.licence),
            number(each.start_up_seconds, 2),
        ]
        for each in run.record.backends
    ]
    columns = headings("Backend", "Version", "Options", "Kind", "Licence", "Start-up, s")
    notes = ["exports/summary.json also has the version of every package under each backend."]
    return Table("Backends", columns, rows, notes)
