"""Taking running heads, page numbers, bullets, note marks and ruby out of an output.

Extractors put them anywhere, and the body may hold the same string. So only the copies beyond the
body's own count are removed, choosing those whose surrounding text is not in the body.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from pdfgauge.corpus.truth import OptionalPart
from pdfgauge.model.document import OptionalKind
from pdfgauge.scoring.line_breaks import would_glue
from pdfgauge.scoring.optional_patterns import INLINE_KINDS, NUMBER_ALONE, pattern_of
from pdfgauge.text.characters import ANY_NUMBER, HYPHENS, INVISIBLES, PDFIUM_HYPHEN

_CONTEXT_LENGTHS = (1, 2, 4, 8)
# The longer reach is slower, but passes the spaces that stand for a leader.
_CONTEXT_REACHES = (64, 400)
_NOT_CONTEXT = re.compile(rf"[{HYPHENS}\s{INVISIBLES}{PDFIUM_HYPHEN}]")
_HAS_WORD = re.compile(r"[^\W\d]{2}")
_BEFORE_DECIMALS = re.compile(r"(?<=\d)[.,]\d")
# Being part of one of the body's words or numbers counts as much as this many contexts.
_WHOLE_WORD_WEIGHT = 3
_MIN_DAMAGED_LENGTH = 6
_MAX_WORD = 30
_MIN_SIMILARITY = 0.6


def drop_optional(
    parts: Iterable[OptionalPart],
    truth: str,
    output: str,
    normalize: Callable[[str], str],
    *,
    keep_first: bool = False,
) -> str:
    """Return the output without the parts. With `keep_first`, each one's first copy stays."""
    allowed: Counter[tuple[str, OptionalKind]] = Counter()
    for part in parts:
        if text := " ".join(normalize(part.text).split()):
            allowed[text, part.kind] += part.count
    in_turn = sorted(allowed, key=lambda key: _precedence(*key))
    # A part may split the body's own copy of a word or title, which counts only once it is whole.
    again = [(text, kind) for text, kind in in_turn if _HAS_WORD.search(text)]
    for text, kind in [*in_turn, *again]:
        if not allowed[text, kind]:
            continue
        output, dropped = _drop_exact(
            text, kind, allowed[text, kind], truth, output, keep_first=keep_first
        )
        allowed[text, kind] -= dropped
    for (text, kind), count in allowed.items():
        if count and len(text) >= _MIN_DAMAGED_LENGTH and kind != "list-number":
            output = _shrink_damaged(text, count, truth, output)
    return output


def _precedence(text: str, kind: OptionalKind) -> tuple[int, bool, bool, bool]:
    """Put the longest first, since a page number may also be a digit of the running head."""
    return (
        0 if kind == "formula" else -len(text),
        text == ANY_NUMBER,
        kind in INLINE_KINDS,
        kind != "list-number",
    )


def _drop_exact(
    text: str, kind: OptionalKind, count: int, truth: str, output: str, *, keep_first: bool
) -> tuple[str, int]:
    pattern, inline = pattern_of(text, kind), kind in INLINE_KINDS
    if not (found := list(pattern.finditer(output))):
        return output, 0
    is_line_number = kind == "line-number"
    in_body = list((NUMBER_ALONE if is_line_number else pattern).finditer(truth))
    surplus = count if is_line_number else min(count, len(found) - len(in_body))
    if surplus <= 0:
        return output, 0
    if keep_first and in_body:
        del found[0]
    known = {context for match in in_body for context in _contexts(match)}
    found.sort(key=lambda match: _likeness_to_body(match, known, truth))
    dropped = (_spare_numbers(found, in_body, output) if is_line_number else found)[:surplus]
    pieces, done = [], 0
    for match in sorted(dropped, key=lambda match: match.start()):
        left = (
            _left_of_sign(match, truth) if kind == "formula" else _replacement(match, inline=inline)
        )
        pieces += [output[done : match.start()], left]
        done = match.end()
    return "".join(pieces) + output[done:], len(dropped)


def _likeness_to_body(
    match: re.Match[str], known: set[tuple[str, str]], truth: str
) -> tuple[int, int]:
    """Return a key that sorts first the copies that are least likely to be the body's own."""
    likeness, touching = len(known & _contexts(match)), _touching(match)
    is_in_word = touching and match[0].join(_rest_of_word(match)) in _words_of(truth)
    if is_in_word or _BEFORE_DECIMALS.match(match.string, match.end()):
        likeness += _WHOLE_WORD_WEIGHT
    return likeness, len(touching)


