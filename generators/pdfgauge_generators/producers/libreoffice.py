"""The producer that writes Word files with python-docx, and has LibreOffice convert them."""

from dataclasses import replace
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

import docx
from docx.document import Document as WordDocument
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Pt

from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.composed_document import (
    BLOCK_GAP,
    ComposedCell,
    ComposedDocument,
    ComposedTable,
    Passage,
    StyledSpan,
)
from pdfgauge_generators.fixture import TextFixture
from pdfgauge_generators.producers.soffice import office_producer

_MAX_KEPT_ROWS = 12
_LOCALES = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW", "ar": "ar-SA"}


def _write(fixture: TextFixture) -> bytes:
    word_document(fixture.document).save(file := BytesIO())
    return file.getvalue()


def word_document(document: ComposedDocument) -> WordDocument:
    layout = document.layout
    parts = []
    if document.title_across:
        parts.append(_paragraph(document, document.title_across, section=_section(document, 1)))
    if layout.figure_height:
        parts.append(_spacer(layout.figure_height, '<w:shd w:val="clear" w:fill="DDDDDD"/>'))
    for block in document.blocks:
        if isinstance(block, ComposedTable):
            parts += [_table(document, block), _spacer(BLOCK_GAP * layout.font_size)]
        else:
            parts.append(_paragraph(document, block))
    if layout.columns > 1 and not layout.vertical:
        # Columns are balanced only where another section follows.
        parts.append(_spacer(1, section=_section(document, layout.columns)))
        parts += [_spacer(1), _section(document, 1)]
    else:
        parts.append(_section(document, layout.columns))

    word = docx.Document()
    word.element.body[:] = _elements("".join(parts))
    if head := document.running_head:
        section, face = word.sections[0], document.fonts.digit_face
        run = _run(document, head, StyledSpan("1", face=face))
        number = f'<w:fldSimple w:instr="PAGE">{run}</w:fldSimple>'
        section.header_distance = section.footer_distance = Pt(layout.margin / 3)
        title = _runs(document, head, head.spans)
        section.header._element[:] = _elements(_centred(document, title))
        section.footer._element[:] = _elements(_centred(document, number))
    return word


def _elements(xml: str) -> list[BaseOxmlElement]:
    return list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))


def _twips(points: float) -> int:
    return round(20 * points)


def _section(document: ComposedDocument, columns: int) -> str:
    layout = document.layout
    sides = ("top", "right", "bottom", "left")
    margins = " ".join(f'w:{side}="{_twips(layout.margin)}"' for side in sides)
    return (
        '<w:sectPr><w:type w:val="continuous"/>'
        f'<w:pgSz w:w="{_twips(layout.paper[0])}" w:h="{_twips(layout.paper[1])}"/>'
        f'<w:pgMar {margins}/><w:cols w:num="{columns}" w:space="{_twips(layout.column_gap)}"/>'
        + ('<w:textDirection w:val="tbRl"/>' if layout.vertical else "")
        + ("<w:bidi/>" if document.right_to_left else "")
        + "</w:sectPr>"
    )


def _spacer(height: float, shading: str = "", section: str = "") -> str:
    spacing = f'<w:spacing w:after="0" w:line="{_twips(height)}" w:lineRule="exact"/>'
    return f"<w:p><w:pPr>{shading}{spacing}{section}</w:pPr></w:p>"


def _centred(document: ComposedDocument, runs: str) -> str:
    bidi = "<w:bidi/>" if document.right_to_left else ""
    return f'<w:p><w:pPr>{bidi}<w:spacing w:after="0"/><w:jc w:val="center"/></w:pPr>{runs}</w:p>'


def _paragraph(
    document: ComposedDocument,
    passage: Passage,
    gap: float = BLOCK_GAP,
    section: str = "",
    *,
    keeps_next: bool = False,
) -> str:
    indent = _twips(passage.indent)
    # An exact height would cut ruby off.
    rule = "atLeast" if document.layout.ruby else "exact"
    properties = (
        ("<w:keepNext/>" if keeps_next or (passage.role == "heading" and not section) else "")
        # LibreOffice may draw the next paragraph over a vertical one with ruby that it splits.
        + ("<w:keepLines/>" if document.layout.vertical and document.layout.ruby else "")
        + f'<w:bidi w:val="{int(document.right_to_left != passage.has_opposite_direction)}"/>'
        + f'<w:spacing w:after="{_twips(gap * passage.size)}" '
        + f'w:line="{_twips(document.line_height * passage.size)}" w:lineRule="{rule}"/>'
        + (f'<w:ind w:left="{indent}" w:hanging="{indent}"/>' if passage.marker else "")
        + ('<w:jc w:val="both"/>' if passage.is_justified else "")
        + ('<w:jc w:val="center"/>' if passage is document.title_across else "")
    )
    marker = ""
    if passage.marker:
        style = _style(document, passage, passage.marker_spans[0], passage.size)
        marker = f"{_runs(document, passage, passage.marker_spans)}<w:r>{style}<w:tab/></w:r>"
    runs = _runs(document, passage, passage.spans)
    return f"<w:p><w:pPr>{properties}{section}</w:pPr>{marker}{runs}</w:p>"


