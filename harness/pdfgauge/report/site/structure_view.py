"""What a document's page shows of a result beyond its characters."""

from dataclasses import dataclass

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.privacy import named_assertion
from pdfgauge.report.site.score_row import Row
from pdfgauge.runs.folder_layout import FAILED, split_labels
from pdfgauge.runs.store import Run


@dataclass(frozen=True)
class StructureView:
    failed_assertions: list[str]


def structure_view(run: Run, row: Row, truth: Truth | None) -> StructureView:
    """Return the view. `truth` is None for a private document."""
    return StructureView([named_assertion(label, truth) for label in split_labels(row[FAILED])])
