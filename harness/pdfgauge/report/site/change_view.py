"""What a document's page shows of a result that changed since an earlier run."""

import heapq
from dataclasses import dataclass

from markupsafe import Markup

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.site.changes import Changes, moves_of
from pdfgauge.report.site.error_marks import marked
from pdfgauge.report.site.hunks import Hunk, hunks_between
from pdfgauge.report.site.score_row import Row
from pdfgauge.runs.records import BackendRecord
from pdfgauge.runs.store import Run

_MAX_HUNKS = 12


@dataclass(frozen=True)
class ChangeView:
    is_worse: bool
    moves: list[tuple[str, str, str]]
    old_version: str
    new_version: str
    # Passages of the old and the new output that differ. A private document has none.
    passages: list[tuple[Markup, Markup]]
    left_out: int


def change_view(
    run: Run, row: Row, truth: Truth | None, changes: Changes | None
) -> ChangeView | None:
    """Return the view if the result got better or worse. `truth` is None if it is private."""
    document, new = row["document"], run.backends[row["backend"]]
    if not (changes and (verdict := changes.moved.get((document, new.name)))):
        return None
    (old,) = (backend for backend in changes.earlier.record.backends if backend.name == new.name)
    hunks: list[Hunk] = []
    if truth:
        outputs = changes.earlier.output(document, old.label), run.output(document, new.label)
        hunks = hunks_between(*outputs)
    largest = heapq.nlargest(_MAX_HUNKS, range(len(hunks)), key=lambda index: hunks[index].size)
    shown = [hunks[index] for index in sorted(largest)]
    return ChangeView(
        verdict.is_regression,
        moves_of(verdict),
        _version(old),
        _version(new),
        [(marked(hunk.old, "del"), marked(hunk.new, "ins")) for hunk in shown],
        len(hunks) - len(shown),
    )


def _version(backend: BackendRecord) -> str:
    return "" if backend.version == "unknown" else f"{backend.name} {backend.version}"
