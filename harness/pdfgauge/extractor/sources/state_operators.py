"""The operators that only change the graphics state, and need none of the page's resources."""

from collections.abc import Callable

from playa.utils import mult_matrix

from pdfgauge.extractor.sources.content_syntax import numbers
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import Ink, rgb
from pdfgauge.extractor.sources.pdf_values import IDENTITY

_Operator = Callable[[GraphicsState, bytes], None]
_COLOUR_COMPONENTS = {b"g": 1, b"rg": 3, b"k": 4}


def _transform(state: GraphicsState, operands: bytes) -> None:
    a, b, c, d, e, f = numbers(operands, 6)
    state.ctm = mult_matrix((a, b, c, d, e, f), state.ctm)


def _begin_text(state: GraphicsState, _: bytes) -> None:
    state.line_matrix = state.text_matrix = IDENTITY


def _set_stretch(state: GraphicsState, operands: bytes) -> None:
    state.stretch = numbers(operands, 1)[0] / 100


def _set_text_matrix(state: GraphicsState, operands: bytes) -> None:
    a, b, c, d, e, f = numbers(operands, 6)
    state.line_matrix = state.text_matrix = a, b, c, d, e, f


def _start_line(state: GraphicsState, x: float, y: float) -> None:
    a, b, c, d, e, f = state.line_matrix
    state.line_matrix = state.text_matrix = a, b, c, d, x * a + y * c + e, x * b + y * d + f


def _move(state: GraphicsState, operands: bytes) -> None:
    x, y = numbers(operands, 2)
    _start_line(state, x, y)


def _move_and_set_leading(state: GraphicsState, operands: bytes) -> None:
    x, y = numbers(operands, 2)
    state.leading = -y
    _start_line(state, x, y)


def next_line(state: GraphicsState, _: bytes) -> None:
    _start_line(state, 0.0, -state.leading)


def _number_operator(name: str) -> _Operator:
    return lambda state, operands: setattr(state, name, numbers(operands, 1)[0])


def _colour_operator(name: str, count: int) -> _Operator:
    def set_colour(state: GraphicsState, operands: bytes) -> None:
        setattr(state, name, Ink(rgb(numbers(operands, count)), getattr(state, name).alpha, count))

    return set_colour


STATE_OPERATORS: dict[bytes, _Operator] = {
    b"cm": _transform,
    b"w": _number_operator("line_width"),
    **{name: _colour_operator("fill", count) for name, count in _COLOUR_COMPONENTS.items()},
    **{key.upper(): _colour_operator("stroke", count) for key, count in _COLOUR_COMPONENTS.items()},
    b"BT": _begin_text,
    b"Tc": _number_operator("character_spacing"),
    b"Tw": _number_operator("word_spacing"),
    b"Tz": _set_stretch,
    b"TL": _number_operator("leading"),
    b"Tr": _number_operator("render_mode"),
    b"Ts": _number_operator("rise"),
    b"Td": _move,
    b"TD": _move_and_set_leading,
    b"Tm": _set_text_matrix,
    b"T*": next_line,
}
