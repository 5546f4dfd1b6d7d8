"""Ranking backends on a set of documents."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np
import pandas as pd

from pdfgauge.compare.bootstrap import MIN_SOURCES, Interval, Values, intervals_of, sums_by_source
from pdfgauge.compare.randomization import is_proven
from pdfgauge.corpus.draft_record import DRAFTED_BY, OURS
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS, USD
from pdfgauge.runs.records import SKIPPED, DocumentRecord, Doubt
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS

# The kind of a truth that we read from a PDF's own tags.
FROM_TAGS = "tags"

# Means that differ by less are the same sum taken in another order.
DECIMALS = 12


@dataclass(frozen=True)
class Standing:
    """One backend's row in a ranking. A win is a document on which it alone is best."""

    backend: str
    # None for a backend that is shown apart, which also has no wins, ties or losses.
    rank: int | None
    # The mean of the ranking's metric, and its interval.
    mean: float
    interval: Interval | None
    is_behind_leader: bool
    # Each metric's mean of capped values, or None where it was not measured.
    means: dict[str, float | None]
    wins: int
    ties: int
    losses: int
    failures: int
    seconds_per_page: float | None
    # They sum to `cer_strict`. There are none where no document has a CER.
    causes: dict[Cause, float]
    # None where the backend has no price, or nothing that it charges for was counted.
    usd_per_1000_pages: float | None = None

    @property
    def cer(self) -> float:
        return self.means["cer"] or 0.0

    @property
    def cer_strict(self) -> float:
        return self.means["cer_strict"] or 0.0

    @property
    def main_cause(self) -> Cause | None:
        return max(self.causes, key=self.causes.__getitem__) if self.cer_strict else None


@dataclass(frozen=True)
class Ranking:
    """The backends in the order of one metric, on the documents whose truths have that metric."""

    metric: Metric
    standings: list[Standing]
    documents: int
    sources: int
    # Backends that were not scored on all of the documents, other than those skipped on all.
    unranked: list[str]
    # Our own backends, on built-in documents or truths from tags. They never win or are advised.
    apart: list[Standing]
    # Backends that write only plain text, where the metric needs more.
    plain_text: list[str]
    # For each OCR backend that was skipped on some of the documents, on how many.
    skipped: dict[str, int]
    # How many more documents the group has, whose truths lack the metric.
    lacking: int = 0
    # How many of its own documents have no CER.
    without_cer: int = 0
    # How many of the group's truths are read from tags.
    from_tags: int = 0
    # For each document whose truth began as a backend's output, the tags that say how.
    drafted: dict[str, dict[str, str]] = field(default_factory=dict)
    # The documents whose truths are in doubt, by the reason. An unrelated one may lack the metric.
    doubts: dict[Doubt, list[str]] = field(default_factory=dict)
    # True if the leader owes its place to truths that are copies of its own output.
    is_circular: bool = False

    @property
    def has_intervals(self) -> bool:
        return self.sources >= MIN_SOURCES

    @property
    def shown(self) -> list[Standing]:
        return self.standings + self.apart

    @property
    def order(self) -> list[str]:
        """The labels of the backends that ran, the best first."""
        return [standing.backend for standing in self.shown] + self.plain_text + self.unranked

    @property
    def with_figures(self) -> list[str]:
        """The same labels, without the backends that the metric cannot measure."""
        return [label for label in self.order if label not in self.plain_text]

    @property
    def is_unopposed(self) -> bool:
        """True if one backend is ranked alone, since the others write only plain text."""
        return len(self.standings) == 1 and bool(self.plain_text)

    @property
    def is_costless(self) -> bool:
        """True if the figures are parts of CER, and all of them are 0."""
        return self.metric.is_part_of_cer and {standing.mean for standing in self.shown} == {0}

    @property
    def contenders(self) -> list[str]:
        """The leader, and the backends that these documents cannot tell from it."""
        return [standing.backend for standing in self.standings if not standing.is_behind_leader]

    @property
    def tied(self) -> list[str]:
        """The contenders above the first backend that is behind the leader.

        One further down is a contender only because its results vary more, which is no merit.
        """
        top = takewhile(lambda standing: not standing.is_behind_leader, self.standings)
        return [standing.backend for standing in top]

    @property
    def winner(self) -> str | None:
        is_clear = len(self.contenders) == 1 < len(self.standings) and not self.is_circular
        return self.contenders[0] if is_clear else None


