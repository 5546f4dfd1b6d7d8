"""The report as Markdown, for a README or a pull request."""

from collections.abc import Iterable, Iterator

from pdfgauge.report.markdown_text import code_span, escaped
from pdfgauge.report.site.blocks import Chart, DisplayCell, Section, Table


def as_markdown(title: str, introduction: Iterable[str], sections: Iterable[Section]) -> str:
    paragraphs = [f"# {escaped(title)}", *map(escaped, introduction)]
    for section in sections:
        paragraphs.append(f"## {section.title}")
        for block in section.blocks:
            paragraphs += _paragraphs(block)
    return "\n\n".join(paragraphs) + "\n"


def _paragraphs(block: str | Table | Chart) -> Iterator[str]:
    if isinstance(block, str):
        yield escaped(block)
    elif isinstance(block, Chart):
        caption = escaped(block.figures.caption)
        yield from (f"### {caption}", f"![{caption}]({block.path})")
    else:
        yield f"### {escaped(block.caption)}"
        if block.rows:
            yield markdown_table(block)
        yield from map(escaped, block.notes)


def markdown_table(table: Table) -> str:
    rule = ["--:" if table.holds_figures(index) else "---" for index in range(len(table.columns))]
    lines = [map(_cell, table.columns), rule, *(map(_cell, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(cell: DisplayCell) -> str:
    text = code_span(cell.text).replace("|", r"\|") if cell.is_name else escaped(cell.text)
    return f"**{text}**" if cell.is_best else text
