"""`lost_characters`: the size of the truth's passages that are nowhere in the output."""

from pdfgauge.scoring.metrics.metric import Metric, ShownIn

METRIC = Metric(
    name="lost_characters",
    title="Lost characters",
    short_title="lost",
    # A count, since in a long document a lost page hardly moves any rate.
    measure=lambda comparison: float(sum(passage.letters for passage in comparison.lost_passages)),
    higher_is_better=False,
    # This is less than the shortest passage.
    tolerance=5,
    shown_in=ShownIn.DOCUMENT_PAGE,
    is_count=True,
    when_worse="a page or a passage was lost",
)
