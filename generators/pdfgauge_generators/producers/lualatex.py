"""LuaLaTeX, with HarfBuzz for shaping and babel for right-to-left text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pdfgauge.external.programs import ProgramError, call, version_of
from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.direction import RIGHT_TO_LEFT
from pdfgauge_generators.breaking import unbreakable_pieces
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.fixture import Fixture, Producer
from pdfgauge_generators.fonts import Face
from pdfgauge_generators.page import (
    BLOCK_GAP,
    CELL_PADDING,
    LIST_INDENT,
    Page,
    Passage,
    Run,
    Table,
    colour_of,
)
from pdfgauge_generators.producers.common import horizontal_only, hyphenated

_SPECIAL = re.compile(r"[\\{}$&#^_%~]")
_MAX_ROWS = 12
_SCRIPT_TAGS = {"arabic": "arab", "hebrew": "hebr", "devanagari": "dev2"}
_PREAMBLE = r"""
\usepackage{color,luacolor,multicol,array}
\pagestyle{empty}\parindent=0pt\hyphenpenalty=50\language=255\tolerance=2000\emergencystretch=3em
\frenchspacing\raggedbottom\raggedcolumns\multicolsep=0pt\lineskiplimit=-\maxdimen
\def\cjk{\hskip0pt plus1pt\relax}
\def\ragged{\rightskip=0pt plus6em\relax}
"""


def render(fixtures: Sequence[Fixture], folder: Path) -> Iterator[bytes]:
    for number, fixture in enumerate(fixtures):
        own = folder / str(number)
        own.mkdir()
        writer = _Writer(fixture.page)
        (own / "page.tex").write_text(writer.source(), encoding="utf-8")
        for face, name in writer.files.items():
            (own / name).symlink_to(face.path)
        arguments = ["--interaction=nonstopmode", "--halt-on-error", "--no-shell-escape"]
        try:
            call("lualatex", [*arguments, "--nosocket", "page.tex"], folder=own)
        except ProgramError as error:
            raise FixtureError(f"{fixture.name}: {error}") from None
        yield (own / "page.pdf").read_bytes()


class _Writer:
    def __init__(self, page: Page) -> None:
        self._page = page
        # Fonts are linked under plain names, since a path may hold what TeX takes for markup.
        self.files = {
            face: f"font{number}{face.path.suffix.lower()}"
            for number, face in enumerate(sorted(page.fonts.faces, key=str))
        }
        self._fonts: dict[tuple[Face, float], int] = {}

    def source(self) -> str:
        page, layout = self._page, self._page.layout
        body = [
            self._table(block) if isinstance(block, Table) else self._paragraph(block)
            for block in page.blocks
        ]
        if height := layout.figure_height:
            body.insert(0, rf"{{\color[gray]{{0.87}}\rule{{\linewidth}}{{{height}bp}}}}\par")
        if layout.columns > 1:
            # multicols sets its own stretch, too little for long Korean words.
            start = rf"\begin{{multicols}}{{{layout.columns}}}\emergencystretch=4em"
            body = [start, *body, r"\end{multicols}"]
        if page.title_across:
            body.insert(0, self._paragraph(page.title_across))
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
        if not self._page.right_to_left:
            return ""
        language = "hebrew" if self._page.fonts.script == "hebrew" else "arabic"
        return (
            r"\usepackage[bidi=basic,layout=tabular.footnotes]{babel}"
            rf"\babelprovide[import,main]{{{language}}}"
        )

    def _furniture(self) -> str:
        """Heads, page numbers and note marks, in our fonts and not in TeX's own."""
        page = self._page
        small = self._font(page.fonts.split("1", bold=False)[0][1], 0.7 * page.layout.font_size)
        marks = rf"\def\@makefnmark{{\raise3bp\hbox{{{small}\number\c@footnote}}}}"
        if not (head := page.running_head):
            return marks + r"\long\def\@makefntext#1{\noindent\normalcolor\@makefnmark\ #1}"
        return (
            rf"\def\@oddhead{{\hfil{self._runs(head, head.runs)}\hfil}}"
            rf"\def\@oddfoot{{\hfil{small}\number\c@page\hfil}}"
        )

    def _font(self, face: Face, size: float) -> str:
        return (
            rf"\csname font{self._fonts.setdefault((face, size), len(self._fonts))}\endcsname{{}}"
        )

    def _font_definition(self, font: tuple[Face, float]) -> str:
        face, size = font
        is_main = face.family == self._page.fonts.main.regular.family
        tag = _SCRIPT_TAGS.get(self._page.fonts.script) if is_main else None
        request = f"[./{self.files[face]}]({face.index}):mode=harf" + (f";script={tag}" * bool(tag))
        return (
            rf'\expandafter\font\csname font{self._fonts[font]}\endcsname="{request}" at {size}bp'
        )

    def _paragraph(self, passage: Passage) -> str:
        start = "" if passage.is_justified else r"\ragged"
        start += r"\pardirection=0\textdirection=0\relax" * passage.runs_the_other_way
        start += r"\centering" if passage is self._page.title_across else r"\noindent"
        if passage.marker:
            indent, marker = LIST_INDENT * passage.size, self._runs(passage, passage.marker)
            start += rf"\hangindent={indent}bp\hbox to{indent}bp{{{marker}\hfil}}"
        keep = r"\nobreak" * passage.is_heading
        gap = BLOCK_GAP * passage.size
        return rf"{{{start}{self._lines(passage)}\par}}{keep}\vskip{gap:.2f}bp"

    def _lines(self, passage: Passage) -> str:
        height = self._page.line_height * passage.size
        return rf"\baselineskip={height}bp{{}}{self._runs(passage, passage.runs)}"

    def _runs(self, passage: Passage, runs: tuple[Run, ...]) -> str:
        colour = ",".join(map(str, colour_of(passage.ink)))
        texts = "".join(self._run(passage, run) for run in runs)
        return rf"{{\color[RGB]{{{colour}}}{{}}{texts}}}"

    def _run(self, passage: Passage, run: Run) -> str:
        pieces = unbreakable_pieces(hyphenated(self._page, passage, run))
        text = "".join(
            _escape(piece) + r"\cjk{}" * (number < len(pieces) and not piece.endswith(" "))
            for number, piece in enumerate(pieces, 1)
        )
        note = ""
        if run.note:
            note = rf"\footnote{{{self._lines(self._page.footnotes[run.note - 1])}\par}}"
        return self._font(run.face, passage.size) + text + note

    def _table(self, table: Table) -> str:
        size, ruled = table.rows[0][0].passage.size, self._page.layout.ruled
        bar, padding = "|" * ruled, CELL_PADDING * size
        lines = [r"\hline" * ruled]
        filled = list(table.filled_rows())
        for row, below in zip(filled, [*filled[1:], []], strict=True):
            cells = [
                rf"\multicolumn{{{cell.columns}}}{{{bar * (not cell.column)}"
                rf"p{{{table.width_of(cell) - 2 * padding - 0.5:.2f}bp}}{bar}}}"
                rf"{{\ragged{self._lines(cell.passage) if is_first else ''}}}"
                for cell, is_first in row
            ]
            rules = "".join(
                rf"\cline{{{cell.column + 1}-{cell.column + cell.columns}}}"
                for cell, _ in row
                if ruled and (cell, False) not in below
            )
            lines.append("&".join(cells) + r"\tabularnewline" + rules)
        rows = "\n".join(lines)
        return (
            rf"{{\tabcolsep={padding}bp\def\arraystretch{{1.5}}\lineskiplimit=0pt\noindent"
            rf"\begin{{tabular}}{{{'l' * len(table.widths)}}}{rows}\end{{tabular}}\par}}"
            rf"\vskip{2 * size}bp\nointerlineskip"
        )


def _escape(text: str) -> str:
    text = _SPECIAL.sub(lambda special: rf"\char{ord(special[0])}{{}}", text)
    return text.replace(SOFT_HYPHEN, r"\discretionary{-}{}{}")


def _objection(page: Page) -> str | None:
    if page.fonts.script == "thai":
        return "LuaLaTeX cannot break Thai lines"
    if not page.right_to_left and RIGHT_TO_LEFT.search(page.text()):
        return "LuaLaTeX is set up for right-to-left words only in a right-to-left text"
    tables = (block for block in page.blocks if isinstance(block, Table))
    if any(len(table.rows) > _MAX_ROWS for table in tables):
        return "LuaLaTeX does not break a table across pages"
    return horizontal_only(page)


PRODUCER = Producer(render, lambda: version_of("lualatex"), _objection, batch=2)
