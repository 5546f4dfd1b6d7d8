"""The truth of a page, built from the elements that a benchmark has labelled on it."""

import re
from collections import Counter
from dataclasses import replace

import regex

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.formats.html import parse_html
from pdfgauge.formats.regions import text_of
from pdfgauge.formats.spelling import BULLET
from pdfgauge.formats.tex import FORMULA, formula_html, simple_html
from pdfgauge.formats.text import body_text, table_block
from pdfgauge.model.document import FURNITURE, Block, Document, Page, Role
from pdfgauge.model.text_box import TextBox
from pdfgauge.text.characters import CJK_CLASS

_BULLET = re.compile(r"^([-·•●▪■◦]) ", re.MULTILINE)
# Labellers put spaces round a formula, and inside its dollar signs, that the page does not have.
_PADDED = r"\$ [^$\n]+ \$"
_PADDED_FORMULA = re.compile(rf"(?!{_PADDED})(?:{FORMULA.pattern})|(?P<padded>{_PADDED})")
_EDGE = "\0"
_SPACE_AT_CJK = regex.compile(rf"(?<=[{CJK_CLASS}]) ?{_EDGE} ?| ?{_EDGE} ?(?=[{CJK_CLASS}])")
_SPACE_AT_PUNCTUATION = re.compile(rf"{_EDGE} (?=[.,;:)\]])|(?<=[(\[/]) {_EDGE}")
_CIRCLED = re.compile(r"\\textcircled\s*\{\s*(1[0-9]|20|[1-9])\s*\}")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_TEX_SIGN = re.compile(r"[\\^_]")


class PageLabels:
    def __init__(self, *, has_inline_tex: bool) -> None:
        self._has_inline_tex = has_inline_tex
        self._blocks: list[Block] = []
        self._optional: Counter[OptionalPart] = Counter()
        self._taken = 0
        self.boxes: list[TextBox] = []

    def add_text(self, text: str, role: Role = "paragraph", *, floats: bool = False) -> None:
        text = self._printed(text)
        if role in FURNITURE:
            self._blocks += [Block(role, line) for line in text.splitlines()]
            return
        group = len(self._blocks) + 1 if floats else 0
        first, *items = _BULLET.split(text)
        if first.strip():
            self._blocks.append(Block(role, first.strip(), floating_group=group))
        for sign, item in zip(items[::2], items[1::2], strict=True):
            # Labellers write one sign for any bullet.
            marker = " ".join(dict.fromkeys((sign, BULLET)))
            self._blocks.append(Block(role, item.strip(), marker=marker, floating_group=group))

    def add_table(self, html: str, *, is_optional: bool = False) -> None:
        for block in parse_html(html if "<table" in html.lower() else f"<table>{html}").blocks:
            if is_optional:
                self.add_optional_words(block.text)
            elif block.cells:
                cells = [
                    replace(cell, text=self._printed(cell.text, is_cell=True))
                    for cell in block.cells
                ]
                self._blocks.append(table_block(cells, "terminated"))
            else:
                self.add_text(block.text, floats=True)

    def add_formula(self, tex: str) -> None:
        """Let an output have the formula's characters in any order, as TeX or as they print."""
        symbols = "".join(simple_html(name) or "" for name in _COMMAND.findall(tex))
        printed = _COMMAND.sub("", tex).replace("-", "−") + symbols
        characters = Counter(f"$${tex.strip().strip('$')}$$") | Counter(printed)
        for character, count in characters.items():
            if not character.isspace():
                self._optional[OptionalPart("formula", character)] += count

    def add_optional_words(self, text: str) -> None:
        """Let an output have these words in any order, as it may those of a chart."""
        self._optional.update(OptionalPart("figure", word) for word in self._printed(text).split())

    def take_added_text(self) -> str:
        """Return what the truth's text has gained since the last call."""
        added, self._taken = self._blocks[self._taken :], len(self._blocks)
        return body_text(Document([Page(blocks=added)])).strip()

    def truth(self) -> Truth:
        truth = Truth.of(Document([Page(blocks=self._blocks)], boxes=tuple(self.boxes)))
        parts = (replace(part, count=count) for part, count in self._optional.items())
        return replace(truth, optional=(*truth.optional, *parts))

    def tags(self) -> dict[str, str]:
        found = {
            "tables": any(block.cells for block in self._blocks),
            "formulas": any(part.kind == "formula" for part in self._optional),
        }
        return {name: "yes" if is_found else "no" for name, is_found in found.items()}

    def _printed(self, text: str, *, is_cell: bool = False) -> str:
        if self._has_inline_tex:
            text = _PADDED_FORMULA.sub(lambda found: self._inline_formula(found, is_cell), text)
            # A line break beside CJK text reads as a space or as nothing.
            text = _SPACE_AT_PUNCTUATION.sub("", _SPACE_AT_CJK.sub("" if is_cell else "\n", text))
            # The labels spell an indent in these ways.
            text = re.sub(r"(?m)^\s*(?:\\t|/t\b)+", "", text.replace(_EDGE, ""))
        return text_of([text])

    def _inline_formula(self, found: re.Match[str], is_cell: bool) -> str:
        """Return a simple formula as the Markdown reader spells it, and make any other optional."""
        tex = found[1] or found[2] or found[3] or found["padded"].strip("$ ")
        is_surely_tex = found["padded"] or _TEX_SIGN.search(tex)
        if not is_surely_tex and formula_html(found, lambda _: False) is None:
            return found[0]
        html = simple_html(_CIRCLED.sub(lambda number: chr(ord("①") - 1 + int(number[1])), tex))
        if html is None and is_cell:
            # Without its formula, a cell would be right only in an output that loses it.
            return f"${tex}$"
        if html is None:
            self.add_formula(tex)
            return f"{_EDGE} {_EDGE}"
        return _EDGE + " ".join(block.text for block in parse_html(html).blocks) + _EDGE
