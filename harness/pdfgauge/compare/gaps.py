"""The gaps between a baseline and a run that are pdfgauge's own doing, and no extractor's."""

from dataclasses import dataclass, field
from typing import Self

from pdfgauge.compare.baseline import Baseline
from pdfgauge.runs.corpora import BUILT_IN_CORPORA
from pdfgauge.runs.records import SKIPPED, RunRecord
from pdfgauge.runs.store import Run


@dataclass(frozen=True)
class Gaps:
    # The documents that a built-in corpus has lost, changed and gained since the baseline.
    removed: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    added: set[str] = field(default_factory=set)
    # The document and the OCR backend's name of each accepted result that the run skipped.
    skipped: set[tuple[str, str]] = field(default_factory=set)

    @property
    def has_unchecked_results(self) -> bool:
        """True if some of the baseline's results could not be compared."""
        return bool(self.removed or self.changed or self.skipped)

    @classmethod
    def between(cls, baseline: Baseline, run: Run) -> Self:
        record, accepted = run.record, baseline.documents
        prefixes = _built_in_prefixes(record, baseline)
        before = {name for name in accepted if name.startswith(prefixes)}
        now = {entry.name: entry for entry in record.documents if entry.name.startswith(prefixes)}
        changed = {
            name
            for name in before & now.keys()
            if accepted[name].pdf_sha256 != now[name].pdf_sha256
            or accepted[name].truth_sha256 != now[name].truth_sha256
        }
        removed = before - now.keys() - set(record.unselected or ())
        return cls(removed, changed, now.keys() - before, _skipped(baseline, run))


def _built_in_prefixes(record: RunRecord, baseline: Baseline) -> tuple[str, ...]:
    """Return how names start in each built-in corpus that both the run and the baseline are of."""
    if record.unselected is None:
        return ()
    ours = {document.name for document in record.documents if document.is_ours}
    shared = ours.union(record.unselected) & baseline.documents.keys()
    corpora = [name for name in record.corpora if name in BUILT_IN_CORPORA]
    prefixes = [f"{name}/" if len(record.corpora) > 1 else "" for name in corpora]
    return tuple(prefix for prefix in prefixes if any(name.startswith(prefix) for name in shared))


def _skipped(baseline: Baseline, run: Run) -> set[tuple[str, str]]:
    rows = run.scores[run.scores["status"] == SKIPPED]
    names = (run.backends[label].name for label in rows["backend"])
    return {
        (document, backend)
        for document, backend in zip(rows["document"], names, strict=True)
        if (earlier := baseline.documents.get(document))
        and (result := earlier.results.get(backend))
        and result.status != "unsupported"
    }
