"""What a page holds before layout: positioned text, rules and pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pdfgauge.extractor.geometry import turned
from pdfgauge.model.document import Box, HiddenText, Page

if TYPE_CHECKING:
    from PIL import Image


# The `mcid` of text that the PDF marks as a page's header or footer.
PAGINATION = -1


class Style(IntFlag):
    PLAIN = 0
    BOLD = 1
    ITALIC = 2
    MONOSPACED = 4


@dataclass(slots=True, eq=False)
class TextPiece:
    """Positioned text that layout never splits, such as one glyph or a word of Latin letters.

    Its position is in the frame of its direction. `middle` is halfway up its em square.
    """

    text: str
    left: float
    right: float
    middle: float
    size: float
    font: str
    style: Style = Style.PLAIN
    # Its place in the page's order of drawing. Pieces of one operator share it, and OCR's have 0.
    order: int = 0
    # The marked content that it is part of, which the structure tree refers to.
    mcid: int | None = None

    def page_box(self, angle: float) -> Box:
        half = self.size / 2
        return turned((self.left, self.middle - half, self.right, self.middle + half), angle)


class TaggedCell(NamedTuple):
    """A table's cell as the tags give it. Rows are counted from the first one on the page."""

    table: int
    row: int
    column: int
    row_span: int
    column_span: int


class Tag(NamedTuple):
    """What the structure tree says of some marked content. Producers often get it wrong.

    Elements are named by their object numbers, which hold for the whole document.
    """

    # Its rank, in the order of the tree, among the marked content of the page.
    place: int
    # The nearest element that is not inline.
    element: int
    # From 1, or 0 outside a heading.
    heading_level: int = 0
    # The nearest LI, or 0.
    list_item: int = 0
    cell: TaggedCell | None = None
    # The roles of all the elements that it is in, such as Caption, Note, Code, Aside or TOC.
    within: frozenset[str] = frozenset()


class Picture(NamedTuple):
    box: Box
    pixels_across: int
    pixels_down: int


@dataclass
class PageContent:
    number: int
    width: float
    height: float
    # The part of the page that a viewer shows.
    visible_box: Box
    # By the angle of their frame. Each list is in the order of drawing.
    pieces: dict[int, list[TextPiece]] = field(default_factory=dict)
    rules: list[Box] = field(default_factory=list)
    # Shading that a reader sees, such as that of rows and boxes.
    fills: list[Box] = field(default_factory=list)
    # Small round or square shapes, which may be bullets.
    dots: list[Box] = field(default_factory=list)
    # By `mcid`. It is empty for a page with no tags.
    tags: dict[int, Tag] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    hidden: list[HiddenText] = field(default_factory=list)
    # The areas that annotations black out, which OCR must not read either.
    blackouts: list[Box] = field(default_factory=list)
    curves: int = 0
    has_vertical_writing: bool = False
    # Invisible text comes from an earlier OCR, which places its words only roughly.
    has_invisible_text: bool = False
    is_size_guessed: bool = False
    # The points in one of the file's units.
    user_unit: float = 1
    # Why the content breaks off, if it does.
    damage: str = ""

    def angled_pieces(self) -> Iterator[tuple[int, TextPiece]]:
        return ((angle, piece) for angle, pieces in self.pieces.items() for piece in pieces)

    def fonts(self) -> set[str]:
        return {piece.font for _, piece in self.angled_pieces()}


class Rasterize(Protocol):
    """A function that returns a grey image of an area of one page, with or without its text."""

    def __call__(self, area: Box, with_text: bool, dpi: float | None = None) -> "Image.Image": ...


class SourcePage(NamedTuple):
    content: PageContent
    rasterize: Rasterize


def unreadable_page(number: int, damage: str) -> Page:
    """Return an empty Page with the status "damaged", for a page that cannot be read."""
    return Page(number, status="damaged", damage=damage)
