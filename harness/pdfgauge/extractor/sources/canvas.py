"""All that a page paints, in the order of painting, before we ask what of it can be seen."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from playa.pdftypes import Matrix

from pdfgauge.extractor.geometry import clipped
from pdfgauge.extractor.page_content import Picture
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources import paths
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import Colour, Ink
from pdfgauge.extractor.sources.text_runs import TextRun
from pdfgauge.model.document import Box

# "shape" is anything else, such as a gradient, a triangle or a letter's outline.
PaintKind = Literal["rule", "fill", "picture", "shape"]
# Those of a rounded box.
_MAX_BOX_SEGMENTS, _MIN_BOX_LINES = 16, 2
# A shape with more is a drawing, and slow to test points against.
_MAX_COVER_CORNERS = 64
_UNIT_SQUARE = (0, 0, 1, 1)
_CIRCLE_CURVES = (4, 8, 16)
# In points. A smaller square is the corner of two rules.
_MIN_DOT_SIZE = 2


@dataclass(slots=True, eq=False)
class Paint:
    """An area that is painted with anything but text."""

    order: int
    kind: PaintKind
    box: Box
    colour: Colour
    is_opaque: bool = False
    # None if it is the box.
    outline: paths.Outline | None = None

    def covers(self, x: float, y: float) -> bool:
        """Return whether it is sure to hide a point of its box."""
        return self.is_opaque and (not self.outline or paths.encloses(self.outline, x, y))


@dataclass
class Canvas:
    params: ExtractorParams
    runs: list[TextRun] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # Curved paths seldom matter, so they stay unparsed: order, colour, path, matrix and margin.
    drawings: list[tuple[int, Colour, bytes, Matrix, float]] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)
    blackouts: list[Box] = field(default_factory=list)
    curves: int = 0
    has_vertical_writing: bool = False

    def fill(self, order: int, path: bytes, state: GraphicsState, *, is_even_odd: bool) -> None:
        ink, params = state.fill, self.params
        if self._is_drawing(path):
            self._add_circle(path, state)
            self.drawings.append((order, state.colour(ink), path, state.ctm, 0))
            return
        outlines = paths.outlines_of(path, state.ctm)
        for box, outline, is_solid in paths.filled_parts(outlines, is_even_odd=is_even_odd):
            self._add_dot(box)
            kind: PaintKind = "shape"
            if self._is_thin(box):
                kind = "shape" if paths.has_curves(path) else "rule"
            elif is_solid and (not outline or paths.fills_share(outline, box, params.box_share)):
                kind = "fill"
            self._add(order, kind, box, state, ink, is_solid, outline)

    def stroke(self, order: int, path: bytes, state: GraphicsState) -> None:
        a, b, c, d, _, _ = state.ctm
        ink, thickest = state.stroke, self.params.max_rule_thickness
        half = state.line_width * math.sqrt(abs(a * d - b * c)) / 2
        if self._is_drawing(path):
            self._add_circle(path, state)
            if 2 * half > thickest:
                self.drawings.append((order, state.colour(ink), path, state.ctm, half))
            return
        for outline in paths.outlines_of(path, state.ctm):
            for (x0, y0), (x1, y1) in pairwise(outline):
                left, right = (x0, x1) if x0 < x1 else (x1, x0)
                top, bottom = (y0, y1) if y0 < y1 else (y1, y0)
                is_upright = right - left < bottom - top
                slant = right - left if is_upright else bottom - top
                if slant <= thickest and half <= thickest:
                    self._add(order, "rule", (left, top, right, bottom), state, ink, False)
                if 2 * half > thickest:
                    wider, taller = (half, 0) if is_upright else (0, half)
                    box = left - wider, top - taller, right + wider, bottom + taller
                    is_band = slant < 1 and half > thickest
                    self._add(order, "fill" if is_band else "shape", box, state, ink, is_band)

    def shade(self, order: int, state: GraphicsState) -> None:
        self.paints.append(Paint(order, "shape", state.clip.box, None))

    def picture(
        self, order: int, across: int, down: int, state: GraphicsState, *, is_solid: bool
    ) -> None:
        outline = paths.corners(_UNIT_SQUARE, state.ctm)
        box, ink = paths.box_of(outline), Ink(None, state.fill.alpha)
        shape = None if paths.is_rectangle(outline, box) else outline
        kind: PaintKind = "picture"
        if max(across, down) < self.params.min_scan_pixels:
            kind = "rule" if self._is_thin(box) else "shape"  # TeX may draw its rules so.
        if self._add(order, kind, box, state, ink, is_solid, shape):
            self.pictures.append(Picture(box, across, down))

    def _add_circle(self, path: bytes, state: GraphicsState) -> None:
        is_wanted = self.curves < self.params.max_dots and path.count(b"c") in _CIRCLE_CURVES
        if is_wanted and (box := paths.path_box(path, state.ctm)):
            self._add_dot(box)

    def _add_dot(self, box: Box) -> None:
        width, height = box[2] - box[0], box[3] - box[1]
        is_dot = (
            _MIN_DOT_SIZE < width < self.params.max_dot_size and abs(width - height) < width / 4
        )
        if is_dot and len(self.dots) < self.params.max_dots:
            self.dots.append(box)

    def _is_thin(self, box: Box) -> bool:
        return min(box[2] - box[0], box[3] - box[1]) <= self.params.max_rule_thickness

    def _is_drawing(self, path: bytes) -> bool:
        """Count a path if it is curved, and return whether it is more than a rounded box."""
        if not paths.has_curves(path):
            return False
        self.curves += 1
        lines = path.count(b"l")
        if lines < _MIN_BOX_LINES:
            return True
        return lines + path.count(b"c") > _MAX_BOX_SEGMENTS or path.count(b"m") > 1

    def _add(
        self,
        order: int,
        kind: PaintKind,
        box: Box,
        state: GraphicsState,
        ink: Ink,
        is_solid: bool,
        outline: paths.Outline | None = None,
    ) -> bool:
        """Add the part of an area that is inside the clip, and return whether there is one."""
        left, top, right, bottom = inside = clipped(box, state.clip.box)
        if kind == "rule":
            # A line along the edge of the clip shows, since it has a width.
            if min(right - left, bottom - top) < -self.params.max_rule_thickness / 2:
                return False
            inside = min(left, right), min(top, bottom), max(left, right), max(top, bottom)
        elif left >= right or top >= bottom:
            return False
        is_opaque = is_solid and state.is_opaque(ink) and len(outline or ()) <= _MAX_COVER_CORNERS
        self.paints.append(Paint(order, kind, inside, state.colour(ink), is_opaque, outline))
        return True
