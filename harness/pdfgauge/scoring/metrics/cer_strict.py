"""`cer_strict`: the character error rate without clean-up."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.metric import Metric


def strict_cer(comparison: Comparison) -> float:
    return comparison.character_error_rate(comparison.strict, comparison.strict_placement.penalty)


METRIC = Metric(
    name="cer_strict",
    title="Strict CER",
    short_title="strict",
    measure=strict_cer,
    higher_is_better=False,
    cap=1,
    tolerance=0.002,
    terminal_decimals=3,
    is_required=True,
)
