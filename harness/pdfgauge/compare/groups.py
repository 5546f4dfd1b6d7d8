"""Grouping a run's documents by kind and tag, and ranking the backends in each group."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pdfgauge.compare.ranker import Ranker
from pdfgauge.compare.ranking import Ranking, backends_apart, capped_values
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER

UNTAGGED = "(none)"

# A tag with more values names documents; it does not group them.
_MAX_VALUES = 100


@dataclass(frozen=True)
class Group:
    """The documents of one kind that have a tag's value; without a tag, all of that kind."""

    kind: str
    tag: str
    value: str
    documents: list[DocumentRecord]
    # By the chosen metric. Charts take `usual`, which is by CER wherever a document has that.
    ranking: Ranking
    usual: Ranking
    aspects: dict[str, Ranking]


def group_by(documents: Sequence[DocumentRecord], tag: str) -> dict[str, list[DocumentRecord]]:
    groups = defaultdict(list)
    for document in documents:
        groups[document.tags.get(tag, UNTAGGED)].append(document)
    return dict(sorted(groups.items()))


def by_kind(documents: Sequence[DocumentRecord]) -> dict[str, list[DocumentRecord]]:
    """Group the documents by kind, with those that have a text layer first."""
    kinds = group_by(documents, "kind")
    return {kind: kinds[kind] for kind in sorted(kinds, key=lambda kind: kind != "text")}


def grouping_tags(documents: Sequence[DocumentRecord]) -> list[str]:
    """Return the tags, other than the kind, whose values divide the documents into groups."""
    tags = sorted({tag for document in documents for tag in document.tags} - {"kind"})
    return [
        tag for tag in tags if 1 < len(group_by(documents, tag)) <= _MAX_VALUES or tag == "script"
    ]


def ranked_groups(ranker: Ranker) -> Iterator[Group]:
    """Yield a group for each kind of document, and within it for each value of each tag."""
    everything = ranker.run.record.documents
    tags = grouping_tags(everything)
    rankings: dict[tuple[str, ...], tuple[Ranking, Ranking, dict[str, Ranking]]] = {}
    for kind, documents in by_kind(everything).items():
        parts = [("", "", documents)]
        parts += [(tag, *part) for tag in tags for part in group_by(documents, tag).items()]
        for tag, value, members in parts:
            if (names := tuple(member.name for member in members)) not in rankings:
                main = ranker.main(members)
                usual = main if ranker.metric is CER else ranker.usual(members)
                rankings[names] = main, usual, ranker.aspects(members)
            yield Group(kind, tag, value, members, *rankings[names])


def document_errors(ranker: Ranker) -> dict[str, float]:
    """Return each document's mean over the backends, turned so that higher is harder."""
    documents = defaultdict(list)
    errors: dict[str, float] = {}
    for document in ranker.run.record.documents:
        documents[ranker.usual_metric([document])].append(document)
    for metric, members in documents.items():
        means = capped_values(ranker.run.scores, members, metric).mean(axis="columns")
        turned = 1 - means if metric.higher_is_better else means
        errors |= dict(zip(means.index, turned, strict=True))
    return errors


def mean_by_group(
    scores: pd.DataFrame, groups: dict[str, list[DocumentRecord]], metric: Metric = CER
) -> pd.DataFrame:
    """Return backends × groups, with NaN where a backend was not scored on the whole group.

    Every document must have the metric.
    """
    return pd.DataFrame(
        {
            name: capped_values(scores, members, metric).mean(skipna=False)
            for name, members in groups.items()
        }
    )


def best_of_groups(
    run: Run, means: pd.DataFrame, groups: Iterable[Sequence[DocumentRecord]], metric: Metric
) -> pd.DataFrame:
    """Return a mask of the means that, once rounded, are best among a group's ranked backends."""
    is_apart = [means.index.isin(backends_apart(run, documents)) for documents in groups]
    ranked = (-means if metric.higher_is_better else means).round(3).mask(np.column_stack(is_apart))
    return ranked.eq(ranked.min().where(ranked.min() < ranked.max()))
