"""`wer`: the word error rate after clean-up."""

from itertools import count

from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.comparison import Comparison, error_rate
from pdfgauge.scoring.line_breaks import shortest_reading
from pdfgauge.scoring.metrics.metric import Metric, ShownIn


def word_error_rate(comparison: Comparison) -> float:
    alignment = comparison.alignment(comparison.normalized)
    # Words become numbers, since rapidfuzz would compare strings by hashes that may collide.
    numbers: dict[str, int] = {}
    unused = count()
    truth = list(map(numbers.setdefault, alignment.truth.split(), unused))
    output = list(map(numbers.setdefault, alignment.output.split(), unused))
    errors = Levenshtein.distance(truth, output, score_hint=alignment.distance)
    return error_rate(errors, len(shortest_reading(comparison.normalized[0]).split()))


METRIC = Metric(
    name="wer",
    title="WER",
    short_title="WER",
    measure=word_error_rate,
    higher_is_better=False,
    shown_in=ShownIn.NONE,
)
