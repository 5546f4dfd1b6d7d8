"""What went wrong in plain words, each with an example from the texts and a remedy."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from pdfgauge.scoring.cause import Cause
from pdfgauge.scoring.causes import Diagnosis
from pdfgauge.scoring.layout import breaks_in_lone_runs, lines_of
from pdfgauge.scoring.leftovers import Spot
from pdfgauge.scoring.rows import table_rows
from pdfgauge.scoring.unreversing import TurnedLine
from pdfgauge.scoring.values import values_in
from pdfgauge.text import symptoms
from pdfgauge.text.direction import RIGHT_TO_LEFT, reverse_word_order
from pdfgauge.text.display import printable
from pdfgauge.text.scripts import script_of

_CLEAN = "run `pdfgauge clean` on the output"
_OTHER = "use another backend"
_OTHER_OR_OCR = "use another backend; if all fail alike, use OCR"

KINDS = {
    "no-text": ("No text came out: the PDF has no text layer that this backend reads", "use OCR"),
    "unmapped-glyphs": ("Glyphs came out without their characters", _OTHER_OR_OCR),
    "letters-reversed": ("Letters are in reverse order", _OTHER),
    "words-reversed": ("Words are in reverse order", _OTHER),
    "columns-interleaved": ("Lines of different columns are interleaved", _OTHER),
    "vertical-read-across": ("Vertical text was read across its lines", _OTHER),
    "out-of-order": ("Text is out of order", _OTHER),
    "one-character-a-line": ("There is one character on each line", _CLEAN),
    "text-doubled": ("Text came out twice", _OTHER),
    "digits-reversed": ("The digits of a number are reversed", _OTHER),
    "cells-glued": ("Neighbouring cells or numbers are glued together", _OTHER),
    "lam-alef-swapped": ("Lam and alef are swapped", _OTHER_OR_OCR),
    "brackets-mirrored": ("Brackets face the wrong way", _OTHER),
    "punctuation-wrong-side": ("Punctuation is on the wrong side of its word", _OTHER),
    "marks-detached": ("Vowel marks or accents are detached from their letters", _OTHER),
    "presentation-forms": ("Presentation forms or ligatures stand for plain letters", _CLEAN),
    "radicals": ("Radicals stand for the ideographs that they look like", _CLEAN),
    "invisible-characters": ("Invisible characters or tatweel were added", _CLEAN),
    "soft-hyphens": ("Soft hyphens split words inside a line", "remove U+00AD from the output"),
    "width-changed": (
        "Full-width and half-width characters are exchanged",
        "apply NFKC to both the output and your queries",
    ),
    "text-missing": ("Text is missing", _OTHER_OR_OCR),
    "text-added": ("There is text that the truth lacks", None),
    "characters-wrong": ("Characters came out as other characters", _OTHER_OR_OCR),
    "spaces-wrong": ("Spaces were added or lost", None),
}

_EXCERPT = 30
_MOST_CANDIDATES = 200
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MARK = regex.compile(r"\p{M}")
_LAM_ALEF = regex.compile("(ل)([اأإآ])")
_NEIGHBOURING_NUMBERS = regex.compile(r"(?<!\S)(\S*\d) (?=(\d\S*))")
# Fewer returns to an earlier place are a few misplaced blocks, not columns read line by line.
_INTERLEAVING_RETURNS = 3
_LONGEST_LINE = 130
# The share of a text that is misplaced in pieces too small to put back.
_SCRAMBLED = 0.4
# Any damage now and then doubles a letter, loses one, or leaves one alone on its line.
_BEYOND_CHANCE = 0.15

_Found = Iterator[tuple[str, str]]


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    example: str
    remedy: str | None


def find(truth: str, output: str, diagnosis: Diagnosis) -> list[Finding]:
    """At most one finding of each kind, the gravest first."""
    if output.strip():
        examples = dict(
            [
                *_symptoms(truth, output),
                *_direction(diagnosis),
                *_order(diagnosis),
                *_spacing(truth, output, diagnosis),
                *_plain_errors(diagnosis),
            ]
        )
    else:
        examples = {"no-text": f"nothing for {_quote(truth)}"}
    if not diagnosis.counts["forms"]:
        examples.pop("width-changed", None)
    return [
        Finding(kind, message, examples[kind], remedy)
        for kind, (message, remedy) in KINDS.items()
        if kind in examples
    ]


def _symptoms(truth: str, output: str) -> _Found:
    patterns: dict[str, re.Pattern[str] | regex.Pattern[str]] = {
        "unmapped-glyphs": symptoms.UNMAPPED,
        "presentation-forms": symptoms.PRESENTATION_FORM,
        "radicals": symptoms.RADICAL,
        "invisible-characters": symptoms.CONTROL_OR_TATWEEL,
        "soft-hyphens": symptoms.INNER_SOFT_HYPHEN,
        "marks-detached": symptoms.DETACHED_MARK,
        "punctuation-wrong-side": symptoms.PUNCTUATION_BEFORE_WORD,
    }
    for kind, pattern in patterns.items():
        if pattern is symptoms.DETACHED_MARK and not _MARK.search(
            unicodedata.normalize("NFD", truth)
        ):
            continue
        if (found := pattern.search(output)) and (
            len(pattern.findall(output)) > len(pattern.findall(truth))
        ):
            what = found[0] if len(found[0]) > 1 else f"U+{ord(found[0]):04X}"
            yield kind, f"{what} in {_quote(output, found.start())}"
    ours, theirs = (set(symptoms.OTHER_WIDTH.findall(text)) for text in (truth, output))
    for wide in sorted(ours ^ theirs):
        if (narrow := unicodedata.normalize("NFKC", wide)) in (output if wide in ours else truth):
            yield (
                "width-changed",
                _instead(narrow, wide) if wide in ours else _instead(wide, narrow),
            )


def _direction(diagnosis: Diagnosis) -> _Found:
    truth, output = diagnosis.repaired.truth, diagnosis.repaired.output

    def clarity(line: TurnedLine) -> tuple[bool, int]:
        return line.after[:_EXCERPT] in truth, min(len(line.before), _EXCERPT)

    # Of each kind the last example stands.
    for line in sorted(diagnosis.turned[:_MOST_CANDIDATES], key=clarity):
        kind = "words-reversed" if line.turn is reverse_word_order else "letters-reversed"
        yield kind, _instead(line.before[-_EXCERPT:], line.after[:_EXCERPT])

    ours, theirs = set(values_in(truth)), set(values_in(output))
    strange = theirs - ours
    for value in sorted(ours - theirs, key=lambda value: (len(value), value)):
        if value[::-1] in strange and (len(value) > 2 or RIGHT_TO_LEFT.search(truth)):
            yield "digits-reversed", _instead(value[::-1], value)
    if _LAM_ALEF.search(truth):
        ours, theirs = set(_WORD.findall(truth)), set(_WORD.findall(output))
        for word in sorted(ours - theirs):
            if (swapped := _LAM_ALEF.sub(r"\2\1", word)) in theirs and swapped not in ours:
                yield "lam-alef-swapped", _instead(swapped, word)
    if edit := diagnosis.leftovers.mirrored:
        example = f"{_quote(output, edit.output_place)} for {_quote(truth, edit.truth_place)}"
        yield "brackets-mirrored", example


def _order(diagnosis: Diagnosis) -> _Found:
    pieces = diagnosis.misplaced
    returns = [pair for pair in pairwise(pieces) if pair[1].place < pair[0].place]
    truth, output = diagnosis.repaired.truth, diagnosis.repaired.output
    if diagnosis.leftovers.counts["order"] > _SCRAMBLED * len(truth):
        is_vertical = script_of(truth) in ("japanese", "chinese")
        example = _instead(output[len(output) // 2 :], truth[len(truth) // 2 :])
        yield "vertical-read-across" if is_vertical else "out-of-order", example
    elif returns:
        # Interleaved columns go back by more than a line, to just where they left off.
        line = min(_LONGEST_LINE, len(truth) // 4)
        ends: set[int] = set()
        resumed = 0
        for before, after in pairwise(pieces):
            ends.add(before.place + before.length)
            resumed += before.place - after.place > line and after.place in ends
        kind = "columns-interleaved" if resumed >= _INTERLEAVING_RETURNS else "out-of-order"
        before, after = returns[0]
        yield kind, f"{_quote(before.text[-_EXCERPT:])} comes before {_quote(after.text)}"
    elif diagnosis.leftovers.counts["order"] > _BEYOND_CHANCE * diagnosis.counts.total():
        yield "out-of-order", _at(diagnosis.leftovers.spots["order"], diagnosis)

    if diagnosis.repeats:
        yield "text-doubled", _quote(diagnosis.repeats[0].text)
    elif diagnosis.counts["duplicated"] > _BEYOND_CHANCE * diagnosis.counts.total():
        yield "text-doubled", _at(diagnosis.leftovers.spots["duplicated"], diagnosis)


def _spacing(truth: str, output: str, diagnosis: Diagnosis) -> _Found:
    ours, theirs = diagnosis.repaired.truth, diagnosis.repaired.output
    explained = False
    lines = lines_of(output)
    lone = breaks_in_lone_runs(lines)
    added = len(lone) - len(breaks_in_lone_runs(lines_of(truth)))
    if added > _BEYOND_CHANCE * len(lines):
        explained = True
        yield "one-character-a-line", _quote("⏎".join(lines[min(lone) :][:8]))

    if not diagnosis.counts["spacing"]:
        return
    new_words = " ".join(set(theirs.split()) - set(ours.split()))
    cells = [pair for row in table_rows(truth) for pair in pairwise(row.cells)]
    for first, second in cells + _NEIGHBOURING_NUMBERS.findall(ours):
        if (glued := first.split()[-1] + second.split()[0]) in new_words and glued not in ours:
            yield "cells-glued", _instead(first + second, f"{first} {second}")
            return
    if not explained:
        yield "spaces-wrong", _at(diagnosis.leftovers.spots["spacing"], diagnosis)


def _plain_errors(diagnosis: Diagnosis) -> _Found:
    kinds: dict[Cause, str] = {
        "missing": "text-missing",
        "extra": "text-added",
        "misread": "characters-wrong",
    }
    for cause, kind in kinds.items():
        if diagnosis.counts[cause] > _BEYOND_CHANCE * diagnosis.counts.total():
            yield kind, _at(diagnosis.leftovers.spots[cause], diagnosis)


def _at(spot: Spot, diagnosis: Diagnosis) -> str:
    edit, repaired = spot.edits[0], diagnosis.repaired
    found = _quote(repaired.output, edit.output_place)
    return f"{found} for {_quote(repaired.truth, edit.truth_place)}"


def _instead(found: str, wanted: str) -> str:
    return f"{_quote(found)} for {_quote(wanted)}"


def _quote(text: str, around: int = 0) -> str:
    start = max(around - _EXCERPT // 3, 0)
    excerpt = " ".join(text[start : start + 4 * _EXCERPT].split())[:_EXCERPT]
    return f"“{printable(excerpt)}”"
