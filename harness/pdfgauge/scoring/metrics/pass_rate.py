"""`pass_rate`: the share of the truth's assertions that the output passes."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def pass_rate(comparison: Comparison) -> float | None:
    if not (total := len(comparison.truth.assertions)):
        return None
    return (total - len(comparison.failed_assertions)) / total


METRIC = Metric(
    name="pass_rate",
    title="Pass rate",
    short_title="passed",
    measure=pass_rate,
    higher_is_better=True,
    needs_whole_text=False,
    tolerance=0.0,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
    aspect="assertions",
)
