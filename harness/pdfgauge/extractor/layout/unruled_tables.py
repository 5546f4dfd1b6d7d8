"""Finding tables that have no vertical rules."""

from collections.abc import Iterator

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.table_cells import build_grid
from pdfgauge.extractor.layout.table_checks import is_unruled_table
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_region import Region
from pdfgauge.extractor.layout.table_rules import Rules, Ruling
from pdfgauge.extractor.layout.text_flows import Gutters
from pdfgauge.extractor.params import ExtractorParams


def unruled_tables(
    lines: Rows, level: Rules, shading: Rules, params: ExtractorParams
) -> Iterator[tuple[TableGrid, list[Segment]]]:
    """Yield each table with the segments that it takes."""
    ruling, gutters = Ruling(level, Rules([])), Gutters(lines, level, params)
    pending = [lines]
    while pending:
        lines = pending.pop()
        if parts := gutters.cut(lines):
            pending += parts
            continue
        done = start = 0
        while start < len(lines):
            region = Region(lines, start, level, params)
            if region.split_lines < 2:
                start += 1
                continue
            region.add_head(done)
            region.add_last_lines()
            own, start = lines[region.start : region.end], region.end
            # Blocks that stand side by side may show only now that they are apart.
            if len(own) < len(lines) and (parts := gutters.cut(own)):
                pending += parts
                done = start
                continue
            inside = [segment for line in own for segment in line]
            grid = build_grid(inside, bounds(inside), ruling, shading, params)
            if is_unruled_table(grid, level, params):
                yield grid, inside
                done = start
