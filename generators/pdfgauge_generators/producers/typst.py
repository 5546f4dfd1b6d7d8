"""Typst, through its Python binding."""

from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

import typst

from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.page import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    Page,
    Passage,
    Run,
    Table,
    hex_colour,
)
from pdfgauge_generators.producers.common import font_environment, horizontal_only

# Typst does not balance columns, so a text that fits one sheet is given just the height it needs.
_BALANCED = """
#let balanced(count, gap, width, body) = layout(room => {
  let height = measure(block(width: width, body)).height / count + 5em.to-absolute()
  let flow = columns(count, gutter: gap, body)
  if height < 0.8 * room.height { block(height: height, flow) } else { flow }
})
"""


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    font_environment(fixtures, folder)
    fonts = typst.Fonts(False, False, [str(folder / "fonts")])
    compiler = typst.Compiler(root=folder, font_paths=fonts)
    for fixture in fixtures:
        try:
            pdf = compiler.compile(markup(fixture.page).encode(), format="pdf", timestamp=0)
        except typst.TypstError as error:
            raise FixtureError(f"{fixture.name}: Typst failed: {error.message}") from None
        assert isinstance(pdf, bytes)
        yield pdf


def markup(page: Page) -> str:
    layout, leading = page.layout, page.line_height - 1
    families = ", ".join(_string(family.regular.family) for family in page.fonts.families)
    furniture = ""
    if head := page.running_head:
        furniture = (
            f"header: align(center, {_passage(page, head)}), footer: context "
            f'align(center, text(size: {head.size}pt, counter(page).display("1")))'
        )
    body = [
        f"#{_table(page, block) if isinstance(block, Table) else _paragraph(page, block)}"
        for block in page.blocks
    ]
    if layout.figure_height:
        body.insert(0, f"#rect(width: 100%, height: {layout.figure_height}pt, fill: luma(221))")
    if layout.columns > 1:
        sizes = f"{layout.columns}, {layout.column_gap}pt, {layout.column_width}pt"
        body = [f"#balanced({sizes})[", *body, "]"]
    return "\n".join(
        [
            f"#set page(width: {layout.paper[0]}pt, height: {layout.paper[1]}pt, "
            f"margin: {layout.margin}pt, {furniture})",
            f"#set text(font: ({families}), fallback: false, size: {layout.font_size}pt, "
            f"lang: {_string(page.language.partition('-')[0])}, top-edge: 0.8em, "
            f"bottom-edge: -0.2em, dir: {'rtl' if page.right_to_left else 'ltr'})",
            f"#set par(leading: {leading}em, spacing: {leading + BLOCK_GAP}em)",
            _BALANCED,
            f"#align(center, {_passage(page, page.title_across)})" if page.title_across else "",
            *body,
        ]
    )


def _string(text: str) -> str:
    """A string literal, in which no character is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _paragraph(page: Page, passage: Passage) -> str:
    content = f"par(justify: {str(passage.is_justified).lower()}, {_passage(page, passage)})"
    if passage.runs_the_other_way:
        content = f"text(dir: {'ltr' if page.right_to_left else 'rtl'}, {content})"
    if marker := "".join(run.text for run in passage.marker):
        return f"grid(columns: ({LIST_INDENT}em, 1fr), {_string(marker)}, {content})"
    return f"block(sticky: true, {content})" if passage.is_heading else content


def _passage(page: Page, passage: Passage) -> str:
    weight = "bold" if any(run.face.is_bold for run in passage.runs) else "regular"
    runs = "".join(_run(page, run) for run in passage.runs)
    return (
        f'text(fill: rgb("#{hex_colour(passage.ink)}"), size: {passage.size}pt, '
        f'weight: "{weight}")[{runs}]'
    )


def _run(page: Page, run: Run) -> str:
    note = f"#footnote({_passage(page, page.footnotes[run.note - 1])});" if run.note else ""
    return f"#{_string(run.text)};{note}"


def _table(page: Page, table: Table) -> str:
    widths = "".join(f"{width:.2f}pt, " for width in table.widths)
    cells = ", ".join(
        f"table.cell(colspan: {cell.columns}, rowspan: {cell.rows}, breakable: false, "
        f"{_passage(page, cell.passage)})"
        for row in table.rows
        for cell in row
    )
    padding = CELL_PADDING * table.rows[0][0].passage.size
    stroke = "0.5pt" if page.layout.ruled else "none"
    return f"table(columns: ({widths}), stroke: {stroke}, inset: {padding}pt, {cells})"


PRODUCER = Producer(render, lambda: metadata.version("typst"), horizontal_only, batch=40)
