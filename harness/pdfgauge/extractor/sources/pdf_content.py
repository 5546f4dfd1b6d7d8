"""Reading the text, rules and pictures that the content streams of a PDF's page draw."""

import math
from collections.abc import Iterable
from itertools import pairwise

import playa
from playa.content import ContentObject, ImageObject, PathObject, TextObject, XObjectObject
from playa.font import Font
from playa.pdftypes import KWD, ContentStream, resolve1
from playa.utils import decode_text, mult_matrix, transform_bbox

from pdfgauge.extractor.geometry import clipped
from pdfgauge.extractor.page_content import PageContent, Picture, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.fonts import FontDecoder, plain
from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.display import cause_of

# Colours and line styles are left out, for speed.
_OPERATORS = frozenset(
    map(
        KWD,
        b"q Q cm gs BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' \" Do BI ID EI BMC BDC EMC "
        b"m l c v y h re S s f F f* B B* b b* n".split(),
    )
)
_MAX_FORM_DEPTH = 24
_MAX_OBJECTS = 2_000_000
_INVISIBLE = 3
# In ems, from the baseline to the middle of the em square.
_MIDDLE = 0.36


class _DecodedFont(Font):
    """Stands in for playa's font, which is slow to load and gives up at the first fault."""

    def __init__(self, spec: dict[str, object]) -> None:
        self.decoder = FontDecoder(spec)
        self.vertical = self.decoder.is_vertical


class ContentReader:
    """Reads the pages of one document, and keeps its decoded fonts between them."""

    def __init__(self, params: ExtractorParams) -> None:
        self._params = params
        self._fonts: dict[int, Font] = {}
        self._objects = 0
        # The marked content whose /ActualText was written last, and the piece that has it.
        self._span: tuple[object, TextPiece] | None = None

    def read(self, page: playa.Page, number: int) -> PageContent:
        """Return the content of a page. If it is damaged, that is all that precedes the damage."""
        _, _, width, height = transform_bbox(page.ctm, page.mediabox)
        visible_box = clipped(transform_bbox(page.ctm, page.cropbox), (0, 0, width, height))
        content = PageContent(number, round(width, 2), round(height, 2), visible_box)
        content.is_size_guessed = "MediaBox" not in page.attrs
        self._objects, self._span = 0, None
        page.doc.get_font = self._font  # type: ignore[method-assign,assignment]
        try:
            self._walk(page.interp(restrict_ops=_OPERATORS), content, (), None)
            _check_page_streams(page)
        except Exception as error:
            content.damage = cause_of(error)
        return content

    def forget_fonts(self) -> None:
        self._fonts.clear()

    def _font(self, objid: int = 0, spec: dict[str, object] | None = None) -> Font:
        if not objid or objid not in self._fonts:
            self._fonts[objid] = _DecodedFont(spec or {})
        return self._fonts[objid]

    def _walk(
        self,
        objects: Iterable[ContentObject],
        content: PageContent,
        forms: tuple[int | None, ...],
        outer_span: dict[str, object] | None,
    ) -> None:
        for drawn in objects:
            self._objects += 1
            if self._objects > _MAX_OBJECTS:
                raise ValueError(f"it draws more than {_MAX_OBJECTS:,} objects")
            if isinstance(drawn, TextObject):
                self._add_text(drawn, content, outer_span or _actual_text_span(drawn))
            elif isinstance(drawn, PathObject):
                _add_rules(drawn, content, self._params)
            elif isinstance(drawn, ImageObject):
                content.pictures.append(_picture(drawn))
            elif isinstance(drawn, XObjectObject) and drawn.stream.objid not in forms:
                if len(forms) >= _MAX_FORM_DEPTH:
                    raise ValueError("its forms are nested too deeply")
                inner = drawn.interp(restrict_ops=_OPERATORS)
                span = outer_span or _actual_text_span(drawn)
                self._walk(inner, content, (*forms, drawn.stream.objid), span)
                _check_stream(drawn.stream)

    def _add_text(
        self, text: TextObject, content: PageContent, span: dict[str, object] | None
    ) -> None:
        state, params = text.gstate, self._params
        if not isinstance(state.font, _DecodedFont):
            raise ValueError("it has text with no font")
        decoder = state.font.decoder
        content.has_invisible_text |= state.render_mode == _INVISIBLE
        a, b, c, d, e, f = mult_matrix(text.line_matrix, text.ctm)
        x, y = text._glyph_offset
        font_size, stretch = state.fontsize, state.scaling / 100
        if decoder.is_vertical:
            content.has_vertical_writing = True
            along_x, along_y, size, spacing = -c, -d, math.hypot(a, b) * font_size, -1
            start_x, start_y = a * x + c * y + e, b * x + d * y + f
        else:
            along_x, along_y = a * stretch, b * stretch
            size, spacing = abs(a * d - b * c) / (math.hypot(a, b) or 1) * font_size, 1
            start_x, start_y = a * x + c * (y + state.rise) + e, b * x + d * (y + state.rise) + f
        size = abs(size) * decoder.em
        scale = math.copysign(math.hypot(along_x, along_y), font_size)
        angle = 0
        if along_y or along_x * font_size < 0:
            degrees = math.degrees(math.atan2(along_y * font_size, along_x * font_size))
            angle = round(degrees / params.angle_step) * params.angle_step % 360
        if angle:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            start_x, start_y = start_x * cos + start_y * sin, start_y * cos - start_x * sin
        middle = start_y if decoder.is_vertical else start_y - _MIDDLE * size

        pieces, place, name, unit = [], 0.0, decoder.name, font_size * scale
        between, after_word = spacing * state.charspace, spacing * state.wordspace
        word: TextPiece | None = None
        kern = params.max_kerning * size
        for part in text.args:
            if not isinstance(part, bytes):
                place -= spacing * part * font_size / 1000
                continue
            glyphs = decoder.decode(part)
            # Letter-spacing is no gap. On fewer glyphs, producers use it to make one.
            is_tracked = len(glyphs) > 2 and 0 < between * scale < params.max_letter_spacing * size
            tracking = between * scale if is_tracked else 0
            for characters, advance, takes_word_spacing, is_plain in glyphs:
                left = start_x + place * scale
                right = left + advance * unit + tracking if advance else left
                if is_plain and word and -kern < left - word.right < kern:
                    word.text += characters
                    word.right = right
                else:
                    piece = TextPiece(
                        characters,
                        left,
                        right,
                        middle,
                        size,
                        name,
                        decoder.style,
                        self._objects,
                        text.mcid,
                    )
                    pieces.append(piece)
                    word = piece if is_plain else None
                place += advance * font_size + between
                if takes_word_spacing:
                    place += after_word
        # playa would decode the string again to find this, and gets predefined CMaps wrong.
        text._next_glyph_offset = (
            (x, y - place) if decoder.is_vertical else (x + place * stretch, y)
        )
        if pieces and size and scale:
            pieces = self._actual_text(pieces, span) if span else pieces
            content.pieces.setdefault(angle, []).extend(pieces)

    def _actual_text(self, pieces: list[TextPiece], span: dict[str, object]) -> list[TextPiece]:
        """Merge all the text of an /ActualText span into one piece, which is returned only once."""
        is_new = not self._span or self._span[0] is not span
        if is_new:
            actual = resolve1(span["ActualText"])  # type: ignore[arg-type]
            if not isinstance(actual, bytes):
                return pieces
            text = plain(decode_text(actual))
            # Beside a letter, a soft hyphen is one that was not needed.
            pieces[0].text = text.replace(SOFT_HYPHEN, "") if len(text) > 1 else text
            self._span = span, pieces[0]
        assert self._span
        whole = self._span[1]
        for piece in pieces:
            if piece.right <= piece.left:
                continue  # A mark, which may lie anywhere.
            if whole.right <= whole.left:
                whole.left, whole.right, whole.middle = piece.left, piece.right, piece.middle
            elif abs(piece.middle - whole.middle) < 0.7 * whole.size:
                whole.left, whole.right = min(whole.left, piece.left), max(whole.right, piece.right)
        return [whole] if is_new else []


