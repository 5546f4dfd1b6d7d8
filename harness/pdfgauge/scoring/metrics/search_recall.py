"""`search_recall`: how many of the truth's terms a search of the output finds."""

from collections.abc import Iterator

import regex

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import MARKER, OPTIONAL_HYPHEN, OPTIONAL_SPACE, shortest_reading
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.text.characters import UNSPACED_CLASS

# A word, or several that line breaks may join into one.
_CHAIN = regex.compile(
    rf"(?V1)[[\p{{L}}\p{{N}}]--[{UNSPACED_CLASS}]]"
    rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{OPTIONAL_SPACE}{OPTIONAL_HYPHEN}]--[{UNSPACED_CLASS}]]*"
)
_UNSPACED_RUN = regex.compile(f"[{UNSPACED_CLASS}]+")
_MAX_LINES_IN_A_WORD = 8


def search_recall(comparison: Comparison) -> float | None:
    """Return the share of distinct terms that are found, ignoring letter case."""
    # Not casefold, which would spell out the ligatures that a search fails on.
    truth, output = map(str.lower, comparison.strict)
    plain, broken = _chains(output)
    index = plain | {word for pieces in broken for word, _ in _joinings(pieces)}

    words, broken = _chains(truth)
    found = words & index
    for pieces in broken:
        words.update(pieces)
        found.update(*(parts for word, parts in _joinings(pieces) if word in index))

    runs = _UNSPACED_RUN.findall(truth)
    bigrams = _bigrams(runs) | {run for run in runs if len(run) == 1}
    if bigrams:
        output_runs = _UNSPACED_RUN.findall(shortest_reading(output))
        found |= bigrams & (_bigrams(output_runs) | set(output))
    return len(found) / (len(words) + len(bigrams)) if words or bigrams else None


def _chains(marked: str) -> tuple[set[str], list[list[str]]]:
    """Return the words that hold no line break, and the pieces of those that do."""
    chains = set(_CHAIN.findall(marked))
    broken = set(filter(MARKER.search, chains))
    return chains - broken, [chain.split() for chain in broken]


def _joinings(pieces: list[str]) -> Iterator[tuple[str, list[str]]]:
    for start in range(len(pieces)):
        for end in range(start + 1, min(start + _MAX_LINES_IN_A_WORD, len(pieces)) + 1):
            yield "".join(pieces[start:end]), pieces[start:end]


def _bigrams(runs: list[str]) -> set[str]:
    return {run[start : start + 2] for run in runs for start in range(len(run) - 1)}


METRIC = Metric(
    name="search_recall",
    title="Search recall",
    short_title="search",
    measure=search_recall,
    higher_is_better=True,
)
