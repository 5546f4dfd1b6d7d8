"""The rankings of a run: by CER or by a chosen metric, and beside it by each aspect."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import pandas as pd

from pdfgauge.compare.ranking import Ranking, rank, tuned_backends
from pdfgauge.errors import InputError
from pdfgauge.runs.corpora import nothing_to_rank_by
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS, ranking_metric


class Ranker:
    """Ranks any set of a run's documents. `rank_by` names the metric of the main ranking."""

    def __init__(self, run: Run, rank_by: str = CER.name) -> None:
        self.run, self.metric = run, ranking_metric(rank_by)
        if self.metric is not CER and run.scores[self.metric.name].isna().all():
            if run.has_current_rules:
                raise nothing_to_rank_by(self.metric)
            raise InputError(
                f"--rank-by {self.metric.name}: {run.folder} was scored under other rules, and "
                "has no such score; run it again"
            )

    def by_cer(self, documents: Sequence[DocumentRecord]) -> Ranking:
        return self._rank(self.run.scores, documents, CER)

    def main(self, documents: Sequence[DocumentRecord]) -> Ranking:
        """Return the ranking by the chosen metric, or by CER if none of these truths has it."""
        metric = self.metric if self._having(self.metric, documents) else CER
        return self._rank(self.run.scores, documents, metric)

    def aspects(self, documents: Sequence[DocumentRecord]) -> dict[str, Ranking]:
        """Return a ranking for each aspect that any of these truths has.

        Where the metric is a part of CER, the figures are the cost: CER minus that metric.
        """
        rankings: dict[str, Ranking] = {}
        for metric in METRICS.values():
            is_first = metric.aspect and metric.aspect not in rankings
            if is_first and self._having(metric, documents):
                scores = self._with_costs if metric.is_part_of_cer else self.run.scores
                rankings[metric.aspect] = self._rank(scores, documents, metric)
        return rankings

    def _rank(
        self, scores: pd.DataFrame, documents: Sequence[DocumentRecord], metric: Metric
    ) -> Ranking:
        """Rank on those of the documents that have the metric."""
        apart = tuned_backends(self.run, documents)
        measured = documents if metric is CER else self._having(metric, documents)
        return rank(scores, measured, apart, metric, self._plain_text)

    def _having(self, metric: Metric, documents: Sequence[DocumentRecord]) -> list[DocumentRecord]:
        return [entry for entry in documents if entry.name in self._measured[metric.name]]

    @cached_property
    def _measured(self) -> dict[str, set[str]]:
        """For each metric, the documents that have it."""
        scores = self.run.scores
        return {name: set(scores["document"][scores[name].notna()]) for name in METRICS}

    @cached_property
    def _with_costs(self) -> pd.DataFrame:
        scores = self.run.scores
        parts = [name for name, metric in METRICS.items() if metric.is_part_of_cer]
        cer = scores[CER.name].clip(upper=CER.cap)
        return scores.assign(**{name: cer - scores[name].clip(upper=CER.cap) for name in parts})

    @cached_property
    def _plain_text(self) -> dict[str, set[str]]:
        """For each metric, the backends that write no Markdown and never gave its structure."""
        # A table that matches none of the truths' does not count: stray tabs make such tables.
        scores, backends = self.run.scores, self.run.record.backends
        plain = {backend.label for backend in backends if not backend.writes_markdown}
        return {
            name: plain - set(scores["backend"][scores[name] > 0])
            for name, metric in METRICS.items()
            if metric.needs_structure
        }


def is_costless(ranking: Ranking) -> bool:
    return ranking.metric.is_part_of_cer and {standing.mean for standing in ranking.shown} == {0}


def backends_of(aspects: Mapping[str, Ranking], order: list[str]) -> tuple[list[str], list[str]]:
    """Return the backends that get a row in the table of aspects: those ranked, and those apart.

    There are none if the table would hold nothing but costs of 0.
    """
    if all(is_costless(ranking) or not ranking.shown for ranking in aspects.values()):
        return [], []
    shown = {standing.backend for ranking in aspects.values() for standing in ranking.shown}
    apart = {standing.backend for ranking in aspects.values() for standing in ranking.apart}
    ranked = shown - apart
    return [label for label in order if label in ranked], [
        label for label in order if label in apart
    ]
