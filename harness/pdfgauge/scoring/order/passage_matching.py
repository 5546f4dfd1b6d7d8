"""Matching the passages of an output to their places in the truth, wherever they stand."""

from functools import cached_property

from pdfgauge.scoring.order.exact_matches import exact_passages
from pdfgauge.scoring.order.leftover_lines import misread_in_turn, misread_lines, short_lines
from pdfgauge.scoring.order.letter_pair import LetterPair
from pdfgauge.scoring.order.passage import Coverage, Passage


class PassageMatching(LetterPair):
    @cached_property
    def passages(self) -> list[Passage]:
        """The matched passages in the output's order, each with a place of its own."""
        covered = Coverage(len(self.truth))
        passages = exact_passages(self, covered)
        # Each search leaves less for the next, which is less sure.
        for search in (short_lines, misread_in_turn, misread_lines, short_lines):
            passages = sorted([*passages, *search(self, passages, covered)])
        return passages
