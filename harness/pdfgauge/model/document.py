"""A document has pages, a page has blocks, and a table's block has cells.

A box is left, top, right and bottom, in points from the top left of the page. Text that was never
placed on a page, such as that of a truth or a web page, has `NO_BOX` and no lines.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from pdfgauge.model.text_box import TextBox

Box = tuple[float, float, float, float]
Direction = Literal["ltr", "rtl", "ttb"]
PageStatus = Literal["ok", "blank", "no-text-layer", "damaged"]
Role = Literal[
    "paragraph",
    "heading",
    "list-item",
    "table",
    "caption",
    "code",
    "footnote",
    "ruby",
    "running-head",
    "page-number",
]
# What stands between the two parts of a block that is cut: a space, nothing, or nothing once the
# hyphen that ends the first part is dropped.
Joint = Literal["space", "nothing", "hyphen"]
HiddenCause = Literal["clipped", "covered", "same-colour", "invisible", "switched-off", "off-page"]
# Text that is printed, but that an output may hold or leave out.
OptionalKind = Literal[
    "running-head",
    "page-number",
    "bullet",
    "note-mark",
    "ruby",
    "list-number",
    "line-number",
    "contents-entry",
    "comment",
    "generated",
    "formula",
    "figure",
]

FURNITURE = ("running-head", "page-number")
NO_BOX: Box = (0, 0, 0, 0)
_MIN_CONFIDENCE = 0.5


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of a block's text, perhaps with a ruby reading over it or a note after it."""

    text: str
    ruby: str = ""
    note: str = ""
    # The footnote's number, where one is printed after the text.
    note_number: int = 0


@dataclass(slots=True)
class Line:
    text: str
    box: Box
    direction: Direction
    font: str
    size: float
    source: Literal["text-layer", "ocr"] = "text-layer"


@dataclass(slots=True, kw_only=True)
class OcrLine(Line):
    source: Literal["text-layer", "ocr"] = "ocr"
    # The file's name without its folder, or None for bytes.
    file: str | None
    page: int
    confidence: float
    engine: str


@dataclass(slots=True)
class ReviewItem:
    """A number that OCR may have misread, or a line that it could not read."""

    text: str
    box: Box
    confidence: float
    reason: str


@dataclass(slots=True)
class HiddenText:
    """Text that is in the file, but that a reader of the page does not see."""

    text: str
    box: Box
    cause: HiddenCause


@dataclass(slots=True)
class Cell:
    """A table's cell, which may be empty. Rows and columns count from 0, in reading order."""

    text: str
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    box: Box = NO_BOX


@dataclass(slots=True)
class Block:
    role: Role
    text: str
    box: Box = NO_BOX
    direction: Direction = "ltr"
    lines: list[Line] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    # A heading's depth, from 1. It is 0 where the depth is unknown.
    level: int = 0
    # A list item's bullet or number, or a note's number in bare digits. A truth's text is without
    # it. An extracted item's text starts with it, as on the page, and a drawn bullet has none.
    marker: str = ""
    # How many list items this one is nested in.
    depth: int = 0
    # A column, a float or a page cuts this block, and the next block that `continues` goes on.
    is_continued: bool = False
    continues: bool = False
    joint: Joint = "space"
    # The first rows of a table that `continues`, which only repeat its head.
    repeated_rows: int = 0
    # The text in pieces, where its source marks ruby or notes.
    spans: tuple[Span, ...] = ()
    # False for a table in tabs or pipes, which have no way to show a span.
    can_span: bool = True
    # Neighbouring blocks with the same number are one floating block, such as a sidebar or a note.
    # It is 0 for a block that has a fixed place in the reading order.
    floating_group: int = 0
    # An extracted block's page, and the headings that it stands under, from the outermost.
    page: int = 1
    headings: tuple[str, ...] = ()


@dataclass(slots=True)
class Page:
    number: int = 1
    width: float = 0
    height: float = 0
    blocks: list[Block] = field(default_factory=list)
    status: PageStatus = "ok"
    damage: str = ""
    unmapped_glyphs: int = 0
    # Why OCR could not read all that needed it.
    unread: str = ""
    review: list[ReviewItem] = field(default_factory=list)
    # An engine failed or ran out of time, so another attempt may read more.
    ocr_failed: bool = False
    hidden: list[HiddenText] = field(default_factory=list)

    def text(self, *, running_heads: bool = True) -> str:
        left_out = ("ruby",) if running_heads else ("ruby", *FURNITURE)
        texts = [block.text for block in self.blocks if block.role not in left_out]
        return "\n\n".join(texts) + "\n" if texts else ""

    @property
    def is_incomplete(self) -> bool:
        return self.status in ("no-text-layer", "damaged") or bool(self.unread)

    @property
    def confidence(self) -> float | None:
        return ocr_confidence([self])

    def warnings(self) -> Iterator[str]:
        if self.status == "damaged":
            yield f"damaged, so text may be missing ({self.damage})"
        if self.unread:
            yield f"it needs OCR, but {self.unread}"
        elif self.status == "no-text-layer":
            yield "no text layer; it needs OCR"
        if (confidence := self.confidence) is not None and confidence < _MIN_CONFIDENCE:
            yield "OCR is unsure of most of its text"
        elif self.review:
            yield "OCR may have misread numbers or words; the JSON lists them under `review`"
        if self.unmapped_glyphs:
            glyphs = "glyph" if self.unmapped_glyphs == 1 else "glyphs"
            yield f"{self.unmapped_glyphs:,} {glyphs} with no character, written as U+FFFD"
        if self.hidden:
            causes = ", ".join(dict.fromkeys(text.cause for text in self.hidden))
            yield f"hidden text is left out ({causes})"


def ocr_confidence(pages: Iterable[Page]) -> float | None:
    """Return OCR's mean confidence in the characters that it read, or None if it read none."""
    blocks = (block for page in pages for block in page.blocks)
    lines = [line for block in blocks for line in block.lines if isinstance(line, OcrLine)]
    size = sum(len(line.text) for line in lines)
    return sum(len(line.text) * line.confidence for line in lines) / size if size else None


@dataclass(frozen=True)
class Document:
    pages: list[Page]
    running_heads: bool = True
    # Where the text of a truth is printed, in reading order, if its source says so.
    boxes: tuple[TextBox, ...] = field(default=(), kw_only=True, repr=False, compare=False)

    @property
    def text(self) -> str:
        """The text of all pages, with a form feed between them."""
        return "\f".join(page.text(running_heads=self.running_heads) for page in self.pages)

    @property
    def blocks(self) -> list[Block]:
        return [block for page in self.pages for block in page.blocks]

    @property
    def warnings(self) -> list[str]:
        return [f"page {page.number}: {text}" for page in self.pages for text in page.warnings()]
