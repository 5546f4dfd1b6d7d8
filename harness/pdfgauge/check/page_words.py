"""A page's text as the words that a reader sees, whatever its wrapping and its notation."""

import html
from typing import NamedTuple
from unicodedata import normalize

import regex

from pdfgauge.scoring.leaders import blank_leaders
from pdfgauge.scoring.order.letters import folded_letters
from pdfgauge.text.characters import (
    HYPHENS,
    INVISIBLES,
    NON_JOINER,
    PDFIUM_HYPHEN,
    UNSPACED_CLASS,
)
from pdfgauge.text.cleanup import repair_characters

_BLOCK_TAGS = "table|thead|tbody|tfoot|tr|td|th|caption|br|p|div|aside|[ou]l|li|h[1-6]|img"
# The parser of formats/ cannot say where in its source a word stands, so notation is matched here.
_PIECE = regex.compile(
    rf"""
    (?P<space>
        ^[ \t]*+ (?: [-=|:][-=|: \t]{{2,}}+(?=\r?$) | ```\w*+ )
        | ^[ \t]*+ (?: (?:\#{{1,6}}|>|[-+*])(?=[ \t]) )
        | [|•◦▪●■\uf0b7\uf0a7] | [_＿](?:[ ]?[_＿]){{2,}} | \\(?=\r?\n)
        | </?(?:{_BLOCK_TAGS})\b[^<>]*+> | <!--[^<>]*+> | !\[[^\[\]]*+\]\([^()]*+\)
    )
    | (?P<nothing>
        \*++ | `++ | ~~ | (?<![^\W_])_++ | _++(?![^\W_]) | </?(?:[biu]|em|strong|su[bp]|mark)>
        | \[(?=[^\[\]]*+\]\() | \]\([^()\s]*+\) | \\(?=[!-/:-@\[-`{{-~]) | [{INVISIBLES}]
    )
    | (?P<entity>&\#?\w{{2,8}};) | \X
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_BREAK = regex.compile(rf"[{HYPHENS}][^\S\n]*+\n\s*+|{PDFIUM_HYPHEN}\s*+|\u00ad")
# Lines wrap between any two characters of these scripts, so each is a word.
_LETTER = rf"[\p{{L}}\p{{N}}\p{{M}}{NON_JOINER}--[{UNSPACED_CLASS}\p{{Hangul}}]]"
_WORD = regex.compile(rf"(?V1){_LETTER}++(?:(?:{_BREAK.pattern}){_LETTER}++)*+|\S\p{{M}}*+")
_HYPHEN = regex.compile(f"[{HYPHENS}{PDFIUM_HYPHEN}]")


class PageWord(NamedTuple):
    """A word or a sign. `folded` is what is compared, and the offsets are those in its text."""

    folded: str
    start: int
    end: int
    # True if a line ends with a hyphen in it, which may or may not belong to the word.
    is_broken: bool


class VisibleText:
    """A text in NFC without its notation, which knows where each character was written."""

    def __init__(self, written: str) -> None:
        pieces: list[str] = []
        self._spans: list[tuple[int, int]] = []
        for match in _PIECE.finditer(written):
            seen = {"space": " ", "nothing": ""}.get(match.lastgroup or "")
            pieces.append(normalize("NFC", html.unescape(match[0])) if seen is None else seen)
            self._spans += [match.span()] * len(pieces[-1])
        self.text = "".join(pieces)

    def written_span(self, start: int, end: int) -> tuple[int, int]:
        return self._spans[start][0], self._spans[end - 1][1]


def words_of(visible: str) -> list[PageWord]:
    """Return the words of a visible text."""
    words = []
    for match in _WORD.finditer(blank_leaders(visible)):
        is_hyphen = _HYPHEN.fullmatch(match[0])
        if folded := "-" if is_hyphen else folded_letters(match[0]):
            is_broken = bool(_BREAK.match(visible, match.start()) or _BREAK.search(match[0]))
            words.append(PageWord(folded, *match.span(), is_broken))
    return words


def on_one_line(visible: str) -> str:
    """Return a visible text with single spaces, and none after a hyphen that ended a line."""
    return " ".join(_BREAK.sub("-", repair_characters(visible)).split())