def _actual_text_span(drawn: ContentObject) -> dict[str, object] | None:
    for marked in drawn.mcstack:
        if "ActualText" in marked.props:
            return marked.props  # type: ignore[return-value]
    return None


def _picture(image: ImageObject) -> Picture:
    width, height = map(resolve1, image.srcsize)
    if not (isinstance(width, int) and isinstance(height, int)):
        width = height = 1
    return Picture(image.bbox or (0, 0, 0, 0), width, height)


def _add_rules(path: PathObject, content: PageContent, params: ExtractorParams) -> None:
    """Add the thin, straight parts of a path as rules. A path with a curve is only counted."""
    a, b, c, d, e, f = path.ctm
    outlines: list[list[tuple[float, float]]] = []
    for operator, points in path.raw_segments:
        if operator in "cvy":
            content.curves += 1
            return
        if operator == "m" or not outlines:
            outlines.append([])
        outline = outlines[-1]
        outline += [(a * x + c * y + e, b * x + d * y + f) for x, y in points] or outline[:1]
    for outline in filter(None, outlines):
        for corners in pairwise(outline) if path.stroke else [outline]:
            xs, ys = zip(*corners, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= params.max_rule_thickness and length >= params.min_rule_length:
                content.rules.append((min(xs), min(ys), max(xs), max(ys)))
            elif path.fill and not path.stroke and thickness > params.max_rule_thickness:
                content.fills.append((min(xs), min(ys), max(xs), max(ys)))


def _check_page_streams(page: playa.Page) -> None:
    streams, listed = list(page.streams), resolve1(page.attrs.get("Contents"))
    for stream in streams:
        _check_stream(stream)
    expected = len(listed) if isinstance(listed, list) else int("Contents" in page.attrs)
    if expected > len(streams):
        raise ValueError("its content is missing from the file")


def _check_stream(stream: ContentStream) -> None:
    """Raise ValueError for a broken stream, of which playa silently reads what it can."""
    try:
        stream.decode(strict=True)
    except ValueError:
        # Many sound files only lack the checksum, or pack nothing into no bytes.
        if stream.rawdata.strip() and not stream.decode().rstrip().endswith((b"ET", b"Q", b"EMC")):
            raise ValueError("its content cannot be unpacked") from None
