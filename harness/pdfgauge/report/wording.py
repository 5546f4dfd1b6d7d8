"""Formatting of numbers and conclusions that the terminal and the report share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pdfgauge.compare.ranking import DECIMALS, FROM_TAGS, Ranking, Standing, backends_apart
from pdfgauge.corpus.draft_record import DRAFTED_BY, OURS
from pdfgauge.report.sentences import say
from pdfgauge.report.truth_notes import MAX_DOCUMENTS_NAMED, drafters, reservation, truth_notes
from pdfgauge.runs.records import DocumentRecord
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
    return _apart_title(is_tagged=bool(ranking.from_tags), is_drafted=bool(drafters(ranking)[OURS]))


def apart_notes(run: Run, documents: Sequence[DocumentRecord], labels: Iterable[str]) -> list[str]:
    """Return a note for a table of these backends, if ours has an advantage on the documents."""
    apart = backends_apart(run, documents)
    if not (titles := [run.title(label) for label in labels if label in apart]):
        return []
    title = _apart_title(
        is_tagged=any(entry.truth_kind == FROM_TAGS for entry in documents),
        is_drafted=any(entry.tags.get(DRAFTED_BY) == OURS for entry in documents),
    )
    return [f"{title}: {', '.join(titles)}."]


def _apart_title(*, is_tagged: bool, is_drafted: bool) -> str:
    return say("apart_tags" if is_tagged else "apart_drafts" if is_drafted else "apart_tuned")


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
    if value is None or math.isnan(value):
        return "-"
    # The first rounding keeps the order of a sum's terms from deciding the second.
    return f"{round(float(value), DECIMALS):z.{decimals}f}"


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
        yield say("unsupported", backends=", ".join(map(run.title, unsupported)))
    yield from skipped_ocr(run, ranking.skipped)
    if ranking.plain_text and len(ranking.shown) < 2:
        yield say("add_markdown", aspect=ranking.metric.aspect)
    elif not ranking.shown:
        yield say("add_backends")
    if ranking.lacking:
        documents = count(ranking.lacking, "document")
        yield say("lacking", documents=documents, metric=metric_words(ranking.metric))
    if 0 < ranking.without_cer < ranking.documents:
        yield say("partly_cer", number=f"{ranking.documents - ranking.without_cer:,}")
    yield from truth_notes(run, ranking)


def skipped_ocr(run: Run, skipped: Mapping[str, int]) -> Iterator[str]:
    """Yield a line on the OCR backends that were skipped, each on that many PDFs, if any were."""
    if skipped:
        documents = count(max(skipped.values()), "PDF")
        yield say("skipped", documents=documents, backends=", ".join(map(run.title, skipped)))


def aspect_conclusions(run: Run, aspects: Mapping[str, Ranking], main: Ranking) -> Iterator[str]:
    """Yield the winners that `main` does not name, and one line on plain-text backends."""
    lacking, verdicts = defaultdict(list), defaultdict(list)
    for name, ranking in aspects.items():
        if ranking.is_costless:
            yield say("costless", aspect=name)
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
        yield say("plain_text", lists="; ".join(lists))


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
    leader, *tied = map(run.title, ranking.tied)
    if ranking.is_circular:
        return say("no_winner_circular", leader=leader)
    if not ranking.has_intervals:
        return say("no_winner_few")
    if ranking.winner:
        return say("winner", leader=leader) + reservation(ranking, ranking.winner)
    if tied:
        return say("no_winner_tied", leader=leader, others=", ".join(tied))
    others = count(len(ranking.contenders) - 1, "backend")
    return say("no_winner_uneven", leader=leader, others=others)