def _spare_numbers(
    found: list[re.Match[str]], in_body: list[re.Match[str]], output: str
) -> list[re.Match[str]]:
    """Return the numbers that the output has more often than the body.

    Wrapping can bring any number of the body to the edge of a line, where line numbers are sought.
    """
    left = Counter(NUMBER_ALONE.findall(output)) - Counter(match[0] for match in in_body)
    spare = []
    for match in found:
        if left[number := match[0].strip()]:
            left[number] -= 1
            spare.append(match)
    return spare


def _replacement(match: re.Match[str], *, inline: bool) -> str:
    """Return the text to leave in place of a dropped part.

    That is a line break if the part stands apart, nothing for an inline mark between other
    characters, and the touching characters of a part that corrupts a word, so that they count.
    """
    outside = [outer for outer, _ in _edges(match)]
    # A note mark may follow a word, but not split one or lengthen a number.
    is_inside = len(_touching(match)) > 1 or any(map(str.isdigit, outside))
    if inline and not (is_inside and match[0].isdecimal()):
        return "\n" if any(map(str.isspace, outside)) else ""
    # A page number glued to a word corrupts that word: one wrong character stays for it.
    return _touching(match)[: len(match[0])] or "\n"


def _left_of_sign(match: re.Match[str], truth: str) -> str:
    """Return nothing for a formula's character, unless it corrupts a word or number of the body."""
    word = "".join(_rest_of_word(match))
    return match[0] if match[0].isalnum() and word in _words_of(truth) else ""


def _rest_of_word(match: re.Match[str]) -> tuple[str, str]:
    """Return the letters and digits that directly precede a part, and those that follow it."""
    before = match.string[max(match.start() - _MAX_WORD, 0) : match.start()]
    after = match.string[match.end() : match.end() + _MAX_WORD]
    return re.split(r"\W", before)[-1], re.split(r"\W", after)[0]


@lru_cache(maxsize=1)
def _words_of(truth: str) -> set[str]:
    return set(re.findall(r"\w{2,}", truth))


def _edges(match: re.Match[str]) -> list[tuple[str, str]]:
    """Return, for each end of a part, the character outside it and the one inside."""
    text, start, end = match.string, match.start(), match.end()
    return [(text[start - 1 : start], text[start]), (text[end : end + 1], text[end - 1])]


def _touching(match: re.Match[str]) -> str:
    """Return the part's first and last character, if they are glued to a word of the body."""
    return "".join(inner for outer, inner in _edges(match) if would_glue(outer, inner))


def _contexts(match: re.Match[str]) -> set[tuple[str, str]]:
    """Return the texts of several lengths before a part, and after it, whatever their spacing."""
    for reach in _CONTEXT_REACHES:
        before = _NOT_CONTEXT.sub("", match.string[max(match.start() - reach, 0) : match.start()])
        after = _NOT_CONTEXT.sub("", match.string[match.end() : match.end() + reach])
        if before:
            break
    return {
        context
        for length in _CONTEXT_LENGTHS
        for context in ((before[-length:], ""), ("", after[:length]))
    }


def _shrink_damaged(text: str, count: int, truth: str, output: str) -> str:
    """Reduce each misread copy of a part to its wrong characters, so that only those count."""
    similar, in_body = _similar_lines(text, output), _similar_lines(text, truth)
    surplus = min(count, len(similar) - len(in_body))
    if surplus <= 0:
        return output
    # Each line keeps its end, since a form feed marks a page break.
    lines = output.splitlines(keepends=True)
    # Take the last ones: a title in the body comes before the running heads of later pages.
    body = _NOT_CONTEXT.sub("", truth)
    damaged = [index for index in similar if _NOT_CONTEXT.sub("", lines[index]) not in body]
    for index in damaged[-surplus:]:
        line = " ".join(lines[index].split())
        wrong = Levenshtein.editops(text, line)
        end = lines[index][len(lines[index].rstrip()) :]
        lines[index] = "".join(line[min(edit.dest_pos, len(line) - 1)] for edit in wrong) + end
    return "".join(lines)


def _similar_lines(text: str, whole: str) -> list[int]:
    matches = process.extract(
        text,
        _tidied_lines(whole),
        scorer=Levenshtein.normalized_similarity,
        score_cutoff=_MIN_SIMILARITY,
        limit=None,
    )
    return sorted(index for _, _, index in matches)


@lru_cache(maxsize=2)
def _tidied_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines()]
