"""Turning reversed lines back, guided by the truth."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pdfgauge.text import direction

Turn = Callable[[str], str]

_ANY_SCRIPT = (direction.reverse_all, direction.reverse_keeping_marks)
_RIGHT_TO_LEFT = (
    direction.reverse_keeping_runs,
    *_ANY_SCRIPT,
    direction.reverse_each_word,
    direction.reverse_word_order,
)
_SHORT_TRUTH = 200
_SOUND_LINE = 0.85


@dataclass(frozen=True)
class TurnedLine:
    turn: Turn
    before: str
    after: str


def unreverse(truth: str, lines: list[str], expand: Turn) -> tuple[list[str], list[TurnedLine]]:
    """Give each line the turn that makes it most like the truth.

    Lines are turned before `expand` spells out their ligatures, whose letters are in order already.
    """
    letters = "".join(truth.split())
    size = 2 if len(letters) < 8 else 3 if len(letters) < _SHORT_TRUTH else 4
    known = set(_grams(letters, size))

    def hits(line: str) -> tuple[int, int]:
        grams = _grams("".join(expand(line).split()), size)
        return sum(map(known.__contains__, grams)), len(grams)

    turns: list[Turn | None] = []
    undecided = []
    for index, line in enumerate(lines):
        as_it_is, most = hits(line)
        turns.append(None)
        if as_it_is > _SOUND_LINE * most:
            continue
        candidates = _RIGHT_TO_LEFT if direction.RIGHT_TO_LEFT.search(line) else _ANY_SCRIPT
        scores = {turn: hits(turn(line))[0] for turn in candidates}
        best = max(scores, key=scores.__getitem__)
        # A chance match or two is no evidence.
        if scores[best] - as_it_is > most // 8:
            turns[index] = best
        elif scores[best] >= as_it_is and candidates is _RIGHT_TO_LEFT:
            undecided.append(index)

    # Lines too short to judge, such as table cells, go with the majority.
    for usual, count in Counter(filter(None, turns)).most_common(1):
        if 2 * count >= len(lines) - len(undecided):
            for index in undecided:
                turns[index] = usual

    repaired = [turn(line) if turn else line for turn, line in zip(turns, lines, strict=True)]
    turned = [
        TurnedLine(turn, before, expand(after))
        for turn, before, after in zip(turns, lines, repaired, strict=True)
        if turn and before != after
    ]
    return repaired, turned


def _grams(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(len(text) - size + 1)]
