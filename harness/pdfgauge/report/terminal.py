"""A run's comparison as plain text, 100 columns wide."""

import textwrap
from collections.abc import Iterator, Sequence

from pdfgauge.compare.groups import best_of_groups, by_kind, group_by, mean_by_group
from pdfgauge.compare.olmocr_figures import olmocr_figures
from pdfgauge.compare.ranker import Ranker
from pdfgauge.compare.ranking import Ranking, Standing, costs_of_1000_pages, per_page
from pdfgauge.report.aspect_table import AspectTable
from pdfgauge.report.olmocr_table import OLMOCR_TITLE, olmocr_notes, olmocr_rows
from pdfgauge.report.price_notes import price_notes
from pdfgauge.report.terminal_footer import footer
from pdfgauge.report.text_tables import WIDTH, align_columns, align_in_parts
from pdfgauge.report.wording import (
    apart_title,
    aspect_conclusions,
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
from pdfgauge.runs.ocr_selection import NEEDS_OCR
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import CER, metrics_shown_in
from pdfgauge.text.display import printable

_DEFAULT_TAGS = ("script", "flow", "genre", "hazard", "corpus", "folder", "category", NEEDS_OCR)
_MAX_DEFAULT_GROUPS = 20
_MAX_NAME_LENGTH = 40
_NARROW_WIDTH = 80


def comparison(run: Run, by: Sequence[str] = (), rank_by: str = CER.name) -> str:
    """Return a section for each kind of document, with a ranking for each value of `by`'s tags."""
    ranker = Ranker(run, rank_by)
    lines: list[str] = []
    for kind, documents in by_kind(run.record.documents).items():
        lines += [*_section(ranker, printable(kind_title(kind)), documents, by), ""]
    lines += [*_olmocr(run), *_costs(run), ""]
    return "\n".join(lines + [line for paragraph in footer(run) for line in _wrap(paragraph)])


def _section(
    ranker: Ranker, title: str, documents: list[DocumentRecord], by: Sequence[str]
) -> Iterator[str]:
    ranking = ranker.main(documents)
    yield from _rankings(ranker, f"== {title}", ranking, documents)
    metric = ranker.usual_metric(documents)
    order = ranking.order if metric is CER else ranker.usual(documents).with_figures
    for tag in by or _DEFAULT_TAGS:
        groups = group_by(ranker.having(metric, documents) or documents, tag)
        if by or 1 < len(groups) <= _MAX_DEFAULT_GROUPS or (ranking.unranked and tag == "script"):
            yield from _groups(ranker.run, tag, groups, order, metric)
        for value, members in group_by(documents, tag).items() if by else ():
            yield ""
            subtitle = printable(f"-- {tag} = {value}")
            yield from _rankings(ranker, subtitle, ranker.main(members), members)


def _rankings(
    ranker: Ranker, title: str, ranking: Ranking, documents: list[DocumentRecord]
) -> Iterator[str]:
    run, aspects = ranker.run, ranker.aspects(documents)
    yield from _wrap(f"{title}: {scope(ranking)}")
    if ranking.metric is not ranker.metric:
        wanted, used = metric_words(ranker.metric), metric_words(ranking.metric)
        yield f"These have nothing for {wanted} to measure, so they are ranked by {used}."
    if cells := [_cells(run, standing, ranking) for standing in ranking.shown]:
        shown = [name for name in cells[0] if any(row[name] != "-" for row in cells)]
        rows = [shown, *([row[name] for name in shown] for row in cells)]
        left = {shown.index(name) for name in ("backend", "cause") if name in shown}
        yield from _with_ours_apart(align_columns(rows, left), len(ranking.apart), ranking)
    for sentence in conclusions(run, ranking):
        yield from _wrap(sentence)
    yield from _aspects(run, aspects, ranking)
    for sentence in aspect_conclusions(run, aspects, ranking):
        yield from _wrap(sentence)


def _aspects(run: Run, aspects: dict[str, Ranking], main: Ranking) -> list[str]:
    """Return a table of each aspect's means, with their intervals where there are any."""
    table = AspectTable.of(aspects, main)
    backends = table.ranked + table.apart
    columns = [["backend", "documents", *map(run.title, backends)]]
    for name, ranking in table.columns.items():
        means = {standing.backend: figure(standing.mean) for standing in ranking.shown}
        ranges = {standing.backend: interval(standing) for standing in ranking.shown}
        size = f"{ranking.documents:,}"
        columns.append([name, size, *(means.get(backend, "-") for backend in backends)])
        if ranking.has_intervals:
            columns.append(["95% range", "", *(ranges.get(backend, "-") for backend in backends)])
    lines = align_columns(list(zip(*columns, strict=True)), {0}, headers=2, width=_NARROW_WIDTH)
    return _with_ours_apart(lines, len(table.apart), main) if backends else []


def _with_ours_apart(lines: list[str], apart: int, ranking: Ranking) -> list[str]:
    """Return a table's lines after a blank one, with a heading over the last `apart` rows."""
    heading = f"{apart_title(ranking)}:"
    return ["", *lines[:-apart], heading, *lines[-apart:]] if apart else ["", *lines]


def _cells(run: Run, standing: Standing, ranking: Ranking) -> dict[str, str]:
    ranked_by = ranking.metric
    usual = metrics_shown_in(ShownIn.TERMINAL) if ranked_by is CER else [CER]
    has_rivals = standing.rank and not ranking.is_unopposed
    return {
        "#": str(standing.rank or "-"),
        "backend": run.title(standing.backend),
        ranked_by.short_title: figure(standing.mean),
        "95% range": interval(standing),
        **{
            metric.short_title: figure(standing.means[metric.name], metric.terminal_decimals)
            for metric in metrics_beside(ranking, usual)
        },
        "W/T/L": f"{standing.wins}/{standing.ties}/{standing.losses}" if has_rivals else "-",
        "fail": str(standing.failures),
        "ms/pg": milliseconds(standing.seconds_per_page),
        "USD/1k": dollars(standing.usd_per_1000_pages),
        "cause": standing.main_cause or "-",
    }


def _groups(
    run: Run, tag: str, groups: dict[str, list[DocumentRecord]], order: list[str], metric: Metric
) -> list[str]:
    means = mean_by_group(run.scores, groups, metric).loc[order].round(3)
    if means.isna().to_numpy().all():
        return []
    is_best = best_of_groups(run, means, groups.values(), metric)
    rows = [
        [
            printable(f"{metric.title} by {tag}"),
            *(printable(name)[:_MAX_NAME_LENGTH] for name in groups),
        ],
        ["documents", *(f"{len(members)} " for members in groups.values())],
    ]
    for backend, row in zip(order, means.to_dict("records"), strict=True):
        marked = (figure(row[name]) + ("*" if is_best[name][backend] else " ") for name in groups)
        rows.append([run.title(backend), *marked])
    return align_in_parts(rows, headers=2)


def _olmocr(run: Run) -> list[str]:
    if not (figures := olmocr_figures(run)):
        return []
    table = align_in_parts(olmocr_rows(run, figures), headers=2)
    notes = (line for note in olmocr_notes(figures) for line in _wrap(note))
    return [f"== {OLMOCR_TITLE}", *table, *notes, ""]


def _costs(run: Run) -> Iterator[str]:
    rows = [["backend", "wall ms/page", "CPU ms/page", "start-up s", "peak MB"]]
    wall = per_page(run.scores, "seconds", run.record.documents)
    cpu = per_page(run.scores, "cpu_seconds", run.record.documents)
    peaks = run.scores.groupby("backend")["peak_mb"].max()
    for label, backend in run.backends.items():
        times = milliseconds(wall.get(label)), milliseconds(cpu.get(label))
        start_up, peak = figure(backend.start_up_seconds, 2), figure(peaks[label], 0)
        rows.append([backend.title, *times, start_up, peak])
    if run.has_prices:
        costs = costs_of_1000_pages(run.scores, run.record.documents)
        column = ["USD/1,000 pages", *(dollars(costs.get(label)) for label in run.backends)]
        rows = [[*row, cell] for row, cell in zip(rows, column, strict=True)]
    yield from ["== Cost", "", *align_columns(rows, {0})]
    if notes := " ".join(price_notes(run)):
        yield from _wrap(printable(notes))


def _wrap(paragraph: str) -> list[str]:
    lines = textwrap.wrap(paragraph, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines] or [""]
