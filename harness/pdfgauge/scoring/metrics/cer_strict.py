"""`cer_strict`: the character error rate without clean-up."""

from pdfgauge.scoring.metrics.metric import Metric

METRIC = Metric(
    name="cer_strict",
    title="Strict CER",
    short_title="strict",
    measure=lambda comparison: comparison.character_error_rate(comparison.strict),
    higher_is_better=False,
    cap=1,
    tolerance=0.002,
    terminal_decimals=3,
    is_required=True,
)
