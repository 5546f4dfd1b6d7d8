"""Turning a diagnosis into findings: plain statements, each with an example and a remedy."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import regex

from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.diagnosis.attribution import Diagnosis
from pdfgauge.scoring.diagnosis.residual_edits import Edit
from pdfgauge.scoring.diagnosis.reversal import ReversedLine
from pdfgauge.scoring.metrics.cer_unordered import unordered_cer
from pdfgauge.scoring.metrics.row_recall import table_rows
from pdfgauge.scoring.values import values_in
from pdfgauge.text import symptom_patterns
from pdfgauge.text.direction import RIGHT_TO_LEFT, reverse_word_order
from pdfgauge.text.findings import EXCERPT, quote
from pdfgauge.text.folding import straighten_quotes
from pdfgauge.text.lines import breaks_in_lone_runs, lines_of
from pdfgauge.text.scripts import script_of

_MAX_CANDIDATES = 200
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_MARK = regex.compile(r"\p{M}")
_LAM_ALEF = regex.compile("(ل)([اأإآ])")
_NEIGHBOURING_NUMBERS = regex.compile(r"(?<!\S)(\S*\d) (?=(\d\S*))")
# Fewer returns to an earlier place are a few misplaced blocks, not columns read line by line.
_INTERLEAVING_RETURNS = 3
_MAX_LINE_LENGTH = 130
# The share of a text that is misplaced in fragments too small to reorder.
_MIN_SCRAMBLED_SHARE = 0.4
# Any damage now and then doubles a letter, loses one, or leaves one alone on its line.
_BEYOND_CHANCE = 0.15

_Examples = Iterator[tuple[str, str]]


def text_examples(comparison: Comparison, diagnosis: Diagnosis) -> dict[str, str]:
    """Return an example of each kind of damage to the text."""
    truth, output = comparison.strict_lines
    if not output.strip():
        return {"no-text": f"nothing for {quote(truth)}"}
    examples = dict(_symptoms(truth, output)) | dict(_direction(diagnosis))
    examples |= dict(_order(comparison, diagnosis)) | dict(_spacing(truth, output, diagnosis))
    examples |= dict(_plain_errors(diagnosis)) | dict(_passages(comparison))
    examples |= dict(_signs(comparison))
    if examples.keys() & {"page-missing", "passage-missing"}:
        examples.pop("text-missing", None)
    if not diagnosis.counts["forms"]:
        examples.pop("width-changed", None)
        examples.pop("quotes-changed", None)
    return examples


def _symptoms(truth: str, output: str) -> _Examples:
    for kind, pattern in symptom_patterns.PATTERNS.items():
        if pattern is symptom_patterns.DETACHED_MARK and not _MARK.search(
            unicodedata.normalize("NFD", truth)
        ):
            continue
        if (found := pattern.search(output)) and (
            len(pattern.findall(output)) > len(pattern.findall(truth))
        ):
            yield kind, symptom_patterns.example_of(found)
    expected, actual = (set(symptom_patterns.OTHER_WIDTH.findall(text)) for text in (truth, output))
    for wide in sorted(expected ^ actual):
        narrow = unicodedata.normalize("NFKC", wide)
        if wide in expected and narrow in output:
            yield "width-changed", _example(narrow, wide)
        elif wide in actual and narrow in truth:
            yield "width-changed", _example(wide, narrow)
    for curly in straighten_quotes.found_in(output + truth):
        if (curly in output) != (curly in truth):
            pair = curly, straighten_quotes(curly)
            yield "quotes-changed", _example(*(pair if curly in output else pair[::-1]))
            break


def _direction(diagnosis: Diagnosis) -> _Examples:
    truth, output = diagnosis.repaired.truth, diagnosis.repaired.output

    def clarity(line: ReversedLine) -> tuple[bool, int]:
        return line.after[:EXCERPT] in truth, min(len(line.before), EXCERPT)

    # The last example of each kind is kept, so the clearest comes last.
    for line in sorted(diagnosis.reversed_lines[:_MAX_CANDIDATES], key=clarity):
        kind = "words-reversed" if line.reversal is reverse_word_order else "letters-reversed"
        yield kind, _example(line.before[-EXCERPT:], line.after[:EXCERPT])

    expected, actual = set(values_in(truth)), set(values_in(output))
    unexpected = actual - expected
    for value in sorted(expected - actual, key=lambda value: (len(value), value)):
        if value[::-1] in unexpected and (len(value) > 2 or RIGHT_TO_LEFT.search(truth)):
            yield "digits-reversed", _example(value[::-1], value)
    if _LAM_ALEF.search(truth):
        expected, actual = set(_WORD.findall(truth)), set(_WORD.findall(output))
        for word in sorted(expected - actual):
            if (swapped := _LAM_ALEF.sub(r"\2\1", word)) in actual and swapped not in expected:
                yield "lam-alef-swapped", _example(swapped, word)
    if edit := diagnosis.residual.mirrored:
        yield "brackets-mirrored", _example_at(edit, diagnosis)


def _order(comparison: Comparison, diagnosis: Diagnosis) -> _Examples:
    blocks = diagnosis.misplaced
    returns = [pair for pair in pairwise(blocks) if pair[1].place < pair[0].place]
    truth, output = diagnosis.repaired.truth, diagnosis.repaired.output
    is_scrambled = diagnosis.residual.counts["order"] > _MIN_SCRAMBLED_SHARE * len(truth)
    # Text that sorting its lines repairs was not read across them.
    if is_scrambled and unordered_cer(comparison) > _BEYOND_CHANCE:
        is_vertical = script_of(truth) in ("japanese", "chinese")
        example = _example(output[len(output) // 2 :], truth[len(truth) // 2 :])
        yield "vertical-read-across" if is_vertical else "out-of-order", example
    elif returns:
        # Interleaved columns go back by more than a line, to just where they left off.
        line = min(_MAX_LINE_LENGTH, len(truth) // 4)
        ends: set[int] = set()
        resumed = 0
        for before, after in pairwise(blocks):
            ends.add(before.place + before.length)
            if before.place - after.place > line and after.place in ends:
                resumed += 1
        kind = "columns-interleaved" if resumed >= _INTERLEAVING_RETURNS else "out-of-order"
        before, after = returns[0]
        yield kind, f"{quote(before.text[-EXCERPT:])} comes before {quote(after.text)}"
    elif diagnosis.residual.counts["order"] > _BEYOND_CHANCE * diagnosis.counts.total():
        yield "out-of-order", _example_of("order", diagnosis)

    if diagnosis.repeats:
        yield "text-doubled", quote(diagnosis.repeats[0].text)
    elif diagnosis.counts["duplicated"] > _BEYOND_CHANCE * diagnosis.counts.total():
        yield "text-doubled", _example_of("duplicated", diagnosis)


def _spacing(truth: str, output: str, diagnosis: Diagnosis) -> _Examples:
    expected, actual = diagnosis.repaired.truth, diagnosis.repaired.output
    explained = False
    lines = lines_of(output)
    lone = breaks_in_lone_runs(lines)
    added = len(lone) - len(breaks_in_lone_runs(lines_of(truth)))
    if added > _BEYOND_CHANCE * len(lines):
        explained = True
        yield "one-character-a-line", quote("⏎".join(lines[min(lone) :][:8]))

    if not diagnosis.counts["spacing"]:
        return
    new_words = " ".join(set(actual.split()) - set(expected.split()))
    cells = [pair for row in table_rows(truth) for pair in pairwise(row.cells)]
    for first, second in cells + _NEIGHBOURING_NUMBERS.findall(expected):
        if (glued := first.split()[-1] + second.split()[0]) in new_words and glued not in expected:
            yield "cells-glued", _example(first + second, f"{first} {second}")
            return
    if not explained:
        yield "spaces-wrong", _example_of("spacing", diagnosis)


def _passages(comparison: Comparison) -> _Examples:
    if block := comparison.strict_placement.interrupting:
        yield "paragraph-interrupted", f"by {quote(block)}"
    absent = [passage for passage in comparison.lost_passages if passage.is_absent]
    # The last example of each kind is kept, so the longest comes last.
    for passage in sorted(absent, key=lambda passage: passage.letters):
        example = f"{passage.letters:,} characters from {quote(passage.text)}"
        yield "page-missing" if passage.is_page else "passage-missing", example


def _signs(comparison: Comparison) -> _Examples:
    expected, actual = comparison.values
    surplus = Counter(found.value for found in actual) - Counter(found.value for found in expected)
    deficit = Counter(found.value for found in expected) - Counter(found.value for found in actual)
    changed = {found.value.text: found for found in actual if found.value in surplus}
    for wanted in expected:
        if wanted.value in deficit and (got := changed.get(wanted.value.text)):
            yield "sign-changed", _example(got.written, wanted.written)
            return


def _plain_errors(diagnosis: Diagnosis) -> _Examples:
    kinds: dict[Cause, str] = {
        "missing": "text-missing",
        "extra": "text-added",
        "misread": "characters-wrong",
    }
    for cause, kind in kinds.items():
        if diagnosis.counts[cause] > _BEYOND_CHANCE * diagnosis.counts.total():
            yield kind, _example_of(cause, diagnosis)


def _example_of(cause: Cause, diagnosis: Diagnosis) -> str:
    return _example_at(diagnosis.residual.first_edits[cause], diagnosis)


def _example_at(edit: Edit, diagnosis: Diagnosis) -> str:
    truth, output, _ = diagnosis.repaired
    return f"{quote(output, edit.output_place)} for {quote(truth, edit.truth_place)}"


def _example(found: str, wanted: str) -> str:
    return f"{quote(found)} for {quote(wanted)}"
