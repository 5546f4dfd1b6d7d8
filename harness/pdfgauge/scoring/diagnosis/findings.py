"""What went wrong in plain words, each with an example from the texts and a remedy."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import regex

from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.diagnosis.attribution import Diagnosis
from pdfgauge.scoring.diagnosis.residual_edits import Spot
from pdfgauge.scoring.diagnosis.reversal import TurnedLine
from pdfgauge.scoring.metrics.row_recall import table_rows
from pdfgauge.scoring.metrics.value_recall import values_in
from pdfgauge.text import symptom_patterns
from pdfgauge.text.direction import RIGHT_TO_LEFT, reverse_word_order
from pdfgauge.text.findings import EXCERPT, Finding, findings_of, quote
from pdfgauge.text.lines import breaks_in_lone_runs, lines_of
from pdfgauge.text.scripts import script_of

_MAX_CANDIDATES = 200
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
        examples = {"no-text": f"nothing for {quote(truth)}"}
    if not diagnosis.counts["forms"]:
        examples.pop("width-changed", None)
    return findings_of(examples)


def _symptoms(truth: str, output: str) -> _Found:
    for kind, pattern in symptom_patterns.PATTERNS.items():
        if pattern is symptom_patterns.DETACHED_MARK and not _MARK.search(
            unicodedata.normalize("NFD", truth)
        ):
            continue
        if (found := pattern.search(output)) and (
            len(pattern.findall(output)) > len(pattern.findall(truth))
        ):
            yield kind, symptom_patterns.example_of(found)
    ours, theirs = (set(symptom_patterns.OTHER_WIDTH.findall(text)) for text in (truth, output))
    for wide in sorted(ours ^ theirs):
        if (narrow := unicodedata.normalize("NFKC", wide)) in (output if wide in ours else truth):
            yield (
                "width-changed",
                _instead(narrow, wide) if wide in ours else _instead(wide, narrow),
            )


def _direction(diagnosis: Diagnosis) -> _Found:
    truth, output = diagnosis.repaired.truth, diagnosis.repaired.output

    def clarity(line: TurnedLine) -> tuple[bool, int]:
        return line.after[:EXCERPT] in truth, min(len(line.before), EXCERPT)

    # Of each kind the last example stands.
    for line in sorted(diagnosis.turned[:_MAX_CANDIDATES], key=clarity):
        kind = "words-reversed" if line.turn is reverse_word_order else "letters-reversed"
        yield kind, _instead(line.before[-EXCERPT:], line.after[:EXCERPT])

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
        example = f"{quote(output, edit.output_place)} for {quote(truth, edit.truth_place)}"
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
        yield kind, f"{quote(before.text[-EXCERPT:])} comes before {quote(after.text)}"
    elif diagnosis.leftovers.counts["order"] > _BEYOND_CHANCE * diagnosis.counts.total():
        yield "out-of-order", _at(diagnosis.leftovers.spots["order"], diagnosis)

    if diagnosis.repeats:
        yield "text-doubled", quote(diagnosis.repeats[0].text)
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
        yield "one-character-a-line", quote("⏎".join(lines[min(lone) :][:8]))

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
    found = quote(repaired.output, edit.output_place)
    return f"{found} for {quote(repaired.truth, edit.truth_place)}"


def _instead(found: str, wanted: str) -> str:
    return f"{quote(found)} for {quote(wanted)}"
