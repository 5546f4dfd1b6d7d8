"""Deciding which parts of a page need OCR. This is cheap, and loads no OCR."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pdfgauge.external import page_checks
from pdfgauge.external.page_checks import POINTS_PER_INCH
from pdfgauge.extractor.fallback.settings import OcrSettings
from pdfgauge.extractor.geometry import area_of, clipped, enclosing_box, merged, shared_area
from pdfgauge.extractor.page_content import PageContent, Rasterize, SourcePage
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.suspect_fonts import suspect_fonts
from pdfgauge.model.document import Box, PageStatus


@dataclass(frozen=True)
class Route:
    """The work that OCR has to do on a page."""

    pictures: list[Box]
    # After the pictures, the whole page is read and compared with its text layer.
    reads_whole_page: bool
    unusable_fonts: set[str]
    is_scan: bool


def page_status(content: PageContent, params: ExtractorParams) -> PageStatus:
    """Return the status that the page has before any OCR."""
    if content.damage:
        return "damaged"
    texts = (piece.text.strip() for _, piece in content.angled_pieces())
    characters = sum(map(len, islice(filter(None, texts), page_checks.MAX_STAMP_CHARACTERS)))
    pictured = sum(area_of(picture.box) for picture in content.pictures)
    has_ink = bool(content.pictures) or content.curves >= params.min_text_curves
    if page_checks.is_scan(pictured, content.width * content.height, characters, has_ink=has_ink):
        return "no-text-layer"
    return "ok" if characters else "blank"


def choose_route(
    page: SourcePage,
    status: PageStatus,
    settings: OcrSettings,
    sound_fonts: frozenset[str],
    params: ExtractorParams,
) -> Route | None:
    """Return what OCR must read, or None if the text layer is enough."""
    content, is_scan = page.content, status == "no-text-layer"
    if settings.mode == "never" or status == "blank":
        return None
    if settings.mode == "always":
        return Route([], True, content.fonts(), is_scan)
    unusable, odd = suspect_fonts(content, params)
    to_verify = content.fonts() if settings.mode == "verify" else odd - sound_fonts
    reads_whole_page = bool(unusable or to_verify)
    if is_scan:
        return Route([content.visible_box], reads_whole_page, unusable, is_scan)
    areas = _pictures_without_text(content, params)
    pictures = [area for area in areas if _may_hold_text(area, page.rasterize, params)]
    if pictures or reads_whole_page:
        return Route(pictures, reads_whole_page, unusable, is_scan)
    return None


def _may_hold_text(area: Box, rasterize: Rasterize, params: ExtractorParams) -> bool:
    from pdfgauge.extractor.photographs import may_hold_text

    try:
        return may_hold_text(rasterize(area, False, POINTS_PER_INCH), params)
    except Exception:
        return True  # The OCR fallback will meet the same error, and report it.


def _pictures_without_text(content: PageContent, params: ExtractorParams) -> Iterator[Box]:
    areas: list[Box] = []
    # Pictures that touch are joined, because some scanners cut a page into bands.
    for picture in content.pictures[: params.max_pictures]:
        left, top, right, bottom = picture.box
        widened = left - 1, top - 1, right + 1, bottom + 1
        touched = [area for area in areas if shared_area(area, widened)]
        areas = [area for area in areas if area not in touched]
        areas.append(enclosing_box([picture.box, *touched]))
    for area in (clipped(area, content.visible_box) for area in areas):
        short, long = sorted((area[2] - area[0], area[3] - area[1]))
        is_large = short >= params.min_picture_short_side and long >= params.min_picture_long_side
        if is_large and not _is_written_over(area, content, params):
            yield area


def _is_written_over(area: Box, content: PageContent, params: ExtractorParams) -> bool:
    """Return whether text covers most of the area, as on a background or a scan with OCR text."""
    width, height = area[2] - area[0], area[3] - area[1]
    boxes = [
        box
        for angle, piece in content.angled_pieces()
        # Slanted or very large text is a watermark.
        if angle % 90 == 0 and piece.size < max(width, height) / 25
        if shared_area(box := piece.page_box(angle), area)
    ]
    rows = merged(((top, bottom) for _, top, _, bottom in boxes), height / 30)
    return sum(bottom - top for top, bottom in rows) > params.written_over_share * height
