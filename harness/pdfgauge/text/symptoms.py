"""Finding damage in a text whose truth is unknown. An undamaged text must show no symptom."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TypeVar

import regex

from pdfgauge.text import symptom_patterns
from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS, length_without_spaces
from pdfgauge.text.cleanup import repair_characters, repairs
from pdfgauge.text.findings import quote
from pdfgauge.text.lines import breaks_in_lone_runs, lines_of

_RIGHT_TO_LEFT_WORD = regex.compile(rf"(?V1)[[{RIGHT_TO_LEFT_CLASS}]&&\p{{L}}]{{2,}}")
_MARKS = regex.compile(r"\p{M}+")
# How words begin and end, as they seldom do backwards: the Arabic article and feminine ending,
# Hebrew's final letters, and the commonest short words of Arabic, Persian and Hebrew.
_FORWARDS = regex.compile(
    r"[وبف]?ال...+|.+[ةىךםןףץ]|في|من|عن|از|که|در|را|این|است|برای|شد|می\w*|\w+های|של|את|על"
)
_WORD_END = rf"[{RIGHT_TO_LEFT_CLASS}]\p{{M}}*"
_ENDS_A_SENTENCE = regex.compile(rf"{_WORD_END}[.؟!:]$")
# A first word with a colon is a label, as on a form.
_STARTS_WITH_AN_END = regex.compile(rf"\S*{_WORD_END}[.؟!] .* ")
# Longer than any German compound, or than an Arabic or Hebrew word with all its affixes.
_GLUED = regex.compile(
    rf"(?V1)[\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}]{{45,}}|[[{RIGHT_TO_LEFT_CLASS}]&&\p{{L}}]{{20,}}"
    r"|\p{Ll}{12,}[,.]\p{L}{12,}[,.]\p{L}{12,}"
)
_LETTERS_PER_WORD = 6
_DOUBLED_LETTERS = regex.compile(r"(?:(\p{L})\1(?!\1)){5,}")
_REPEATED_LINE = regex.compile(
    r"(?<![^\n\f])((?=(?:\P{L}{0,3}\p{L}){10})[^\n\f\t]{12,100}?)\s{0,3}\1(?![^\n\f\r])"
)
_LETTER = regex.compile(r"\p{L}")
# These scripts have low code points, where glyph numbers that are taken for characters land.
_SCRIPT_NAMES = (
    "Greek Cyrillic Armenian Hebrew Arabic Syriac Thaana Nko Samaritan Devanagari Bengali Gurmukhi "
    "Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar Georgian"
)
_SCRIPT = regex.compile("|".join(rf"(\p{{{name}}})" for name in _SCRIPT_NAMES.split()))
_LONG_WORD = regex.compile(r"[\p{L}\p{M}]{3,}")
_MIN_LONE_LINES = 12
_MIN_DETACHED_MARKS = 5
_WORDS_PER_CHANCE_MATCH = 100
_Reversible = TypeVar("_Reversible", str, tuple[str, ...])
# Below this share of a text, these may be the author's: a refrain, a gene, a column of grades.
_MIN_SHARE = 0.04


@dataclass(frozen=True)
class Symptom:
    """A sign of damage. `share` estimates how much of the text it affects."""

    kind: str
    share: float
    example: str


def examine(text: str) -> list[Symptom]:
    if not (size := length_without_spaces(text)):
        return []
    repaired = repair_characters(text)
    lines = lines_of(repaired)
    found = [*_characters(text), *_reversal(lines), *_spacing(repaired, lines, size)]
    found += _mixed_scripts(repaired)
    return [Symptom(kind, min(damaged / size, 1), example) for kind, damaged, example in found]


def reversal_against(reference: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield a kind and an example if the text reverses the reference's letters or word order."""
    known = list(chain.from_iterable(_words_by_line(reference)))
    lines = _words_by_line(text)
    words = list(chain.from_iterable(lines))
    minimum = max(2, len(words) // _WORDS_PER_CHANCE_MATCH)
    if len(flipped := _only_backwards(words, known, shortest=3)) >= minimum:
        yield "letters-reversed", f"{quote(flipped[0])} for {quote(flipped[0][::-1])}"
    pairs = [pair for line in lines for pair in pairwise(line)]
    if len(swapped := _only_backwards(pairs, pairwise(known), shortest=2)) > minimum:
        first, second = swapped[0]
        yield "words-reversed", f"{quote(f'{first} {second}')} for {quote(f'{second} {first}')}"


def _words_by_line(text: str) -> list[list[str]]:
    return list(map(_right_to_left_words, lines_of(repair_characters(text))))


def _right_to_left_words(line: str) -> list[str]:
    return _RIGHT_TO_LEFT_WORD.findall(_MARKS.sub("", line))


def _only_backwards(
    items: Sequence[_Reversible], known: Iterable[_Reversible], shortest: int
) -> list[_Reversible]:
    seen = set(known)
    return [
        item for item in items if len(item) >= shortest and item not in seen and item[::-1] in seen
    ]


# Each symptom's kind, the number of characters that it affects, and an example.
_Found = Iterator[tuple[str, int, str]]


def _characters(text: str) -> _Found:
    for kind in ("unmapped-glyphs", "presentation-forms", "radicals", "invisible-characters"):
        found = (pattern := symptom_patterns.PATTERNS[kind]).search(text)
        # A tatweel that is not between letters is part of the text.
        if found and (kind != "invisible-characters" or _has_invisibles(text)):
            yield kind, sum(map(len, pattern.findall(text))), symptom_patterns.example_of(found)
    # A grave accent after a word closes a piece of code.
    detached = [mark for mark in symptom_patterns.DETACHED_MARK.finditer(text) if mark[0] != "`"]
    if len(detached) >= _MIN_DETACHED_MARKS:
        yield "marks-detached", 2 * len(detached), symptom_patterns.example_of(detached[0])


def _has_invisibles(text: str) -> bool:
    return bool(repairs(text).keys() & {"invisible characters dropped", "tatweels dropped"})


def _reversal(lines: list[str]) -> _Found:
    backwards, evidence, with_words = [], 0, []
    for line in lines:
        if words := _right_to_left_words(line):
            with_words.append(line)
            ahead = sum(bool(_FORWARDS.fullmatch(word)) for word in words)
            behind = sum(bool(_FORWARDS.fullmatch(word[::-1])) for word in words)
            if behind > 2 * ahead:
                backwards.append(line)
                evidence += behind - ahead
    damaged = sum(map(len, backwards))
    if evidence >= 2 and damaged > _MIN_SHARE * sum(map(len, with_words)):
        yield "letters-reversed", damaged, quote(max(backwards, key=len))
        return
    # A paragraph's last line ends with a full stop, unless one of these has moved it.
    minimum = 2 + sum(bool(_ENDS_A_SENTENCE.search(line)) for line in with_words)
    if len(flipped := list(filter(_STARTS_WITH_AN_END.match, with_words))) > minimum:
        yield "words-reversed", sum(map(len, with_words)), quote(flipped[0])
        return
    moved = list(filter(symptom_patterns.PUNCTUATION_BEFORE_WORD.match, with_words))
    if len(moved) >= minimum:
        yield "punctuation-wrong-side", 2 * len(moved), quote(moved[0])


def _spacing(text: str, lines: list[str], size: int) -> _Found:
    lone = [index for index in breaks_in_lone_runs(lines) if _LETTER.match(lines[index])]
    if len(lone) >= max(_MIN_LONE_LINES, _MIN_SHARE * size):
        yield "one-character-a-line", len(lone), quote("⏎".join(lines[min(lone) :][:8]))
    glued = _GLUED.findall(text)
    if (letters := sum(map(len, glued))) > _MIN_SHARE * size:
        yield "words-glued", letters // _LETTERS_PER_WORD, quote(glued[0])
    repeated = [match[0] for match in _REPEATED_LINE.finditer(text)]
    doubled = [match[0] for match in _DOUBLED_LETTERS.finditer(text)]
    # One line twice may be meant.
    doubled += repeated if len(set(repeated)) > 1 else []
    if 2 * (letters := sum(map(len, doubled))) > _MIN_SHARE * size:
        yield "text-doubled", letters // 2, quote(doubled[0])


def mixed_words(text: str) -> list[str]:
    """Return the words that mix unrelated scripts, as glyph numbers taken for characters do."""
    if len({match.lastindex for match in _SCRIPT.finditer("".join(set(text)))}) < 2:
        return []
    return [
        word
        for word in _LONG_WORD.findall(text)
        if not word.isascii() and len({match.lastindex for match in _SCRIPT.finditer(word)}) > 1
    ]


def _mixed_scripts(text: str) -> _Found:
    mixed = mixed_words(text)
    letters = sum(map(len, _LONG_WORD.findall(text))) if mixed else 0
    if len(mixed) >= 3 and sum(map(len, mixed)) > 0.2 * letters:
        yield "characters-wrong", letters, quote(max(mixed, key=len))
