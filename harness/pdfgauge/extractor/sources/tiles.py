"""Placing the cell of a tiling pattern, which may hold text."""

from playa.pdftypes import ContentStream, Matrix
from playa.utils import mult_matrix, transform_bbox

from pdfgauge.extractor.geometry import area_of, clipped
from pdfgauge.extractor.sources import paths
from pdfgauge.extractor.sources.graphics_state import GraphicsState
from pdfgauge.extractor.sources.inks import Ink
from pdfgauge.extractor.sources.pdf_values import (
    as_box,
    as_matrix,
    as_number,
)


def tile_state(
    pattern: ContentStream, path: bytes, outer: GraphicsState, first_ctm: Matrix
) -> GraphicsState | None:
    """Return the state in which to draw a cell that fills most of a path, or None for a texture."""
    if not (cell := as_box(pattern.get("BBox"))):
        return None
    matrix = as_matrix(pattern.get("Matrix"))
    a, b, c, d, e, f = to_page = mult_matrix(matrix, first_ctm)
    area = clipped(paths.path_box(path, outer.ctm) or (0, 0, 0, 0), outer.clip.box)
    tile = transform_bbox(to_page, cell)
    if not 0 < area_of(area) <= 2 * area_of(tile) or a * d == b * c:
        return None
    # The tile to draw is the one in the middle of the area.
    x, y = (area[0] + area[2]) / 2 - e, (area[1] + area[3]) / 2 - f
    across = (x * d - y * c) / (a * d - b * c) - cell[0]
    up = (y * a - x * b) / (a * d - b * c) - cell[1]
    across -= across % (abs(as_number(pattern.get("XStep"))) or cell[2] - cell[0])
    up -= up % (abs(as_number(pattern.get("YStep"))) or cell[3] - cell[1])
    shift = (1, 0, 0, 1, across * a + up * c, across * b + up * d)
    clip, unknown = outer.clip.narrowed(area, is_exact=False), Ink(None)
    return GraphicsState(mult_matrix(first_ctm, shift), clip, unknown, unknown)
