"""Curves of OCR error against one degradation of a scan, on pages that are otherwise equal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from pdfgauge.compare.ranking import capped_cer
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run

_CONTROLLED_TAGS = ("corpus", "text", "producer", "font", "layout", "design", "hazard")
_MIN_STEPS = 3

# The same page at each step of a degradation.
Series = dict[int, DocumentRecord]


@dataclass(frozen=True)
class Degradation:
    name: str
    unit: str
    # It matches the `scan` tag, and captures the step.
    pattern: str
    # The tag's value at step 0.
    zero: str = ""

    def step_of(self, scan: str) -> int | None:
        if found := re.fullmatch(self.pattern, scan):
            return int(found[1])
        return 0 if scan and scan == self.zero else None


DEGRADATIONS = (
    Degradation("resolution", "dpi", r"(\d+)dpi"),
    Degradation("skew", "degrees", r"skew-(\d+)", "200dpi"),
    Degradation("noise", "grey levels", r"noise-(\d+)", "200dpi"),
)


@dataclass(frozen=True)
class Curves:
    """Mean CER and OCR confidence as steps × backends, all over the same documents."""

    degradation: Degradation
    texts: list[str]
    cer: pd.DataFrame
    confidence: pd.DataFrame


def curves_of(run: Run) -> Iterator[Curves]:
    """Yield curves for each degradation and each distinct set of texts that a backend supports."""
    engines = [backend.label for backend in run.record.backends if backend.is_ocr]
    for degradation in DEGRADATIONS:
        series = _complete_series(run, degradation)
        supported: dict[str, set[int]] = {label: set() for label in engines}
        for number, pages in enumerate(series):
            cer = capped_cer(run.scores, list(pages.values()))[engines]
            for label in cer.dropna(axis="columns").columns:
                supported[label].add(number)
        shared = {tuple(sorted(numbers)) for numbers in supported.values() if numbers}
        for numbers in sorted(shared, key=lambda numbers: (-len(numbers), numbers)):
            backends = [label for label in engines if supported[label] >= set(numbers)]
            yield _curves(run, degradation, [series[number] for number in numbers], backends)


def _complete_series(run: Run, degradation: Degradation) -> list[Series]:
    found: dict[tuple[str | None, ...], Series] = defaultdict(dict)
    for document in run.record.documents:
        tags = document.tags
        step = degradation.step_of(tags.get("scan", ""))
        if document.is_whole and "text" in tags and step is not None:
            found[tuple(map(tags.get, _CONTROLLED_TAGS))][step] = document
    steps = max((pages.keys() for pages in found.values()), key=len, default=())
    return [pages for pages in found.values() if len(pages) >= _MIN_STEPS and pages.keys() == steps]


def _curves(
    run: Run, degradation: Degradation, series: list[Series], backends: list[str]
) -> Curves:
    documents = [document for pages in series for document in pages.values()]
    steps = pd.Series({page.name: step for pages in series for step, page in pages.items()})
    cer = capped_cer(run.scores, documents)[backends]
    confidence = run.scores.pivot(index="document", columns="backend", values="confidence")
    # A failure stays in the mean, as it does in that of CER.
    confidence = confidence.loc[cer.index, backends].dropna(axis="columns", how="all").fillna(0)
    texts = sorted({document.tags["text"] for document in documents})
    return Curves(degradation, texts, cer.groupby(steps).mean(), confidence.groupby(steps).mean())
