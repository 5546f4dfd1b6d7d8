"""A report's results as CSV and JSON, for other programs."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict

from pdfgauge.compare.advice import advise
from pdfgauge.compare.groups import Group
from pdfgauge.compare.olmocr_figures import olmocr_figures
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.compare.trade_offs import COST, TIME, unbeaten
from pdfgauge.report.privacy import shareable_messages
from pdfgauge.report.truth_notes import truth_notes
from pdfgauge.runs.folder_layout import as_cell
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import ShownIn
from pdfgauge.scoring.metrics.registry import CER, metrics_shown_in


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
    left_out = {"format", "documents", "unselected", "unstable"}
    summary = {
        "format": 1,
        "run": run.record.model_dump(mode="json", exclude=left_out),
        "truths": Counter(document.truth_kind for document in run.record.documents),
        "groups": [_group(run, group) for group in groups],
    }
    if figures := olmocr_figures(run):
        summary["olmocr_bench"] = asdict(figures)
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
        **_ranking(group.ranking, _standing),
        "unbeaten": {"time": unbeaten(group.ranking, TIME), "cost": unbeaten(group.ranking, COST)},
        "notes": list(truth_notes(run, group.ranking)),
        "aspects": {name: _aspect(ranking) for name, ranking in group.aspects.items()},
    }


def _aspect(ranking: Ranking) -> dict[str, object]:
    if ranking.metric.is_part_of_cer:
        # A cost has no winner and no ranks, since an output without any text has none.
        return _ranking(ranking, _estimate) | {"metric": f"cer - {ranking.metric.name}"}
    return {"winner": ranking.winner, **_ranking(ranking, _place)}


def _ranking(ranking: Ranking, export: Callable[[Standing], object]) -> dict[str, object]:
    return vars(ranking) | {
        "metric": ranking.metric.name,
        "doubts": [
            doubt.model_dump() | {"documents": names} for doubt, names in ranking.doubts.items()
        ],
        "standings": list(map(export, ranking.standings)),
        "apart": list(map(export, ranking.apart)),
    }


def _estimate(standing: Standing) -> dict[str, object]:
    return {"backend": standing.backend, "mean": standing.mean, "interval": standing.interval}


def _place(standing: Standing) -> dict[str, object]:
    return _estimate(standing) | {
        "rank": standing.rank,
        "is_behind_leader": standing.is_behind_leader,
    }


def _standing(standing: Standing) -> dict[str, object]:
    fields = asdict(standing)
    means, metrics = fields.pop("means"), [CER, *metrics_shown_in(ShownIn.SUMMARY_JSON)]
    return fields | {metric.name: means[metric.name] for metric in metrics}
