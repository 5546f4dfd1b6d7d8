"""From a source text, a layout and fonts to the page model."""

from dataclasses import replace
from itertools import count

import regex

from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.breaking import unbreakable_pieces
from pdfgauge_generators.errors import FixtureError, UnsuitableError
from pdfgauge_generators.fonts import FontStack
from pdfgauge_generators.languages import CJK_SCRIPTS, RIGHT_TO_LEFT_SCRIPTS, bullet_for
from pdfgauge_generators.layouts import Layout
from pdfgauge_generators.page import (
    CELL_PADDING,
    INKS,
    LIST_INDENT,
    Cell,
    Page,
    Passage,
    Run,
    Table,
)
from pdfgauge_generators.source import BULLET, Grid, Prose, Source, Span

_HEADING_SCALES = {1: 1.5, 2: 1.15}
_CELL_SCALE = 0.9
_SMALL_SCALE = 0.8
_MAX_STRETCH = 3.5
# Producers differ a little in how wide they set a word.
_SLACK = 1.04
# Renderers break Thai by dictionary.
_THAI = regex.compile(r"\p{Thai}+")


def compose(source: Source, layout: Layout, fonts: FontStack) -> Page:
    _check_suits(source, layout, fonts.script)
    composer = _Composer(layout, fonts)
    blocks = [
        composer.table(block) if isinstance(block, Grid) else composer.prose(block)
        for block in source.blocks
    ]
    first = blocks[0]
    title = first if isinstance(first, Passage) and first.is_heading and len(blocks) > 1 else None
    if not title and (layout.title_across or layout.running_heads):
        raise UnsuitableError("the layout needs a text that starts with a heading")
    notes = [composer.passage([Span(note)], _SMALL_SCALE) for note in composer.notes]
    head = None
    if title and layout.running_heads:
        head = replace(composer.passage([Span(title.text)], _SMALL_SCALE), ink=0)
        if _width(head) > layout.line_space:
            raise UnsuitableError("the title is too long for a running head")
    # Without footnotes the notes close the text, so its truth is the same in every layout.
    page = Page(
        language=source.language,
        layout=layout,
        fonts=fonts,
        title_across=title if layout.title_across else None,
        blocks=(*blocks[layout.title_across :], *(() if layout.footnotes else notes)),
        footnotes=tuple(notes) if layout.footnotes else (),
        running_head=head,
    )
    for passage in page.passages():
        indent = LIST_INDENT * passage.size * bool(passage.marker)
        if _longest_word(passage) + indent > layout.column_width:
            word = max(passage.text.split(), key=len)
            raise UnsuitableError(f"a word is wider than the layout's columns: {word[:40]}")
    return page


def _check_suits(source: Source, layout: Layout, script: str) -> None:
    has = {
        "": True,
        "table": any(isinstance(block, Grid) for block in source.blocks),
        "list": any(isinstance(block, Prose) and block.marker for block in source.blocks),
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
        self._inks = count(1)

    def prose(self, prose: Prose) -> Passage:
        scale = _HEADING_SCALES.get(prose.level, 1)
        passage = self.passage(list(prose.spans), scale, bold=prose.level > 0)
        sign = prose.marker.replace(BULLET, bullet_for(self._fonts.script))
        marker = tuple(self._runs(Span(sign), bold=False))
        is_justified = self._layout.justified and not prose.level
        directions = {bool(RIGHT_TO_LEFT.match(each)) for each in prose.text if each.isalpha()}
        is_right_to_left = self._fonts.script in RIGHT_TO_LEFT_SCRIPTS
        return replace(
            passage,
            is_heading=prose.level > 0,
            is_justified=is_justified,
            runs_the_other_way=directions == {not is_right_to_left} and not marker,
            marker=marker,
        )

    def passage(self, spans: list[Span], scale: float, *, bold: bool = False) -> Passage:
        runs: list[Run] = []
        for span in spans:
            for run in self._runs(span, bold=bold):
                if runs and run.face == runs[-1].face and not (run.ruby or _is_annotated(runs[-1])):
                    run = replace(run, text=runs.pop().text + run.text)
                runs.append(run)
            if span.note:
                self.notes.append(span.note)
                if self._layout.footnotes and runs:
                    runs[-1] = replace(runs[-1], note=len(self.notes))
        if (ink := next(self._inks)) >= INKS:
            raise FixtureError(f"over the limit of {INKS - 1:,} paragraphs and cells")
        # Word stores sizes in half points.
        return Passage(tuple(runs), ink, round(2 * scale * self._layout.font_size) / 2)

    def table(self, grid: Grid) -> Table:
        rows = tuple(
            tuple(
                self._cell(grid, row, column, text)
                for column, text in enumerate(cells)
                if isinstance(text, str)
            )
            for row, cells in enumerate(grid.rows)
        )
        covered = sum(cell.rows * cell.columns for row in rows for cell in row)
        if covered != len(grid.rows) * len(grid.rows[0]):
            raise FixtureError("a table's << or ^^ cells do not make a rectangle with a cell")
        return Table(rows, self._column_widths(rows, len(grid.rows[0])))

    def _runs(self, span: Span, *, bold: bool) -> list[Run]:
        ruby = span.ruby if self._layout.ruby else ""
        self._fonts.split(ruby, bold=bold)
        return [Run(text, face, ruby) for text, face in self._fonts.split(span.text, bold=bold)]

    def _cell(self, grid: Grid, row: int, column: int, text: str) -> Cell:
        columns, rows = grid.span_of(row, column)
        return Cell(self.passage([Span(text)], _CELL_SCALE, bold=row == 0), column, columns, rows)

    def _column_widths(self, rows: tuple[tuple[Cell, ...], ...], columns: int) -> tuple[float, ...]:
        """Wide enough that no cell wraps where that fits, and at least that no word is cut."""
        least, full = [0.0] * columns, [0.0] * columns
        for cell in (cell for row in rows for cell in row):
            padding = 2 * CELL_PADDING * cell.passage.size + 2
            for column in range(cell.column, cell.column + cell.columns):
                for widths, width in ((least, _longest_word), (full, _width)):
                    share = (width(cell.passage) + padding) / cell.columns
                    widths[column] = max(widths[column], share)
        room = self._layout.column_width - 2
        if sum(least) > room:
            raise UnsuitableError("a table is wider than the layout's columns")
        if sum(full) <= room:
            return tuple(width * min(room / sum(full), _MAX_STRETCH) for width in full)
        given = (room - sum(least)) / (sum(full) - sum(least))
        return tuple(low + given * (high - low) for low, high in zip(least, full, strict=True))


def _is_annotated(run: Run) -> bool:
    return bool(run.ruby or run.note)


def _width(passage: Passage) -> float:
    return _SLACK * passage.size * sum(run.face.width(run.text) for run in passage.runs)


def _longest_word(passage: Passage) -> float:
    widths = [
        run.face.width(piece.rstrip())
        for run in passage.runs
        for piece in unbreakable_pieces(_THAI.sub(lambda thai: thai[0][:10] + " ", run.text))
    ]
    return _SLACK * passage.size * max(widths, default=0)
