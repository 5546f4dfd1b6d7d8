"""Finding damage in a text whose truth is unknown. A sound text must raise nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import regex

from pdfgauge.text import symptom_patterns
from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS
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
_SENTENCE_END = rf"[{RIGHT_TO_LEFT_CLASS}]\p{{M}}*[.؟!:]"
_ENDS_A_SENTENCE = regex.compile(rf"{_SENTENCE_END}$")
_STARTS_WITH_AN_END = regex.compile(rf"\S*{_SENTENCE_END} .* ")
# Longer than any German compound, or than an Arabic or Hebrew word with all its affixes.
_GLUED = regex.compile(
    rf"(?V1)[\p{{Latin}}\p{{Cyrillic}}\p{{Greek}}]{{45,}}|[[{RIGHT_TO_LEFT_CLASS}]&&\p{{L}}]{{20,}}"
    r"|\p{Ll}{12,}[,.]\p{L}{12,}[,.]\p{L}{12,}"
)
_LETTERS_A_WORD = 6
_DOUBLED_LETTERS = regex.compile(r"(?:(\p{L})\1(?!\1)){5,}")
_REPEATED_LINE = regex.compile(
    r"(?<![^\n\f])((?=(?:\P{L}{0,3}\p{L}){10})[^\n\f\t]{12,100}?)\s{0,3}\1(?![^\n\f\r])"
)
_LETTER = regex.compile(r"\p{L}")
# Those that lie low in Unicode, where glyph numbers land.
_SCRIPT_NAMES = (
    "Greek Cyrillic Armenian Hebrew Arabic Syriac Thaana Nko Samaritan Devanagari Bengali Gurmukhi "
    "Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Tibetan Myanmar Georgian"
)
_SCRIPT = regex.compile("|".join(rf"(\p{{{name}}})" for name in _SCRIPT_NAMES.split()))
_LONG_WORD = regex.compile(r"[\p{L}\p{M}]{3,}")
_MIN_LONE_LINES = 12
_MIN_DETACHED_MARKS = 5
_WORDS_A_CHANCE_MATCH = 100
_Run = TypeVar("_Run", str, tuple[str, ...])
# Below this share of a text, these may be the author's: a refrain, a gene, a column of grades.
_TELLING_SHARE = 0.04


@dataclass(frozen=True)
class Symptom:
    """`share` is about how much of the text it spoils."""

    kind: str
    share: float
    example: str


def examine(text: str) -> list[Symptom]:
    if not (size := len("".join(text.split()))):
        return []
    repaired = repair_characters(text)
    lines = lines_of(repaired)
    found = [*_characters(text), *_reversal(lines), *_spacing(repaired, lines, size)]
    found += _junk(repaired)
    return [Symptom(kind, min(spoiled / size, 1), example) for kind, spoiled, example in found]


def reversal_against(reference: str, text: str) -> Iterator[tuple[str, str]]:
    """Kinds with examples: words, and pairs of them, that a sound reference has only backwards."""
    ours, theirs = (
        [
            _RIGHT_TO_LEFT_WORD.findall(_MARKS.sub("", line))
            for line in lines_of(repair_characters(each))
        ]
        for each in (reference, text)
    )
    known, words = ([word for line in lines for word in line] for lines in (ours, theirs))
    least = max(2, len(words) // _WORDS_A_CHANCE_MATCH)
    if len(turned := _only_backwards(words, known, shortest=3)) >= least:
        yield "letters-reversed", f"{quote(turned[0])} for {quote(turned[0][::-1])}"
    pairs = [pair for line in theirs for pair in pairwise(line)]
    if len(swapped := _only_backwards(pairs, pairwise(known), shortest=2)) > least:
        first, second = swapped[0]
        yield "words-reversed", f"{quote(f'{first} {second}')} for {quote(f'{second} {first}')}"


def _only_backwards(items: Sequence[_Run], known: Iterable[_Run], shortest: int) -> list[_Run]:
    have = set(known)
    return [
        each for each in items if len(each) >= shortest and each not in have and each[::-1] in have
    ]


_Found = Iterator[tuple[str, int, str]]


def _characters(text: str) -> _Found:
    for kind in ("unmapped-glyphs", "presentation-forms", "radicals", "invisible-characters"):
        found = (pattern := symptom_patterns.PATTERNS[kind]).search(text)
        # A tatweel that is not between letters is spelling.
        if found and (kind != "invisible-characters" or _has_invisibles(text)):
            yield kind, sum(map(len, pattern.findall(text))), symptom_patterns.example_of(found)
    # A grave accent after a word closes a piece of code.
    detached = [each for each in symptom_patterns.DETACHED_MARK.finditer(text) if each[0] != "`"]
    if len(detached) >= _MIN_DETACHED_MARKS:
        yield "marks-detached", 2 * len(detached), symptom_patterns.example_of(detached[0])


def _has_invisibles(text: str) -> bool:
    return bool(repairs(text).keys() & {"invisible characters dropped", "tatweels dropped"})


def _reversal(lines: list[str]) -> _Found:
    backwards, evidence, with_words = [], 0, []
    for line in lines:
        if words := _RIGHT_TO_LEFT_WORD.findall(_MARKS.sub("", line)):
            with_words.append(line)
            ahead = sum(bool(_FORWARDS.fullmatch(word)) for word in words)
            behind = sum(bool(_FORWARDS.fullmatch(word[::-1])) for word in words)
            if behind > 2 * ahead:
                backwards.append(line)
                evidence += behind - ahead
    spoiled = sum(map(len, backwards))
    if evidence >= 2 and spoiled > _TELLING_SHARE * sum(map(len, with_words)):
        yield "letters-reversed", spoiled, quote(max(backwards, key=len))
        return
    # A paragraph's last line ends with a full stop, unless one of these has moved it.
    least = 2 + sum(bool(_ENDS_A_SENTENCE.search(line)) for line in with_words)
    if len(turned := list(filter(_STARTS_WITH_AN_END.match, with_words))) > least:
        yield "words-reversed", sum(map(len, with_words)), quote(turned[0])
    elif (
        len(moved := list(filter(symptom_patterns.PUNCTUATION_BEFORE_WORD.match, with_words)))
        >= least
    ):
        yield "punctuation-wrong-side", 2 * len(moved), quote(moved[0])


def _spacing(text: str, lines: list[str], size: int) -> _Found:
    lone = [index for index in breaks_in_lone_runs(lines) if _LETTER.match(lines[index])]
    if len(lone) >= max(_MIN_LONE_LINES, _TELLING_SHARE * size):
        yield "one-character-a-line", len(lone), quote("⏎".join(lines[min(lone) :][:8]))
    glued = _GLUED.findall(text)
    if (letters := sum(map(len, glued))) > _TELLING_SHARE * size:
        yield "words-glued", letters // _LETTERS_A_WORD, quote(glued[0])
    repeated = [each[0] for each in _REPEATED_LINE.finditer(text)]
    doubled = [each[0] for each in _DOUBLED_LETTERS.finditer(text)]
    # One line twice may be meant.
    doubled += repeated if len(set(repeated)) > 1 else []
    if 2 * (letters := sum(map(len, doubled))) > _TELLING_SHARE * size:
        yield "text-doubled", letters // 2, quote(doubled[0])


def mixed_words(text: str) -> list[str]:
    """Glyph numbers that are taken for characters give words that mix unrelated scripts."""
    if len({each.lastindex for each in _SCRIPT.finditer("".join(set(text)))}) < 2:
        return []
    return [
        word
        for word in _LONG_WORD.findall(text)
        if not word.isascii() and len({each.lastindex for each in _SCRIPT.finditer(word)}) > 1
    ]


def _junk(text: str) -> _Found:
    mixed = mixed_words(text)
    letters = sum(map(len, _LONG_WORD.findall(text))) if mixed else 0
    if len(mixed) >= 3 and sum(map(len, mixed)) > 0.2 * letters:
        yield "characters-wrong", letters, quote(max(mixed, key=len))
