"""Which parts of a page need OCR. This is cheap, and a sound page gets no further."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol, get_args

from pdfgauge.errors import InputError
from pdfgauge.external.page_checks import DEFAULT_PAGE_SECONDS, POINTS_PER_INCH, is_stamped_scan
from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import around, box_of, merged, overlap
from pdfgauge.extractor.layout import lay_out
from pdfgauge.extractor.symptoms import suspect_fonts
from pdfgauge.model.document import Box, Page

if TYPE_CHECKING:
    from PIL import Image

    from pdfgauge.extractor.seeing import Eye

Mode = Literal["auto", "verify", "always", "never"]


class Paint(Protocol):
    """It gives the image of an area, with the page's text or without it."""

    def __call__(self, area: Box, with_text: bool, dpi: float | None = None) -> "Image.Image": ...


_CURVES_OF_A_FEW_WORDS = 10
# In points. A smaller picture is an icon or a logo.
_SMALLEST_PICTURE = (16, 110)
_MAX_PICTURES = 400
_WRITTEN_SHARE = 0.6


@dataclass(frozen=True)
class OcrSettings:
    mode: str = "auto"
    language: str | None = None
    engine: str | None = None
    jobs: int = 1
    page_timeout: float = DEFAULT_PAGE_SECONDS

    def __post_init__(self) -> None:
        if not self.page_timeout > 0:
            raise InputError("--page-timeout must be a number of seconds above 0")
        if self.mode not in get_args(Mode):
            raise InputError(f"--ocr {self.mode}: choose from {', '.join(get_args(Mode))}")
        if self.mode != "never" and (self.language or self.engine):
            from pdfgauge.extractor.ocr.engines import check_choice

            check_choice(self.language, self.engine)


@dataclass(frozen=True)
class Route:
    """What to look at. With `is_whole`, all of the page and not only `pictures`."""

    pictures: list[Box]
    is_whole: bool
    unusable_fonts: set[str]
    doubtful_fonts: set[str]


class Router:
    """One for each document."""

    def __init__(self, settings: OcrSettings, file: str | None) -> None:
        self._settings, self._file = settings, file
        self._eye: Eye | None = None

    def read(self, page: Page, drawing: Drawing, paper: Box, paint: Paint) -> None:
        """Give the page its blocks and its status."""
        if page.status == "ok":
            page.status = _status(drawing, page)
        if not (route := self._route(page, drawing, paper, paint)):
            page.blocks = lay_out(drawing, paper)
            return
        if not self._eye:
            from pdfgauge.extractor.seeing import Eye

            self._eye = Eye(self._settings, self._file)
        self._eye.read(page, drawing, paper, paint, route)

    def _route(self, page: Page, drawing: Drawing, paper: Box, paint: Paint) -> Route | None:
        mode = self._settings.mode
        if mode == "never" or page.status == "blank":
            return None
        if mode == "always":
            return Route([], True, drawing.fonts(), set())
        unusable, doubtful = suspect_fonts(drawing)
        if mode == "verify":
            doubtful = drawing.fonts() - unusable
        elif self._eye:
            doubtful -= self._eye.sound_fonts
        if page.status == "no-text-layer":
            return Route([paper], bool(unusable or doubtful), unusable, doubtful)
        pictures = [
            area for area in _pictures_without_text(drawing, paper) if _may_hold_text(area, paint)
        ]
        is_whole = bool(unusable or doubtful)
        return Route(pictures, is_whole, unusable, doubtful) if pictures or is_whole else None


def _may_hold_text(area: Box, paint: Paint) -> bool:
    from pdfgauge.extractor.pictures import may_hold_text

    try:
        return may_hold_text(paint(area, False, POINTS_PER_INCH))
    except Exception:
        return True  # OCR meets the same trouble, and names it.


def _status(drawing: Drawing, page: Page) -> Literal["ok", "blank", "no-text-layer"]:
    characters = sum(
        len(each.text.strip()) for glyphs in drawing.glyphs.values() for each in glyphs
    )
    pictured = sum(overlap(each.box, each.box) for each in drawing.pictures)
    has_ink = drawing.pictures or drawing.curves >= _CURVES_OF_A_FEW_WORDS
    if is_stamped_scan(pictured, page.width * page.height, characters) or (
        has_ink and not characters
    ):
        return "no-text-layer"
    return "ok" if characters else "blank"


def _pictures_without_text(drawing: Drawing, paper: Box) -> list[Box]:
    areas: list[Box] = []
    # Some scanners cut a page into bands.
    for picture in drawing.pictures[:_MAX_PICTURES]:
        left, top, right, bottom = picture.box
        touched = [
            each for each in areas if overlap(each, (left - 1, top - 1, right + 1, bottom + 1))
        ]
        areas = [each for each in areas if each not in touched] + [around([picture.box, *touched])]
    found = []
    for left, top, right, bottom in areas:
        area = max(left, paper[0]), max(top, paper[1]), min(right, paper[2]), min(bottom, paper[3])
        short, long = sorted((area[2] - area[0], area[3] - area[1]))
        if short >= _SMALLEST_PICTURE[0] and long >= _SMALLEST_PICTURE[1]:
            found += [area] * (not _is_written_over(area, drawing))
    return found


def _is_written_over(area: Box, drawing: Drawing) -> bool:
    """As a background is, or a scan by an earlier OCR. A stamp or a footer covers far less."""
    width, height = area[2] - area[0], area[3] - area[1]
    boxes = [
        box
        for angle, glyphs in drawing.glyphs.items()
        for glyph in glyphs
        # Not a watermark.
        if angle % 90 == 0 and glyph.size < max(width, height) / 25
        if overlap(box := box_of(glyph, angle), area)
    ]
    rows = merged(((top, bottom) for _, top, _, bottom in boxes), height / 30)
    return sum(bottom - top for top, bottom in rows) > _WRITTEN_SHARE * height
