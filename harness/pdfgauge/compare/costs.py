"""What each backend cost."""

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
    for backend in run.record.backends:
        own = run.scores[run.scores["backend"] == backend.label].set_index("document")
        yield Cost(
            backend.label,
            per_page(own, "seconds", run.record.documents),
            per_page(own, "cpu_seconds", run.record.documents),
            backend.start_up_seconds,
            float(own["peak_mb"].max()) if own["peak_mb"].notna().any() else None,
        )


def per_page(
    results: pd.DataFrame, column: str, documents: Sequence[DocumentRecord]
) -> float | None:
    """Over one backend's successful results, which are indexed by document."""
    pages = pd.Series({each.name: each.pages for each in documents}, dtype=float)
    spent = results[column][results["status"] == "ok"].dropna()
    counted = pages[spent.index].dropna()
    return float(spent[counted.index].sum() / counted.sum()) if len(counted) else None
