"""`value_recall`: numbers, dates, e-mail addresses and URLs that come out whole and separate."""

from collections import Counter

import regex

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import shortest_reading, would_glue
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.text.characters import UNSPACED_CLASS

_WORD = "A-Za-z0-9_"
_URL = rf"(?:https?://|www\.)[-{_WORD}.~:/?#@!$&*+,;=%]*[{_WORD}/]"
_ADDRESS = rf"(?<![-{_WORD}.%+])[-{_WORD}.%+]++@[-{_WORD}]+(?:\.[-{_WORD}]+)+"
# After a letter of a spaced script a hyphen joins, and after most things a point ends a sentence.
_SIGN = rf"(?<![[\p{{L}}\p{{M}}\p{{N}}%]--[{UNSPACED_CLASS}]])[-−]"
_POINT = r"(?<![^\s(\p{Sc}])\."
_NUMBER = rf"(?:{_SIGN}|{_POINT})?" + r"\p{N}+(?:[-‐–.,:/٫٬]\p{N}+)*"
_VALUE = regex.compile(f"(?V1){_URL}|{_ADDRESS}|{_NUMBER}")


def values_in(text: str) -> list[str]:
    return _VALUE.findall(text)


def value_recall(comparison: Comparison) -> float | None:
    """Return the share of values found. Every occurrence counts, so one wrong digit shows."""
    if not (total := len(values_in(shortest_reading(comparison.normalized[0])))):
        return None
    alignment = comparison.alignment(comparison.normalized)
    wanted_apart, wanted_attached = _count(alignment.truth)
    apart, attached = _count(alignment.output)
    # A value that the truth attaches to a word, as in A4, may come out attached or not.
    lost = (wanted_apart - apart) + (wanted_attached - attached - (apart - wanted_apart))
    return max(total - lost.total(), 0) / total


def _count(text: str) -> tuple[Counter[str], Counter[str]]:
    apart: Counter[str] = Counter()
    attached: Counter[str] = Counter()
    for match in _VALUE.finditer(text):
        value, start, end = match[0], match.start(), match.end()
        before, after = text[start - 1 : start], text[end : end + 1]
        is_attached = would_glue(before, value[0]) or would_glue(value[-1], after)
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
