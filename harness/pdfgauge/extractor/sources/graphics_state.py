"""The state of a content stream that `q` saves and `Q` restores."""

from dataclasses import dataclass, fields
from operator import attrgetter

from playa.pdftypes import Matrix

from pdfgauge.extractor.geometry import clipped
from pdfgauge.extractor.sources.font_decoder import FontDecoder
from pdfgauge.extractor.sources.inks import Colour, Ink
from pdfgauge.extractor.sources.pdf_values import IDENTITY
from pdfgauge.extractor.sources.text_runs import TextRun
from pdfgauge.model.document import Box


@dataclass(slots=True, eq=False)
class Clip:
    """A box round the clipping path. States share it, so its box is never changed."""

    box: Box
    # False if the path may leave out parts of the box.
    is_exact: bool = True
    # Text whose glyphs are part of the path.
    runs: list[TextRun] | None = None

    def narrowed(self, box: Box, *, is_exact: bool) -> "Clip":
        return Clip(clipped(self.box, box), self.is_exact and is_exact, self.runs)


@dataclass(slots=True)
class GraphicsState:
    ctm: Matrix
    clip: Clip
    fill: Ink = Ink()  # noqa: RUF009
    stroke: Ink = Ink()  # noqa: RUF009
    line_width: float = 1.0
    is_blended: bool = False
    is_masked: bool = False
    overprints: bool = False
    # What the forms round the content were painted with, which their own content cannot undo.
    group_alpha: float = 1.0
    is_group_blended: bool = False
    line_matrix: Matrix = IDENTITY
    text_matrix: Matrix = IDENTITY
    font: FontDecoder | None = None
    font_size: float = 1.0
    character_spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 1.0
    leading: float = 0.0
    rise: float = 0.0
    render_mode: int = 0

    def copy(self) -> "GraphicsState":
        return GraphicsState(*_values(self))

    def colour(self, ink: Ink) -> Colour:
        return None if self.is_blended or self.is_group_blended else ink.colour

    def is_opaque(self, ink: Ink) -> bool:
        """Return whether the ink is sure to hide what it is painted over, inside the clip's box."""
        is_mixed = self.is_blended or self.is_group_blended or self.is_masked or self.overprints
        is_solid = ink.alpha * self.group_alpha >= 1 and ink.pattern is None
        return is_solid and self.clip.is_exact and not is_mixed


_values = attrgetter(*(field.name for field in fields(GraphicsState)))
