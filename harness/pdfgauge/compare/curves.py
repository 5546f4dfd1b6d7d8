"""How OCR fares as a scan gets worse in one way, on pages that differ in nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from pdfgauge.compare.ranking import capped_cer
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run

_HELD_STILL = ("corpus", "text", "producer", "font", "layout")
_MIN_STEPS = 3

# One page at each step.
Series = dict[int, DocumentRecord]


@dataclass(frozen=True)
class Fault:
    name: str
    unit: str
    # Of the `scan` tag, with the step as its group.
    pattern: str
    # The tag's value at step 0.
    zero: str = ""

    def step_of(self, scan: str) -> int | None:
        if found := re.fullmatch(self.pattern, scan):
            return int(found[1])
        return 0 if scan and scan == self.zero else None


FAULTS = (
    Fault("resolution", "dpi", r"(\d+)dpi"),
    Fault("skew", "degrees", r"skew-(\d+)", "200dpi"),
    Fault("noise", "grey levels", r"noise-(\d+)", "200dpi"),
)


@dataclass(frozen=True)
class Curves:
    """Means as steps × backends, all over the same documents. Some backends give no confidence."""

    fault: Fault
    texts: list[str]
    cer: pd.DataFrame
    confidence: pd.DataFrame


def curves_of(run: Run) -> Iterator[Curves]:
    """For each fault, one for each set of texts that is all that some backend supports."""
    engines = [each.label for each in run.record.backends if each.is_ocr]
    for fault in FAULTS:
        series = _whole_series(run, fault)
        supported: dict[str, set[int]] = {label: set() for label in engines}
        for number, pages in enumerate(series):
            cer = capped_cer(run.scores, list(pages.values()))[engines]
            for label in cer.dropna(axis="columns").columns:
                supported[label].add(number)
        shared = {tuple(sorted(each)) for each in supported.values() if each}
        for numbers in sorted(shared, key=lambda each: (-len(each), each)):
            backends = [label for label in engines if supported[label] >= set(numbers)]
            yield _curves(run, fault, [series[each] for each in numbers], backends)


def _whole_series(run: Run, fault: Fault) -> list[Series]:
    found: dict[tuple[str | None, ...], Series] = defaultdict(dict)
    for document in run.record.documents:
        tags = document.tags
        if "text" in tags and (step := fault.step_of(tags.get("scan", ""))) is not None:
            found[tuple(map(tags.get, _HELD_STILL))][step] = document
    steps = max((each.keys() for each in found.values()), key=len, default=())
    return [each for each in found.values() if len(each) >= _MIN_STEPS and each.keys() == steps]


def _curves(run: Run, fault: Fault, series: list[Series], backends: list[str]) -> Curves:
    documents = [each for pages in series for each in pages.values()]
    steps = pd.Series({each.name: step for pages in series for step, each in pages.items()})
    cer = capped_cer(run.scores, documents)[backends]
    confidence = run.scores.pivot(index="document", columns="backend", values="confidence")
    # A failure stays in the mean, as it does in that of CER.
    confidence = confidence.loc[cer.index, backends].dropna(axis="columns", how="all").fillna(0)
    texts = sorted({each.tags["text"] for each in documents})
    return Curves(fault, texts, cer.groupby(steps).mean(), confidence.groupby(steps).mean())
