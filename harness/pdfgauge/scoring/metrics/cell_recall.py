"""`cell_recall`: the share of filled data cells that are right, in their row and column."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def cell_recall(comparison: Comparison) -> float | None:
    return comparison.tables.cell_recall if comparison.truth.structure.tables else None


METRIC = Metric(
    name="cell_recall",
    title="Cell recall",
    short_title="cells",
    measure=cell_recall,
    higher_is_better=True,
    needs_whole_text=False,
    tolerance=0.0,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
    when_worse="cells are wrong, or not in their row and under their head",
    aspect="tables",
    needs_structure=True,
)
