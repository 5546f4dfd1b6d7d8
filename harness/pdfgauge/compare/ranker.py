"""The rankings of a run: by CER or by a chosen metric, and beside it by each aspect."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import pandas as pd

from pdfgauge.compare.ranking import FROM_TAGS, Ranking, backends_apart, rank
from pdfgauge.corpus.draft_record import DRAFT_TAGS, DRAFTED_BY
from pdfgauge.errors import InputError
from pdfgauge.runs.corpora import nothing_to_rank_by
from pdfgauge.runs.records import DocumentRecord, Doubt
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS, ranking_metric

# Documents are ranked by the first of these that any of them has: CER, TEDS or the pass rate.
USUAL_METRICS = [
    CER,
    *(metric for metric in METRICS.values() if metric.aspect and not metric.needs_whole_text),
]
_ROWS = METRICS["row_recall"]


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

    def usual_metric(self, documents: Sequence[DocumentRecord]) -> Metric:
        """Return CER, or what these truths have in its place."""
        return next((metric for metric in USUAL_METRICS if self.having(metric, documents)), CER)

    def usual(self, documents: Sequence[DocumentRecord]) -> Ranking:
        return self._rank(self.run.scores, documents, self.usual_metric(documents))

    def main(self, documents: Sequence[DocumentRecord]) -> Ranking:
        """Return the ranking by the chosen metric, or by the usual one if no truth has that."""
        if not self.having(self.metric, documents):
            return self.usual(documents)
        return self._rank(self.run.scores, documents, self.metric)

    def aspects(self, documents: Sequence[DocumentRecord]) -> dict[str, Ranking]:
        """Return a ranking for each aspect that any of these truths has.

        Where the metric is a part of CER, the figures are the cost: CER minus that metric.
        """
        rankings: dict[str, Ranking] = {}
        for name, metric, needing in self.aspect_choices:
            if name not in rankings and any(entry.name in needing for entry in documents):
                rankings[name] = self._rank(self.aspect_scores(metric), documents, metric)
        return rankings

    @cached_property
    def aspect_choices(self) -> list[tuple[str, Metric, set[str]]]:
        """Each aspect's metrics, the preferred one first, with the documents that call for it."""
        choices = [
            (metric.aspect, metric, self._measured[metric.name])
            for metric in METRICS.values()
            if metric.aspect
        ]
        # Against tables alone, nothing else measures the backends that write plain text.
        return [*choices, ("rows", _ROWS, self._measured[_ROWS.name] - self._measured[CER.name])]

    def aspect_scores(self, metric: Metric) -> pd.DataFrame:
        return self._with_costs if metric.is_part_of_cer else self.run.scores

    def copied_backends(self, doubt: Doubt) -> list[str]:
        """Return the backends that cannot win by truths with this doubt."""
        # An identical output may be merely right, but ours gets no benefit of that doubt.
        ours = {label for label, backend in self.run.backends.items() if backend.is_ours}
        return [label for label in doubt.backends if doubt.kind == "copy" or label in ours]

    def _rank(
        self, scores: pd.DataFrame, documents: Sequence[DocumentRecord], metric: Metric
    ) -> Ranking:
        """Rank on those of the documents that have the metric."""
        apart = backends_apart(self.run, documents)
        ours = {label for label, backend in self.run.backends.items() if backend.is_ours}

        def ranked(members: Sequence[DocumentRecord]) -> Ranking:
            return rank(scores, members, apart, metric, self.plain_text, ours)

        # If none has it, no backend supports them, and the ranking says that.
        ranking = ranked(measured := self.having(metric, documents) or documents)
        doubts = defaultdict(list)
        names = {entry.name for entry in measured}
        for entry in documents:
            if entry.doubt and (entry.name in names or entry.doubt.kind == "unrelated"):
                doubts[entry.doubt].append(entry.name)
        copied = {label for doubt in doubts for label in self.copied_backends(doubt)}
        is_circular = bool(ranking.standings) and ranking.standings[0].backend in copied
        if is_circular and (sound := [entry for entry in measured if not entry.doubt]):
            is_circular = _outcome(ranked(sound)) != _outcome(ranking)
        return replace(
            ranking,
            lacking=len(documents) - len(measured),
            without_cer=sum(not entry.is_whole for entry in measured),
            from_tags=sum(entry.truth_kind == FROM_TAGS for entry in documents),
            drafted={
                entry.name: {tag: entry.tags[tag] for tag in DRAFT_TAGS if tag in entry.tags}
                for entry in documents
                if DRAFTED_BY in entry.tags
            },
            doubts=dict(doubts),
            is_circular=is_circular,
        )

    def having(self, metric: Metric, documents: Sequence[DocumentRecord]) -> list[DocumentRecord]:
        return [entry for entry in documents if entry.name in self._measured[metric.name]]

    @cached_property
    def _measured(self) -> dict[str, set[str]]:
        """For each metric, the documents that have it."""
        scores = self.run.scores
        measured = {name: set(scores["document"][scores[name].notna()]) for name in METRICS}
        # This holds those too that no backend supports.
        whole = {document.name for document in self.run.record.documents if document.is_whole}
        return measured | {CER.name: whole}

    @cached_property
    def _with_costs(self) -> pd.DataFrame:
        scores = self.run.scores
        parts = [name for name, metric in METRICS.items() if metric.is_part_of_cer]
        cer = scores[CER.name].clip(upper=CER.cap)
        return scores.assign(**{name: cer - scores[name].clip(upper=CER.cap) for name in parts})

    @cached_property
    def plain_text(self) -> dict[str, set[str]]:
        """For each metric, the backends that write no Markdown and never gave its structure."""
        # A table that matches none of the truths' does not count: stray tabs make such tables.
        scores, backends = self.run.scores, self.run.record.backends
        plain = {backend.label for backend in backends if not backend.writes_markdown}
        return {
            name: plain - set(scores["backend"][scores[name] > 0])
            for name, metric in METRICS.items()
            if metric.needs_structure
        }


def _outcome(ranking: Ranking) -> tuple[list[str], str | None]:
    return ranking.order[:1], ranking.winner
