"""The entry point of table finding, which runs before the rest of a frame is put in order."""

from pdfgauge.extractor.layout.cell_texts import cell_parts
from pdfgauge.extractor.layout.ruled_tables import ruled_tables
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.layout.table_rules import Ruling, shading_edges
from pdfgauge.extractor.layout.unruled_tables import unruled_tables
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def find_tables(
    segments: list[Segment], rules: list[Box], fills: list[Box], params: ExtractorParams
) -> tuple[list[TableGrid], list[Segment]]:
    """Return the tables of a frame, and the segments outside them."""
    sources = cell_parts(segments, params)
    ruling, shading = Ruling.of(rules, params), shading_edges(fills, params)
    found = list(ruled_tables(list(sources), ruling, shading, params))
    taken = {part for _, parts in found for part in parts}
    free = rows_of((part for part in sources if part not in taken), params)
    found += unruled_tables(free, ruling.level, shading, params)
    if not found:
        return [], segments
    grids = [grid for grid, _ in found]
    taken = {part for _, parts in found for part in parts}
    used = {segment for part in taken for segment in sources[part]}
    remnants = [part for part in sources if part not in taken and used.issuperset(sources[part])]
    with_text = {segment for whole in sources.values() for segment in whole}

    def is_leader_in_table(segment: Segment) -> bool:
        return segment not in with_text and any(
            grid.left < segment.right and segment.left < grid.right and grid.top < segment.middle < grid.bottom
            for grid in grids
        )

    rest = [part for part in segments if part not in used and not is_leader_in_table(part)]
    return grids, rest + remnants
