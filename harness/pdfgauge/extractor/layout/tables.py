"""The entry point of table finding, which runs before the rest of a frame is put in order."""

from collections.abc import Iterable

from pdfgauge.extractor.layout.cell_texts import TYPED_RULE, cell_parts
from pdfgauge.extractor.layout.ruled_tables import ruled_tables
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_rules import Ruling, shading_edges
from pdfgauge.extractor.layout.tagged_tables import tagged_tables
from pdfgauge.extractor.layout.unruled_tables import unruled_tables
from pdfgauge.extractor.page_content import Tag
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def find_tables(
    segments: list[Segment],
    rules: list[Box],
    fills: list[Box],
    tags: dict[int, Tag],
    params: ExtractorParams,
) -> tuple[list[TableGrid], list[Segment]]:
    """Return the tables of a frame, and the segments outside them."""
    sources = cell_parts(segments, params)
    typed = (segment for segment in segments if TYPED_RULE.fullmatch(segment.text))
    rules = rules + [(line.left, line.middle, line.right, line.middle) for line in typed]
    ruling, shading = Ruling.of(rules, params), shading_edges(fills, params)
    grids: list[TableGrid] = []
    taken: set[Segment] = set()

    def add(found: Iterable[tuple[TableGrid, list[Segment]]]) -> list[Segment]:
        """Keep the tables, and return the parts that are still free."""
        for grid, parts in found:
            grids.append(grid)
            taken.update(parts)
        return [part for part in sources if part not in taken]

    free = add(ruled_tables(list(sources), ruling, shading, params))
    free = add(tagged_tables(free, tags))
    free = add(unruled_tables(rows_of(free, params), ruling.level, shading, params))
    if not grids:
        return [], segments
    used = {segment for part in taken for segment in sources[part]}
    leaders = set(segments).difference(*sources.values())
    used |= {leader for leader in leaders if any(_is_in(leader, grid) for grid in grids)}
    remnants = [part for part in free if used.issuperset(sources[part])]
    return grids, [segment for segment in segments if segment not in used] + remnants


def _is_in(segment: Segment, grid: TableGrid) -> bool:
    is_level = grid.top < segment.middle < grid.bottom
    return is_level and grid.left < segment.right and segment.left < grid.right
