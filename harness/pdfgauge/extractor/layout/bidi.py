"""From visual order to logical order: the Unicode bidi algorithm, undone.

Several texts may look alike. Of those, this gives the one that people most likely typed.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pdfgauge.text.direction import MIRRORS

# A cluster's kind is a letter: Left-to-right, Right-to-left (Hebrew), Arabic, European digit,
# Arabic-Indic digit (N), Sign, Terminator (such as %), Comma, an opening or closing bracket, Other.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "E", "AN": "N", "ES": "S", "ET": "T", "CS": "C"}
_BRACKETS = dict.fromkeys("([{", "(") | dict.fromkeys(")]}", ")")
# After Arabic letters, neither a hyphen nor a percent sign on its left belongs to a number.
_NUMBER = {
    "A": re.compile(r"[EN]+(?:C[EN]+)*T*"),
    "R": re.compile(r"T*E[EN]*(?:[CS]E[EN]*)*T*|N[EN]*(?:CN+)*"),
}
_LATIN_RUN = re.compile(r"(?:T*E[ECS]*)?L(?:[^RAN]*[LE])?(?:(?<=E)T+)?")
_RIGHT_TO_LEFT_RUN = re.compile(r"[RAN](?:[^L]*[RAN])?")
_CLOSES = re.compile(r"[\s.,:;!?،؛؟)\]»]|$")


def kinds_of(clusters: Iterable[str]) -> str:
    return "".join(map(_kind, clusters))


@lru_cache(maxsize=1 << 14)
def _kind(cluster: str) -> str:
    kinds = [_CLASSES.get(unicodedata.bidirectional(character), "O") for character in cluster]
    return _BRACKETS.get(cluster) or next((kind for kind in kinds if kind in "LRAEN"), kinds[0])


def logical_order(clusters: list[str], *, right_to_left: bool, after_arabic: bool = False) -> str:
    """Return a line's text in reading order, given its clusters from left to right.

    `after_arabic` says that an Arabic letter precedes the line, which affects how numbers group.
    """
    kinds = kinds_of(clusters)
    if right_to_left:
        return _with_brackets_turned(_reversed_runs(clusters, kinds, "A" if after_arabic else "R"))
    pieces, done = [], 0
    for run in _RIGHT_TO_LEFT_RUN.finditer(kinds):
        start, end = run.span()
        if "R" in run[0] or "A" in run[0]:
            pieces += [
                *clusters[done:start],
                _with_brackets_turned(_reversed_runs(clusters[start:end], run[0], "R")),
            ]
            done = end
    return "".join(pieces + clusters[done:])


def _reversed_runs(clusters: list[str], kinds: str, context: str) -> list[str]:
    """Return the clusters reversed, except within the runs that read from left to right."""
    kept, end = {}, 0
    while run := _LATIN_RUN.search(kinds, end):
        start = run.start()
        # Brackets round Latin text run from right to left, so what follows them is another run.
        inside = _LATIN_RUN.match(kinds, start, _end_of_bracket(kinds, start, run.end()))
        end = (inside or run).end()
        # A closing bracket goes with the Latin text in which it was opened.
        while kinds.count("(", start, end) > kinds.count(")", start, end) and (
            closing := re.match(r"[OCST]?\)", kinds[end : end + 2])
        ):
            end += closing.end()
        kept[start] = end
    letters = [(found.start(), found[0]) for found in re.finditer("[RAL]", kinds)][::-1]
    pieces, place = [], 0
    while place < len(kinds):
        while letters and letters[-1][0] < place:
            letters.pop()
        end = kept.get(place, place + 1)
        if place not in kept and kinds[place] in "ENT":
            before = letters[-1][1] if letters else context
            number = _NUMBER["A" if before == "A" else "R"].match(kinds, place)
            end = number.end() if number else end
        pieces.append("".join(clusters[place:end]))
        place = end
    return pieces[::-1]


def _end_of_bracket(kinds: str, start: int, end: int) -> int:
    """Return where the partner of a bracket just before `start` is, or else `end`."""
    if (opening := kinds[max(start - 1, 0) : start]) in ("(", ")"):
        depth = 1
        for place in range(start, end):
            if kinds[place] in "()":
                depth += 1 if kinds[place] == opening else -1
            if not depth:
                return place
    return end


def _with_brackets_turned(pieces: list[str]) -> str:
    """Join the pieces, making each bracket open or close according to the spaces beside it.

    Only some producers mirror brackets in right-to-left text, so the stored one may be wrong.
    """
    votes, unsure = 0, []
    for place, piece in enumerate(pieces):
        if piece in MIRRORS and piece not in "<>":
            opening = piece if piece in "([{«" else MIRRORS[piece]
            is_free_before = place == 0 or pieces[place - 1][-1] in " ([«"
            is_free_after = bool(_CLOSES.match("".join(pieces[place + 1 : place + 2])))
            if is_free_before == is_free_after:
                unsure.append(place)
                continue
            pieces[place] = opening if is_free_before else MIRRORS[opening]
            votes += 1 if pieces[place] == piece else -1
    if unsure and (votes < 0 or (not votes and pieces[unsure[0]] in ")]}»" and len(unsure) > 1)):
        for place in unsure:
            pieces[place] = MIRRORS[pieces[place]]
    return "".join(pieces)
