"""The producer that writes Typst markup, and compiles it with Typst's Python binding."""

from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

import typst

from pdfgauge_generators.composed_document import (
    BLOCK_GAP,
    LIST_INDENT,
    ComposedDocument,
    ComposedTable,
    Passage,
    StyledSpan,
)
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.producers.escaping import typst_string
from pdfgauge_generators.producers.producer import Producer, Source, font_environment

# Typst does not balance columns, so a text that fits one page is given just the height it needs.
_BALANCED = """
#let balanced(count, gap, width, body) = layout(room => {
  let height = measure(block(width: width, body)).height / count + 5em.to-absolute()
  let flow = columns(count, gutter: gap, body)
  if height < 0.8 * room.height { block(height: height, flow) } else { flow }
})
"""


def convert(sources: Sequence[Source], folder: Path) -> Iterator[bytes]:
    font_environment(sources, folder)
    fonts = typst.Fonts(False, False, [str(folder / "fonts")])
    compiler = typst.Compiler(root=folder, font_paths=fonts)
    for source in sources:
        try:
            pdf = compiler.compile(
                source.data, format="pdf", timestamp=0, pdf_tags=source.is_tagged
            )
        except typst.TypstError as error:
            raise FixtureError(f"{source.fixture.name}: Typst failed: {error.message}") from None
        assert isinstance(pdf, bytes)
        yield pdf


def markup(document: ComposedDocument) -> str:
    layout, leading = document.layout, document.line_height - 1
    families = ", ".join(typst_string(family.regular.family) for family in document.fonts.families)
    furniture = ""
    if head := document.running_head:
        furniture = (
            f"header: align(center, {_passage(document, head)}), footer: context "
            f'align(center, text(size: {head.size}pt, counter(page).display("1")))'
        )
    body = [
        f"#{_paragraph(document, block) if isinstance(block, Passage) else _table(document, block)}"
        for block in document.blocks
    ]
    if layout.figure_height:
        body.insert(0, f"#rect(width: 100%, height: {layout.figure_height}pt, fill: luma(221))")
    if layout.columns > 1:
        sizes = f"{layout.columns}, {layout.column_gap}pt, {layout.column_width}pt"
        body = [f"#balanced({sizes})[", *body, "]"]
    title = document.title_across
    return "\n".join(
        [
            f"#set page(width: {layout.paper[0]}pt, height: {layout.paper[1]}pt, "
            f"margin: {layout.margin}pt, {furniture})",
            f"#set text(font: ({families}), fallback: false, size: {layout.font_size}pt, "
            f"lang: {typst_string(document.language.partition('-')[0])}, top-edge: 0.8em, "
            f"bottom-edge: -0.2em, dir: {'rtl' if document.right_to_left else 'ltr'})",
            f"#set par(leading: {leading}em, spacing: {leading + BLOCK_GAP}em)",
            _BALANCED,
            f"#align(center, {_passage(document, title)})" if title else "",
            *body,
        ]
    )


def _paragraph(document: ComposedDocument, passage: Passage) -> str:
    content = f"par(justify: {str(passage.is_justified).lower()}, {_passage(document, passage)})"
    if passage.has_opposite_direction:
        content = f"text(dir: {'ltr' if document.right_to_left else 'rtl'}, {content})"
    if passage.marker:
        return f"grid(columns: ({LIST_INDENT}em, 1fr), {typst_string(passage.marker)}, {content})"
    return f"block(sticky: true, {content})" if passage.role == "heading" else content


def _passage(document: ComposedDocument, passage: Passage) -> str:
    weight = "bold" if any(span.face.is_bold for span in passage.spans) else "regular"
    spans = "".join(_span(document, span) for span in passage.spans)
    return (
        f'text(fill: rgb("#{passage.hex_colour}"), size: {passage.size}pt, '
        f'weight: "{weight}")[{spans}]'
    )


def _span(document: ComposedDocument, span: StyledSpan) -> str:
    note = document.footnotes[span.note_number - 1] if span.note_number else None
    return f"#{typst_string(span.text)};" + (
        f"#footnote({_passage(document, note)});" if note else ""
    )


def _table(document: ComposedDocument, table: ComposedTable) -> str:
    widths = "".join(f"{width:.2f}pt, " for width in table.widths)
    cells = ", ".join(
        f"table.cell(colspan: {cell.column_span}, rowspan: {cell.row_span}, breakable: false, "
        f"{_passage(document, cell.passage)})"
        for row in table.rows
        for cell in row
    )
    stroke = "0.5pt" if document.layout.ruled else "none"
    return f"table(columns: ({widths}), stroke: {stroke}, inset: {table.padding}pt, {cells})"


PRODUCER = Producer(
    convert,
    lambda: metadata.version("typst"),
    batch_size=40,
    write=lambda fixture: markup(fixture.document),
    design_file="typst.typ",
    is_horizontal_only=True,
    can_tag=True,
    tags_by_default=True,
)
