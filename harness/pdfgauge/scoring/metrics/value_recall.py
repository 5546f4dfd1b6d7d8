"""`value_recall`: numbers, dates, e-mail addresses and URLs that come out whole and separate."""

from collections import Counter

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import shortest_reading, would_glue
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.values import Value, find_values


def value_recall(comparison: Comparison) -> float | None:
    """Return the share of values found. Every occurrence counts, so one wrong digit shows."""
    if not (total := sum(1 for _ in find_values(shortest_reading(comparison.normalized[0])))):
        return None
    alignment = comparison.alignment(comparison.normalized)
    if not alignment.distance:
        return 1.0
    wanted_apart, wanted_attached = _count(alignment.truth, comparison.bracketed_cells)
    apart, attached = _count(alignment.output, comparison.bracketed_cells)
    # A value that the truth attaches to a word, as in A4, may come out attached or not.
    lost = (wanted_apart - apart) + (wanted_attached - attached - (apart - wanted_apart))
    return max(total - lost.total(), 0) / total


def _count(text: str, cells: set[str]) -> tuple[Counter[Value], Counter[Value]]:
    apart: Counter[Value] = Counter()
    attached: Counter[Value] = Counter()
    for value, start, end in find_values(text, cells):
        before, after = text[start - 1 : start], text[end : end + 1]
        is_attached = would_glue(before, text[start]) or would_glue(text[end - 1], after)
        (attached if is_attached else apart)[value] += 1
    return apart, attached


METRIC = Metric(
    name="value_recall",
    title="Value recall",
    short_title="values",
    measure=value_recall,
    higher_is_better=True,
    # One wrong digit is only 0.0016 of a page's CER, so this may not fall at all.
    tolerance=0.0,
)
