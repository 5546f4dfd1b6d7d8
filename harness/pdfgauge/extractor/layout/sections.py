"""Parting a page that has no order of drawing into sections, each with columns of its own."""

from itertools import pairwise
from statistics import median

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.columns import Item, bands_of, segments_of
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def sections_of(items: list[Item], rules: list[Box], params: ExtractorParams) -> list[list[Item]]:
    """Return the items from the top, cut where a rule, a space or a heading ends all columns."""
    sizes = [item.size for item in items if isinstance(item, Segment)]
    if not sizes or any(part.order for item in items for part in segments_of(item)):
        return [items]
    bands, em, (left, _, right, _) = bands_of(items), median(sizes), bounds(items)
    width, large = params.full_line_share * (right - left), params.min_scanned_heading_size * em
    places = [top for start, top, end, _ in rules if end - start > width]
    sections = [list(bands[0])]
    for index, (above, band) in enumerate(pairwise(bands), 1):
        bottom, top = bounds(above)[3], bounds(band)[1]
        is_heading = len(band) == 1 and isinstance(band[0], Segment) and band[0].size > large
        is_ruled = any(bottom < place < top for place in places)
        is_break = is_heading or is_ruled or top - bottom > params.min_section_gap * em
        parts = [sections[-1]], bands[index : index + 3]
        if is_break and all(_has_both_sides(part, (left + right) / 2) for part in parts):
            sections.append([])
        sections[-1] += band
    return sections


def _has_both_sides(bands: list[list[Item]], middle: float) -> bool:
    """Return whether there is text in both halves of the page, and not only in one column."""
    items = [item for band in bands for item in band]
    return any(item.right < middle for item in items) and any(item.left > middle for item in items)
