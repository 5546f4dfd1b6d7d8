"""Ranking backends on a set of documents."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from pdfgauge.compare.bootstrap import FEWEST_SOURCES, interval, resampled_means
from pdfgauge.compare.costs import per_page
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import CAUSE_COLUMNS

# Means that differ by less are the same sum taken in another order.
_DECIMALS = 12


@dataclass(frozen=True)
class Standing:
    """Error rates are means of min(rate, 1). A win is a document on which it alone is best."""

    backend: str
    rank: int
    cer: float
    interval: tuple[float, float] | None
    is_behind_leader: bool
    cer_strict: float
    search_recall: float | None
    value_recall: float | None
    row_recall: float | None
    token_ratio: float | None
    wins: int
    ties: int
    losses: int
    failures: int
    seconds_per_page: float | None
    main_cause: str | None


@dataclass(frozen=True)
class Ranking:
    standings: list[Standing]
    documents: int
    sources: int
    # Backends that do not support all of the documents.
    unranked: list[str]

    @property
    def has_intervals(self) -> bool:
        return self.sources >= FEWEST_SOURCES

    @property
    def contenders(self) -> list[str]:
        """The leader, and the backends that these documents cannot tell from it."""
        return [each.backend for each in self.standings if not each.is_behind_leader]

    @property
    def winner(self) -> str | None:
        is_clear = len(self.contenders) == 1 < len(self.standings)
        return self.contenders[0] if is_clear else None


def capped_cer(scores: pd.DataFrame, documents: Sequence[DocumentRecord]) -> pd.DataFrame:
    """Documents × backends, with NaN for an unsupported document."""
    rows = scores[scores["document"].isin([each.name for each in documents])]
    return rows.pivot(index="document", columns="backend", values="cer").clip(upper=1)


def rank(scores: pd.DataFrame, documents: Sequence[DocumentRecord]) -> Ranking:
    everyone = capped_cer(scores, documents)
    cer = everyone.dropna(axis="columns")
    unranked = [name for name in everyone.columns if name not in cer.columns]
    sources = pd.Series({each.name: _source(each) for each in documents})
    source_count = sources.nunique()
    if cer.empty:
        return Ranking([], len(documents), source_count, unranked)

    means = cer.mean().round(_DECIMALS).sort_values(kind="stable")
    draws = resampled_means(cer, sources) if source_count >= FEWEST_SOURCES else None
    is_best = cer.eq(cer.min(axis="columns"), axis="index")
    is_shared = is_best.sum(axis="columns") > 1
    results = scores[scores["document"].isin(cer.index)].set_index("document").groupby("backend")

    def standing(backend: str) -> Standing:
        own = results.get_group(backend)
        bounds, is_behind = None, False
        if draws is not None:
            bounds = interval(draws[backend], source_count)
            gap, _ = interval(draws[backend] - draws[means.index[0]], source_count)
            is_behind = round(gap, _DECIMALS) > 0
        return Standing(
            backend=backend,
            rank=int((means < means[backend]).sum()) + 1,
            cer=float(means[backend]),
            interval=bounds,
            is_behind_leader=is_behind,
            cer_strict=float(own["cer_strict"].clip(upper=1).mean()),
            search_recall=_mean(own["search_recall"]),
            value_recall=_mean(own["value_recall"]),
            row_recall=_mean(own["row_recall"]),
            token_ratio=_mean(own["token_ratio"]),
            wins=int((is_best[backend] & ~is_shared).sum()),
            ties=int((is_best[backend] & is_shared).sum()),
            losses=int((~is_best[backend]).sum()),
            failures=int((own["status"] != "ok").sum()),
            seconds_per_page=per_page(own, "seconds", documents),
            main_cause=_main_cause(own),
        )

    return Ranking(list(map(standing, means.index)), len(documents), source_count, unranked)


def _source(document: DocumentRecord) -> str:
    text = document.tags.get("text")
    return f"text {text}" if text else f"document {document.name}"


def _mean(values: "pd.Series[float]") -> float | None:
    mean = float(values.mean())
    return None if math.isnan(mean) else mean


def _main_cause(results: pd.DataFrame) -> str | None:
    """Each document weighs as it does in the mean, so that one flood of junk does not decide."""
    cap = results["cer_strict"].clip(lower=1)
    totals = {cause: (results[column] / cap).sum() for cause, column in CAUSE_COLUMNS.items()}
    return max(totals, key=totals.__getitem__) if any(totals.values()) else None
