"""Placing the glyphs that a text operator shows."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from pdfgauge.extractor.geometry import turned
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.content_syntax import string_value, text_parts
from pdfgauge.extractor.sources.fonts import FontDecoder, Glyph
from pdfgauge.extractor.sources.graphics_state import Colour, GraphicsState
from pdfgauge.model.document import Box, HiddenCause

# In ems, from the baseline to the middle of the em square.
MIDDLE = 0.36
# In ems, up and down from that middle: the part of a letter that it cannot be read without.
BODY = 0.22
_MAX_STRINGS_KEPT = 2000
_MAX_GLYPHS_AT_GAPS = 3
# A shift that undoes this share of the spacing takes it back.
_TAKEN_BACK = 0.7


class LoadedFont(dict[bytes, list[Glyph]]):
    """A font, and the glyphs of the strings that it showed lately, by their tokens."""

    def __init__(self, decoder: FontDecoder) -> None:
        self.decoder = decoder

    def __missing__(self, token: bytes) -> list[Glyph]:
        if len(self) > _MAX_STRINGS_KEPT:
            self.clear()
        glyphs = self[token] = self.decoder.decode(string_value(token))
        return glyphs


@dataclass(slots=True, eq=False)
class ActualText:
    """The text that replaces all the glyphs of one stretch of marked content."""

    text: str


class Marks(NamedTuple):
    """What the marked content round an operator says of it."""

    mcid: int | None = None
    actual_text: ActualText | None = None
    is_off: bool = False


@dataclass(slots=True, eq=False)
class TextRun:
    """The text of one operator, and how it is painted."""

    order: int
    marks: Marks
    clip: Box
    colour: Colour
    # Why it leaves no ink, if it leaves none.
    cause: HiddenCause | None
    angle: int = 0
    pieces: list[TextPiece] = field(default_factory=list)
    setting: "Setting | None" = None

    def box(self, half_height: float = BODY) -> Box:
        """Return the box on the page of a band along the middle of the text."""
        first = self.pieces[0]
        left, right, half = first.left, first.right, half_height * first.size
        for piece in self.pieces:
            if piece.right > right:
                right = piece.right
            if piece.left < left:
                left = piece.left
        return turned((left, first.middle - half, right, first.middle + half), self.angle)

    def glyphs(self) -> list[TextPiece]:
        """Return the pieces with no letters joined."""
        return _place(self, self.setting, 0)[0] if self.setting else self.pieces


# The operands, the font, where the text starts and its size in its frame, the font size, the scale
# from text space, the spacing after each glyph and each word, and the letter-spacing in points.
Setting = tuple[bytes, LoadedFont, float, float, float, float, float, float, float, float]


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
    font: LoadedFont,
    state: GraphicsState,
    params: ExtractorParams,
) -> None:
    """Give a run its pieces, and move the text matrix past them."""
    ta, tb, tc, td, te, tf = state.text_matrix
    ca, cb, cc, cd, ce, cf = state.ctm
    a, b, c, d = ta * ca + tb * cc, ta * cb + tb * cd, tc * ca + td * cc, tc * cb + td * cd
    x, y = te * ca + tf * cc + ce + c * state.rise, te * cb + tf * cd + cf + d * state.rise
    font_size, decoder = state.font_size, font.decoder
    between, after_word = state.character_spacing, state.word_spacing
    if decoder.is_vertical:
        along_x, along_y, size = -c, -d, math.hypot(a, b)
        between, after_word = -between, -after_word
    else:
        along_x, along_y = a * state.stretch, b * state.stretch
        size = (a * d - b * c) / (math.hypot(a, b) or 1)
    size, scale = abs(size * font_size) * decoder.em, math.hypot(along_x, along_y)
    if font_size < 0:
        along_x, along_y, scale = -along_x, -along_y, -scale
    if along_y or along_x < 0:
        run.angle, x, y = in_frame(x, y, along_x, along_y, params)
    middle = y if decoder.is_vertical else y - MIDDLE * size
    # Letter-spacing is no gap.
    is_tracked = params.max_kerning / 2 * size < between * scale < params.max_letter_spacing * size
    tracking = (
        between * scale if is_tracked and _is_spaced_out(operands, font, between / font_size) else 0
    )
    run.setting = operands, font, x, middle, size, font_size, scale, between, after_word, tracking
    pieces, advance = _place(run, run.setting, params.max_kerning * size)
    if size and scale:
        run.pieces = pieces
    if decoder.is_vertical:
        state.text_matrix = ta, tb, tc, td, te - advance * tc, tf - advance * td
    else:
        advance *= state.stretch
        state.text_matrix = ta, tb, tc, td, te + advance * ta, tf + advance * tb


def _is_spaced_out(operands: bytes, font: LoadedFont, spacing: float) -> bool:
    """Return whether a spacing in ems is between a word's letters.

    Producers also use it for the gaps beside a word of one letter, and take it back elsewhere.
    """
    parts = text_parts(operands)
    return any(len(font[token]) > _MAX_GLYPHS_AT_GAPS for token, _ in parts if token) and not any(
        float(number) > 1000 * spacing * _TAKEN_BACK for _, number in parts if number
    )


def _place(run: TextRun, setting: Setting, kern: float) -> tuple[list[TextPiece], float]:
    """Return the pieces, with letters joined if nearer than `kern`, and the advance of all."""
    operands, font, start, middle, size, font_size, scale, between, after_word, tracking = setting
    name, style, order, mcid = font.decoder.name, font.decoder.style, run.order, run.marks.mcid
    unit, between, after_word = font_size * scale, between * scale, after_word * scale
    pieces, left = [], start
    word: TextPiece | None = None
    step = unit / (1000 if font.decoder.is_vertical else -1000)
    for token, number in text_parts(operands):
        if not token:
            left += float(number or 0) * step
            continue
        for text, advance, takes_word_spacing, is_plain in font[token]:
            end = left + advance * unit
            right = end + tracking if advance else left
            if is_plain and word is not None and -kern < left - word.right < kern:
                word.text += text
                word.right = right
            else:
                piece = TextPiece(text, left, right, middle, size, name, style, order, mcid)
                pieces.append(piece)
                word = piece if is_plain else None
            left = end + between + after_word if takes_word_spacing else end + between
    return pieces, (left - start) / (scale or 1)
