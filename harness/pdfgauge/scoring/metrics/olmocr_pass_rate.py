"""`olmocr_pass_rate`: the share of a document's olmOCR-bench tests that pass by its own rules."""

from pdfgauge.corpus.olmocr_tests import JUDGED_TYPES
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def olmocr_pass_rate(comparison: Comparison) -> float | None:
    if not (total := sum(test.type in JUDGED_TYPES for test in comparison.truth.olmocr_tests)):
        return None
    return (total - len(comparison.failed_olmocr_tests)) / total


METRIC = Metric(
    name="olmocr_pass_rate",
    title="olmOCR pass rate",
    short_title="olmOCR",
    measure=olmocr_pass_rate,
    higher_is_better=True,
    needs_whole_text=False,
    tolerance=0.0,
    # A mean over documents is not the benchmark's figure, which has a table of its own.
    shown_in=ShownIn.DOCUMENT_PAGE,
)
