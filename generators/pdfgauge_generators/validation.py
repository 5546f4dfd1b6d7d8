"""Checking that a rendered PDF shows its truth, from where each passage's colour was drawn.

Only positions, colours and font names are read, so the check does not depend on the text layer.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import playa
import pypdfium2
from playa.cmapdb import UnicodeMap
from playa.content import GlyphObject, TextObject
from playa.font import CIDFont
from pypdfium2 import raw

from pdfgauge_generators.composed_document import Colour, ComposedDocument, Passage
from pdfgauge_generators.errors import FixtureError

# In ems: punctuation may hang past a column's edge.
_OVERHANG = 1.1
# In points.
_CLIP_TOLERANCE = 1.5
# One glyph in this many may be missing, because a renderer made a ligature that we did not.
_GLYPHS_PER_LIGATURE = 60


@dataclass(frozen=True, order=True)
class _GlyphPosition:
    """The position of a glyph. Positions sort in reading order."""

    page: int
    column: int
    across: float
    along: float


def validate(pdf: bytes, document: ComposedDocument) -> None:
    positions = _glyphs_by_colour(pdf, document)
    for passage in document.passages():
        _check_complete(document, passage, positions[passage.colour])
    check_not_clipped(pdf)
    _check_order(document, positions)


def _glyphs_by_colour(pdf: bytes, document: ComposedDocument) -> dict[Colour, list[_GlyphPosition]]:
    layout = document.layout
    allowed = tuple(_bare_name(name) for face in document.fonts.faces for name in face.names_in_pdf)
    spaces = {face.width(" ") for face in document.fonts.faces}
    title = document.title_across and document.title_across.colour
    drawn: dict[Colour, list[_GlyphPosition]] = defaultdict(list)
    with playa.parse(pdf, space="screen") as opened:
        for page, content in enumerate(opened.pages):
            for text in content.texts:
                colour = colour_of(text)
                glyphs = inked_glyphs(text, spaces)
                if glyphs and not _bare_name(text.fontname).startswith(allowed):
                    raise FixtureError(f"the font {text.fontname} was substituted for one of ours")
                for glyph in glyphs:
                    along, across = _in_reading_frame(document, *glyph.origin)
                    column = (along + layout.column_gap / 2) // layout.column_pitch
                    column = 0 if colour == title else min(max(column, 0), layout.columns - 1)
                    drawn[colour].append(_GlyphPosition(page, int(column), across, along))
    return drawn


def inked_glyphs(text: TextObject, space_widths: set[float]) -> list[GlyphObject]:
    font = text.gstate.font
    if isinstance(font, CIDFont) and "ToUnicode" not in font.spec:
        # playa would take a predefined CMap for one, and lose glyphs by it.
        font.tounicode, font.unicode_map = None, UnicodeMap()
    # playa calls an unmapped glyph by its number, so glyph 32 may only look like a space.
    return [
        glyph
        for glyph in text
        if glyph.text not in (" ", "\N{NO-BREAK SPACE}")
        or all(abs(glyph.font.hdisp(glyph.cid) - width) > 0.002 for width in space_widths)
    ]


def _bare_name(font_name: str) -> str:
    return re.sub(r"^[A-Z]{6}\+|[\W_]", "", font_name).lower()


def colour_of(text: TextObject) -> Colour:
    red, green, blue = (round(255 * value) for value in (text.gstate.ncolor.values * 3)[:3])
    return red, green, blue


def _in_reading_frame(document: ComposedDocument, x: float, y: float) -> tuple[float, float]:
    """Return a point's distances from the margins: along the line, and from line to line."""
    width, margin = document.layout.paper[0], document.layout.margin
    if document.layout.vertical:
        return y - margin, width - x - margin
    return (width - x if document.right_to_left else x) - margin, y - margin


def _check_complete(
    document: ComposedDocument, passage: Passage, positions: list[_GlyphPosition]
) -> None:
    layout = document.layout
    expected = sum(span.face.inked_glyphs(span.text) for span in passage.spans)
    check_glyph_count(len(positions), expected, passage.text)
    width = layout.line_space if passage is document.title_across else layout.column_width
    overhang = _OVERHANG * passage.size
    for position in positions:
        inside = position.along - position.column * layout.column_pitch
        if not (
            -overhang <= inside <= width + overhang
            and -overhang <= position.across <= layout.column_depth + overhang
        ):
            raise FixtureError(f"text is clipped: {_quote(passage)} runs out of its column")


def check_glyph_count(drawn: int, expected: int, text: str) -> None:
    if drawn < expected - expected // _GLYPHS_PER_LIGATURE:
        raise FixtureError(
            f"text is clipped: {drawn} of {expected} glyphs of “{text[:24]}” were drawn"
        )


def check_not_clipped(pdf: bytes) -> None:
    with pypdfium2.PdfDocument(pdf) as opened:
        for number, page in enumerate(opened, 1):
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                left, bottom, right, top = text.get_bounds()
                for box in [page.get_bbox(), *_clip_boxes(text)]:
                    cut = max(box[0] - left, box[1] - bottom, right - box[2], top - box[3])
                    if cut > _CLIP_TOLERANCE and left < right and bottom < top:
                        raise FixtureError(f"text is clipped by {cut:.0f} pt on page {number}")


def _clip_boxes(text: pypdfium2.PdfObject) -> Iterator[tuple[float, float, float, float]]:
    clip = raw.FPDFPageObj_GetClipPath(text)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        for index in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            points.append((x.value, y.value))
        xs, ys = zip(*points, strict=True)
        yield min(xs), min(ys), max(xs), max(ys)


def _check_order(document: ComposedDocument, positions: dict[Colour, list[_GlyphPosition]]) -> None:
    lines = [
        [passage for passage in line if positions[passage.colour]]
        for line in document.reading_order()
    ]
    for above, below in pairwise(filter(None, lines)):
        # A merged cell may reach further down, so a row ends with its shortest cell.
        end = min(max(positions[passage.colour]) for passage in above)
        if min(min(positions[passage.colour]) for passage in below) <= end:
            raise _out_of_order(above[0], below[0])
    for first, second in (pair for line in lines for pair in pairwise(line)):
        end_of_first = max(position.along for position in positions[first.colour])
        if end_of_first >= min(position.along for position in positions[second.colour]):
            raise _out_of_order(first, second)


def _out_of_order(first: Passage, second: Passage) -> FixtureError:
    return FixtureError(f"out of order: {_quote(second)} was not drawn after {_quote(first)}")


def _quote(passage: Passage) -> str:
    return f"“{passage.text[:24]}”"
