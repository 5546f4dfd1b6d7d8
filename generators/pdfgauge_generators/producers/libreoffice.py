"""Word files from python-docx, converted by LibreOffice."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import docx
from docx.document import Document
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Pt

from pdfgauge.external.programs import ProgramError, call, version_of
from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.page import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    Cell,
    Page,
    Passage,
    Run,
    Table,
    hex_colour,
)
from pdfgauge_generators.producers.common import direct_drawing_only, font_environment, hyphenated

_LOCALES = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW", "ar": "ar-SA"}


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    environment = font_environment(fixtures, folder)
    paths = [folder / f"{number}.docx" for number in range(len(fixtures))]
    for fixture, path in zip(fixtures, paths, strict=True):
        document(fixture.page).save(str(path))
    # With the user's profile, an open LibreOffice would take over the job.
    options = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    arguments = [*options, "--convert-to", "pdf", "--outdir", str(folder), *map(str, paths)]
    call("soffice", arguments, environment=environment)
    for fixture, path in zip(fixtures, paths, strict=True):
        if not path.with_suffix(".pdf").is_file():
            raise ProgramError(f"{fixture.name}: soffice wrote no PDF")
        yield path.with_suffix(".pdf").read_bytes()


def document(page: Page) -> Document:
    layout = page.layout
    parts = []
    if page.title_across:
        parts.append(_paragraph(page, page.title_across, section=_section(page, 1)))
    if layout.figure_height:
        parts.append(_spacer(layout.figure_height, '<w:shd w:val="clear" w:fill="DDDDDD"/>'))
    for block in page.blocks:
        if isinstance(block, Table):
            parts += [_table(page, block), _spacer(BLOCK_GAP * layout.font_size)]
        else:
            parts.append(_paragraph(page, block))
    if layout.columns > 1 and not layout.vertical:
        # Columns are balanced only where another section follows.
        parts += [_spacer(1, section=_section(page, layout.columns)), _spacer(1), _section(page, 1)]
    else:
        parts.append(_section(page, layout.columns))

    word = docx.Document()
    word.element.body[:] = _elements("".join(parts))
    if head := page.running_head:
        section, face = word.sections[0], page.fonts.split("1", bold=False)[0][1]
        number = f'<w:fldSimple w:instr="PAGE">{_run(page, head, Run("1", face))}</w:fldSimple>'
        section.header_distance = section.footer_distance = Pt(layout.margin / 3)
        section.header._element[:] = _elements(_centred(page, _runs(page, head, head.runs)))
        section.footer._element[:] = _elements(_centred(page, number))
    return word


def _elements(xml: str) -> list[BaseOxmlElement]:
    return list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))


def _twips(points: float) -> int:
    return round(20 * points)


def _section(page: Page, columns: int) -> str:
    layout = page.layout
    margins = " ".join(
        f'w:{side}="{_twips(layout.margin)}"' for side in ("top", "right", "bottom", "left")
    )
    return (
        '<w:sectPr><w:type w:val="continuous"/>'
        f'<w:pgSz w:w="{_twips(layout.paper[0])}" w:h="{_twips(layout.paper[1])}"/>'
        f'<w:pgMar {margins}/><w:cols w:num="{columns}" w:space="{_twips(layout.column_gap)}"/>'
        + '<w:textDirection w:val="tbRl"/>' * layout.vertical
        + "<w:bidi/>" * page.right_to_left
        + "</w:sectPr>"
    )


def _spacer(height: float, shading: str = "", section: str = "") -> str:
    spacing = f'<w:spacing w:after="0" w:line="{_twips(height)}" w:lineRule="exact"/>'
    return f"<w:p><w:pPr>{shading}{spacing}{section}</w:pPr></w:p>"


def _centred(page: Page, runs: str) -> str:
    properties = f'{"<w:bidi/>" * page.right_to_left}<w:spacing w:after="0"/><w:jc w:val="center"/>'
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def _paragraph(page: Page, passage: Passage, gap: float = BLOCK_GAP, section: str = "") -> str:
    indent = _twips(LIST_INDENT * passage.size)
    # An exact height would cut ruby off.
    rule = "atLeast" if page.layout.ruby else "exact"
    properties = (
        "<w:keepNext/>" * (passage.is_heading and not section)
        # LibreOffice may draw the next paragraph over a vertical one with ruby that it splits.
        + "<w:keepLines/>" * (page.layout.vertical and page.layout.ruby)
        + f'<w:bidi w:val="{int(page.right_to_left != passage.runs_the_other_way)}"/>'
        + f'<w:spacing w:after="{_twips(gap * passage.size)}" '
        + f'w:line="{_twips(page.line_height * passage.size)}" w:lineRule="{rule}"/>'
        + f'<w:ind w:left="{indent}" w:hanging="{indent}"/>' * bool(passage.marker)
        + '<w:jc w:val="both"/>' * passage.is_justified
        + '<w:jc w:val="center"/>' * (passage is page.title_across)
    )
    marker = ""
    if passage.marker:
        style = _style(page, passage.marker[0].face, passage.ink, passage.size)
        marker = f"{_runs(page, passage, passage.marker)}<w:r><w:rPr>{style}</w:rPr><w:tab/></w:r>"
    runs = _runs(page, passage, passage.runs)
    return f"<w:p><w:pPr>{properties}{section}</w:pPr>{marker}{runs}</w:p>"


def _runs(page: Page, passage: Passage, runs: tuple[Run, ...]) -> str:
    return "".join(_run(page, passage, run) for run in runs)


def _run(page: Page, passage: Passage, run: Run) -> str:
    base = _text(page, hyphenated(page, passage, run), run.face, passage.ink, passage.size)
    if not run.ruby:
        return base
    reading = _text(page, run.ruby, run.face, passage.ink, passage.size / 2)
    sizes = f'<w:hps w:val="{round(passage.size)}"/>'
    return (
        f'<w:r><w:ruby><w:rubyPr><w:rubyAlign w:val="center"/>{sizes}</w:rubyPr>'
        f"<w:rt>{reading}</w:rt><w:rubyBase>{base}</w:rubyBase></w:ruby></w:r>"
    )


def _text(page: Page, text: str, face: Face, ink: int, size: float) -> str:
    style = _style(page, face, ink, size, right_to_left=bool(RIGHT_TO_LEFT.search(text)))
    pieces = (f'<w:t xml:space="preserve">{escape(each)}</w:t>' for each in text.split(SOFT_HYPHEN))
    return f"<w:r><w:rPr>{style}</w:rPr>{'<w:softHyphen/>'.join(pieces)}</w:r>"


def _style(page: Page, face: Face, ink: int, size: float, *, right_to_left: bool = False) -> str:
    """Word keeps a font, a weight, a size and a language for each class of script."""
    family, locale = quoteattr(face.family), quoteattr(_LOCALES.get(page.language, page.language))
    return (
        f"<w:rFonts w:ascii={family} w:hAnsi={family} w:eastAsia={family} w:cs={family}/>"
        + "<w:b/><w:bCs/>" * face.is_bold
        + f'<w:color w:val="{hex_colour(ink)}"/>'
        + f'<w:sz w:val="{round(2 * size)}"/><w:szCs w:val="{round(2 * size)}"/>'
        + "<w:rtl/>" * right_to_left
        + f"<w:lang w:val={locale} w:eastAsia={locale} w:bidi={locale}/>"
    )


def _table(page: Page, table: Table) -> str:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
    padding = _twips(CELL_PADDING * table.rows[0][0].passage.size)
    margins = "".join(f'<w:{side} w:w="{padding}" w:type="dxa"/>' for side in ("left", "right"))
    properties = (
        "<w:bidiVisual/>" * page.right_to_left
        + f'<w:tblW w:w="{_twips(sum(table.widths))}" w:type="dxa"/><w:jc w:val="center"/>'
        + f"<w:tblBorders>{borders}</w:tblBorders>" * page.layout.ruled
        + f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar>'
    )
    grid = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in table.widths)
    rows = "".join(
        "<w:tr><w:trPr><w:cantSplit/></w:trPr>"
        + "".join(_cell(page, table, cell, is_first) for cell, is_first in row)
        + "</w:tr>"
        for row in table.filled_rows()
    )
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"


def _cell(page: Page, table: Table, cell: Cell, is_first: bool) -> str:
    merge = f'<w:vMerge w:val="{"restart" if is_first else "continue"}"/>' * (cell.rows > 1)
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{_twips(table.width_of(cell))}" w:type="dxa"/>'
        f'<w:gridSpan w:val="{cell.columns}"/>{merge}</w:tcPr>'
        f"{_paragraph(page, cell.passage, gap=0) if is_first else _spacer(1)}</w:tc>"
    )


def _objection(page: Page) -> str | None:
    return "python-docx has no footnotes" if page.footnotes else direct_drawing_only(page)


PRODUCER = Producer(render, lambda: version_of("soffice"), _objection, batch=60)
