"""The tables that say which backend to use for each group of documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pdfgauge.compare.advice import UNREADABLE_CER, Advice, advise, is_ours_unopposed
from pdfgauge.compare.groups import Group
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.report.sentences import say
from pdfgauge.report.site import tables
from pdfgauge.report.site.addresses import group_address
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.truth_notes import reservation
from pdfgauge.report.wording import figure, interval, kind_title, metric_words, milliseconds
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import CER
from pdfgauge.text.display import count, some_of

MIN_GAIN_FROM_CLEANING = 0.05
MAX_TIES_NAMED = 5


def answer_tables(run: Run, groups: Sequence[Group]) -> list[Table]:
    """Return the advice by the first group's metric, and apart from it for groups without CER."""
    by_metric = defaultdict(list)
    for group in groups:
        if group.ranking.metric is groups[0].ranking.metric or group.usual.metric is not CER:
            by_metric[group.ranking.metric].append(group)
    return [_table(run, members) for members in by_metric.values()]


def _table(run: Run, groups: Sequence[Group]) -> Table:
    metric = groups[0].ranking.metric
    facts = ["95% range", "ms a page", *([tables.COST] if run.has_prices else []), "Licence"]

    def recommended(group: Group, standing: Standing | None) -> list[DisplayCell]:
        if not standing:
            return [DisplayCell("none of these"), tables.number(None)]
        link = group_address(group, standing.backend)
        return [tables.backend_cell(run, standing.backend, link), tables.number(standing.mean)]

    def facts_of(standing: Standing | None) -> list[DisplayCell]:
        if not standing:
            return [DisplayCell("-") for _ in facts]
        return [
            tables.interval_cell(standing),
            tables.speed_cell(standing),
            *([tables.cost_cell(standing)] if run.has_prices else []),
            DisplayCell(run.backends[standing.backend].licence),
        ]

    def row(group: Group) -> list[DisplayCell]:
        advice = advise(run, group.ranking)
        best = advice.best[0] if advice.best else None
        name = f"{group.tag}: {group.value}" if group.tag else "all"
        return [
            DisplayCell(name, link=group_address(group)),
            tables.number(group.ranking.documents, 0),
            *recommended(group, best),
            *facts_of(best),
            DisplayCell(verdict(run, group.ranking, advice)),
            *recommended(group, advice.best_permissive),
        ]

    has_advice = any(advise(run, group.ranking).best for group in groups)
    rows = list(map(row, groups if has_advice else groups[:1]))
    columns = headings(
        *("Documents", "Count", "Use", metric.title, *facts),
        *("How sure", "Best permissive", f"Its {metric_words(metric)}"),
    )
    named = {cell.text for cells in rows for cell in cells if cell.is_name}
    notes = [
        f"{backend.title} ran with {backend.options_text}."
        for backend in run.record.backends
        if backend.options and backend.title in named
    ]
    by = "" if groups[0].usual.metric is CER else f", without CER: by {metric_words(metric)}"
    caption = kind_title(groups[0].kind) + by
    return Table(caption, columns, rows, notes, is_sortable=False, is_advice=True)


def verdict(run: Run, ranking: Ranking, advice: Advice) -> str:
    """Return how sure the advice is and what to know beside it, or why there is none."""
    if not advice.best:
        return " ".join([_why_none(run, ranking), *_best_rival(run, ranking)])
    best = advice.best[0]
    sentences = [_how_sure(run, ranking, advice) + reservation(ranking, best.backend)]
    if best.cer_strict - best.cer > MIN_GAIN_FROM_CLEANING:
        sentences.append(say("clean", cer=figure(best.cer_strict)))
    return " ".join([*sentences, *_best_rival(run, ranking)])


def _why_none(run: Run, ranking: Ranking) -> str:
    if ranking.is_circular:
        return say("circular", leader=run.title(ranking.order[0]))
    if is_ours_unopposed(run, ranking):
        return say("unopposed", aspect=ranking.metric.aspect)
    if not ranking.standings and ranking.plain_text:
        return say("all_plain", aspect=ranking.metric.aspect)
    if not ranking.standings:
        return say("all_apart" if ranking.apart else "none_supports")
    is_zero = ranking.metric.higher_is_better and not ranking.standings[0].mean
    return say("all_zero" if is_zero else "all_unreadable")


def _how_sure(run: Run, ranking: Ranking, advice: Advice) -> str:
    if len(ranking.standings) == 1:
        return say("alone")
    best, *others = (standing.backend for standing in advice.best)
    ties = [say("ties", others=some_of(list(map(run.title, others)), MAX_TIES_NAMED))]
    if not ranking.has_intervals:
        return " ".join([*(ties if others else []), say("few")])
    if others:
        return ties[0]
    if ranking.winner == best:
        return say("clear")
    if ranking.tied == [best]:
        return say("uneven", others=count(len(ranking.contenders) - 1, "backend"))
    return say("not_proven")


def _best_rival(run: Run, ranking: Ranking) -> Iterator[str]:
    """Yield a sentence on the best usable backend that is not ours, if ours leads."""
    rival = next((row for row in ranking.standings if not run.backends[row.backend].is_ours), None)
    if rival and rival is not ranking.standings[0] and rival.cer < UNREADABLE_CER:
        facts = [f"range {interval(rival)}"] if rival.interval else []
        if rival.seconds_per_page is not None:
            facts.append(f"{milliseconds(rival.seconds_per_page)} ms a page")
        facts.append(f"licence {run.backends[rival.backend].licence}")
        yield say("rival", backend=rival.backend, mean=figure(rival.mean), facts=", ".join(facts))
