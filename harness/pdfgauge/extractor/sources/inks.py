"""The colours and the transparency that a page paints with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playa.pdftypes import ContentStream, resolve1

from pdfgauge.formats.tagged_pdf.objects import as_list, as_name

# Red, green and blue from 0 to 1. None is a colour that we cannot tell, which differs from any.
Colour = tuple[float, float, float] | None
BLACK, WHITE = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
COMPONENTS = {"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4}


@dataclass(slots=True, eq=False)
class Ink:
    """What fills, or what strokes, are painted with. States share it, so it is never changed."""

    colour: Colour = BLACK
    alpha: float = 1
    # Those of its colour space, or 0 if we cannot convert that.
    components: int = 1
    pattern: Any = None


def components_of(space: Any) -> int:
    """Return how many numbers make a grey, RGB or CMYK colour in a space, and 0 for any other."""
    family, *parameters = as_list(space) or [None]
    if as_name(family) == "ICCBased" and parameters:
        profile = resolve1(parameters[0])
        count = resolve1(profile.get("N")) if isinstance(profile, ContentStream) else 0
        return count if isinstance(count, int) else 0
    return COMPONENTS.get(as_name(family), 0)


def rgb(values: Sequence[float]) -> Colour:
    match values:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return None
