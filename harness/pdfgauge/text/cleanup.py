"""Clean-up that is safe to run on real text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from pdfgauge.text.characters import (
    INVISIBLES,
    PDFIUM_HYPHEN,
    PRESENTATION_FORMS,
    RADICALS,
    TATWEEL,
    UNSPACED_CLASS,
)
from pdfgauge.text.substitution import Replacer

# Longer than a column of weekdays, which is real text.
_LONG_RUN = 8

_replace_characters = Replacer(
    dict.fromkeys(INVISIBLES, "") | PRESENTATION_FORMS | RADICALS | {PDFIUM_HYPHEN: "-\n"}
)
_JOINING = rf"[[\p{{Arabic}}&&\p{{L}}]\p{{M}}--{TATWEEL}]"
_INNER_TATWEEL = regex.compile(rf"(?V1)(?<={_JOINING}){TATWEEL}+(?={_JOINING})")
_LONE_CHARACTER = rf"[^\s{TATWEEL}]\p{{M}}*"
_LONE_LINES = regex.compile(
    rf"(?<![^\n\f])(?:{_LONE_CHARACTER}\n){{{_LONG_RUN - 1},}}{_LONE_CHARACTER}(?![^\n\f])"
)
# Letters that no step drops or composes. No step reaches across two of them.
_SOLID = r"[\p{L}\p{Nd}--[\p{Lm}\p{InHangul_Jamo}\p{InHangul_Compatibility_Jamo}\ufb00-\uffff]]"
_LAST_SAFE_CUT = regex.compile(
    rf"(?rV1){_SOLID}{{2}}(?:[^\n\r\f{PDFIUM_HYPHEN}]{{0,3}}\r?\n|(?={_SOLID}{{2}}))"
)
_UNSPACED = regex.compile(f"[{UNSPACED_CLASS}]")


def clean(text: str, *, nfkc: bool = False) -> str:
    """Undo the damage to characters and spacing that can be undone without the page.

    Line breaks, ZWNJ, vowel marks, digits, case, width and punctuation are kept.
    """
    text = repair_characters(text)
    if nfkc:
        text = unicodedata.normalize("NFKC", text)
    text = _LONE_LINES.sub(_join_unspaced, _tidy_whitespace(text))
    # Joining lines may bring a letter and its mark together.
    return unicodedata.normalize("NFKC", text) if nfkc else text


def clean_pieces(pieces: Iterable[str], *, nfkc: bool = False) -> Iterator[tuple[str, str]]:
    """Stretches of a text as they arrive, each with its part of what `clean` makes of the whole."""
    context = ""
    waiting: list[str] = []

    def cleaned(stretch: str) -> tuple[str, str]:
        return stretch, clean(context + stretch, nfkc=nfkc)[len(clean(context, nfkc=nfkc)) :]

    for piece in pieces:
        if cut := _LAST_SAFE_CUT.search(piece):
            yield cleaned("".join([*waiting, piece[: cut.end()]]))
            context, waiting, piece = cut[0], [], piece[cut.end() :]
        waiting.append(piece)
    yield cleaned("".join(waiting))


def repairs(text: str) -> Counter[str]:
    """How many of each kind `clean` makes in this text."""
    repaired = repair_characters(text)
    tidied = _tidy_whitespace(repaired)
    found = Counter(_replace_characters.found_in(text))
    counts = {
        "invisible characters dropped": sum(found[each] for each in INVISIBLES),
        "tatweels dropped": text.count(TATWEEL) - repaired.count(TATWEEL),
        "presentation forms and ligatures spelled out": sum(
            number for each, number in found.items() if each in PRESENTATION_FORMS
        ),
        "radicals made ideographs": sum(n for each, n in found.items() if each in RADICALS),
        "line-end hyphens restored": found[PDFIUM_HYPHEN],
        "one-character lines joined": len(tidied) - len(_LONE_LINES.sub(_join_unspaced, tidied)),
        "spare spaces and line ends dropped": len(repaired) - len(tidied),
    }
    return +Counter(counts)


def repair_characters(text: str) -> str:
    text = _replace_characters(text)
    return _INNER_TATWEEL.sub("", text) if TATWEEL in text else text


def _tidy_whitespace(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r" {2,}", " ", text)
    text = re.sub(r"(?<![^\n\f]) | (?![^\n\f])", "", text)
    text = re.sub(r"\n{3,}", "\n\n", text).lstrip("\n")
    return text.removesuffix("\n") if text.endswith("\n\n") else text


def _join_unspaced(run: regex.Match[str]) -> str:
    """A column of digits, of Latin letters or of a few repeated signs is a table, and stays one."""
    lines = run[0].split("\n")
    mostly_unspaced = 2 * sum(bool(_UNSPACED.match(line)) for line in lines) > len(lines)
    is_varied = len(set(lines)) >= _LONG_RUN // 2
    return "".join(lines) if mostly_unspaced and is_varied else run[0]
