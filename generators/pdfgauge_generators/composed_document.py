"""The document model's types with the fonts, sizes and colours that every producer renders."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pdfgauge.corpus.truth import Truth
from pdfgauge.model.document import Block, Cell, Document, Page, Span
from pdfgauge_generators.fonts import Face, FontStack
from pdfgauge_generators.languages import RIGHT_TO_LEFT_SCRIPTS, usual_line_height
from pdfgauge_generators.layouts import Layout
from pdfgauge_generators.line_breaks import with_soft_hyphens

# In ems.
BLOCK_GAP = 0.7
LIST_INDENT = 2.0
CELL_PADDING = 0.5
# Deeper headings have the size of the body, and differ from it only by being bold.
HEADING_SCALES = {1: 1.5, 2: 1.15}

Colour = tuple[int, int, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class StyledSpan(Span):
    face: Face


@dataclass(slots=True, kw_only=True)
class Passage(Block):
    """A heading, paragraph, list item or note, or the content of a cell."""

    spans: tuple[StyledSpan, ...]
    # A shade of black that no other passage has, by which validation finds where it was drawn.
    colour: Colour
    size: float
    is_justified: bool = False
    # True for an English paragraph in an Arabic document, for example.
    has_opposite_direction: bool = False
    marker_spans: tuple[StyledSpan, ...] = ()

    @property
    def hex_colour(self) -> str:
        return bytes(self.colour).hex().upper()

    @property
    def indent(self) -> float:
        return LIST_INDENT * self.size if self.marker else 0


@dataclass(slots=True, kw_only=True)
class ComposedCell(Cell):
    passage: Passage

    def ends_in(self, row: int) -> bool:
        return self.row + self.row_span - 1 == row


@dataclass(slots=True, kw_only=True)
class ComposedTable(Block):
    # A merged cell is listed once, in its first row.
    rows: list[list[ComposedCell]]
    widths: tuple[float, ...]

    @property
    def padding(self) -> float:
        return CELL_PADDING * self.rows[0][0].passage.size

    def width_of(self, cell: Cell) -> float:
        return sum(self.widths[cell.column : cell.column + cell.column_span])

    def filled_rows(self) -> Iterator[tuple[int, list[ComposedCell]]]:
        """Yield each row's number and the cells that cover it, those from rows above included."""
        cells: list[ComposedCell] = []
        for number, row in enumerate(self.rows):
            from_above = [cell for cell in cells if not cell.ends_in(number - 1)]
            cells = sorted(from_above + row, key=lambda cell: cell.column)
            yield number, cells


@dataclass(frozen=True)
class ComposedDocument:
    """A document that is ready to render. Its producer breaks it into lines and pages."""

    language: str
    layout: Layout
    fonts: FontStack
    title_across: Passage | None
    blocks: tuple[Passage | ComposedTable, ...]
    footnotes: tuple[Passage, ...]
    running_head: Passage | None

    @property
    def right_to_left(self) -> bool:
        return self.fonts.script in RIGHT_TO_LEFT_SCRIPTS

    @property
    def faces(self) -> set[Face]:
        return self.fonts.faces

    @property
    def line_height(self) -> float:
        """The distance between baselines in ems, which is at least 2 if there is ruby."""
        height = usual_line_height(self.fonts.script) * self.layout.leading
        return max(height, 2) if self.layout.ruby else height

    def hyphenated(self, passage: Passage, span: Span) -> str:
        return with_soft_hyphens(span.text, self.language) if passage.is_justified else span.text

    def reading_order(self) -> Iterator[list[Passage]]:
        """Yield each line of the truth: one passage, or the cells of a row that are not empty."""
        for block in self._body():
            if isinstance(block, Passage):
                yield [block]
                continue
            for row in block.rows:
                if cells := [cell.passage for cell in row if cell.text]:
                    yield cells

    def passages(self) -> list[Passage]:
        return [passage for line in self.reading_order() for passage in line]

    def used_faces(self) -> set[Face]:
        return {span.face for passage in self.passages() for span in passage.spans}

    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages())

    def truth(self, page_count: int) -> Truth:
        pages = [Page(number) for number in range(1, page_count + 1)]
        if self.running_head:
            for page in pages:
                page.blocks += [self.running_head, Block("page-number", str(page.number))]
        # Only the producer knows where the pages break, and the truth does not depend on it.
        pages[0].blocks += map(_as_drawn, self._body())
        return Truth.of(Document(pages))

    def _body(self) -> Iterator[Passage | ComposedTable]:
        return filter(None, (self.title_across, *self.blocks, *self.footnotes))


def _as_drawn(block: Passage | ComposedTable) -> Block:
    """Return the block with no more of a heading's rank than a reader of the page can see."""
    if isinstance(block, ComposedTable) or not block.level or block.level in HEADING_SCALES:
        return block
    if any(span.face.is_bold for span in block.spans):
        return replace(block, level=len(HEADING_SCALES) + 1)
    return replace(block, role="paragraph", level=0)