def capped_cer(scores: pd.DataFrame, documents: Sequence[DocumentRecord]) -> pd.DataFrame:
    """Return the capped CER as documents × backends, with NaN where there is no score."""
    return capped_values(scores, documents, CER)


def capped_values(
    scores: pd.DataFrame, documents: Sequence[DocumentRecord], metric: Metric
) -> pd.DataFrame:
    return _capped(_results_of(scores, documents), metric)


def _results_of(scores: pd.DataFrame, documents: Sequence[DocumentRecord]) -> pd.DataFrame:
    return scores[scores["document"].isin([document.name for document in documents])]


def _capped(results: pd.DataFrame, metric: Metric) -> pd.DataFrame:
    values = results.pivot(index="document", columns="backend", values=metric.name)
    return values.clip(upper=metric.cap)


def per_page(
    results: pd.DataFrame,
    column: str,
    documents: Sequence[DocumentRecord],
    *,
    with_failures: bool = False,
) -> dict[str, float]:
    """Return each backend's total of a column per page, by default over its successes."""
    page_counts = {document.name: document.pages for document in documents}
    totals: dict[str, float] = defaultdict(float)
    pages: Counter[str] = Counter()
    columns = (results[name].tolist() for name in ("backend", "document", "status", column))
    for backend, document, status, value in zip(*columns, strict=True):
        is_counted = with_failures or status == "ok"
        if is_counted and (count := page_counts.get(document)) and not math.isnan(value):
            totals[backend] += value
            pages[backend] += count
    return {backend: total / pages[backend] for backend, total in totals.items()}


def costs_of_1000_pages(
    results: pd.DataFrame, documents: Sequence[DocumentRecord]
) -> dict[str, float]:
    """Return each priced backend's US dollars for 1,000 pages. Failures are paid for too."""
    costs = per_page(results, USD, documents, with_failures=True)
    # Equal prices must tie, in whatever order they were summed.
    return {backend: float(f"{1000 * usd:.9g}") for backend, usd in costs.items()}


def backends_apart(run: Run, documents: Sequence[DocumentRecord]) -> set[str]:
    """Return our own backends if we made any of the documents, or read or drafted its truth."""
    is_ours = any(map(favours_ours, documents))
    return {backend.label for backend in run.record.backends if backend.is_ours and is_ours}


def favours_ours(entry: DocumentRecord) -> bool:
    return entry.is_ours or entry.truth_kind == FROM_TAGS or entry.tags.get(DRAFTED_BY) == OURS


