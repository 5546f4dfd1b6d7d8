"""HTML and CSS, printed by Chromium."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from pdfgauge.external.chromium import print_to_pdf
from pdfgauge.external.programs import version_of
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.page import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    Block,
    Page,
    Passage,
    Run,
    Table,
    hex_colour,
)
from pdfgauge_generators.producers.common import direct_drawing_only, font_environment, hyphenated

# In points: room for a glyph that sticks out of its line's end.
_OVERHANG = 9
_SHORT_NUMBER = re.compile(r"(?<![0-9A-Za-z.,:&#])[0-9]{1,2}(?![0-9A-Za-z.,:])")


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    return print_to_pdf((html(each.page) for each in fixtures), font_environment(fixtures, folder))


def html(page: Page) -> str:
    height = page.layout.figure_height
    figure = f'<div style="height:{height}pt;background:#ddd"></div>' if height else ""
    title = _passage(page, page.title_across) if page.title_across else ""
    notes = "".join(
        _passage(page, note, f"<sup>{number}</sup> ")
        for number, note in enumerate(page.footnotes, 1)
    )
    return (
        f'<!doctype html><html lang="{escape(page.language)}" '
        f'dir="{"rtl" if page.right_to_left else "ltr"}"><meta charset="utf-8">'
        f"<style>{_style(page)}</style><body>{title}"
        f"<main>{figure}{''.join(_block(page, block) for block in page.blocks)}</main>"
        f"{notes and f'<footer>{notes}</footer>'}"
    )


def _style(page: Page) -> str:
    layout = page.layout
    families = ",".join(_css_string(family.regular.family) for family in page.fonts.families)
    furniture = ""
    if head := page.running_head:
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
        html{{font:{layout.font_size}pt/{page.line_height} {families};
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


def _block(page: Page, block: Block) -> str:
    return _table(page, block) if isinstance(block, Table) else _passage(page, block)


def _table(page: Page, table: Table) -> str:
    columns = "".join(f'<col style="width:{width:.2f}pt">' for width in table.widths)
    rows = "".join(
        "<tr>"
        + "".join(
            f'<td colspan="{cell.columns}" rowspan="{cell.rows}">{_passage(page, cell.passage)}'
            for cell in row
        )
        for row in table.rows
    )
    return f'<table style="width:{sum(table.widths):.2f}pt">{columns}{rows}</table>'


def _passage(page: Page, passage: Passage, before: str = "") -> str:
    style = f"color:#{hex_colour(passage.ink)};font-size:{passage.size}pt"
    if any(run.face.is_bold for run in passage.runs):
        style += ";font-weight:bold"
    if passage.is_justified:
        style += ";text-align:justify"
    if passage is page.title_across:
        style += ";text-align:center"
    if passage.runs_the_other_way:
        style += f";direction:{'ltr' if page.right_to_left else 'rtl'}"
    if passage.is_heading:
        style += ";break-after:avoid"
    if marker := "".join(run.text for run in passage.marker):
        before = f'<span class="marker">{escape(marker)}</span>'
    runs = "".join(_run(page, passage, run) for run in passage.runs)
    return f'<p class="{marker and "item"}" style="{style}">{before}{runs}</p>'


def _run(page: Page, passage: Passage, run: Run) -> str:
    text = escape(hyphenated(page, passage, run), quote=False)
    if page.layout.vertical:
        text = _SHORT_NUMBER.sub(r'<span class="upright">\g<0></span>', text)
    if run.ruby:
        text = f"<ruby>{text}<rt>{escape(run.ruby)}</rt></ruby>"
    return f"{text}<sup>{run.note}</sup>" if run.note else text


PRODUCER = Producer(render, lambda: version_of("chromium"), direct_drawing_only, batch=150)
