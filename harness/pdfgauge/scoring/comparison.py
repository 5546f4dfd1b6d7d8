"""A truth and an output, in each of the forms that the metrics are measured on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.alignment import Alignment, align
from pdfgauge.scoring.graphemes import encode_clusters
from pdfgauge.scoring.line_breaks import shortest_reading
from pdfgauge.scoring.normalization import NORMALIZED, STRICT, TextPair
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Settings, Unit
from pdfgauge.text.folding import fold_compatible

# These import numpy, which a text with no tables or headings need not wait for.
if TYPE_CHECKING:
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
    def normalized_lines(self) -> TextPair:
        """Both texts after clean-up, with their lines and tabs as they were."""
        return NORMALIZED[self.settings.profile].unmarked(self.truth, self.output.text)

    @cached_property
    def strict_lines(self) -> TextPair:
        """Both texts without clean-up, with their lines and tabs as they were."""
        return STRICT[self.settings.profile].unmarked(self.truth, self.output.text)

    @cached_property
    def normalized(self) -> TextPair:
        """Both texts after clean-up, with their line breaks marked."""
        return NORMALIZED[self.settings.profile].mark(*self.normalized_lines)

    @cached_property
    def strict(self) -> TextPair:
        """Both texts without clean-up, with their line breaks marked."""
        return STRICT[self.settings.profile].mark(*self.strict_lines)

    @cached_property
    def bracketed_cells(self) -> set[str]:
        """The cells of either text that end with a bracket, without their spaces."""
        tables = self.truth.structure.tables + self.output.structure.tables
        texts = ("".join(cell.text.split()) for table in tables for cell in table.cells)
        return {fold_compatible(text) for text in texts if text.endswith((")", "）"))}

    def alignment(self, marked: TextPair) -> Alignment:
        if marked not in self.alignments:
            self.alignments[marked] = align(*marked)
        return self.alignments[marked]

    def character_error_rate(self, marked: TextPair) -> float:
        """Return the edit distance over the truth's length, in the settings' unit."""
        if self.settings.unit is Unit.GRAPHEME:
            marked = encode_clusters(*marked)
        return error_rate(self.alignment(marked).distance, len(shortest_reading(marked[0])))


def error_rate(errors: int, length: int) -> float:
    return errors / length if length else float(errors > 0)
