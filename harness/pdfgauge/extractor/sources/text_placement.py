"""Finding where the text that an operator shows stands on the page, and how it is spaced."""

import math

from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.font_decoder import FontDecoder, ShownText
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.text_runs import TextRun, place_glyphs

_MAX_GLYPHS_AT_GAPS = 3
# A shift that undoes this share of the spacing takes it back.
_TAKEN_BACK = 0.7


def in_frame(
    x: float, y: float, along_x: float, along_y: float, params: ExtractorParams
) -> tuple[int, float, float]:
    """Return the angle of the frame in which text runs along a vector, and a point in it."""
    degrees = math.degrees(math.atan2(along_y, along_x))
    angle = round(degrees / params.angle_step) * params.angle_step % 360
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return angle, x * cos + y * sin, y * cos - x * sin


def set_text(
    run: TextRun,
    operands: bytes,
    font: FontDecoder,
    state: GraphicsState,
    params: ExtractorParams,
) -> None:
    """Give a run its pieces, and move the text matrix past them."""
    ta, tb, tc, td, te, tf = state.text_matrix
    ca, cb, cc, cd, ce, cf = state.ctm
    a, b, c, d = ta * ca + tb * cc, ta * cb + tb * cd, tc * ca + td * cc, tc * cb + td * cd
    x, y = te * ca + tf * cc + ce + c * state.rise, te * cb + tf * cd + cf + d * state.rise
    font_size, shown = state.font_size, font.decode(operands)
    between, after_word = state.character_spacing, state.word_spacing
    if font.is_vertical:
        along_x, along_y, size = -c, -d, math.hypot(a, b)
        between, after_word = -between, -after_word
    else:
        along_x, along_y = a * state.stretch, b * state.stretch
        size = (a * d - b * c) / (math.hypot(a, b) or 1)
    size, scale = abs(size * font_size) * font.em, math.hypot(along_x, along_y)
    if font_size < 0.0:
        along_x, along_y, scale = -along_x, -along_y, -scale
    if along_y or along_x < 0.0:
        run.angle, x, y = in_frame(x, y, along_x, along_y, params)
    middle = y if font.is_vertical else y - params.middle_height * size
    # Letter-spacing is no gap.
    tracking = between * scale
    if tracking and not (
        params.max_kerning / 2 * size < tracking < params.max_letter_spacing * size
        and _is_spaced_out(shown, between / font_size)
    ):
        tracking = 0.0
    run.setting = shown, font, x, middle, size, font_size, scale, between, after_word, tracking
    pieces, advance = place_glyphs(run, run.setting, params.max_kerning * size)
    if size and scale:
        run.pieces = pieces
    if font.is_vertical:
        state.text_matrix = ta, tb, tc, td, te - advance * tc, tf - advance * td
    else:
        advance *= state.stretch
        state.text_matrix = ta, tb, tc, td, te + advance * ta, tf + advance * tb


def _is_spaced_out(shown: ShownText, spacing: float) -> bool:
    """Return whether a spacing in ems is between a word's letters.

    Producers also use it for the gaps beside a word of one letter, and take it back elsewhere.
    """
    return any(len(glyphs) > _MAX_GLYPHS_AT_GAPS for glyphs, _ in shown) and not any(
        shift > 1000 * spacing * _TAKEN_BACK for _, shift in shown
    )
