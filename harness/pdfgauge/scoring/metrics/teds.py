"""`teds`: the mean tree-edit-distance similarity over paired, missed and invented tables."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def teds(comparison: Comparison) -> float | None:
    return comparison.tables.teds if comparison.truth.structure.tables else None


METRIC = Metric(
    name="teds",
    title="TEDS",
    short_title="TEDS",
    measure=teds,
    higher_is_better=True,
    needs_whole_text=False,
    tolerance=0.0,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
    when_worse="a table was lost or damaged",
    aspect="tables",
    needs_structure=True,
)
