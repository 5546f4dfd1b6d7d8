"""Naming what went wrong with an output's tables and headings, with an example of each fault."""

from collections.abc import Iterator

from pdfgauge.scoring.comparison import Comparison
from pdfgauge.text.findings import quote


def structure_examples(comparison: Comparison) -> dict[str, str]:
    """Return the first example of each kind of finding."""
    truth, output = comparison.truth.structure, comparison.output.structure
    if not comparison.output.text.strip():
        return {}
    if comparison.output.parsed is None and not output.tables:
        texts = [cell.text for table in truth.tables for cell in table.cells if cell.text]
        example = " | ".join(texts[:3]) or next((heading.text for heading in truth.headings), "")
        return {"no-structure": f"{quote(example)} is not marked"} if example else {}
    examples: list[tuple[str, str]] = []
    if truth.tables or output.tables:
        from pdfgauge.scoring.structure.table_faults import table_faults

        examples += table_faults(comparison.tables)
    # A truth in plain text, or of tables alone, has no way to mark its headings.
    marks_headings = comparison.truth.is_whole and comparison.truth.declared is not None
    if truth.headings or (output.headings and marks_headings):
        examples += _heading_faults(comparison)
    return dict(reversed(examples))


def _heading_faults(comparison: Comparison) -> Iterator[tuple[str, str]]:
    outline = comparison.outline
    if outline.lost:
        yield "headings-lost", quote(outline.lost[0].text)
    if outline.added:
        yield "body-as-headings", quote(outline.added[0].text)
    if outline.at_wrong_level:
        own, other = outline.at_wrong_level[0]
        # Levels count only relative to each other, so the example names a second heading.
        for own_second, other_second in outline.found:
            wanted, found = (
                _depth(own.level, own_second.level),
                _depth(other.level, other_second.level),
            )
            if own_second.level and wanted != found:
                pair = f"{quote(own.text)} is {found} {quote(own_second.text)}"
                yield "heading-levels-wrong", f"{pair}, not {wanted} it"
                return


def _depth(level: int, other: int) -> str:
    return "level with" if level == other else "above" if level < other else "below"
