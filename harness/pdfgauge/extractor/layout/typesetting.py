"""How lines and paragraphs are set, which is the evidence for their roles.

Places are in the text's frame, and are mirrored for text that runs leftwards, so that a line always
runs from its `start` up to its `end`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter

from pdfgauge.extractor.layout.line_joining import Frame, widest_of
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.page_content import Style, Tag
from pdfgauge.model.document import FURNITURE, Block, OcrLine

# The roles of the blocks that the running text goes on past.
OUT_OF_FLOW = (*FURNITURE, "footnote", "ruby")
# It returns the fields that any block has, in their order.
block_values = attrgetter(*(field.name for field in fields(Block)))


@dataclass(slots=True)
class TypesetLine:
    row: list[Segment]
    # Its clusters in the direction of reading, so embedded numbers may be reversed.
    text: str
    start: float
    end: float
    middle: float
    size: float
    style: Style
    font: str
    tag: Tag | None
    # It has no room left for the next word, so its paragraph may go on.
    is_full: bool = False
    has_drawn_bullet: bool = False

    @classmethod
    def of(cls, row: list[Segment], leftwards: bool, tags: Mapping[int, Tag]) -> "TypesetLine":
        main = widest_of(row)
        style = main.style
        for segment in row if style else ():
            if segment.style != style and sum(map(str.isalpha, segment.clusters)) > 1:
                style &= segment.style
        if leftwards:
            text = " ".join("".join(segment.clusters[::-1]) for segment in row[::-1])
            start, end = -row[-1].right, -row[0].left
        else:
            text = " ".join([segment.text for segment in row])
            start, end = row[0].left, row[-1].right
        tag = None if main.mcid is None else tags.get(main.mcid)
        return cls(row, text, start, end, main.middle, main.size, style, main.font, tag)


@dataclass(slots=True, kw_only=True)
class TypesetBlock(Block):
    """A block of lines, on its way from the layout to the stage that gives it its role."""

    frame: Frame
    # An earlier OCR made its text, and measured its size only roughly.
    is_scanned: bool
    first: TypesetLine
    last: TypesetLine
    # The styles that all its lines share.
    style: Style
    # In ems. The first line starts so much later than the last, or earlier if it hangs.
    indent: float
    # In ems, beyond the usual line spacing. It is infinite at the top of a column.
    space_above: float

    @property
    def size(self) -> float:
        return self.first.size

    @property
    def has_estimated_size(self) -> bool:
        return self.is_scanned or isinstance(self.lines[0], OcrLine)

    def plain(self) -> Block:
        return Block(*block_values(self))


def undecided(blocks: list[Block]) -> list[TypesetBlock]:
    """Return the blocks of lines that have no other role than a paragraph's so far."""
    return [
        block for block in blocks if isinstance(block, TypesetBlock) and block.role == "paragraph"
    ]
