"""The producer that runs LuaLaTeX, with HarfBuzz for shaping and babel for right-to-left text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pdfgauge.external.programs import ProgramError, call, version_of
from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.composed_document import (
    BLOCK_GAP,
    ComposedDocument,
    ComposedTable,
    Passage,
    StyledSpan,
)
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.line_breaks import unbreakable_pieces
from pdfgauge_generators.producers.escaping import tex_text
from pdfgauge_generators.producers.producer import Producer, Source

_MAX_ROWS = 12
_SCRIPT_TAGS = {"arabic": "arab", "hebrew": "hebr", "devanagari": "dev2"}
_PREAMBLE = r"""
\usepackage{color,luacolor,multicol,array}
\pagestyle{empty}\parindent=0pt\hyphenpenalty=50\language=255\tolerance=2000\emergencystretch=3em
\frenchspacing\raggedbottom\raggedcolumns\multicolsep=0pt\lineskiplimit=-\maxdimen
\def\cjk{\hskip0pt plus1pt\relax}
\def\ragged{\rightskip=0pt plus6em\relax}
"""


def convert(sources: Sequence[Source], folder: Path) -> Iterator[bytes]:
    for number, source in enumerate(sources):
        own_folder = folder / str(number)
        own_folder.mkdir()
        (own_folder / "page.tex").write_bytes(source.data)
        for name, path in {
            face.plain_name: face.path for face in source.fixture.document.faces
        }.items():
            (own_folder / name).symlink_to(path)
        arguments = ["--interaction=nonstopmode", "--halt-on-error", "--no-shell-escape"]
        try:
            call("lualatex", [*arguments, "--nosocket", "page.tex"], folder=own_folder)
        except ProgramError as error:
            raise FixtureError(f"{source.fixture.name}: {error}") from None
        yield (own_folder / "page.pdf").read_bytes()


class _TexWriter:
    def __init__(self, document: ComposedDocument) -> None:
        self._document = document
        self._fonts: dict[tuple[Face, float], int] = {}

    def source(self) -> str:
        document, layout = self._document, self._document.layout
        body = [
            self._table(block) if isinstance(block, ComposedTable) else self._paragraph(block)
            for block in document.blocks
        ]
        if height := layout.figure_height:
            body.insert(0, rf"{{\color[gray]{{0.87}}\rule{{\linewidth}}{{{height}bp}}}}\par")
        if layout.columns > 1:
            # multicols sets its own stretch, too little for long Korean words.
            start = rf"\begin{{multicols}}{{{layout.columns}}}\emergencystretch=4em"
            body = [start, *body, r"\end{multicols}"]
        if document.title_across:
            body.insert(0, self._paragraph(document.title_across))
        furniture = self._furniture()
        return "\n".join(
            [
                r"\documentclass{article}",
                rf"\usepackage[paperwidth={layout.paper[0]}bp,paperheight={layout.paper[1]}bp,"
                rf"margin={layout.margin}bp,headsep=12bp,footskip=22bp]{{geometry}}",
                _PREAMBLE,
                self._direction(),
                rf"\columnsep={layout.column_gap}bp",
                *map(self._font_definition, self._fonts),
                rf"\makeatletter{furniture}\makeatother",
                r"\begin{document}\language=255",
                *body,
                r"\end{document}",
            ]
        )

    def _direction(self) -> str:
        if not self._document.right_to_left:
            return ""
        language = "hebrew" if self._document.fonts.script == "hebrew" else "arabic"
        return (
            r"\usepackage[bidi=basic,layout=tabular.footnotes]{babel}"
            rf"\babelprovide[import,main]{{{language}}}"
        )

    def _furniture(self) -> str:
        """Return macros that set running heads, page numbers and note marks in our fonts."""
        document = self._document
        small = self._font(document.fonts.digit_face, 0.7 * document.layout.font_size)
        marks = rf"\def\@makefnmark{{\raise3bp\hbox{{{small}\number\c@footnote}}}}"
        if not (head := document.running_head):
            return marks + r"\long\def\@makefntext#1{\noindent\normalcolor\@makefnmark\ #1}"
        return (
            rf"\def\@oddhead{{\hfil{self._spans(head, head.spans)}\hfil}}"
            rf"\def\@oddfoot{{\hfil{small}\number\c@page\hfil}}"
        )

    def _font(self, face: Face, size: float) -> str:
        number = self._fonts.setdefault((face, size), len(self._fonts))
        return rf"\csname font{number}\endcsname{{}}"

    def _font_definition(self, font: tuple[Face, float]) -> str:
        face, size = font
        is_main = face.family == self._document.fonts.main.regular.family
        tag = _SCRIPT_TAGS.get(self._document.fonts.script) if is_main else None
        features = f"mode=harf;script={tag}" if tag else "mode=harf"
        request = f'"[./{face.plain_name}]({face.index}):{features}" at {size}bp'
        return rf"\expandafter\font\csname font{self._fonts[font]}\endcsname={request}"

    def _paragraph(self, passage: Passage) -> str:
        start = "" if passage.is_justified else r"\ragged"
        if passage.has_opposite_direction:
            start += r"\pardirection=0\textdirection=0\relax"
        start += r"\centering" if passage is self._document.title_across else r"\noindent"
        if passage.marker:
            indent, marker = passage.indent, self._spans(passage, passage.marker_spans)
            start += rf"\hangindent={indent}bp\hbox to{indent}bp{{{marker}\hfil}}"
        keep = r"\nobreak" if passage.role == "heading" else ""
        gap = BLOCK_GAP * passage.size
        return rf"{{{start}{self._lines(passage)}\par}}{keep}\vskip{gap:.2f}bp"

    def _lines(self, passage: Passage) -> str:
        height = self._document.line_height * passage.size
        return rf"\baselineskip={height}bp{{}}{self._spans(passage, passage.spans)}"

    def _spans(self, passage: Passage, spans: tuple[StyledSpan, ...]) -> str:
        colour = ",".join(map(str, passage.colour))
        texts = "".join(self._span(passage, span) for span in spans)
        return rf"{{\color[RGB]{{{colour}}}{{}}{texts}}}"

    def _span(self, passage: Passage, span: StyledSpan) -> str:
        pieces = unbreakable_pieces(self._document.hyphenated(passage, span))
        text = "".join(
            tex_text(piece) + ("" if number == len(pieces) or piece.endswith(" ") else r"\cjk{}")
            for number, piece in enumerate(pieces, 1)
        )
        note = ""
        if span.note_number:
            footnote = self._document.footnotes[span.note_number - 1]
            note = rf"\footnote{{{self._lines(footnote)}\par}}"
        return self._font(span.face, passage.size) + text + note

    def _table(self, table: ComposedTable) -> str:
        size, ruled = table.rows[0][0].passage.size, self._document.layout.ruled
        bar, padding = "|" if ruled else "", table.padding
        lines = [r"\hline" if ruled else ""]
        for number, row in table.filled_rows():
            cells = [
                rf"\multicolumn{{{cell.column_span}}}{{{'' if cell.column else bar}"
                rf"p{{{table.width_of(cell) - 2 * padding - 0.5:.2f}bp}}{bar}}}"
                rf"{{\ragged{self._lines(cell.passage) if cell.row == number else ''}}}"
                for cell in row
            ]
            rules = "".join(
                rf"\cline{{{cell.column + 1}-{cell.column + cell.column_span}}}"
                for cell in row
                if ruled and cell.ends_in(number)
            )
            lines.append("&".join(cells) + r"\tabularnewline" + rules)
        rows = "\n".join(lines)
        return (
            rf"{{\tabcolsep={padding}bp\def\arraystretch{{1.5}}\lineskiplimit=0pt\noindent"
            rf"\begin{{tabular}}{{{'l' * len(table.widths)}}}{rows}\end{{tabular}}\par}}"
            rf"\vskip{2 * size}bp\nointerlineskip"
        )


def _refusal(document: ComposedDocument) -> str | None:
    if document.fonts.script == "thai":
        return "LuaLaTeX cannot break Thai lines"
    if not document.right_to_left and RIGHT_TO_LEFT.search(document.text()):
        return "LuaLaTeX is set up for right-to-left words only in a right-to-left text"
    tables = (block for block in document.blocks if isinstance(block, ComposedTable))
    if any(len(table.rows) > _MAX_ROWS for table in tables):
        return "LuaLaTeX does not break a table across pages"
    return None


PRODUCER = Producer(
    convert,
    lambda: version_of("lualatex"),
    batch_size=2,
    write=lambda fixture: _TexWriter(fixture.document).source(),
    design_file="lualatex.tex",
    refusal=_refusal,
    is_horizontal_only=True,
)
