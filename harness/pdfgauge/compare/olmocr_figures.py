"""The figures of olmOCR-bench's leaderboard: each file's share of tests, and their mean."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean

from pdfgauge.corpus.olmocr_tests import JUDGED_TYPES, label_of
from pdfgauge.runs.folder_layout import FAILED, split_labels
from pdfgauge.runs.records import UNSCORED
from pdfgauge.runs.store import Run


@dataclass(frozen=True)
class BackendFigures:
    backend: str
    shares: dict[str, float]
    overall: float
    # The overall figure if every test that is left out had failed.
    at_least: float


@dataclass(frozen=True)
class OlmocrFigures:
    documents: int
    # The number of tests that were judged in each file, and of those left out of each type.
    judged: dict[str, int]
    left_out: dict[str, int]
    # The files with no test that was judged.
    skipped_groups: list[str]
    # The backends that were scored on all of these documents, the best first.
    backends: list[BackendFigures]


def olmocr_figures(run: Run) -> OlmocrFigures | None:
    tests = {
        document.name: document.olmocr_tests
        for document in run.record.documents
        if document.olmocr_tests
    }
    every_test = [test for own in tests.values() for test in own]
    totals = Counter(group for group, _ in every_test)
    judged = Counter(group for group, kind in every_test if kind in JUDGED_TYPES)
    if not judged:
        return None
    scores = run.scores[run.scores["document"].isin(tests)]
    failed: dict[str, Counter[str]] = defaultdict(Counter)
    for row in scores.to_dict("records"):
        labels = split_labels(row[FAILED])
        own = enumerate(tests[row["document"]])
        failed[row["backend"]].update(group for at, (group, _) in own if label_of(at) in labels)
    incomplete = set(scores.loc[scores["status"].isin(UNSCORED), "backend"])
    backends = []
    for backend in sorted(failed.keys() - incomplete):
        passed = judged - failed[backend]
        shares = {group: passed[group] / judged[group] for group in judged}
        at_least = fmean(passed[group] / totals[group] for group in totals)
        backends.append(BackendFigures(backend, shares, fmean(shares.values()), at_least))
    return OlmocrFigures(
        documents=len(tests),
        judged=dict(sorted(judged.items())),
        left_out=dict(Counter(kind for _, kind in every_test if kind not in JUDGED_TYPES)),
        skipped_groups=sorted(totals.keys() - judged.keys()),
        backends=sorted(backends, key=lambda figures: -figures.overall),
    )
