"""The state of a content stream that `q` saves and `Q` restores."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from playa.pdftypes import MATRIX_IDENTITY, ContentStream, Matrix, resolve1

from pdfgauge.extractor.geometry import clipped
from pdfgauge.formats.tagged_pdf.objects import as_list, as_name
from pdfgauge.model.document import Box

if TYPE_CHECKING:
    from pdfgauge.extractor.sources.text_runs import LoadedFont, TextRun

# Red, green and blue from 0 to 1. None is a colour that we cannot tell, which differs from any.
Colour = tuple[float, float, float] | None
BLACK, WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
_COMPONENTS = {"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4}


class Clip(NamedTuple):
    """A box round the clipping path."""

    box: Box
    # False if the path may leave out parts of the box.
    is_exact: bool = True
    # Text whose glyphs are part of the path.
    runs: "list[TextRun] | None" = None

    def narrowed(self, box: Box, *, is_exact: bool) -> "Clip":
        return Clip(clipped(self.box, box), self.is_exact and is_exact, self.runs)


class Ink(NamedTuple):
    """What fills, or what strokes, are painted with."""

    colour: Colour = BLACK
    alpha: float = 1
    # Those of its colour space, or 0 if we cannot convert that.
    components: int = 1
    pattern: Any = None


@dataclass(slots=True)
class GraphicsState:
    ctm: Matrix
    clip: Clip
    fill: Ink = Ink()  # noqa: RUF009
    stroke: Ink = Ink()  # noqa: RUF009
    line_width: float = 1
    is_blended: bool = False
    is_masked: bool = False
    overprints: bool = False
    # What the forms round the content were painted with, which their own content cannot undo.
    group_alpha: float = 1
    is_group_blended: bool = False
    line_matrix: Matrix = MATRIX_IDENTITY
    text_matrix: Matrix = MATRIX_IDENTITY
    font: "LoadedFont | None" = None
    font_size: float = 1
    character_spacing: float = 0
    word_spacing: float = 0
    stretch: float = 1
    leading: float = 0
    rise: float = 0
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


def components_of(space: Any) -> int:
    """Return how many numbers make a grey, RGB or CMYK colour in a space, and 0 for any other."""
    family, *parameters = as_list(space) or [None]
    if as_name(family) == "ICCBased" and parameters:
        profile = resolve1(parameters[0])
        count = resolve1(profile.get("N")) if isinstance(profile, ContentStream) else 0
        return count if isinstance(count, int) else 0
    return _COMPONENTS.get(as_name(family), 0)


def rgb(values: Sequence[float]) -> Colour:
    match values:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return None