def _runs(document: ComposedDocument, passage: Passage, spans: tuple[StyledSpan, ...]) -> str:
    return "".join(_run(document, passage, span) for span in spans)


def _run(document: ComposedDocument, passage: Passage, span: StyledSpan) -> str:
    hyphenated = replace(span, text=document.hyphenated(passage, span))
    base = _text(document, passage, hyphenated, passage.size)
    if not span.ruby:
        return base
    reading = _text(document, passage, replace(span, text=span.ruby), passage.size / 2)
    sizes = f'<w:hps w:val="{round(passage.size)}"/>'
    return (
        f'<w:r><w:ruby><w:rubyPr><w:rubyAlign w:val="center"/>{sizes}</w:rubyPr>'
        f"<w:rt>{reading}</w:rt><w:rubyBase>{base}</w:rubyBase></w:ruby></w:r>"
    )


def _text(document: ComposedDocument, passage: Passage, span: StyledSpan, size: float) -> str:
    parts = span.text.split(SOFT_HYPHEN)
    pieces = (f'<w:t xml:space="preserve">{escape(part)}</w:t>' for part in parts)
    return f"<w:r>{_style(document, passage, span, size)}{'<w:softHyphen/>'.join(pieces)}</w:r>"


def _style(document: ComposedDocument, passage: Passage, span: StyledSpan, size: float) -> str:
    """Return a run's properties, which Word wants once for each class of script."""
    family = quoteattr(span.face.family)
    locale = quoteattr(_LOCALES.get(document.language, document.language))
    return (
        f"<w:rPr><w:rFonts w:ascii={family} w:hAnsi={family} w:eastAsia={family} w:cs={family}/>"
        + ("<w:b/><w:bCs/>" if span.face.is_bold else "")
        + f'<w:color w:val="{passage.hex_colour}"/>'
        + f'<w:sz w:val="{round(2 * size)}"/><w:szCs w:val="{round(2 * size)}"/>'
        + ("<w:rtl/>" if RIGHT_TO_LEFT.search(span.text) else "")
        + f"<w:lang w:val={locale} w:eastAsia={locale} w:bidi={locale}/></w:rPr>"
    )


def _table(document: ComposedDocument, table: ComposedTable) -> str:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
    padding = _twips(table.padding)
    margins = "".join(f'<w:{side} w:w="{padding}" w:type="dxa"/>' for side in ("left", "right"))
    properties = (
        ("<w:bidiVisual/>" if document.right_to_left else "")
        + f'<w:tblW w:w="{_twips(sum(table.widths))}" w:type="dxa"/><w:jc w:val="center"/>'
        + (f"<w:tblBorders>{borders}</w:tblBorders>" if document.layout.ruled else "")
        + f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar>'
    )
    grid = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in table.widths)
    rows = "".join(
        "<w:tr><w:trPr><w:cantSplit/></w:trPr>"
        + "".join(_cell(document, table, cell, number) for cell in row)
        + "</w:tr>"
        for number, row in table.filled_rows()
    )
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"


def _cell(document: ComposedDocument, table: ComposedTable, cell: ComposedCell, row: int) -> str:
    part = "restart" if cell.row == row else "continue"
    # LibreOffice may lose the rest of a table that it splits between balanced columns.
    keeps_next = document.layout.columns > 1 and row + 1 < len(table.rows) <= _MAX_KEPT_ROWS
    content = _paragraph(document, cell.passage, gap=0, keeps_next=keeps_next)
    merge = f'<w:vMerge w:val="{part}"/>' if cell.row_span > 1 else ""
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{_twips(table.width_of(cell))}" w:type="dxa"/>'
        f'<w:gridSpan w:val="{cell.column_span}"/>{merge}</w:tcPr>'
        f"{content if cell.row == row else _spacer(1)}</w:tc>"
    )


def _refusal(document: ComposedDocument) -> str | None:
    return "python-docx has no footnotes" if document.footnotes else None


PRODUCER = replace(office_producer("writer", "libreoffice.fodt"), write=_write, refusal=_refusal)
