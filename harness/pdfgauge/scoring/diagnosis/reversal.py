"""Undoing reversed lines, by counting the character n-grams that they share with the truth."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pdfgauge.text import direction
from pdfgauge.text.characters import without_spaces

Transform = Callable[[str], str]

_ANY_SCRIPT = (direction.reverse_all, direction.reverse_keeping_marks)
_RIGHT_TO_LEFT = (
    direction.reverse_keeping_runs,
    *_ANY_SCRIPT,
    direction.reverse_each_word,
    direction.reverse_word_order,
)
_SHORT_TRUTH = 200
_MIN_SHARE_OF_CORRECT_LINE = 0.85


@dataclass(frozen=True)
class ReversedLine:
    reversal: Transform
    before: str
    after: str


def unreverse(
    truth: str, lines: list[str], expand: Transform
) -> tuple[list[str], list[ReversedLine]]:
    """Apply to each line the reversal that makes it most like the truth, if any does.

    Lines are reversed before `expand` spells out their ligatures, whose letters are in order.
    """
    letters = without_spaces(truth)
    size = 2 if len(letters) < 8 else 3 if len(letters) < _SHORT_TRUTH else 4
    known = set(_ngrams(letters, size))

    def hits(line: str) -> tuple[int, int]:
        ngrams = _ngrams(without_spaces(expand(line)), size)
        return sum(map(known.__contains__, ngrams)), len(ngrams)

    reversals: list[Transform | None] = []
    undecided = []
    for index, line in enumerate(lines):
        as_it_is, total = hits(line)
        reversals.append(None)
        if as_it_is > _MIN_SHARE_OF_CORRECT_LINE * total:
            continue
        candidates = _RIGHT_TO_LEFT if direction.RIGHT_TO_LEFT.search(line) else _ANY_SCRIPT
        scores = {reversal: hits(reversal(line))[0] for reversal in candidates}
        best = max(scores, key=scores.__getitem__)
        # A chance match or two is no evidence.
        if scores[best] - as_it_is > total // 8:
            reversals[index] = best
        elif scores[best] >= as_it_is and candidates is _RIGHT_TO_LEFT:
            undecided.append(index)

    # Lines too short to judge, such as table cells, go with the majority.
    for usual, count in Counter(filter(None, reversals)).most_common(1):
        if 2 * count >= len(lines) - len(undecided):
            for index in undecided:
                reversals[index] = usual

    repaired, reversed_lines = list(lines), []
    for index, (reversal, line) in enumerate(zip(reversals, lines, strict=True)):
        if reversal and (after := reversal(line)) != line:
            repaired[index] = after
            reversed_lines.append(ReversedLine(reversal, line, expand(after)))
    return repaired, reversed_lines


def _ngrams(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(len(text) - size + 1)]
