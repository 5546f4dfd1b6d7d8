"""A source text as the HTML of an article, and the truth of that."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from random import Random

from pdfgauge.corpus.truth import OptionalKind, OptionalPart, Truth
from pdfgauge_generators.source import BULLET, Grid, Prose, Source, Span

_LINKED_SHARE = 0.3


@dataclass(frozen=True)
class Markup:
    """How a site writes its blocks. `{}` stands for the content."""

    title: str = "<h1>{}</h1>"
    heading: str = "<h2>{}</h2>"
    paragraph: str = "<p>{}</p>"
    head_cell: str = "th"


class Article:
    def __init__(self, source: Source, markup: Markup, random: Random) -> None:
        self._markup, self._random = markup, random
        self._lines: list[str] = []
        self._optional: Counter[tuple[OptionalKind, str]] = Counter()
        # As on paper without footnotes, the notes close the text.
        notes = [Prose((Span(span.note),)) for span in source.spans() if span.note]
        self.title, *self.blocks = self._blocks([*source.blocks, *notes])
        optional = tuple(OptionalPart(*part, count) for part, count in self._optional.items())
        self.truth = Truth("\n".join(self._lines) + "\n", optional)

    def _blocks(self, blocks: list[Prose | Grid]) -> Iterator[str]:
        for tag, members in groupby(blocks, _list_tag):
            parts = [
                self._table(each) if isinstance(each, Grid) else self._prose(each)
                for each in members
            ]
            yield from ["\n".join([f"<{tag}>", *parts, f"</{tag}>"])] if tag else parts

    def _prose(self, prose: Prose) -> str:
        self._lines.append(prose.text)
        html = "".join(self._span(span, may_link=not prose.level) for span in prose.spans)
        if prose.marker:
            self._optional["bullet", prose.marker] += 1
            return f"<li>{html}</li>"
        markup = self._markup
        return {0: markup.paragraph, 1: markup.title}.get(prose.level, markup.heading).format(html)

    def _span(self, span: Span, *, may_link: bool) -> str:
        if span.ruby:
            self._optional["ruby", span.ruby] += 1
            return f"<ruby>{escape(span.text)}<rt>{escape(span.ruby)}</rt></ruby>"
        if not may_link or self._random.random() > _LINKED_SHARE:
            return escape(span.text)
        separator = " " if " " in span.text else "、"
        words = escape(span.text).split(separator)
        place = self._random.randrange(len(words))
        words[place] = f'<a href="/topics/{place}">{words[place]}</a>'
        return separator.join(words)

    def _table(self, grid: Grid) -> str:
        rows = []
        for row, cells in enumerate(grid.rows):
            self._lines.append("\t".join(each for each in cells if isinstance(each, str) and each))
            tag, html = "td" if row else self._markup.head_cell, ""
            for column, text in enumerate(cells):
                if isinstance(text, str):
                    spans = zip(("colspan", "rowspan"), grid.span_of(row, column), strict=True)
                    attributes = "".join(f' {name}="{size}"' for name, size in spans if size > 1)
                    html += f"<{tag}{attributes}>{escape(text)}</{tag}>"
            rows.append(f"<tr>{html}</tr>")
        return "\n".join(["<table>", *rows, "</table>"])


def _list_tag(block: Prose | Grid) -> str:
    if isinstance(block, Grid) or not block.marker:
        return ""
    return "ul" if block.marker == BULLET else "ol"
