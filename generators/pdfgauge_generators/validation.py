"""Proof that a rendered PDF shows its truth, from where each passage's ink was drawn.

Only positions, colours and font names are read, so the proof does not rest on the text layer.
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

from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.page import Colour, Page, Passage, colour_of

# In ems: punctuation may hang past a column's edge.
_OVERHANG = 1.1
# In points.
_CLIP_TOLERANCE = 1.5
# One glyph in so many may be lost to a ligature that we did not foresee.
_GLYPHS_PER_SURPRISE = 60


@dataclass(frozen=True, order=True)
class _Spot:
    """Where a glyph is, in the order of reading."""

    sheet: int
    column: int
    across: float
    along: float


def validate(pdf: bytes, page: Page) -> None:
    drawn = _glyphs_by_colour(pdf, page)
    spots = {passage.ink: drawn[colour_of(passage.ink)] for passage in page.passages()}
    for passage in page.passages():
        _check_complete(page, passage, spots[passage.ink])
    _check_not_clipped(pdf)
    _check_order(page, spots)


def _glyphs_by_colour(pdf: bytes, page: Page) -> dict[Colour, list[_Spot]]:
    layout = page.layout
    allowed = tuple(_bare(name) for face in page.fonts.faces for name in face.names_in_pdf)
    spaces = {face.width(" ") for face in page.fonts.faces}
    title = page.title_across and colour_of(page.title_across.ink)
    drawn = defaultdict(list)
    with playa.parse(pdf, space="screen") as document:
        for sheet, content in enumerate(document.pages):
            for text in content.texts:
                colour = _colour(text.gstate.ncolor.values)
                glyphs = _inked_glyphs(text, spaces)
                if glyphs and not _bare(text.fontname).startswith(allowed):
                    raise FixtureError(f"the font {text.fontname} was substituted for one of ours")
                for glyph in glyphs:
                    along, across = _in_reading_frame(page, *glyph.origin)
                    column = (along + layout.column_gap / 2) // (
                        layout.column_width + layout.column_gap
                    )
                    column = 0 if colour == title else min(max(column, 0), layout.columns - 1)
                    drawn[colour].append(_Spot(sheet, int(column), across, along))
    return drawn


def _inked_glyphs(text: TextObject, space_widths: set[float]) -> list[GlyphObject]:
    font = text.gstate.font
    if isinstance(font, CIDFont) and "ToUnicode" not in font.spec:
        # playa would take a predefined CMap for one, and lose glyphs by it.
        font.tounicode, font.unicode_map = None, UnicodeMap()
    # playa calls an unmapped glyph by its number, so glyph 32 may only look like a space.
    return [
        glyph
        for glyph in text
        if glyph.text != " "
        or all(abs(glyph.font.hdisp(glyph.cid) - width) > 0.002 for width in space_widths)
    ]


def _bare(font_name: str) -> str:
    return re.sub(r"^[A-Z]{6}\+|[\W_]", "", font_name).lower()


def _colour(values: tuple[float, ...]) -> Colour:
    red, green, blue = (round(255 * value) for value in (values * 3)[:3])
    return red, green, blue


def _in_reading_frame(page: Page, x: float, y: float) -> tuple[float, float]:
    """Distances from the margins: along the line, and from line to line."""
    width, margin = page.layout.paper[0], page.layout.margin
    if page.layout.vertical:
        return y - margin, width - x - margin
    return (width - x if page.right_to_left else x) - margin, y - margin


def _check_complete(page: Page, passage: Passage, spots: list[_Spot]) -> None:
    layout = page.layout
    expected = sum(run.face.inked_glyphs(run.text) for run in passage.runs)
    if len(spots) < expected - expected // _GLYPHS_PER_SURPRISE:
        raise FixtureError(
            f"text is clipped: {len(spots)} of {expected} glyphs of {_quote(passage)} were drawn"
        )
    width = layout.line_space if passage is page.title_across else layout.column_width
    overhang = _OVERHANG * passage.size
    for spot in spots:
        inside = spot.along - spot.column * (layout.column_width + layout.column_gap)
        if not (
            -overhang <= inside <= width + overhang
            and -overhang <= spot.across <= layout.column_depth + overhang
        ):
            raise FixtureError(f"text is clipped: {_quote(passage)} runs out of its column")


def _check_not_clipped(pdf: bytes) -> None:
    with pypdfium2.PdfDocument(pdf) as document:
        for number, sheet in enumerate(document, 1):
            for text in sheet.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                left, bottom, right, top = text.get_bounds()
                for box in [sheet.get_bbox(), *_clip_boxes(text)]:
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


def _check_order(page: Page, spots: dict[int, list[_Spot]]) -> None:
    lines = [[each for each in line if spots[each.ink]] for line in page.reading_order()]
    for above, below in pairwise(filter(None, lines)):
        # A merged cell may reach further down, so a row ends with its shortest cell.
        end = min(max(spots[passage.ink]) for passage in above)
        if min(min(spots[passage.ink]) for passage in below) <= end:
            raise _out_of_order(above[0], below[0])
    for first, second in (pair for line in lines for pair in pairwise(line)):
        if max(s.along for s in spots[first.ink]) >= min(s.along for s in spots[second.ink]):
            raise _out_of_order(first, second)


def _out_of_order(first: Passage, second: Passage) -> FixtureError:
    return FixtureError(f"out of order: {_quote(second)} was not drawn after {_quote(first)}")


def _quote(passage: Passage) -> str:
    return f"“{passage.text[:24]}”"
