"""The operators that change the graphics state by way of the stream's resources."""

from collections.abc import Callable
from dataclasses import replace

from playa.pdftypes import resolve1

from pdfgauge.extractor.sources.content_syntax import last_name, numbers
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import BLACK, COMPONENTS, Ink, components_of, rgb
from pdfgauge.extractor.sources.pdf_values import as_number
from pdfgauge.extractor.sources.resources import Resources
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name

_Operator = Callable[[GraphicsState, bytes, Resources], None]
_InkChange = Callable[[Ink, bytes, Resources], Ink]


def _set_font(state: GraphicsState, operands: bytes, resources: Resources) -> None:
    state.font, state.font_size = resources.font_and_size(operands)


def _set_parameters(state: GraphicsState, operands: bytes, resources: Resources) -> None:
    given = as_dict(resources.find("ExtGState", operands))
    if "ca" in given and (alpha := as_number(given["ca"], 1)) != state.fill.alpha:
        state.fill = replace(state.fill, alpha=alpha)
    if "CA" in given and (alpha := as_number(given["CA"], 1)) != state.stroke.alpha:
        state.stroke = replace(state.stroke, alpha=alpha)
    if "LW" in given:
        state.line_width = as_number(given["LW"], 1)
    if "BM" in given and (modes := as_list(given["BM"])):
        state.is_blended = as_name(modes[0]) not in ("Normal", "Compatible")
    if "SMask" in given:
        state.is_masked = bool(as_dict(given["SMask"]))
    if "op" in given or "OP" in given:
        state.overprints = resolve1(given.get("op", given.get("OP"))) is True
    if "Font" in given and len(font := as_list(given["Font"])) == 2:
        state.font, state.font_size = resources.load_font(font[0]), as_number(font[1], 1)


def _in_space(ink: Ink, operands: bytes, resources: Resources) -> Ink:
    name = last_name(operands)
    count = COMPONENTS.get(name) or components_of(resources.named("ColorSpace", name))
    return Ink(BLACK if count else None, ink.alpha, count)


def _in_colour(ink: Ink, operands: bytes, resources: Resources) -> Ink:
    if b"/" in operands:
        return Ink(None, ink.alpha, 0, resources.find("Pattern", operands) or {})
    values = numbers(operands)
    return Ink(rgb(values) if len(values) == ink.components else None, ink.alpha, ink.components)


def _ink_operator(name: str, changed: _InkChange) -> _Operator:
    def set_ink(state: GraphicsState, operands: bytes, resources: Resources) -> None:
        setattr(state, name, changed(getattr(state, name), operands, resources))

    return set_ink


# Each has a twin in capitals for strokes.
_INK_CHANGES: dict[bytes, _InkChange] = {b"cs": _in_space, b"sc": _in_colour, b"scn": _in_colour}
RESOURCE_OPERATORS: dict[bytes, _Operator] = {
    b"Tf": _set_font,
    b"gs": _set_parameters,
    **{name: _ink_operator("fill", change) for name, change in _INK_CHANGES.items()},
    **{name.upper(): _ink_operator("stroke", change) for name, change in _INK_CHANGES.items()},
}
