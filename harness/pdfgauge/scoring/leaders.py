"""Blanking leaders and lines to write on, which are layout."""

import re
from functools import cache

_MIN_DOTS = 4
_DOTS = dict.fromkeys(".．․·・･‧⋅∙", 1) | {"‥": 2, "…": 3, "⋯": 3}
_WRITING_LINE = re.compile(r"[_＿](?: ?[_＿]){2,}")
_NOT_SPACE = re.compile(r"\S")
_CONTEXT = 3
_AROUND_FULL_STOP = re.compile(rf"(?<=(\S{{{_CONTEXT}}}))\.(?!\S)(?=\s*(.?))")


def blank_leaders(text: str, truth: str = "") -> str:
    """Return the text with spaces in place of its leaders and its lines to write on.

    A leader's first dot stays where `truth` shows it to be a full stop, as in "etc. . . . . 3".
    """

    @cache
    def around_stops() -> set[tuple[str, str]]:
        return set(_AROUND_FULL_STOP.findall(truth))

    def blanked(run: re.Match[str]) -> str:
        dots, before = run[0], text[max(run.start() - _CONTEXT, 0) : run.start()]
        if sum(_DOTS.get(character, 0) for character in dots) < _MIN_DOTS:
            return dots
        # What follows must agree too, since many a sentence ends in "ing.".
        after = found[0] if (found := _NOT_SPACE.search(text, run.end())) else ""
        kept = 1 if dots[0] == "." and (before, after) in around_stops() else 0
        return dots[:kept] + _NOT_SPACE.sub(" ", dots[kept:])

    # A pattern of only the dots that occur is several times as fast.
    dot = f"[.{''.join(sign for sign in _DOTS if sign != '.' and sign in text)}]"
    blank = re.sub(rf"{dot}(?:\s*+{dot})+", blanked, text)
    return _WRITING_LINE.sub(" ", blank) if "_" in blank or "＿" in blank else blank
