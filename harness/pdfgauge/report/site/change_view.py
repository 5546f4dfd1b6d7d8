"""What a document's page shows of a result that changed since an earlier run."""

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.site.changes import Changes
from pdfgauge.report.site.differences import DiffView, diff_view
from pdfgauge.report.site.score_row import Row
from pdfgauge.runs.store import Run


def change_view(
    run: Run, row: Row, truth: Truth | None, changes: Changes | None
) -> DiffView | None:
    document, backend = row["document"], run.backends[row["backend"]]
    if not (truth and changes and (document, backend.name) in changes.moved):
        return None
    (label,) = (old.label for old in changes.earlier.record.backends if old.name == backend.name)
    return diff_view(changes.earlier, document, label, truth)
