"""A report's results as CSV and JSON, for other programs."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from pdfgauge.compare.advice import advise
from pdfgauge.compare.groups import Group
from pdfgauge.report.privacy import shareable_messages
from pdfgauge.runs.folder_layout import as_cell
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import ShownIn
from pdfgauge.scoring.metrics.registry import metrics_shown_in


def scores_csv(run: Run, shown: set[str]) -> str:
    """Return the run's scores.csv with each document's tags, and failures safe to share."""
    scores = run.scores.copy()
    scores["message"] = shareable_messages(scores, shown)
    documents = run.record.documents
    for tag in sorted({tag for document in documents for tag in document.tags}):
        values = {document.name: document.tags.get(tag, "") for document in documents}
        scores[f"tag_{tag}"] = scores["document"].map(values)
    texts = scores.select_dtypes(exclude="number").columns
    scores[texts] = scores[texts].map(as_cell)
    return scores.to_csv(index=False, lineterminator="\r\n")


def summary_json(run: Run, groups: Iterable[Group]) -> str:
    summary = {
        "format": 1,
        "run": run.record.model_dump(mode="json", exclude={"format", "documents", "unstable"}),
        "groups": [_group(run, group) for group in groups],
    }
    return json.dumps(summary, allow_nan=False) + "\n"


def _group(run: Run, group: Group) -> dict[str, object]:
    advice = advise(run, group.ranking)
    permissive = advice.best_permissive
    return {
        "kind": group.kind,
        "tag": group.tag or None,
        "value": group.value or None,
        "winner": group.ranking.winner,
        "best": [standing.backend for standing in advice.best],
        "best_permissive": permissive and permissive.backend,
        **asdict(group.ranking, dict_factory=_with_means_as_keys),
    }


def _with_means_as_keys(fields: list[tuple[str, Any]]) -> dict[str, object]:
    exported: dict[str, object] = {}
    for name, value in fields:
        if name == "means":
            metrics = metrics_shown_in(ShownIn.SUMMARY_JSON)
            exported |= {metric.name: value[metric.name] for metric in metrics}
        else:
            exported[name] = value
    return exported
