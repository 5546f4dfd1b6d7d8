"""Painting the text of one operator on the canvas, as its render mode says."""

from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.sources.canvas import Canvas
from pdfgauge.extractor.sources.font_decoder import FontDecoder
from pdfgauge.extractor.sources.graphics_state import Clip, GraphicsState
from pdfgauge.extractor.sources.marked_content import Marks
from pdfgauge.extractor.sources.text_placement import set_text
from pdfgauge.extractor.sources.text_runs import TextRun
from pdfgauge.model.document import HiddenCause

_FILLING_MODES, _STROKING_MODES = frozenset({0, 2, 4, 6}), frozenset({1, 2, 5, 6})
_CLIPPING_MODES = frozenset({4, 5, 6, 7})


def show_text(
    canvas: Canvas,
    order: int,
    operands: bytes,
    font: FontDecoder,
    state: GraphicsState,
    marks: Marks,
) -> None:
    mode, fill, stroke = state.render_mode, state.fill, state.stroke
    fills = mode in _FILLING_MODES and fill.alpha
    strokes = mode in _STROKING_MODES and stroke.alpha
    colour = state.colour(fill) if fills else state.colour(stroke) if strokes else None
    if fills and strokes and fill.colour != stroke.colour:
        colour = None
    cause: HiddenCause | None = None if (fills or strokes) and state.group_alpha else "invisible"
    run = TextRun(order, marks, state.clip.box, colour, "switched-off" if marks.is_off else cause)
    set_text(run, operands, font, state, canvas.params)
    if not run.pieces:
        return
    if fills and strokes and colour is not None:
        # Filling and stroking in one colour makes a bold where the font has none.
        for piece in run.pieces:
            piece.style |= Style.BOLD
    canvas.runs.append(run)
    canvas.has_vertical_writing |= font.is_vertical
    if mode in _CLIPPING_MODES:
        clipping = state.clip.runs or []
        clipping.append(run)
        state.clip = Clip(state.clip.box, False, clipping)
