"""A truth and an output, in each of the forms that the metrics are measured on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.alignment import Alignment, align
from pdfgauge.scoring.graphemes import encode_clusters
from pdfgauge.scoring.line_breaks import shortest_reading
from pdfgauge.scoring.normalization import NORMALIZED, STRICT, Normalization, TextPair
from pdfgauge.scoring.order.placement import Placement
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Settings, Unit
from pdfgauge.scoring.values import FoundValue, find_values
from pdfgauge.text.characters import without_spaces
from pdfgauge.text.folding import fold_compatible

# NumPy is slow to import, and `cer` seldom needs it.
if TYPE_CHECKING:
    from pdfgauge.scoring.order.lost_passages import LostPassage
    from pdfgauge.scoring.order.passage_matching import PassageMatching
    from pdfgauge.scoring.structure.outline import OutlineComparison
    from pdfgauge.scoring.structure.tables import TableComparison


@dataclass
class Comparison:
    """Each form and alignment is computed on first use, and then shared by all metrics."""

    truth: Truth
    output: Output
    settings: Settings
    tokenizer: str | None = None
    # Keyed by the marked texts, since for most outputs several forms are the same.
    alignments: dict[TextPair, Alignment] = field(default_factory=dict)

    @cached_property
    def normalized_placement(self) -> Placement:
        return self._placement(NORMALIZED[self.settings.profile])

    @cached_property
    def strict_placement(self) -> Placement:
        return self._placement(STRICT[self.settings.profile])

    @property
    def normalized_lines(self) -> TextPair:
        """Both texts after clean-up, with their lines and tabs as they were."""
        return self.normalized_placement[:2]

    @property
    def strict_lines(self) -> TextPair:
        """Both texts without clean-up, with their lines and tabs as they were."""
        return self.strict_placement[:2]

    @cached_property
    def normalized(self) -> TextPair:
        """Both texts after clean-up, with their line breaks marked."""
        return NORMALIZED[self.settings.profile].mark(*self.normalized_lines)

    @cached_property
    def strict(self) -> TextPair:
        """Both texts without clean-up, with their line breaks marked."""
        return STRICT[self.settings.profile].mark(*self.strict_lines)

    @cached_property
    def values(self) -> tuple[list[FoundValue], list[FoundValue]]:
        """The values of the truth and of the output, after clean-up."""
        tables = self.truth.structure.tables + self.output.structure.tables
        texts = (without_spaces(cell.text) for table in tables for cell in table.cells)
        cells = {fold_compatible(text) for text in texts if text.endswith((")", "）"))}
        truth, output, _ = self.alignment(self.normalized)
        return list(find_values(truth, cells)), list(find_values(output, cells))

    @cached_property
    def passage_matching(self) -> "PassageMatching | None":
        """Where the output's passages belong in the truth, or None if it has no error."""
        if not self.alignment(self.normalized).distance:
            return None
        from pdfgauge.scoring.order.passage_matching import PassageMatching

        return PassageMatching(*self.normalized_lines)

    @cached_property
    def lost_passages(self) -> "list[LostPassage]":
        if not self.passage_matching:
            return []
        from pdfgauge.scoring.order.lost_passages import lost_passages

        return list(lost_passages(self.passage_matching))

    @cached_property
    def tables(self) -> "TableComparison":
        from pdfgauge.scoring.structure.tables import TableComparison

        normalization = NORMALIZED[self.settings.profile]
        return TableComparison(self.truth, self.output.structure.tables, normalization)

    @cached_property
    def outline(self) -> "OutlineComparison":
        from pdfgauge.scoring.structure.outline import OutlineComparison

        normalization = NORMALIZED[self.settings.profile]
        return OutlineComparison(self.truth, self.output.structure.headings, normalization)

    @cached_property
    def failed_assertions(self) -> list[str]:
        """The labels of the assertions that fail."""
        if not self.truth.assertions:
            return []
        from pdfgauge.scoring.assertions.verdicts import failed_assertions

        return failed_assertions(self.truth, self.output, NORMALIZED[self.settings.profile])

    @cached_property
    def failed_olmocr_tests(self) -> list[str]:
        if not self.truth.olmocr_tests:
            return []
        from pdfgauge.scoring.olmocr.verdicts import failed_tests

        return failed_tests(self.truth.olmocr_tests, self.output.raw)

    def alignment(self, marked: TextPair) -> Alignment:
        if marked not in self.alignments:
            self.alignments[marked] = align(*marked)
        return self.alignments[marked]

    def character_error_rate(self, marked: TextPair, penalty: int = 0) -> float:
        """Return the edit distance and `penalty` over the truth's length, in the settings' unit."""
        if self.settings.unit is Unit.GRAPHEME:
            marked = encode_clusters(*marked)
        errors = self.alignment(marked).distance + penalty
        return error_rate(errors, len(shortest_reading(marked[0])))

    def _placement(self, normalization: Normalization) -> Placement:
        """Return both texts normalized, with the output's floating blocks moved if that helps."""

        def errors(placement: Placement) -> int:
            return self.alignment(normalization.mark(*placement[:2])).distance + placement.penalty

        written = Placement(*normalization.unmarked(self.truth, self.output.text))
        if not (self.truth.floating and normalization.forgives_layout and errors(written)):
            return written
        from pdfgauge.scoring.order.floating_blocks import place_floating

        floating = list(map(normalization.lines, self.truth.floating))
        return min(written, place_floating(floating, *written[:2]), key=errors)


def error_rate(errors: int, length: int) -> float:
    return errors / length if length else float(errors > 0)
