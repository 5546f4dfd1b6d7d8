"""Why an output is wrong: a ladder of repairs, each booked with the errors that it removes."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from pdfgauge.scoring.alignment import Alignment, align
from pdfgauge.scoring.causes import CAUSES, Cause
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.diagnosis.block_matching import Piece, cut_into_pieces
from pdfgauge.scoring.diagnosis.residual_edits import PLACEHOLDER, Leftovers, classify
from pdfgauge.scoring.diagnosis.reversal import TurnedLine, unreverse
from pdfgauge.scoring.line_breaks import MARKERS, OPTIONAL_SPACE, LoneLines
from pdfgauge.scoring.normalization import STRICT, TextPair
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.lines import lines_of
from pdfgauge.text.symptom_patterns import INVISIBLE, UNMAPPED


@dataclass(frozen=True)
class Diagnosis:
    counts: Counter[Cause]
    turned: list[TurnedLine]
    repeats: list[Piece]
    # The output's pieces in its own order, if sorting them helped.
    misplaced: list[Piece]
    repaired: Alignment
    leftovers: Leftovers

    def shares_of(self, error_rate: float) -> dict[Cause, float]:
        counts = self.counts or Counter({"misread": 1})
        return {cause: error_rate * counts[cause] / counts.total() for cause in CAUSES}


class _Ladder:
    def __init__(self, comparison: Comparison) -> None:
        self.counts: Counter[Cause] = Counter()
        self.marked = comparison.strict
        self.alignment = comparison.alignment(self.marked)
        self._alignments = comparison.alignments

    def climb(self, cause: Cause, marked: TextPair, *, is_guess: bool = True) -> bool:
        """Book a repair's gain to its cause. A guess that gains nothing is dropped."""
        if marked == self.marked:
            return False
        before = self.alignment.distance
        alignment = self._alignments.get(marked) or align(
            *marked, at_most=before if is_guess else None
        )
        if helped := alignment.distance < before:
            self.counts[cause] += before - alignment.distance
        if helped or not is_guess:
            self.marked, self.alignment = marked, alignment
        return helped


def diagnose(comparison: Comparison) -> Diagnosis:
    truth, output = comparison.strict_lines
    strict = STRICT[comparison.settings.profile]

    @cache
    def mark(truth: str, output: str) -> TextPair:
        return strict.mark(truth, output, LoneLines.SPACED)

    def mark_expanded(truth: str, output: str) -> TextPair:
        first, second = mark(repair_characters(truth), repair_characters(output))
        return fold_compatible(first), fold_compatible(second)

    ladder = _Ladder(comparison)
    turned: list[TurnedLine] = []
    if ladder.alignment.distance:
        truth, output = _without_invisibles(truth), _without_invisibles(output)
        ladder.climb("invisible", mark(truth, output), is_guess=False)
        output = UNMAPPED.sub(lambda glyph: glyph[0] if glyph[0] in truth else PLACEHOLDER, output)
        ladder.climb("unmapped", mark(truth, output), is_guess=False)
        ladder.climb("forms", mark_expanded(truth, output), is_guess=False)
    if ladder.alignment.distance:
        lines, turned = unreverse(ladder.marked[0], lines_of(output), _expand)
        if turned and not ladder.climb("reversed", mark_expanded(truth, "\n".join(lines))):
            turned = []
    repeats, misplaced = _rearrange(ladder) if ladder.alignment.distance else ([], [])

    # Spacing is judged last: before the order is mended, a column mix-up looks partly like it.
    repaired = ladder.alignment
    leftovers = classify(repaired.truth, repaired.output, was_reordered=bool(misplaced))
    counts = ladder.counts + leftovers.counts
    return Diagnosis(counts, turned, repeats, misplaced, repaired, leftovers)


def _without_invisibles(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text))


def _expand(line: str) -> str:
    return fold_compatible(repair_characters(line))


def _rearrange(ladder: _Ladder) -> tuple[list[Piece], list[Piece]]:
    """Drop the pieces that repeat others, then sort the rest as the truth has them."""
    truth = ladder.marked[0]
    pieces = cut_into_pieces(*ladder.marked)
    repeats = [piece for piece in pieces if piece.is_repeat]
    once = [piece for piece in pieces if not piece.is_repeat]
    if repeats and ladder.climb("duplicated", (truth, _join(once, pieces))):
        pieces = once
    else:
        repeats = []
    in_order = sorted(pieces, key=lambda piece: piece.place)
    helped = in_order != pieces and ladder.climb("order", (truth, _join(in_order, pieces)))
    return repeats, pieces if helped else []


def _join(pieces: list[Piece], original: list[Piece]) -> str:
    """Join the pieces. Where two are new neighbours, a space between them is free."""
    follower = {id(piece): after for piece, after in pairwise(original)}
    texts = []
    for piece, after in zip(pieces, [*pieces[1:], None], strict=True):
        text = piece.text
        if follower.get(id(piece)) is not after and text[-1] not in MARKERS:
            text = text.removesuffix(" ") + OPTIONAL_SPACE
        texts.append(text)
    return "".join(texts)
