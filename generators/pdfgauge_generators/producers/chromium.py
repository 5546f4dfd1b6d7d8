"""The producer that writes HTML and CSS, and has Chromium print them."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from pdfgauge.external.chromium import print_to_pdf
from pdfgauge.external.programs import version_of
from pdfgauge_generators.composed_document import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    ComposedDocument,
    ComposedTable,
    Passage,
    StyledSpan,
)
from pdfgauge_generators.producers.producer import Producer, Source, font_environment

# In points: room for a glyph that sticks out of its line's end.
_OVERHANG = 9
_SHORT_NUMBER = re.compile(r"(?<![0-9A-Za-z.,:&#])[0-9]{1,2}(?![0-9A-Za-z.,:])")


def convert(sources: Sequence[Source], folder: Path) -> Iterator[bytes]:
    pages = (source.data.decode() for source in sources)
    return print_to_pdf(pages, font_environment(sources, folder), tagged=sources[0].is_tagged)


def html(document: ComposedDocument) -> str:
    height = document.layout.figure_height
    figure = f'<div style="height:{height}pt;background:#ddd"></div>' if height else ""
    title = _passage(document, document.title_across) if document.title_across else ""
    notes = "".join(
        _passage(document, note, f"<sup>{number}</sup> ")
        for number, note in enumerate(document.footnotes, 1)
    )
    return (
        f'<!doctype html><html lang="{escape(document.language)}" '
        f'dir="{"rtl" if document.right_to_left else "ltr"}"><meta charset="utf-8">'
        f"<style>{_style(document)}</style><body>{title}"
        f"<main>{figure}{''.join(_block(document, block) for block in document.blocks)}</main>"
        f"{notes and f'<footer>{notes}</footer>'}"
    )


def _style(document: ComposedDocument) -> str:
    layout = document.layout
    families = ",".join(_css_string(family.regular.family) for family in document.fonts.families)
    furniture = ""
    if head := document.running_head:
        font = f"font:{head.size}pt {families}"
        furniture = (
            f"@top-center{{content:{_css_string(head.text)};{font}}}"
            f"@bottom-center{{content:counter(page);{font}}}"
        )
    columns = f"columns:{layout.columns};column-gap:{layout.column_gap}pt"
    margins = [f"{layout.margin}pt", f"{layout.margin - _OVERHANG}pt"]
    margin = " ".join(reversed(margins) if layout.vertical else margins)
    return f"""
        @page{{size:{layout.paper[0]}pt {layout.paper[1]}pt;margin:{margin};{furniture}}}
        html{{font:{layout.font_size}pt/{document.line_height} {families};
            font-synthesis:none;{"writing-mode:vertical-rl" if layout.vertical else ""}}}
        /* Chromium cuts off what reaches into the page's margin. */
        body{{margin:0;padding-block:0.6em 0.3em;padding-inline:{_OVERHANG}pt;
            box-decoration-break:clone}}
        main{{{columns if layout.columns > 1 else ""}}}
        p,table{{margin:0;margin-block-end:{BLOCK_GAP}em}}
        .item{{padding-inline-start:{LIST_INDENT}em;text-indent:-{LIST_INDENT}em}}
        .marker{{display:inline-block;inline-size:{LIST_INDENT}em;text-indent:0}}
        .upright{{text-combine-upright:all}}
        sup{{line-height:0;font-size:70%}}
        table{{border-collapse:collapse;table-layout:fixed;margin-inline-start:1px}}
        tr{{break-inside:avoid}}
        td{{padding:0;vertical-align:top;border:{"0.5pt solid" if layout.ruled else "none"}}}
        td p{{margin:0 {CELL_PADDING}em}}
        footer{{position:absolute;bottom:0;inset-inline:{_OVERHANG}pt;border-top:0.5pt solid}}
    """


def _css_string(text: str) -> str:
    return '"' + "".join(f"\\{ord(character):06x}" for character in text) + '"'


def _block(document: ComposedDocument, block: Passage | ComposedTable) -> str:
    return _passage(document, block) if isinstance(block, Passage) else _table(document, block)


def _table(document: ComposedDocument, table: ComposedTable) -> str:
    columns = "".join(f'<col style="width:{width:.2f}pt">' for width in table.widths)
    rows = "".join(
        "<tr>"
        + "".join(
            f'<td colspan="{cell.column_span}" rowspan="{cell.row_span}">'
            + _passage(document, cell.passage)
            for cell in row
        )
        for row in table.rows
    )
    return f'<table style="width:{sum(table.widths):.2f}pt">{columns}{rows}</table>'


def _passage(document: ComposedDocument, passage: Passage, before: str = "") -> str:
    style = f"color:#{passage.hex_colour};font-size:{passage.size}pt"
    if any(span.face.is_bold for span in passage.spans):
        style += ";font-weight:bold"
    if passage.is_justified:
        style += ";text-align:justify"
    if passage is document.title_across:
        style += ";text-align:center"
    if passage.has_opposite_direction:
        style += f";direction:{'ltr' if document.right_to_left else 'rtl'}"
    if passage.role == "heading":
        style += ";break-after:avoid"
    if passage.marker:
        before = f'<span class="marker">{escape(passage.marker)}</span>'
    spans = "".join(_span(document, passage, span) for span in passage.spans)
    return f'<p class="{"item" if passage.marker else ""}" style="{style}">{before}{spans}</p>'


def _span(document: ComposedDocument, passage: Passage, span: StyledSpan) -> str:
    text = escape(document.hyphenated(passage, span), quote=False)
    if document.layout.vertical:
        text = _SHORT_NUMBER.sub(r'<span class="upright">\g<0></span>', text)
    if span.ruby:
        text = f"<ruby>{text}<rt>{escape(span.ruby)}</rt></ruby>"
    return f"{text}<sup>{span.note_number}</sup>" if span.note_number else text


PRODUCER = Producer(
    convert,
    lambda: version_of("chromium"),
    batch_size=150,
    write=lambda fixture: html(fixture.document),
    design_file="chromium.css",
    can_tag=True,
)
