"""`cer_unordered`: the CER once the output's lines and blocks are put in the truth's order."""

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.metrics.cer import cer_of
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def unordered_cer(comparison: Comparison) -> float:
    outputs = {comparison.normalized_lines[1]}
    if matching := comparison.passage_matching:
        from pdfgauge.scoring.order.reordering import in_truth_order

        outputs.add(in_truth_order(matching))
    return min(cer_of(comparison, output) for output in outputs)


METRIC = Metric(
    name="cer_unordered",
    title="CER unordered",
    short_title="unordered",
    measure=unordered_cer,
    higher_is_better=False,
    cap=1,
    # The reordering is an estimate, which moves a little when only the order changes.
    tolerance=0.01,
    shown_in=ShownIn.DOCUMENT_PAGE | ShownIn.SUMMARY_JSON,
    aspect="order",
    is_part_of_cer=True,
)
