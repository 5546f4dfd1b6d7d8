"""The results and the rules from which the report's script ranks any choice of documents.

A page that is opened from a file cannot fetch, so the data is a script. Its scores are exact
and compressed. Its names stay plain, so that a search of the site finds all that it gives away.
"""

import base64
import gzip
import json
import math
import shlex
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import numpy.typing as npt

from pdfgauge.compare import bootstrap, randomization
from pdfgauge.compare.advice import TIE, UNREADABLE_CER, is_permissive
from pdfgauge.compare.groups import UNTAGGED, Group, by_kind, document_errors, grouping_tags
from pdfgauge.compare.ranker import USUAL_METRICS, Ranker
from pdfgauge.compare.ranking import DECIMALS, FROM_TAGS, capped_causes, favours_ours, source_of
from pdfgauge.corpus.draft_record import DRAFTED_BY, OURS
from pdfgauge.report.sentences import SENTENCES
from pdfgauge.report.site.addresses import slug
from pdfgauge.report.site.answers import MAX_TIES_NAMED, MIN_GAIN_FROM_CLEANING
from pdfgauge.report.site.cause_meanings import CAUSE_MEANINGS
from pdfgauge.report.site.charts import heat_colours
from pdfgauge.report.site.tables import COST
from pdfgauge.report.wording import kind_title, metric_words
from pdfgauge.runs.folder_layout import USD
from pdfgauge.runs.records import BackendRecord, DocumentRecord
from pdfgauge.scoring.causes import CAUSES
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import CER, METRICS, metrics_shown_in
from pdfgauge.text.display import printable

# The first few of these that a run has are in view, and its other tags are folded away.
_FIRST_TAGS = ("kind", "folder", "category", "script", "genre", "layout", "producer", "language")
_HEAT_STEPS = 64
_LEADERBOARD = [CER, *metrics_shown_in(ShownIn.LEADERBOARD)]

Columns = Iterator[tuple[str, npt.ArrayLike]]


def explorer_data(ranker: Ranker) -> str:
    run, documents = ranker.run, ranker.run.record.documents
    # Backends that tie are ranked in this order.
    labels = sorted(run.backends)
    peaks = run.scores.groupby("backend")["peak_mb"].max().dropna()
    tags = _tag_values(documents)
    doubts = list(dict.fromkeys(entry.doubt for entry in documents if entry.doubt))
    drafters = sorted({entry.tags[DRAFTED_BY] for entry in documents if DRAFTED_BY in entry.tags})
    statuses = sorted(set(run.scores["status"]))
    columns = dict(_document_columns(ranker)) | dict(_result_columns(ranker, labels, statuses))
    columns["doubt"] = _codes((entry.doubt for entry in documents), doubts)
    columns["drafter"] = _codes((entry.tags.get(DRAFTED_BY) for entry in documents), drafters)
    for number, (tag, values) in enumerate(tags.items()):
        own = (entry.tags.get(tag, UNTAGGED) for entry in documents)
        columns[f"tag {number}"] = _codes(own, values)
    arrays = {name: np.asarray(column, "<f8") for name, column in columns.items()}
    packed = gzip.compress(b"".join(array.tobytes() for array in arrays.values()), 6, mtime=0)
    data = {
        "rules": _rules(ranker),
        "backends": [_backend(run.backends[label], peaks.get(label)) for label in labels],
        "hasPrices": run.has_prices,
        "names": [printable(entry.name) for entry in documents],
        "slugs": [slug(entry.name) for entry in documents],
        "tags": [
            {"name": printable(tag), "values": list(map(printable, values))}
            for tag, values in tags.items()
        ],
        "kinds": [printable(kind_title(kind)) for kind in tags["kind"]],
        "doubts": [
            doubt.model_dump() | {"copied": ranker.copied_backends(doubt)} for doubt in doubts
        ],
        "drafters": drafters,
        "statuses": statuses,
        "lengths": {name: array.size for name, array in arrays.items()},
        "numbers": base64.b64encode(packed).decode(),
    }
    return f"var explorerData = {json.dumps(data, allow_nan=False, separators=(',', ':'))};\n"


def group_filters(group: Group) -> list[list[str]]:
    """Return the tags and values by which the script picks a group's documents."""
    pairs = [("kind", group.kind), (group.tag, group.value)]
    return [[printable(tag), printable(value)] for tag, value in pairs if tag]


def _tag_values(documents: Sequence[DocumentRecord]) -> dict[str, list[str]]:
    """Return each tag's values. The kind comes first, and its values are in the report's order."""
    tags = grouping_tags(documents)
    first = [tag for tag in _FIRST_TAGS if tag in tags]
    return {"kind": list(by_kind(documents))} | {
        tag: sorted({entry.tags.get(tag, UNTAGGED) for entry in documents})
        for tag in [*first, *(tag for tag in tags if tag not in first)]
    }


def _codes(values: Iterable[object], known: Sequence[object]) -> list[int]:
    """Return the place of each value among the known ones, or -1."""
    places = {value: place for place, value in enumerate(known)}
    return [places.get(value, -1) for value in values]


