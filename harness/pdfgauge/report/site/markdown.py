"""The report as Markdown, for a README or a pull request."""

from collections.abc import Iterable, Iterator

from pdfgauge.report.markdown_text import code_span, escaped
from pdfgauge.report.site.blocks import Chart, DisplayCell, Fold, Section, Table


def as_markdown(title: str, introduction: Iterable[str], sections: Iterable[Section]) -> str:
    paragraphs = [f"# {escaped(title)}", *map(escaped, introduction)]
    for section in sections:
        paragraphs.append(f"## {section.title}")
        for block in section.blocks:
            paragraphs += _paragraphs(block)
    return "\n\n".join(paragraphs) + "\n"


def _paragraphs(block: str | Table | Chart | Fold) -> Iterator[str]:
    if isinstance(block, str):
        yield escaped(block)
    elif isinstance(block, Fold):
        for inner in block.blocks:
            yield from _paragraphs(inner)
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
    cell = _linked_cell if table.is_advice else _cell
    lines = [map(_cell, table.columns), rule, *(map(cell, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _linked_cell(cell: DisplayCell) -> str:
    return f"[{_cell(cell)}]({cell.link})" if cell.is_name and cell.link else _cell(cell)


def _cell(cell: DisplayCell) -> str:
    text = code_span(cell.text).replace("|", r"\|") if cell.is_name else escaped(cell.text)
    return f"**{text}**" if cell.is_best else text
