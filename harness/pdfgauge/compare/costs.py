"""The time and memory that each backend used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run


@dataclass(frozen=True)
class Cost:
    backend: str
    seconds_per_page: float | None
    cpu_seconds_per_page: float | None
    start_up_seconds: float | None
    peak_mb: float | None


def costs(run: Run) -> Iterator[Cost]:
    wall = per_page(run.scores, "seconds", run.record.documents)
    cpu = per_page(run.scores, "cpu_seconds", run.record.documents)
    peaks = run.scores.groupby("backend")["peak_mb"].max().dropna().to_dict()
    for backend in run.record.backends:
        label = backend.label
        yield Cost(
            label, wall.get(label), cpu.get(label), backend.start_up_seconds, peaks.get(label)
        )


def per_page(
    results: pd.DataFrame, column: str, documents: Sequence[DocumentRecord]
) -> dict[str, float]:
    """Return each backend's total of a column per page, over its successful results."""
    page_counts = {document.name: document.pages for document in documents}
    pages = results["document"].map(page_counts).astype(float)
    counted = results[["backend", column]].assign(pages=pages)[results["status"] == "ok"].dropna()
    totals = counted.groupby("backend").sum()
    return dict(zip(totals.index, map(float, totals[column] / totals["pages"]), strict=True))
