"""What the extractor finds. Boxes are left, top, right, bottom, in points from the top left."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pdfgauge.text.display import count

Box = tuple[float, float, float, float]
Direction = Literal["ltr", "rtl", "ttb"]
Role = Literal["paragraph", "heading", "table", "footnote", "ruby", "running-head", "page-number"]

FURNITURE = ("running-head", "page-number")
_UNSURE = 0.5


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
    # Its name without the folder, or None for bytes.
    file: str | None
    page: int
    confidence: float
    engine: str


@dataclass(slots=True)
class Doubt:
    """A number that OCR may have misread."""

    text: str
    box: Box
    confidence: float
    reason: str


@dataclass(slots=True)
class Cell:
    """Columns are counted in the table's direction, from 0."""

    text: str
    row: int
    column: int
    row_span: int
    column_span: int
    box: Box


@dataclass(slots=True)
class Block:
    role: Role
    text: str
    box: Box
    direction: Direction
    lines: list[Line]
    cells: list[Cell] = field(default_factory=list)


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    blocks: list[Block] = field(default_factory=list)
    status: Literal["ok", "blank", "no-text-layer", "damaged"] = "ok"
    damage: str = ""
    unmapped_glyphs: int = 0
    # Why OCR could not read all that needed it.
    unread: str = ""
    review: list[Doubt] = field(default_factory=list)
    # An engine failed or ran out of time, so another attempt may read more.
    ocr_failed: bool = False

    def text(self, *, running_heads: bool = True) -> str:
        left_out = ("ruby",) if running_heads else ("ruby", *FURNITURE)
        texts = [block.text for block in self.blocks if block.role not in left_out]
        return "\n\n".join(texts) + "\n" if texts else ""

    @property
    def is_incomplete(self) -> bool:
        return self.status in ("no-text-layer", "damaged") or bool(self.unread)

    @property
    def confidence(self) -> float | None:
        """The mean over the characters that OCR read, if there are any."""
        lines = [each for block in self.blocks for each in block.lines if isinstance(each, OcrLine)]
        size = sum(len(each.text) for each in lines)
        return sum(len(each.text) * each.confidence for each in lines) / size if size else None

    def warnings(self) -> Iterator[str]:
        if self.status == "damaged":
            yield f"damaged, so text may be missing ({self.damage})"
        if self.unread:
            yield f"it needs OCR, but {self.unread}"
        elif self.status == "no-text-layer":
            yield "no text layer; it needs OCR"
        if (confidence := self.confidence) is not None and confidence < _UNSURE:
            yield "OCR is unsure of most of its text"
        elif self.review:
            yield "OCR may have misread numbers or words; the JSON lists them under `review`"
        if self.unmapped_glyphs:
            yield f"{count(self.unmapped_glyphs, 'glyph')} with no character, written as U+FFFD"


@dataclass(frozen=True)
class Document:
    pages: list[Page]
    running_heads: bool = True

    @property
    def text(self) -> str:
        """With a form feed between pages."""
        return "\f".join(page.text(running_heads=self.running_heads) for page in self.pages)

    @property
    def warnings(self) -> list[str]:
        return [f"page {page.number}: {each}" for page in self.pages for each in page.warnings()]
