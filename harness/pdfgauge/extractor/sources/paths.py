"""The geometry of the paths that a page fills, strokes and clips with."""

from collections.abc import Iterator
from itertools import pairwise

from playa.pdftypes import Matrix, Point

from pdfgauge.extractor.geometry import area_of, shared_area
from pdfgauge.extractor.sources.content_syntax import OperandError, numbers, segments
from pdfgauge.model.document import Box

# The corners of a subpath, on the page. A curve is replaced by two straight lines.
Outline = list[Point]
# A path may both return to its start and be closed.
_MAX_RECTANGLE_POINTS = 6
_RECTANGLE_SHARE = 0.999


def outlines_of(path: bytes, ctm: Matrix) -> list[Outline]:
    a, b, c, d, e, f = ctm
    outlines: list[Outline] = []
    for operands, operator in segments(path):
        try:
            if operator == b"r":
                x, y, width, height = numbers(operands, 4)
                right, top = x + width, y + height
                outlines.append([(x, y), (right, y), (right, top), (x, top), (x, y)])
            elif operator == b"m" or not outlines:
                x, y = numbers(operands, 2)
                outlines.append([(x, y)])
            elif operator == b"h":
                outlines[-1].append(outlines[-1][0])
            elif operator == b"c":
                x0, y0 = outlines[-1][-1]
                x1, y1, x2, y2, x, y = numbers(operands, 6)
                middle = (x0 + 3 * (x1 + x2) + x) / 8, (y0 + 3 * (y1 + y2) + y) / 8
                outlines[-1] += [middle, (x, y)]
            else:
                x, y = numbers(operands, 2)
                outlines[-1].append((x, y))
        except OperandError:
            continue
    return [
        [(a * x + c * y + e, b * x + d * y + f) for x, y in outline]
        for outline in outlines
        if len(outline) > 1
    ]


def has_curves(path: bytes) -> bool:
    # Numbers are far quicker to search for than strings of one byte.
    return 0x63 in path or 0x76 in path or 0x79 in path  # c, v and y


def box_of(points: Outline) -> Box:
    left, top = right, bottom = points[0]
    for x, y in points:
        left, right = x if x < left else left, x if x > right else right
        top, bottom = y if y < top else top, y if y > bottom else bottom
    return left, top, right, bottom


def path_box(path: bytes, ctm: Matrix) -> Box | None:
    """Return a box round a path and its control points."""
    if not has_curves(path) or b"re" in path:
        points = [point for outline in outlines_of(path, ctm) for point in outline]
        return box_of(points) if points else None
    values = numbers(path.translate(None, b"mlcvyh"))
    xs, ys = values[::2], values[1::2]
    return box_of(corners((min(xs), min(ys), max(xs), max(ys)), ctm)) if ys else None


def corners(box: Box, ctm: Matrix) -> Outline:
    a, b, c, d, e, f = ctm
    left, bottom, right, top = box
    points = (left, bottom), (right, bottom), (right, top), (left, top)
    return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]


def signed_area(outline: Outline) -> float:
    """Return the area by the shoelace formula. Its sign is the direction of the outline."""
    area, (x0, y0) = 0.0, outline[-1]
    for x1, y1 in outline:
        area += x0 * y1 - x1 * y0
        x0, y0 = x1, y1
    return area / 2


def fills_share(outline: Outline, box: Box, share: float) -> bool:
    """Return whether an outline encloses so much of its box."""
    return abs(signed_area(outline)) >= share * (box[2] - box[0]) * (box[3] - box[1])


def is_rectangle(outline: Outline, box: Box) -> bool:
    return len(outline) <= _MAX_RECTANGLE_POINTS and fills_share(outline, box, _RECTANGLE_SHARE)


def encloses(outline: Outline, x: float, y: float) -> bool:
    """Return whether a point is inside an outline, by the even-odd rule."""
    is_inside = False
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            is_inside = not is_inside
    return is_inside


def filled_parts(
    outlines: list[Outline], *, is_even_odd: bool
) -> Iterator[tuple[Box, Outline | None, bool]]:
    """Yield each part's box, its outline unless it is that box, and whether it has no holes."""
    boxes = [box_of(outline) for outline in outlines]
    shapes = [
        None if is_rectangle(outline, box) else outline
        for outline, box in zip(outlines, boxes, strict=True)
    ]
    may_have_holes = len(outlines) > 1 and (
        is_even_odd or len({signed_area(outline) > 0 for outline in outlines}) > 1
    )
    if may_have_holes and shapes == [None, None]:
        inner, outer = sorted(boxes, key=area_of)
        if shared_area(inner, outer) == area_of(inner) > 0:
            left, top, right, bottom = outer
            yield (left, top, right, inner[1]), None, True
            yield (left, inner[3], right, bottom), None, True
            yield (left, top, inner[0], bottom), None, True
            yield (inner[2], top, right, bottom), None, True
            return
    is_solid = not may_have_holes or not any(shared_area(*pair) for pair in pairwise(boxes))
    for box, shape in zip(boxes, shapes, strict=True):
        yield box, shape, is_solid
