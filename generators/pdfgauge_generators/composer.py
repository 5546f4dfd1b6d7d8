"""Combining a source text, a layout and fonts into a composed document."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

import regex

from pdfgauge.formats.spelling import BULLET
from pdfgauge.model.document import Block, Cell, Role, Span
from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.composed_document import (
    CELL_PADDING,
    HEADING_SCALES,
    ComposedCell,
    ComposedDocument,
    ComposedTable,
    Passage,
    StyledSpan,
)
from pdfgauge_generators.errors import FixtureError, UnsuitableError
from pdfgauge_generators.fonts import FontStack
from pdfgauge_generators.languages import CJK_SCRIPTS, RIGHT_TO_LEFT_SCRIPTS, bullet_for
from pdfgauge_generators.layouts import Layout
from pdfgauge_generators.line_breaks import unbreakable_pieces
from pdfgauge_generators.source_text import MERGE_MARKS, SourceText, rows_of

_CELL_SCALE = 0.9
_SMALL_SCALE = 0.8
_MAX_STRETCH = 3.5
# The values of red, green and blue that still look black.
_SHADES = range(32)
# Producers differ a little in how wide they set a word.
_SLACK = 1.04
# Renderers break Thai by dictionary.
_THAI = regex.compile(r"\p{Thai}+")


def compose(source: SourceText, layout: Layout, fonts: FontStack) -> ComposedDocument:
    _check_suits(source, layout, fonts.script)
    composer = _Composer(layout, fonts)
    blocks = [
        composer.table(block) if block.role == "table" else composer.prose(block)
        for block in source.blocks
    ]
    first = blocks[0]
    title = first if isinstance(first, Passage) and first.level and len(blocks) > 1 else None
    if not title and (layout.title_across or layout.running_heads):
        raise UnsuitableError("the layout needs a text that starts with a heading")
    notes = [composer.passage("footnote", [Span(note)], _SMALL_SCALE) for note in composer.notes]
    head = None
    if title and layout.running_heads:
        head = composer.passage("running-head", [Span(title.text)], _SMALL_SCALE)
        head.colour = (0, 0, 0)
        if _width(head) > layout.line_space:
            raise UnsuitableError("the title is too long for a running head")
    body = blocks[1:] if layout.title_across else blocks
    if layout.footnotes:
        for group, note in enumerate(notes, 1):
            note.floating_group = group
    # Without footnotes the notes end the text, so the truth's text is the same in every layout.
    document = ComposedDocument(
        language=source.language,
        layout=layout,
        fonts=fonts,
        title_across=title if layout.title_across else None,
        blocks=tuple(body) if layout.footnotes else (*body, *notes),
        footnotes=tuple(notes) if layout.footnotes else (),
        running_head=head,
    )
    for passage in document.passages():
        if _longest_word(passage) + passage.indent > layout.column_width:
            word = max(passage.text.split(), key=len)
            raise UnsuitableError(f"a word is wider than the layout's columns: {word[:40]}")
    return document


def _check_suits(source: SourceText, layout: Layout, script: str) -> None:
    has = {
        "": True,
        "table": any(block.role == "table" for block in source.blocks),
        "list": any(block.marker for block in source.blocks),
        "ruby": any(span.ruby for span in source.spans()),
        "note": any(span.note for span in source.spans()),
    }
    if not has[layout.needs]:
        raise UnsuitableError(f"the layout needs a text with a {layout.needs}")
    if layout.vertical and (script not in CJK_SCRIPTS or has["table"]):
        raise UnsuitableError("only CJK text without tables is set vertically")


class _Composer:
    def __init__(self, layout: Layout, fonts: FontStack) -> None:
        self.notes: list[str] = []
        self._layout = layout
        self._fonts = fonts
        # Pure black is left for what validation does not look for.
        self._colours = islice(product(_SHADES, _SHADES, _SHADES), 1, None)

    def prose(self, block: Block) -> Passage:
        scale = HEADING_SCALES.get(block.level, 1)
        passage = self.passage(block.role, block.spans, scale, bold=block.level > 0)
        marker = block.marker.replace(BULLET, bullet_for(self._fonts.script))
        directions = {bool(RIGHT_TO_LEFT.match(char)) for char in block.text if char.isalpha()}
        is_right_to_left = self._fonts.script in RIGHT_TO_LEFT_SCRIPTS
        return replace(
            passage,
            level=block.level,
            is_justified=self._layout.justified and not block.level,
            has_opposite_direction=directions == {not is_right_to_left} and not marker,
            marker=marker,
            marker_spans=tuple(self._styled(Span(marker), bold=False)),
        )

    def passage(
        self, role: Role, spans: Sequence[Span], scale: float, *, bold: bool = False
    ) -> Passage:
        styled: list[StyledSpan] = []
        for span in spans:
            for piece in self._styled(span, bold=bold):
                if styled and _can_join(styled[-1], piece):
                    piece = replace(piece, text=styled.pop().text + piece.text)
                styled.append(piece)
            if span.note:
                self.notes.append(span.note)
                if self._layout.footnotes and styled:
                    styled[-1] = replace(styled[-1], note=span.note, note_number=len(self.notes))
        if not (colour := next(self._colours, None)):
            raise FixtureError(f"over the limit of {len(_SHADES) ** 3 - 1:,} paragraphs and cells")
        # Word stores sizes in half points.
        size = round(2 * scale * self._layout.font_size) / 2
        text = "".join(span.text for span in spans)
        return Passage(role, text, spans=tuple(styled), colour=colour, size=size)

    def table(self, block: Block) -> ComposedTable:
        if any(cell.text in MERGE_MARKS for cell in block.cells):
            raise FixtureError("a table's << or ^^ cells do not make a rectangle with a cell")
        rows = [list(map(self._cell, row)) for row in rows_of(block)]
        cells = [cell for row in rows for cell in row]
        widths = self._column_widths(cells)
        return ComposedTable("table", block.text, cells=list(cells), rows=rows, widths=widths)

    def _styled(self, span: Span, *, bold: bool) -> list[StyledSpan]:
        ruby = span.ruby if self._layout.ruby else ""
        # This raises if no font has the ruby's glyphs.
        self._fonts.split(ruby, bold=bold)
        pieces = self._fonts.split(span.text, bold=bold)
        return [StyledSpan(text, ruby, face=face) for text, face in pieces]

    def _cell(self, cell: Cell) -> ComposedCell:
        passage = self.passage("paragraph", [Span(cell.text)], _CELL_SCALE, bold=cell.row == 0)
        place = cell.row, cell.column, cell.row_span, cell.column_span
        return ComposedCell(cell.text, *place, passage=passage)

    def _column_widths(self, cells: list[ComposedCell]) -> tuple[float, ...]:
        """Return widths at which no cell wraps if those fit, or else at which no word is cut."""
        columns = max(cell.column + cell.column_span for cell in cells)
        least, full = [0.0] * columns, [0.0] * columns
        for cell in cells:
            padding = 2 * CELL_PADDING * cell.passage.size + 2
            for column in range(cell.column, cell.column + cell.column_span):
                for widths, width in ((least, _longest_word), (full, _width)):
                    share = (width(cell.passage) + padding) / cell.column_span
                    widths[column] = max(widths[column], share)
        room = self._layout.column_width - 2
        if sum(least) > room:
            raise UnsuitableError("a table is wider than the layout's columns")
        if sum(full) <= room:
            return tuple(width * min(room / sum(full), _MAX_STRETCH) for width in full)
        given = (room - sum(least)) / (sum(full) - sum(least))
        return tuple(low + given * (high - low) for low, high in zip(least, full, strict=True))


def _can_join(first: StyledSpan, second: StyledSpan) -> bool:
    return first.face == second.face and not (first.ruby or first.note or second.ruby)


def _width(passage: Passage) -> float:
    return _SLACK * passage.size * sum(span.face.width(span.text) for span in passage.spans)


def _longest_word(passage: Passage) -> float:
    widths = [
        span.face.width(piece.rstrip())
        for span in passage.spans
        for piece in unbreakable_pieces(_THAI.sub(lambda thai: thai[0][:10] + " ", span.text))
    ]
    return _SLACK * passage.size * max(widths, default=0)
