"""Keeping text as text in GitHub's Markdown, with a backslash only where it could be markup."""

import re
from collections.abc import Iterator

import regex

# Each pattern matches the character that gets the backslash.
_INLINE = regex.compile(
    r"\\(?=[[:punct:]]|\s*$)"
    r"|&(?=#?\w{1,32};)"
    r"|\](?=\()"
    r"|(?<=\[)\^",
    regex.MULTILINE | regex.ASCII,
)
_TAG_START = re.compile(r"<(?=[A-Za-z/!?]|[^\s<>@]{1,64}@)")
_BLOCK_START = regex.compile(
    r"^(?:#(?=#{0,5}(?: |$))"  # A heading
    r"|>|<(?=[A-Za-z/!?])"  # A quotation, or HTML
    r"|[-+*](?= |$)|[0-9]{1,9}\K[.)](?= |$)"  # A list item
    r"|([-*_])(?=(?: *\1){2,}+ *$)"  # A rule
    r"|\A\[(?=[ xX]\](?:\s|$)|(?s:.*)\]:))",  # A task, or a link's definition
    regex.MULTILINE,
)
# Below a line of text, these make it a heading or a table's head.
_UNDERLINE = regex.compile(r"(?<=\n)(?:=(?==*+ *$)|[-|:](?=[-|: ]*+$))", regex.MULTILINE)
_FENCE = regex.compile(r"^(?:`{3,}|~{3,})", regex.MULTILINE)
_CLOSING_HASHES = regex.compile(r"(?<=^| )#(?=#*+$)")
_RUN = re.compile(r"\*+|_+|~+|`+|\$+")
_TEX = re.compile(r"[\\^]|_[{0-9]|\$\$")
# Any run of white space but a single plain space.
_SPACES = re.compile(r"[^\S\n\u00a0\u202f\u3000](?:[^\S\n\u00a0\u202f\u3000]+|(?<! ))")
# All inline markup has one of these, and most text has none.
_INLINE_SIGN = re.compile(r"[\\&\]^<*_~`$]")


def paragraph_lines(text: str) -> list[str]:
    """Return the escaped lines of a paragraph or a list item, none of them empty."""
    text = "\n".join(filter(None, map(str.strip, _SPACES.sub(" ", text).split("\n"))))
    places = _places(_BLOCK_START, text) | _places(_UNDERLINE, text)
    places.update(place for fence in _FENCE.finditer(text) for place in range(*fence.span()))
    return _escaped(text, places).split("\n")


def heading_text(text: str) -> str:
    text = one_line(text)
    return _escaped(text, _places(_CLOSING_HASHES, text))


def cell_text(text: str) -> str:
    return _escaped(one_line(text), set()).replace("|", r"\|")


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text.replace("\n", " ")).strip()


def _places(pattern: regex.Pattern[str], text: str) -> set[int]:
    return {found.start() for found in pattern.finditer(text)}


def _escaped(text: str, places: set[int]) -> str:
    """Return the text with a backslash at these places, and before all inline markup."""
    if not places and not _INLINE_SIGN.search(text):
        return text
    places |= _places(_INLINE, text)
    places.update(found.start() for found in _TAG_START.finditer(text, 0, text.rfind(">") + 1))
    places.update(_paired_delimiters(text))
    cuts = sorted(places)
    return "\\".join(text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))


def _paired_delimiters(text: str) -> Iterator[int]:
    """Yield the places of each sign that could open emphasis, code or a formula, and close it."""
    runs: dict[str, list[re.Match[str]]] = {}
    for run in _RUN.finditer(text):
        runs.setdefault(run[0][0], []).append(run)
    for sign, own in runs.items():
        sides = [(run, *_opens_and_closes(run, text)) for run in own]
        first = next((run.start() for run, opens, _ in sides if opens), len(text))
        is_paired = any(closes and run.start() > first for run, _, closes in sides)
        if is_paired or (sign == "$" and _TEX.search(text, own[0].start(), own[-1].end())):
            for run, opens, closes in sides:
                yield from range(*run.span()) if opens or closes else ()


def _opens_and_closes(run: re.Match[str], text: str) -> tuple[bool, bool]:
    before, after = text[run.start() - 1 : run.start()] or " ", text[run.end() : run.end() + 1]
    follows_text, leads_text = before not in " \n", after not in " \n"
    match run[0][0]:
        case "`":
            return True, True
        case "$":
            # As in pandoc, a dollar sign before a digit ends no formula.
            return True, follows_text and not after.isdecimal()
        case "_":
            return leads_text and not before.isalnum(), follows_text and not after.isalnum()
    return leads_text, follows_text
