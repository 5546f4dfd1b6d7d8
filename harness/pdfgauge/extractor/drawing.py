"""What a page draws: its glyphs, in the frame of their direction, and its rules."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import playa
from playa.content import ContentObject, ImageObject, PathObject, TextObject, XObjectObject
from playa.font import Font
from playa.pdftypes import KWD, ContentStream, resolve1
from playa.utils import decode_text, mult_matrix

from pdfgauge.extractor.fonts import Typeface, plain
from pdfgauge.extractor.geometry import Glyph
from pdfgauge.model.document import Box
from pdfgauge.text.characters import SOFT_HYPHEN

# All but colours and line styles.
_OPERATORS = frozenset(
    map(
        KWD,
        b"q Q cm gs BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' \" Do BI ID EI BMC BDC EMC "
        b"m l c v y h re S s f F f* B B* b b* n".split(),
    )
)
_DEEPEST_FORM = 24
_MAX_OBJECTS = 2_000_000
_ANGLE_STEP = 6
_INVISIBLE = 3
# In ems, from the baseline to the middle of the em square.
_MIDDLE = 0.36
_WIDEST_KERN = 0.1
_WIDEST_TRACKING = 0.45
# In points.
_THICKEST_RULE = 3.5
_SHORTEST_RULE = 3


class Picture(NamedTuple):
    box: Box
    # In pixels.
    width: int
    height: int


@dataclass
class Drawing:
    # By the angle of their frame, each list in the order of drawing.
    glyphs: dict[int, list[Glyph]] = field(default_factory=lambda: defaultdict(list))
    rules: list[Box] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    curves: int = 0
    is_vertical: bool = False
    # Invisible text is an earlier OCR's, whose words are placed only roughly.
    has_rough_words: bool = False
    # How far its text may lie, if not only on the paper.
    reach: Box | None = None

    def fonts(self) -> set[str]:
        return {glyph.font for glyphs in self.glyphs.values() for glyph in glyphs}


class Reader:
    """One for each document, since it keeps what it learns of the fonts."""

    def __init__(self) -> None:
        self._faces: dict[Font, Typeface] = {}
        self._objects = 0
        # The marked content whose /ActualText was written last, and the glyph that has it.
        self._span: tuple[object, Glyph] | None = None

    def read(self, page: playa.Page, drawing: Drawing) -> None:
        """If this raises, `drawing` has all that came before the damage."""
        self._objects, self._span = 0, None
        self._walk(page.interp(restrict_ops=_OPERATORS), drawing, (), None)
        for stream in page.streams:
            _check(stream)
        listed = resolve1(page.attrs.get("Contents"))
        parts = listed if isinstance(listed, list) else [listed] * ("Contents" in page.attrs)
        if len(parts) > len(list(page.streams)):
            raise ValueError("its content is missing from the file")

    def forget_fonts(self) -> None:
        self._faces.clear()

    def _walk(
        self,
        objects: Iterable[ContentObject],
        drawing: Drawing,
        forms: tuple[int | None, ...],
        outer_span: dict[str, object] | None,
    ) -> None:
        for each in objects:
            self._objects += 1
            if self._objects > _MAX_OBJECTS:
                raise ValueError(f"it draws more than {_MAX_OBJECTS:,} objects")
            if isinstance(each, TextObject):
                self._text(each, drawing, outer_span or _span_of(each))
            elif isinstance(each, PathObject):
                _path(each, drawing)
            elif isinstance(each, ImageObject):
                drawing.pictures.append(_picture(each))
            elif isinstance(each, XObjectObject) and each.stream.objid not in forms:
                if len(forms) >= _DEEPEST_FORM:
                    raise ValueError("its forms are nested too deeply")
                inner = each.interp(restrict_ops=_OPERATORS)
                self._walk(
                    inner, drawing, (*forms, each.stream.objid), outer_span or _span_of(each)
                )
                _check(each.stream)

    def _text(self, text: TextObject, drawing: Drawing, span: dict[str, object] | None) -> None:
        state = text.gstate
        if state.font is None:
            raise ValueError("it has text with no font")
        if not (face := self._faces.get(state.font)):
            face = self._faces[state.font] = Typeface(state.font)
        drawing.has_rough_words |= state.render_mode == _INVISIBLE
        a, b, c, d, e, f = mult_matrix(text.line_matrix, text.ctm)
        x, y = text._glyph_offset
        font_size, stretch = state.fontsize, state.scaling / 100
        if face.is_vertical:
            drawing.is_vertical = True
            along_x, along_y, size, spacing = -c, -d, math.hypot(a, b) * font_size, -1
            start_x, start_y = a * x + c * y + e, b * x + d * y + f
        else:
            along_x, along_y = a * stretch, b * stretch
            size, spacing = abs(a * d - b * c) / (math.hypot(a, b) or 1) * font_size, 1
            start_x, start_y = a * x + c * (y + state.rise) + e, b * x + d * (y + state.rise) + f
        size = abs(size) * face.em
        scale = math.copysign(math.hypot(along_x, along_y), font_size)
        angle = 0
        if along_y or along_x * font_size < 0:
            degrees = math.degrees(math.atan2(along_y * font_size, along_x * font_size))
            angle = round(degrees / _ANGLE_STEP) * _ANGLE_STEP % 360
        if angle:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            start_x, start_y = start_x * cos + start_y * sin, start_y * cos - start_x * sin
        middle = start_y if face.is_vertical else start_y - _MIDDLE * size

        glyphs, place, name, unit = [], 0.0, face.name, font_size * scale
        between, after_word = spacing * state.charspace, spacing * state.wordspace
        word: Glyph | None = None
        kern = _WIDEST_KERN * size
        for part in text.args:
            if not isinstance(part, bytes):
                place -= spacing * part * font_size / 1000
                continue
            shapes = face.shapes(part)
            # Letter-spacing is no gap. On fewer glyphs, producers use it to make one.
            is_tracked = len(shapes) > 2 and 0 < between * scale < _WIDEST_TRACKING * size
            tracking = between * scale if is_tracked else 0
            for characters, advance, takes_word_spacing, is_plain in shapes:
                left = start_x + place * scale
                right = left + advance * unit + tracking if advance else left
                if is_plain and word and -kern < left - word.right < kern:
                    word.text += characters
                    word.right = right
                else:
                    glyph = Glyph(characters, left, right, middle, size, name)
                    glyphs.append(glyph)
                    word = glyph if is_plain else None
                place += advance * font_size + between
                if takes_word_spacing:
                    place += after_word
        # playa would decode the string again to find this, and gets predefined CMaps wrong.
        text._next_glyph_offset = (x, y - place) if face.is_vertical else (x + place * stretch, y)
        if glyphs and size and scale:
            drawing.glyphs[angle] += self._replaced(glyphs, span) if span else glyphs

    def _replaced(self, glyphs: list[Glyph], span: dict[str, object]) -> list[Glyph]:
        """All the glyphs of an /ActualText span become one."""
        is_new = not self._span or self._span[0] is not span
        if is_new:
            actual = resolve1(span["ActualText"])  # type: ignore[arg-type]
            if not isinstance(actual, bytes):
                return glyphs
            text = plain(decode_text(actual))
            # Beside a letter, a soft hyphen is one that was not needed.
            glyphs[0].text = text.replace(SOFT_HYPHEN, "") if len(text) > 1 else text
            self._span = span, glyphs[0]
        assert self._span
        whole = self._span[1]
        for glyph in glyphs:
            if glyph.right <= glyph.left:
                continue  # A mark, which may lie anywhere.
            if whole.right <= whole.left:
                whole.left, whole.right, whole.middle = glyph.left, glyph.right, glyph.middle
            elif abs(glyph.middle - whole.middle) < 0.7 * whole.size:
                whole.left, whole.right = min(whole.left, glyph.left), max(whole.right, glyph.right)
        return [whole] * is_new


def _span_of(drawn: ContentObject) -> dict[str, object] | None:
    for marked in drawn.mcstack:
        if "ActualText" in marked.props:
            return marked.props  # type: ignore[return-value]
    return None


def _picture(image: ImageObject) -> Picture:
    width, height = (resolve1(each) for each in image.srcsize)
    if not (isinstance(width, int) and isinstance(height, int)):
        width = height = 1
    return Picture(image.bbox or (0, 0, 0, 0), width, height)


def _path(path: PathObject, drawing: Drawing) -> None:
    a, b, c, d, e, f = path.ctm
    outlines: list[list[tuple[float, float]]] = []
    for operator, points in path.raw_segments:
        if operator in "cvy":
            drawing.curves += 1
            return
        if operator == "m" or not outlines:
            outlines.append([])
        outline = outlines[-1]
        outline += [(a * x + c * y + e, b * x + d * y + f) for x, y in points] or outline[:1]
    for outline in outlines:
        for corners in pairwise(outline) if path.stroke else [outline] * bool(outline):
            xs, ys = zip(*corners, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= _THICKEST_RULE and length >= _SHORTEST_RULE:
                drawing.rules.append((min(xs), min(ys), max(xs), max(ys)))


def _check(stream: ContentStream) -> None:
    """playa reads what it can of a broken stream without a word."""
    try:
        stream.decode(strict=True)
    except ValueError:
        # Many sound files only lack the checksum, or pack nothing into no bytes.
        if stream.rawdata.strip() and not stream.decode().rstrip().endswith((b"ET", b"Q", b"EMC")):
            raise ValueError("its content cannot be unpacked") from None
