"""Formatting of numbers and conclusions that the terminal and the report share."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

from pdfgauge.compare.bootstrap import MIN_SOURCES
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.corpus.draft_record import OURS
from pdfgauge.report.truth_notes import MAX_DOCUMENTS_NAMED, drafters, reservation, truth_notes
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS
from pdfgauge.scoring.settings import RULES_VERSION, rules_of
from pdfgauge.text.display import count, some_of

_KINDS = {
    "text": "PDFs with a text layer",
    "scan": "Scans",
    "web": "Web pages",
    "unrecoverable": "PDFs whose text layer cannot yield the truth",
}


def kind_title(kind: str) -> str:
    return _KINDS.get(kind, kind)


def apart_title(ranking: Ranking) -> str:
    if ranking.from_tags:
        return "Ours, not ranked, since our own code reads the truths from tags"
    if drafters(ranking)[OURS]:
        return "Ours, not ranked, since it drafted truths"
    return "Ours, not ranked, since it was tuned to the built-in documents"


def metric_words(metric: Metric) -> str:
    """Return a metric's title as it is written inside a sentence."""
    title = metric.title
    return title if title[1].isupper() else title[0].lower() + title[1:]


def metrics_beside(ranking: Ranking, usual: list[Metric]) -> list[Metric]:
    """Return the metrics to show beside the ranking's own: without CER, those of its aspect."""
    if ranking.without_cer == ranking.documents:
        aspect = ranking.metric.aspect
        usual = [metric for metric in METRICS.values() if aspect and metric.aspect == aspect]
    return [metric for metric in usual if metric is not ranking.metric]


def figure(value: float | None, decimals: int = 3) -> str:
    return "-" if value is None or math.isnan(value) else f"{value:z.{decimals}f}"


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else figure(1000 * seconds, 1 if seconds < 0.01 else 0)


def dollars(usd: float | None) -> str:
    """Return an amount in cents, or with as many more decimals as it takes not to look like 0."""
    if usd == 0:
        return "0"
    return figure(usd, max(2, 1 - math.floor(math.log10(abs(usd or 1)))))


def interval(standing: Standing) -> str:
    return "-".join(map(figure, standing.interval or ())) or "-"


def scope(ranking: Ranking) -> str:
    """Return what a ranking is over, and what it is by unless that is CER."""
    sizes = f"{count(ranking.documents, 'document')}, {count(ranking.sources, 'text')}"
    return sizes if ranking.metric is CER else f"{sizes}, ranked by {metric_words(ranking.metric)}"


def aspect_title(name: str, ranking: Ranking) -> str:
    measure = "part of CER" if ranking.metric.is_part_of_cer else ranking.metric.short_title
    size = count(ranking.documents, "document")
    return f"{name.capitalize()} ({size if measure == name else f'{measure}, {size}'})"


def conclusions(run: Run, ranking: Ranking) -> Iterator[str]:
    if len(ranking.standings) > 1:
        yield _winner(run, ranking)
    if unsupported := [label for label in ranking.unranked if label not in ranking.skipped]:
        names = ", ".join(map(run.title, unsupported))
        yield f"Not ranked, since some of these documents are unsupported: {names}."
    yield from skipped_ocr(run, ranking.skipped)
    if ranking.plain_text and len(ranking.shown) < 2:
        yield (
            f"To compare {ranking.metric.aspect}, add backends that write Markdown; "
            "`pdfgauge backends` lists them."
        )
    elif not ranking.shown:
        yield "`pdfgauge backends` says which take images, web pages and each language."
    if ranking.lacking:
        yield (
            f"Not counted here: {count(ranking.lacking, 'document')} with nothing for "
            f"{metric_words(ranking.metric)} to measure."
        )
    if 0 < ranking.without_cer < ranking.documents:
        yield f"CER is over only {ranking.documents - ranking.without_cer:,} of these documents."
    yield from truth_notes(run, ranking)


def skipped_ocr(run: Run, skipped: Mapping[str, int]) -> Iterator[str]:
    """Yield a line on the OCR backends that were skipped, each on that many PDFs, if any were."""
    if skipped:
        yield (
            f"Not run on {count(max(skipped.values()), 'PDF')} with a text layer: "
            f"{', '.join(map(run.title, skipped))}. By default OCR runs only on scans and "
            "unrecoverable files, though it can beat every text layer, as on Arabic. To run it on "
            "all, pass `-b usual`, or name the backends with -b."
        )


def aspect_conclusions(run: Run, aspects: Mapping[str, Ranking], main: Ranking) -> Iterator[str]:
    """Yield the winners that `main` does not name, and one line on plain-text backends."""
    lacking, verdicts = defaultdict(list), defaultdict(list)
    for name, ranking in aspects.items():
        if ranking.is_costless:
            yield f"No backend's CER is due to {name}."
        # A cost has no winner, since an output without any text has none.
        is_contest = len(ranking.standings) > 1 and not ranking.metric.is_part_of_cer
        has_any_intervals = ranking.has_intervals or main.has_intervals
        if is_contest and has_any_intervals and ranking.metric is not main.metric:
            verdicts[_winner(run, ranking)].append(name)
        for backend in ranking.plain_text:
            lacking[backend].append(name)
    for verdict, names in verdicts.items():
        yield f"{', '.join(names).capitalize()}. {verdict}"
    alike = defaultdict(list)
    for backend, names in sorted(lacking.items()):
        alike[" or ".join(names)].append(run.title(backend))
    if lists := [f"no {names}: {', '.join(titles)}" for names, titles in alike.items()]:
        yield f"Only plain text, so {'; '.join(lists)}."


def caveats(run: Run) -> Iterator[str]:
    """Yield warnings if the run is under other rules, or if some truths look incomplete."""
    if not run.has_current_rules:
        yield (
            f"This run was scored under rules {rules_of(run.record.signature)}, and today's are "
            f"rules {RULES_VERSION}. Run it again for today's metrics."
        )
    scores = run.scores
    with_text = scores[(scores["status"] == "ok") & (scores["cause_missing"] < 1)]
    surplus = with_text["cause_extra"] + with_text["cause_duplicated"]
    least = surplus.groupby(with_text["document"]).min()
    # A truth that is unrelated to the outputs has a warning of its own.
    unrelated = {
        entry.name
        for entry in run.record.documents
        if entry.doubt and entry.doubt.kind == "unrelated"
    }
    # Against an empty truth, any text is a surplus of exactly 1.
    if names := [name for name in least.index[least >= 1] if name not in unrelated]:
        yield (
            "The truth is at most half as long as every output, so it may be incomplete: "
            f"{some_of(names, MAX_DOCUMENTS_NAMED)}."
        )


def _winner(run: Run, ranking: Ranking) -> str:
    if ranking.is_circular:
        return (
            f"No winner: {run.title(ranking.order[0])} leads on truths that match its own output."
        )
    if not ranking.has_intervals:
        return f"Too few source texts for an interval (under {MIN_SOURCES}): no winner is named."
    leader, *others = map(run.title, ranking.contenders)
    if ranking.winner:
        but = reservation(ranking, ranking.winner)
        return f"Winner: {leader}, ahead of every other in a paired 95% interval.{but}"
    return f"No winner: these documents cannot tell {leader} from {', '.join(others)}."
