"""Writing a source text as the HTML of an article."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from random import Random

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.spelling import BULLET
from pdfgauge.model.document import Block, Cell, Document, Page, Span
from pdfgauge_generators.source_text import SourceText, rows_of, text_block

_LINKED_SHARE = 0.3


@dataclass(frozen=True)
class Markup:
    """How a site writes its blocks. `{}` stands for the content."""

    title: str = "<h1>{}</h1>"
    heading: str = "<h2>{}</h2>"
    paragraph: str = "<p>{}</p>"
    head_cell: str = "th"


class Article:
    """The HTML of a text's title and of its other blocks, and their truth."""

    def __init__(self, source: SourceText, markup: Markup, random: Random) -> None:
        self._markup, self._random = markup, random
        # As in a PDF without footnotes, the notes end the text.
        notes = [text_block([Span(span.note)]) for span in source.spans() if span.note]
        blocks = [*source.blocks, *notes]
        self.title, *self.blocks = self._blocks(blocks)
        self.truth = Truth.of(Document([Page(blocks=blocks)]))

    def _blocks(self, blocks: list[Block]) -> Iterator[str]:
        for tag, members in groupby(blocks, _list_tag):
            parts = [
                self._table(block) if block.role == "table" else self._prose(block)
                for block in members
            ]
            yield from ["\n".join([f"<{tag}>", *parts, f"</{tag}>"])] if tag else parts

    def _prose(self, block: Block) -> str:
        html = "".join(self._span(span, may_link=not block.level) for span in block.spans)
        if block.marker:
            return f"<li>{html}</li>"
        markup = self._markup
        return {0: markup.paragraph, 1: markup.title}.get(block.level, markup.heading).format(html)

    def _span(self, span: Span, *, may_link: bool) -> str:
        if span.ruby:
            return f"<ruby>{escape(span.text)}<rt>{escape(span.ruby)}</rt></ruby>"
        if not may_link or self._random.random() > _LINKED_SHARE:
            return escape(span.text)
        separator = " " if " " in span.text else "、"
        words = escape(span.text).split(separator)
        place = self._random.randrange(len(words))
        words[place] = f'<a href="/topics/{place}">{words[place]}</a>'
        return separator.join(words)

    def _table(self, table: Block) -> str:
        rows = (f"<tr>{''.join(map(self._cell, row))}</tr>" for row in rows_of(table))
        return "\n".join(["<table>", *rows, "</table>"])

    def _cell(self, cell: Cell) -> str:
        tag = "td" if cell.row else self._markup.head_cell
        spans = {"colspan": cell.column_span, "rowspan": cell.row_span}
        attributes = "".join(f' {name}="{size}"' for name, size in spans.items() if size > 1)
        return f"<{tag}{attributes}>{escape(cell.text)}</{tag}>"


def _list_tag(block: Block) -> str:
    return {"": "", BULLET: "ul"}.get(block.marker, "ol")
