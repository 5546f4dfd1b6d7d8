"""`heading_f1`: the F1 score of the headings found, at the right depth relative to each other."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def heading_f1(comparison: Comparison) -> float | None:
    return comparison.outline.f1 if comparison.truth.structure.headings else None


METRIC = Metric(
    name="heading_f1",
    title="Heading F1",
    short_title="F1",
    measure=heading_f1,
    higher_is_better=True,
    tolerance=0.0,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
    when_worse="headings were lost, invented or put at the wrong depth",
    aspect="headings",
    needs_structure=True,
)
