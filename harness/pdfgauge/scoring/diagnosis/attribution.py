"""Attributing errors to causes, by repairing the output in steps and counting what each saves."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from pdfgauge.scoring.alignment import Alignment, align
from pdfgauge.scoring.causes import CAUSES, Cause
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.diagnosis.block_matching import MatchedBlock, match_blocks
from pdfgauge.scoring.diagnosis.residual_edits import ResidualEdits, classify
from pdfgauge.scoring.diagnosis.reversal import ReversedLine, unreverse
from pdfgauge.scoring.line_breaks import MARKERS, OPTIONAL_SPACE
from pdfgauge.scoring.normalization import STRICT, TextPair
from pdfgauge.text.characters import REPLACEMENT
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.folding import fold_compatible, straighten_quotes
from pdfgauge.text.lines import lines_of
from pdfgauge.text.symptom_patterns import INVISIBLE, UNMAPPED


@dataclass(frozen=True)
class Diagnosis:
    """The number of edits that each cause accounts for, and the evidence for findings."""

    counts: Counter[Cause]
    reversed_lines: list[ReversedLine]
    repeats: list[MatchedBlock]
    # The output's blocks in its own order, if sorting them helped.
    misplaced: list[MatchedBlock]
    repaired: Alignment
    residual: ResidualEdits

    def shares_of(self, error_rate: float) -> dict[Cause, float]:
        counts = +self.counts or Counter({"misread": 1})
        return {cause: error_rate * counts[cause] / counts.total() for cause in CAUSES}


class _Repairs:
    def __init__(self, comparison: Comparison) -> None:
        self.counts: Counter[Cause] = Counter({"order": comparison.strict_placement.penalty})
        self.marked = comparison.strict
        self.alignment = comparison.alignment(self.marked)
        self._alignments = comparison.alignments

    def apply(self, cause: Cause, marked: TextPair, *, only_if_better: bool = True) -> bool:
        """Keep a repair if it removes edits, credit them to `cause`, and return whether it did.

        With `only_if_better` false, the repair is kept even if it removes none.
        """
        if marked == self.marked:
            return False
        before = self.alignment.distance
        at_most = before if only_if_better else None
        alignment = self._alignments.get(marked) or align(*marked, at_most)
        if helped := alignment.distance < before:
            self.counts[cause] += before - alignment.distance
        if helped or not only_if_better:
            self.marked, self.alignment = marked, alignment
        return helped


def diagnose(comparison: Comparison) -> Diagnosis:
    truth, output = comparison.strict_lines
    mark = cache(STRICT[comparison.settings.profile].mark)

    def mark_expanded(truth: str, output: str) -> TextPair:
        first, second = mark(repair_characters(truth), repair_characters(output))
        return _fold(first), _fold(second)

    repairs = _Repairs(comparison)
    reversed_lines: list[ReversedLine] = []
    if repairs.alignment.distance:
        truth, output = _without_invisibles(truth), _without_invisibles(output)
        repairs.apply("invisible", mark(truth, output), only_if_better=False)
        output = UNMAPPED.sub(lambda glyph: glyph[0] if glyph[0] in truth else REPLACEMENT, output)
        repairs.apply("unmapped", mark(truth, output), only_if_better=False)
        repairs.apply("forms", mark_expanded(truth, output), only_if_better=False)
    if repairs.alignment.distance:
        lines, reversed_lines = unreverse(repairs.marked[0], lines_of(output), _expand)
        if reversed_lines and not repairs.apply("reversed", mark_expanded(truth, "\n".join(lines))):
            reversed_lines = []
    repeats, misplaced = _rearrange(repairs) if repairs.alignment.distance else ([], [])

    # Spacing is judged last: until the order is repaired, mixed columns look like bad spacing.
    repaired = repairs.alignment
    residual = classify(repaired.truth, repaired.output, was_reordered=bool(misplaced))
    counts = repairs.counts + residual.counts
    return Diagnosis(counts, reversed_lines, repeats, misplaced, repaired, residual)


def _without_invisibles(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text))


def _fold(text: str) -> str:
    return fold_compatible(straighten_quotes(text))


def _expand(line: str) -> str:
    return _fold(repair_characters(line))


def _rearrange(repairs: _Repairs) -> tuple[list[MatchedBlock], list[MatchedBlock]]:
    """Try two repairs: drop repeated blocks, then sort the rest into the truth's order.

    Return the dropped repeats, and the blocks in the output's order. Each list is empty if its
    repair did not help.
    """
    truth = repairs.marked[0]
    blocks = match_blocks(*repairs.marked)
    repeats = [block for block in blocks if block.is_repeat]
    once = [block for block in blocks if not block.is_repeat]
    if repeats and repairs.apply("duplicated", (truth, _join(once, blocks))):
        blocks = once
    else:
        repeats = []
    in_order = sorted(blocks, key=lambda block: block.place)
    helped = in_order != blocks and repairs.apply("order", (truth, _join(in_order, blocks)))
    return repeats, blocks if helped else []


def _join(blocks: list[MatchedBlock], original: list[MatchedBlock]) -> str:
    """Join the blocks, with an optional space between any that were not neighbours before."""
    follower = {id(block): after for block, after in pairwise(original)}
    texts = []
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        text = block.text
        if follower.get(id(block)) is not after and text[-1] not in MARKERS:
            text = text.removesuffix(" ") + OPTIONAL_SPACE
        texts.append(text)
    return "".join(texts)