def rank(
    scores: pd.DataFrame,
    documents: Sequence[DocumentRecord],
    apart: Collection[str] = (),
    metric: Metric = CER,
    plain_text: Mapping[str, Collection[str]] = {},
    ours: Collection[str] = (),
) -> Ranking:
    """Rank the backends on documents that all have the metric.

    `plain_text` gives, for a metric's name, the backends that lack the structure that it needs.
    Backends that tie are in the order of their names, but `ours` come after the others.
    """
    results = _results_of(scores, documents)
    everyone = _capped(results, metric)
    # From here on in numpy, since a report takes hundreds of rankings and pandas calls are slow.
    columns = dict(zip(everyone.columns.tolist(), everyone.to_numpy().T, strict=True))
    skipped = dict(Counter(results["backend"][results["status"] == SKIPPED].tolist()))
    supported = [name for name, column in columns.items() if not np.isnan(column).any()]
    unranked = [
        name for name in columns if name not in supported and skipped.get(name) != len(documents)
    ]
    plain = [name for name in supported if name in plain_text.get(metric.name, ())]
    values = {name: columns[name] for name in supported if name not in plain}
    sources = {document.name: source_of(document) for document in documents}
    source_count = len(set(sources.values()))
    if not values:
        return Ranking(metric, [], len(documents), source_count, unranked, [], plain, skipped)

    # With this sign, lower is better for every metric.
    sign = -1 if metric.higher_is_better else 1
    means = {name: float(column.mean().round(DECIMALS)) for name, column in values.items()}
    best_first = sorted(values, key=lambda name: (sign * means[name], name in ours))
    ranked = [name for name in best_first if name not in apart]
    contests = _contests({name: sign * values[name] for name in ranked})
    intervals: dict[str, Interval] = {}
    behind = set()
    if source_count >= MIN_SOURCES:
        texts = [sources[name] for name in everyone.index.tolist()]
        sums, sizes = sums_by_source(values, texts)
        intervals = intervals_of(sums, sizes)
        if ranked:
            behind = {name for name in sums if is_proven(sign * (sums[name] - sums[ranked[0]]))}
    averages = _averages(results)
    speeds = per_page(results, "seconds", documents)
    costs = costs_of_1000_pages(results, documents)
    failures = Counter(results["backend"][results["status"] != "ok"].tolist())

    def standing(backend: str) -> Standing:
        own = averages[backend]
        ahead = [name for name in ranked if sign * means[name] < sign * means[backend]]
        wins, ties, losses = contests.get(backend, (0, 0, 0))
        return Standing(
            backend=backend,
            rank=len(ahead) + 1 if backend in ranked else None,
            mean=means[backend],
            interval=intervals.get(backend),
            is_behind_leader=backend in behind,
            means={
                name: None if backend in plain_text.get(name, ()) else own.get(name)
                for name in METRICS
            },
            wins=wins,
            ties=ties,
            losses=losses,
            failures=failures[backend],
            seconds_per_page=speeds.get(backend),
            causes={cause: own[name] for cause, name in CAUSE_COLUMNS.items() if name in own},
            usd_per_1000_pages=costs.get(backend),
        )

    shown_apart = [standing(backend) for backend in best_first if backend in apart]
    standings = list(map(standing, ranked))
    return Ranking(
        metric, standings, len(documents), source_count, unranked, shown_apart, plain, skipped
    )


def _contests(errors: Mapping[str, Values]) -> dict[str, tuple[int, int, int]]:
    """Return each backend's wins, ties and losses, where the lowest error of a document wins."""
    if not errors:
        return {}
    table = np.array(list(errors.values()))
    is_best = table == table.min(axis=0)
    is_shared = is_best.sum(axis=0) > 1
    return {
        backend: (int((best & ~is_shared).sum()), int((best & is_shared).sum()), int((~best).sum()))
        for backend, best in zip(errors, is_best, strict=True)
    }


def source_of(document: DocumentRecord) -> str:
    text = document.tags.get("text")
    return f"text {text}" if text else f"document {document.name}"


def capped_causes(results: pd.DataFrame) -> Values:
    """Return results × causes, scaled so that each row sums to the capped `cer_strict`."""
    excess = np.maximum(results["cer_strict"].to_numpy(float) / METRICS["cer_strict"].cap, 1)
    causes: Values = results[list(CAUSE_COLUMNS.values())].to_numpy(float) / excess[:, None]
    return causes


def _averages(results: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Return each backend's capped means of the metrics and the causes."""
    columns = [*METRICS, *CAUSE_COLUMNS.values()]
    metrics = results[list(METRICS)].to_numpy(float)
    capped = np.minimum(metrics, [metric.cap for metric in METRICS.values()])
    scaled = pd.DataFrame(np.hstack([capped, capped_causes(results)]), results.index, columns)
    means = scaled.groupby(results["backend"]).mean()
    return {
        backend: {
            name: mean for name, mean in zip(columns, row, strict=True) if not math.isnan(mean)
        }
        for backend, row in zip(means.index.tolist(), means.to_numpy().tolist(), strict=True)
    }
