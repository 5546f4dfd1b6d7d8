"""Clean-up that is safe to run on real text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator

import regex

from pdfgauge.text.characters import (
    INVISIBLES,
    PDFIUM_HYPHEN,
    PRESENTATION_FORMS,
    RADICALS,
    TATWEEL,
    UNSPACED_CLASS,
)
from pdfgauge.text.fast_replacement import Replacer

# A column of the seven weekdays is real text, and must not be joined.
_MIN_LONE_LINES = 8

_replace_characters = Replacer(
    dict.fromkeys(INVISIBLES, "") | PRESENTATION_FORMS | RADICALS | {PDFIUM_HYPHEN: "-\n"}
)
_JOINING = rf"[[\p{{Arabic}}&&\p{{L}}]\p{{M}}--{TATWEEL}]"
_INNER_TATWEEL = regex.compile(rf"(?V1)(?<={_JOINING}){TATWEEL}+(?={_JOINING})")
_LONE_CHARACTER = rf"[^\s{TATWEEL}]\p{{M}}*"
_LONE_LINES = regex.compile(
    rf"(?<![^\n\f])(?:{_LONE_CHARACTER}\n){{{_MIN_LONE_LINES - 1},}}{_LONE_CHARACTER}(?![^\n\f])"
)
# Letters that no step drops or composes. No step reaches across two of them.
_STABLE = r"[\p{L}\p{Nd}--[\p{Lm}\p{InHangul_Jamo}\p{InHangul_Compatibility_Jamo}\ufb00-\uffff]]"
_LAST_SAFE_CUT = regex.compile(
    rf"(?rV1){_STABLE}{{2}}(?:[^\n\r\f{PDFIUM_HYPHEN}]{{0,3}}\r?\n|(?={_STABLE}{{2}}))"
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
    """Clean a stream, yielding (original, cleaned) chunks that add up to `clean` of the whole."""
    context = ""
    waiting: list[str] = []

    def cleaned(chunk: str) -> tuple[str, str]:
        return chunk, clean(context + chunk, nfkc=nfkc)[len(clean(context, nfkc=nfkc)) :]

    for piece in pieces:
        if cut := _LAST_SAFE_CUT.search(piece):
            yield cleaned("".join([*waiting, piece[: cut.end()]]))
            context, waiting, piece = cut[0], [], piece[cut.end() :]
        waiting.append(piece)
    yield cleaned("".join(waiting))


def repairs(text: str) -> Counter[str]:
    """Return how many repairs of each kind `clean` makes in this text."""
    repaired = repair_characters(text)
    tidied = _tidy_whitespace(repaired)
    found = Counter(_replace_characters.found_in(text))

    def count_of(characters: Container[str]) -> int:
        return sum(number for character, number in found.items() if character in characters)

    counts = {
        "invisible characters dropped": count_of(INVISIBLES),
        "tatweels dropped": text.count(TATWEEL) - repaired.count(TATWEEL),
        "presentation forms and ligatures spelled out": count_of(PRESENTATION_FORMS),
        "radicals made ideographs": count_of(RADICALS),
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
    """Join one-character lines of an unspaced script, unless they look like a table's column."""
    lines = run[0].split("\n")
    mostly_unspaced = 2 * sum(bool(_UNSPACED.match(line)) for line in lines) > len(lines)
    is_varied = len(set(lines)) >= _MIN_LONE_LINES // 2
    return "".join(lines) if mostly_unspaced and is_varied else run[0]