def _metrics(ranker: Ranker) -> list[Metric]:
    aspects = (metric for _, metric, _ in ranker.aspect_choices)
    wanted = {ranker.metric, *_LEADERBOARD, *aspects}
    return [metric for metric in METRICS.values() if metric in wanted]


def _document_columns(ranker: Ranker) -> Columns:
    """Yield columns with a number for each document."""
    documents = ranker.run.record.documents
    sources = list(map(source_of, documents))
    errors = document_errors(ranker)
    yield "source", _codes(sources, sorted(set(sources)))
    yield "pages", [entry.pages or 0 for entry in documents]
    yield "error", [errors[entry.name] for entry in documents]
    yield "favours ours", list(map(favours_ours, documents))
    yield "from tags", [entry.truth_kind == FROM_TAGS for entry in documents]
    for metric in _metrics(ranker):
        names = {entry.name for entry in ranker.having(metric, documents)}
        yield f"has {metric.name}", [entry.name in names for entry in documents]
    for _, metric, names in ranker.aspect_choices:
        yield f"needs {metric.name}", [entry.name in names for entry in documents]


def _result_columns(ranker: Ranker, labels: list[str], statuses: list[str]) -> Columns:
    """Yield columns with a number for each result, by backend and then by document."""
    scores, names = ranker.run.scores, [entry.name for entry in ranker.run.record.documents]
    order = np.lexsort([_codes(scores["document"], names), _codes(scores["backend"], labels)])
    results = scores.iloc[order]
    yield "status", _codes(results["status"], statuses)
    yield "seconds", results["seconds"].where(results["status"] == "ok")
    # They only decide which cause is the main one, and with fewer digits they compress better.
    causes = capped_causes(results).astype(np.float32).T
    yield from zip((f"cause {cause}" for cause in CAUSES), causes, strict=True)
    for name in [USD, *(metric.name for metric in _metrics(ranker))]:
        # The script takes a column that is absent for one without any value.
        if results[name].notna().any():
            yield name, results[name]
    for metric in _metrics(ranker):
        if metric.is_part_of_cer:
            yield f"cost {metric.name}", ranker.aspect_scores(metric)[metric.name].iloc[order]


def _backend(backend: BackendRecord, peak_mb: float | None) -> dict[str, object]:
    is_known = backend.licence != "unknown"
    choices = backend.licence.split(" OR ")
    return {
        "label": backend.label,
        "title": printable(backend.title),
        "slug": slug(backend.label),
        "version": printable(backend.version),
        "licence": printable(backend.licence),
        "licenceLimits": {
            "permissive": is_permissive(backend.licence),
            "not-agpl": is_known and not all("AGPL" in choice for choice in choices),
        },
        "runtime": printable(backend.runtime),
        "options": printable(backend.options_text),
        "isOurs": backend.is_ours,
        "isOcr": backend.is_ocr,
        "peakMb": peak_mb,
        "usage": printable(backend.usage),
        "spec": printable(shlex.join(["-b", backend.spec])),
    }


def _rules(ranker: Ranker) -> dict[str, object]:
    sources = len(set(map(source_of, ranker.run.record.documents)))
    resampled = range(bootstrap.MIN_SOURCES, min(sources, bootstrap.MAX_RESAMPLED_SOURCES) + 1)
    generator = np.random.PCG64(bootstrap.SEED).state["state"]
    return {
        "metrics": {metric.name: _metric(ranker, metric) for metric in _metrics(ranker)},
        "rankBy": ranker.metric.name,
        "usual": [metric.name for metric in USUAL_METRICS],
        "leaderboard": [metric.name for metric in _LEADERBOARD],
        "aspects": [[name, metric.name] for name, metric, _ in ranker.aspect_choices],
        "decimals": DECIMALS,
        "minSources": bootstrap.MIN_SOURCES,
        "maxResampledSources": bootstrap.MAX_RESAMPLED_SOURCES,
        "draws": bootstrap.DRAWS,
        "tailShares": {count: bootstrap.tail_share(count) for count in resampled},
        "tail": bootstrap.TAIL,
        "leastGap": randomization.LEAST_GAP,
        "normalQuantile": bootstrap.NORMAL_QUANTILE,
        "generator": {name: str(number) for name, number in generator.items()},
        "unreadableCer": UNREADABLE_CER,
        "tie": TIE,
        "minGainFromCleaning": MIN_GAIN_FROM_CLEANING,
        "maxTiesNamed": MAX_TIES_NAMED,
        "ourDrafter": OURS,
        "sentences": SENTENCES,
        "costTitle": COST,
        "causes": CAUSE_MEANINGS,
        "heat": [heat_colours((step / _HEAT_STEPS) ** 2) for step in range(_HEAT_STEPS + 1)],
    }


def _metric(ranker: Ranker, metric: Metric) -> dict[str, object]:
    return {
        "name": metric.name,
        "title": metric.title,
        "shortTitle": metric.short_title,
        "words": metric_words(metric),
        "aspect": metric.aspect,
        "higherIsBetter": metric.higher_is_better,
        "cap": metric.cap if math.isfinite(metric.cap) else None,
        "isPartOfCer": metric.is_part_of_cer,
        "plainText": sorted(ranker.plain_text.get(metric.name, ())),
    }
