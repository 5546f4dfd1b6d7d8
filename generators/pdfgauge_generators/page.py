"""The page model: what every producer renders, and what the truth is derived from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pdfgauge.corpus.truth import OptionalKind, OptionalPart, Truth
from pdfgauge_generators.fonts import Face, FontStack
from pdfgauge_generators.languages import RIGHT_TO_LEFT_SCRIPTS, usual_line_height
from pdfgauge_generators.layouts import Layout

# In ems.
BLOCK_GAP = 0.7
LIST_INDENT = 2.0
CELL_PADDING = 0.5

Colour = tuple[int, int, int]
INKS = 32**3


def colour_of(ink: int) -> Colour:
    """Each passage has its own shade of black, by which validation finds where it was drawn."""
    return ink >> 10, ink >> 5 & 31, ink & 31


def hex_colour(ink: int) -> str:
    return bytes(colour_of(ink)).hex().upper()


@dataclass(frozen=True)
class Run:
    text: str
    face: Face
    ruby: str = ""
    # After the text, the number of a footnote.
    note: int = 0


@dataclass(frozen=True)
class Passage:
    """A heading, paragraph, list item, note or cell."""

    runs: tuple[Run, ...]
    ink: int
    size: float
    is_heading: bool = False
    is_justified: bool = False
    # Such as an English paragraph on an Arabic page.
    runs_the_other_way: bool = False
    marker: tuple[Run, ...] = ()

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class Cell:
    passage: Passage
    column: int
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True)
class Table:
    """A merged cell is listed once, in its first row."""

    rows: tuple[tuple[Cell, ...], ...]
    widths: tuple[float, ...]

    def width_of(self, cell: Cell) -> float:
        return sum(self.widths[cell.column : cell.column + cell.columns])

    def filled_rows(self) -> Iterator[list[tuple[Cell, bool]]]:
        """Each row with the cells that reach down into it too, and whether each starts there."""
        reaching: list[tuple[Cell, int]] = []
        for number, row in enumerate(self.rows):
            reaching = [(cell, first) for cell, first in reaching if first + cell.rows > number]
            reaching += [(cell, number) for cell in row]
            reaching.sort(key=lambda entry: entry[0].column)
            yield [(cell, first == number) for cell, first in reaching]


Block = Passage | Table


@dataclass(frozen=True)
class Page:
    """A document's content as it is to be set, on as many sheets as it takes."""

    language: str
    layout: Layout
    fonts: FontStack
    title_across: Passage | None
    blocks: tuple[Block, ...]
    footnotes: tuple[Passage, ...]
    running_head: Passage | None

    @property
    def right_to_left(self) -> bool:
        return self.fonts.script in RIGHT_TO_LEFT_SCRIPTS

    @property
    def line_height(self) -> float:
        """In ems, with room for ruby."""
        return max(usual_line_height(self.fonts.script) * self.layout.leading, 2 * self.layout.ruby)

    def reading_order(self) -> Iterator[list[Passage]]:
        """Each line of the truth: one passage, or the cells of a row that are not empty."""
        for block in filter(None, (self.title_across, *self.blocks, *self.footnotes)):
            if isinstance(block, Passage):
                yield [block]
                continue
            for row in block.rows:
                if cells := [cell.passage for cell in row if cell.passage.text]:
                    yield cells

    def passages(self) -> list[Passage]:
        return [passage for line in self.reading_order() for passage in line]

    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages())

    def truth(self, sheets: int) -> Truth:
        lines = ["\t".join(passage.text for passage in line) for line in self.reading_order()]
        parts = Counter(self._optional_parts(sheets))
        optional = tuple(OptionalPart(kind, text, count) for (kind, text), count in parts.items())
        return Truth("\n".join(lines) + "\n", optional)

    def _optional_parts(self, sheets: int) -> Iterator[tuple[OptionalKind, str]]:
        for sheet in range(sheets) if self.running_head else ():
            assert self.running_head
            yield "running-head", self.running_head.text
            yield "page-number", str(sheet + 1)
        for passage in self.passages():
            if passage.marker:
                yield "bullet", "".join(run.text for run in passage.marker)
            for run in passage.runs:
                if run.ruby:
                    yield "ruby", run.ruby
                # Once at the call and once at the note.
                for _ in range(2 if run.note else 0):
                    yield "note-mark", str(run.note)
