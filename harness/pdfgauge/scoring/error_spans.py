"""Locating the errors of `cer_strict` in the original text of a truth and an output."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.character_places import ABSENT, Places, chained, places_in, places_of_lines
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.normalization import STRICT
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Profile, Settings

# One or two right letters between two wrong ones match by chance.
_MAX_CHANCE_LETTERS = 2
# Between two longer edits, so does anything of up to this length.
_MAX_CHANCE_MATCH = 7
# An error that is so long in both texts ends at the next match, so that it can be read.
_LONG_ERROR = 120
_MAX_SLIDE = 20

Span = tuple[int, int]


@dataclass(frozen=True)
class LocatedErrors:
    """A text in NFC, and a byte for each character: 1 where it is in error."""

    text: str
    wrong: bytes


class ErrorSpans(NamedTuple):
    """One error's spans in each text. A text that has nothing there has one empty span."""

    truth: list[Span]
    output: list[Span]


@dataclass(frozen=True)
class AlignedTexts:
    """A truth and an output as they were written, in NFC, with the scorer's alignment of them."""

    truth: str
    output: str
    errors: list[ErrorSpans]
    # The indexes in both texts of each word's start where they agree, in the truth's order.
    anchors: list[tuple[int, int]]


class _Edit(NamedTuple):
    """A stretch of the compared truth, and the stretch of the compared output in its place."""

    start: int
    end: int
    output_start: int
    output_end: int

    @property
    def sizes(self) -> tuple[int, int]:
        return self.end - self.start, self.output_end - self.output_start


def locate_errors(truth: Truth, output: str, profile: Profile, *, markdown: bool) -> AlignedTexts:
    read = Output.read(output, truth, markdown=markdown)
    comparison = Comparison(truth, read, Settings(profile))
    wanted, got, _ = comparison.alignment(comparison.strict)
    truth_text, output = (unicodedata.normalize("NFC", text) for text in (truth.text, output))
    in_truth, in_output = places_in(wanted, truth_text), _output_places(comparison, got, output)
    found = list(_at_word_bounds(_edits(wanted, got), wanted, got))
    errors = [
        ErrorSpans(
            _spans(wanted, in_truth, edit.start, edit.end),
            _spans(got, in_output, edit.output_start, edit.output_end),
        )
        for edit in found
    ]
    ends = [_Edit(0, 0, 0, 0), *found, _Edit(len(wanted), len(wanted), len(got), len(got))]
    anchors = list(_anchors(ends, in_truth, in_output, wanted))
    return AlignedTexts(truth_text, output, errors, anchors)


def _output_places(comparison: Comparison, got: str, written: str) -> Places:
    """Return the places of the compared output, in which floating blocks may have been moved."""
    if comparison.truth.floating:
        normalization = STRICT[comparison.settings.profile]
        _, unmoved = normalization.unmarked(comparison.truth, comparison.output.text)
        if (moved := comparison.strict_placement.output) != unmoved:
            in_unmoved = chained(places_in(got, moved), places_of_lines(moved, unmoved))
            return chained(in_unmoved, places_in(unmoved, written))
    return places_in(got, written)


def _edits(wanted: str, got: str) -> list[_Edit]:
    """Return the stretches that differ, joining those that only a chance match parts."""
    found: list[_Edit] = []
    done = output_done = 0
    for source, target, size in edits(wanted, got).as_matching_blocks():
        edit = _Edit(done, source, output_done, target)
        done, output_done = source + size, target + size
        if any(edit.sizes):
            while found and _is_chance_match(found[-1], edit, wanted, got):
                before = found.pop()
                edit = _Edit(before.start, edit.end, before.output_start, edit.output_end)
            found.append(edit)
    return [_trimmed(edit, wanted, got) for edit in found]


def _trimmed(edit: _Edit, wanted: str, got: str) -> _Edit:
    """Drop the ends that agree. An alignment may scatter right letters over a lost passage."""
    lost, added = wanted[edit.start : edit.end], got[edit.output_start : edit.output_end]
    tail = Postfix.similarity(lost, added)
    head = min(Prefix.similarity(lost, added), min(edit.sizes) - tail)
    return _Edit(
        edit.start + head, edit.end - tail, edit.output_start + head, edit.output_end - tail
    )


def _is_chance_match(before: _Edit, after: _Edit, wanted: str, got: str) -> bool:
    size = after.start - before.end
    if size > _MAX_CHANCE_MATCH or min(before.sizes) > _LONG_ERROR:
        return False
    shorter, longer = sorted((max(before.sizes), max(after.sizes)))
    if size < shorter or size > _MAX_CHANCE_LETTERS:
        return size < shorter
    sides = (
        wanted[before.end - 1 : after.start + 1],
        got[before.output_end - 1 : after.output_start + 1],
    )
    return longer > _MAX_CHANCE_MATCH or any(
        first and second and text.isalpha()
        for first, second, text in zip(before.sizes, after.sizes, sides, strict=True)
    )


def _at_word_bounds(found: list[_Edit], wanted: str, got: str) -> Iterator[_Edit]:
    """Slide each loss or insertion back to a word's start, where that is the same edit."""
    done = 0
    for edit in found:
        text, start, end = (wanted, *edit[:2]) if edit.sizes[0] else (got, *edit[2:])
        steps = start - text.rfind(" ", 0, start) - 1
        is_same = text[start - steps : start] == text[end - steps : end] and " " in text[start:end]
        can_slide = not all(edit.sizes) and is_same and steps <= min(edit.start - done, _MAX_SLIDE)
        yield _Edit(*(index - steps for index in edit)) if can_slide else edit
        done = edit.end


def _spans(compared: str, places: Places, start: int, end: int) -> list[Span]:
    """Carry a stretch over to the text that still has its lines, markup and optional parts."""
    spans: list[Span] = []
    for place in places[start:end]:
        if spans and spans[-1][1] == place:
            spans[-1] = spans[-1][0], place + 1
        elif place != ABSENT:
            spans.append((place, place + 1))
    if spans:
        return spans
    # What is missing after a space belongs before the next word, and else after the last letter.
    if end < len(places) and places[end] != ABSENT and not compared[start - 1 : start].strip():
        return [(places[end], places[end])]
    earlier = (places[index] + 1 for index in reversed(range(start)))
    place = next(filter(None, earlier), 0)
    return [(place, place)]


def _anchors(
    found: list[_Edit], in_truth: Places, in_output: Places, wanted: str
) -> Iterator[tuple[int, int]]:
    """Yield the agreeing characters that follow a space, or a break that is read as nothing."""
    for before, after in pairwise(found):
        shift = before.output_end - before.end
        for index in range(before.end, after.start + 1):
            if index == len(in_truth) or index + shift == len(in_output):
                return
            here, there = in_truth[index], in_output[index + shift]
            is_start = (
                0 in (index, index + shift)
                or wanted[index - 1] == " "
                or here - in_truth[index - 1] != 1
                or there - in_output[index + shift - 1] != 1
            )
            if is_start and ABSENT not in (here, there) and wanted[index] != " ":
                yield here, there
