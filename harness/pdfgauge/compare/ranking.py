"""Ranking backends on a set of documents."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pdfgauge.compare.bootstrap import MIN_SOURCES, interval, resampled_means
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS
from pdfgauge.runs.records import DocumentRecord, Doubt
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS

# The kind of a truth that we read from a PDF's own tags.
FROM_TAGS = "tags"

# Means that differ by less are the same sum taken in another order.
_DECIMALS = 12


@dataclass(frozen=True)
class Standing:
    """One backend's row in a ranking. A win is a document on which it alone is best."""

    backend: str
    # None for a backend that is shown apart, which also has no wins, ties or losses.
    rank: int | None
    # The mean of the ranking's metric, and its interval.
    mean: float
    interval: tuple[float, float] | None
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
    # Backends that do not support all of the documents.
    unranked: list[str]
    # Our own backends, on built-in documents or truths from tags. They never win or are advised.
    apart: list[Standing]
    # Backends that write only plain text, where the metric needs more.
    plain_text: list[str]
    # How many more documents the group has, whose truths lack the metric.
    lacking: int = 0
    # How many of its own documents have no CER.
    without_cer: int = 0
    # How many of the group's truths are read from tags.
    from_tags: int = 0
    # The documents whose truths are in doubt, by the reason.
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
        """The labels of all backends, the best first."""
        return [standing.backend for standing in self.shown] + self.plain_text + self.unranked

    @property
    def with_figures(self) -> list[str]:
        """The same labels, without the backends that the metric cannot measure."""
        return [label for label in self.order if label not in self.plain_text]

    @property
    def contenders(self) -> list[str]:
        """The leader, and the backends that these documents cannot tell from it."""
        return [standing.backend for standing in self.standings if not standing.is_behind_leader]

    @property
    def winner(self) -> str | None:
        is_clear = len(self.contenders) == 1 < len(self.standings) and not self.is_circular
        return self.contenders[0] if is_clear else None


def capped_cer(scores: pd.DataFrame, documents: Sequence[DocumentRecord]) -> pd.DataFrame:
    """Return the capped CER as documents × backends, with NaN for an unsupported document."""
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
    results: pd.DataFrame, column: str, documents: Sequence[DocumentRecord]
) -> dict[str, float]:
    """Return each backend's total of a column per page, over its successful results."""
    page_counts = {document.name: document.pages for document in documents}
    pages = results["document"].map(page_counts).astype(float)
    counted = results[["backend", column]].assign(pages=pages)[results["status"] == "ok"].dropna()
    totals = counted.groupby("backend").sum()
    return dict(zip(totals.index, map(float, totals[column] / totals["pages"]), strict=True))


def backends_apart(run: Run, documents: Sequence[DocumentRecord]) -> set[str]:
    """Return our own backends if we made any of the documents, or read its truth from its tags."""
    is_ours = any(document.is_ours or document.truth_kind == FROM_TAGS for document in documents)
    return {backend.label for backend in run.record.backends if backend.is_ours and is_ours}


def rank(
    scores: pd.DataFrame,
    documents: Sequence[DocumentRecord],
    apart: Collection[str] = (),
    metric: Metric = CER,
    plain_text: Mapping[str, Collection[str]] = {},
) -> Ranking:
    """Rank the backends on documents that all have the metric.

    `plain_text` gives, for a metric's name, the backends that lack the structure that it needs.
    """
    results = _results_of(scores, documents)
    everyone = _capped(results, metric)
    supported = everyone.dropna(axis="columns").columns
    unranked = [name for name in everyone.columns if name not in supported]
    plain = [name for name in supported if name in plain_text.get(metric.name, ())]
    values = everyone[supported.drop(plain)]
    sources = pd.Series({document.name: _source(document) for document in documents})
    source_count = sources.nunique()
    if values.empty:
        return Ranking(metric, [], len(documents), source_count, unranked, [], plain)

    # With this sign, lower is better for every metric.
    sign = -1 if metric.higher_is_better else 1
    means = values.mean().round(_DECIMALS)
    best_first = (sign * means).sort_values(kind="stable")
    ranked = [backend for backend in best_first.index if backend not in apart]
    ranks = best_first[ranked].rank(method="min")
    draws = resampled_means(values, sources) if source_count >= MIN_SOURCES else None
    signed = sign * values[ranked]
    is_best = signed.eq(signed.min(axis="columns"), axis="index")
    is_shared = is_best.sum(axis="columns") > 1
    wins, ties = is_best[~is_shared].sum(), is_best[is_shared].sum()
    averages = _averages(results)
    speeds = per_page(results, "seconds", documents)
    failures = Counter(results["backend"][results["status"] != "ok"])

    def standing(backend: str) -> Standing:
        own = averages[backend]
        bounds, is_behind = None, False
        if draws is not None:
            drawn = draws[backend].to_numpy()
            bounds = interval(drawn, source_count)
            if ranked:
                gap, _ = interval(sign * (drawn - draws[ranked[0]].to_numpy()), source_count)
                is_behind = round(gap, _DECIMALS) > 0
        is_ranked = backend in ranked
        return Standing(
            backend=backend,
            rank=int(ranks[backend]) if is_ranked else None,
            mean=float(means[backend]),
            interval=bounds,
            is_behind_leader=is_behind,
            means={
                name: None if backend in plain_text.get(name, ()) else own.get(name)
                for name in METRICS
            },
            wins=int(wins.get(backend, 0)),
            ties=int(ties.get(backend, 0)),
            losses=int(len(values) - wins[backend] - ties[backend]) if is_ranked else 0,
            failures=failures[backend],
            seconds_per_page=speeds.get(backend),
            causes={cause: own[name] for cause, name in CAUSE_COLUMNS.items() if name in own},
        )

    shown_apart = [standing(backend) for backend in best_first.index if backend in apart]
    standings = list(map(standing, ranked))
    return Ranking(metric, standings, len(documents), source_count, unranked, shown_apart, plain)


def _source(document: DocumentRecord) -> str:
    text = document.tags.get("text")
    return f"text {text}" if text else f"document {document.name}"


def _averages(results: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Return each backend's capped means. Causes are scaled to sum to the capped `cer_strict`."""
    # In numpy, since a report takes hundreds of rankings and each pandas call is slow.
    columns = [*METRICS, *CAUSE_COLUMNS.values()]
    metrics, causes = np.hsplit(results[columns].to_numpy(float), [len(METRICS)])
    capped = np.minimum(metrics, [metric.cap for metric in METRICS.values()])
    excess = np.maximum(results["cer_strict"].to_numpy() / METRICS["cer_strict"].cap, 1)
    scaled = pd.DataFrame(np.hstack([capped, causes / excess[:, None]]), results.index, columns)
    means = scaled.groupby(results["backend"]).mean()
    return {
        str(backend): {str(name): mean for name, mean in row.items() if not math.isnan(mean)}
        for backend, row in means.to_dict("index").items()
    }
