"""`cer`: the character error rate after clean-up, with layout forgiven."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import LoneLines
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.normalization import NORMALIZED


def normalized_cer(comparison: Comparison) -> float:
    placement = comparison.normalized_placement
    return cer_of(comparison, placement.output, placement.penalty)


def cer_of(comparison: Comparison, output: str, penalty: int = 0) -> float:
    """Return the error rate of a normalized output against the comparison's truth."""
    normalization = NORMALIZED[comparison.settings.profile]
    marked = normalization.mark(comparison.normalized_lines[0], output, LoneLines.FORGIVEN)
    return comparison.character_error_rate(marked, penalty)


METRIC = Metric(
    name="cer",
    title="CER",
    short_title="CER",
    measure=normalized_cer,
    higher_is_better=False,
    cap=1,
    tolerance=0.002,
    # Backends are ranked by it, so every ranking already shows it, with its interval.
    shown_in=ShownIn.DOCUMENT_PAGE,
    terminal_decimals=3,
    is_required=True,
)
