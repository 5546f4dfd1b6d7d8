"""A baseline: the accepted scores of each result, in a file made to be read as a diff."""

import json
import math
from collections import Counter
from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from pdfgauge.backends.extraction import Status
from pdfgauge.corpus.json_record import Record
from pdfgauge.errors import InputError, NotComparableError
from pdfgauge.files import atomic_write
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS, FAILED, split_labels
from pdfgauge.runs.records import SKIPPED
from pdfgauge.runs.store import Run
from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.metrics.registry import METRICS

# These are enough to show one wrong character in the longest text that we score.
DECIMALS = 7


class Entry(Record):
    """The scores of one result. A metric that varied between repetitions is a (low, high) pair."""

    status: Status
    metrics: dict[str, float | tuple[float, float]] = Field(default_factory=dict)
    causes: dict[Cause, float] = Field(default_factory=dict)
    findings: list[str] = Field(default_factory=list)
    failed_assertions: list[str] = Field(default_factory=list)

    def fails_beyond(self, other: "Entry | None") -> list[str]:
        """Return the labels of the assertions that fail here and not in the other result."""
        known = set(other.failed_assertions if other else ())
        return [label for label in self.failed_assertions if label not in known]

    def range_of(self, metric: str) -> tuple[float, float] | None:
        value = self.metrics.get(metric)
        return (value, value) if isinstance(value, float) else value


class DocumentEntry(Record):
    pdf_sha256: str
    truth_sha256: str
    results: dict[str, Entry]


class BackendEntry(Record):
    version: str
    dependencies: dict[str, str]
    options: dict[str, str | int | float | bool]


class Baseline(Record):
    """The accepted results. Backends are keyed by name, so that versions can be compared."""

    format: Literal[1]
    signature: str
    tokenizer: str | None
    backends: dict[str, BackendEntry]
    documents: dict[str, DocumentEntry]

    @classmethod
    def of(cls, run: Run) -> Self:
        record = run.record
        for name, count in Counter(backend.name for backend in record.backends).items():
            if count > 1:
                raise NotComparableError(
                    f"the run holds {count} versions of {name}; run one, "
                    f"or give each a label, as in -b old={name}==VERSION"
                )
        entries = _entries(run)
        scored = {label for _, label in entries}
        return cls(
            format=1,
            signature=record.signature,
            tokenizer=record.tokenizer,
            backends={
                backend.name: BackendEntry.model_validate(backend, from_attributes=True)
                for backend in record.backends
                if backend.label in scored
            },
            documents={
                document.name: DocumentEntry(
                    pdf_sha256=document.pdf_sha256,
                    truth_sha256=document.truth_sha256,
                    results={
                        backend.name: entries[document.name, backend.label]
                        for backend in record.backends
                        if (document.name, backend.label) in entries
                    },
                )
                for document in record.documents
            },
        )

    def measured_metrics(self) -> set[str]:
        """Return the metrics that at least one result has."""
        results = (document.results.values() for document in self.documents.values())
        return {metric for entries in results for entry in entries for metric in entry.metrics}

    def write(self, path: Path) -> None:
        if path.exists() and path.stat().st_size:
            try:
                Baseline.read(path)
            except InputError:
                raise InputError(f"{path}: is not a baseline, so it is not overwritten") from None
        atomic_write(path, _dump(self.model_dump(mode="json", exclude_defaults=True), 0) + "\n")


def _entries(run: Run) -> dict[tuple[str, str], Entry]:
    """Return the results by document and label. What was skipped is no result."""
    unstable = {(result.document, result.backend): result.ranges for result in run.record.unstable}
    entries = {}
    for row in run.scores[run.scores["status"] != SKIPPED].to_dict("records"):
        key = row["document"], row["backend"]
        metrics: dict[str, float | tuple[float, float]] = {}
        for metric in METRICS:
            ends = unstable.get(key, {}).get(metric, (row[metric], row[metric]))
            low, high = (round(end, DECIMALS) for end in ends)
            if not math.isnan(low):
                metrics[metric] = low if low == high else (low, high)
        shares = {cause: round(row[column], 4) for cause, column in CAUSE_COLUMNS.items()}
        entries[key] = Entry(
            status=row["status"],
            metrics=metrics,
            causes={cause: share for cause, share in shares.items() if share > 0},
            findings=row["findings"].split(),
            failed_assertions=split_labels(row[FAILED]),
        )
    return entries


def _dump(value: object, depth: int) -> str:
    """Return sorted JSON with each result on one line, so that a diff shows which one moved."""
    if not isinstance(value, dict) or not value or depth == 4:
        return json.dumps(value, sort_keys=True, ensure_ascii=False)
    items = (
        f"{' ' * (depth + 1)}{_dump(key, 0)}: {_dump(value[key], depth + 1)}"
        for key in sorted(value)
    )
    return "{\n" + ",\n".join(items) + f"\n{' ' * depth}}}"
