"""`value_recall`: numbers, dates, e-mail addresses and URLs that come out whole and separate."""

from collections import Counter

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import shortest_reading
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.values import FoundValue, Value, find_values


def value_recall(comparison: Comparison) -> float | None:
    """Return the share of values found. Every occurrence counts, so one wrong digit shows."""
    if not (total := sum(1 for _ in find_values(shortest_reading(comparison.normalized[0])))):
        return None
    (wanted_apart, wanted_attached), (apart, attached) = map(_count, comparison.values)
    # A value that the truth attaches to a word, as in A4, may come out attached or not.
    lost = (wanted_apart - apart) + (wanted_attached - attached - (apart - wanted_apart))
    return max(total - lost.total(), 0) / total


def _count(values: list[FoundValue]) -> tuple[Counter[Value], Counter[Value]]:
    apart = Counter(found.value for found in values if not found.is_attached)
    return apart, Counter(found.value for found in values if found.is_attached)


METRIC = Metric(
    name="value_recall",
    title="Value recall",
    short_title="values",
    measure=value_recall,
    higher_is_better=True,
    # One wrong digit is only 0.0016 of a page's CER, so this may not fall at all.
    tolerance=0.0,
)
