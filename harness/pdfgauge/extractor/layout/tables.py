"""The entry point of table finding, which runs before the rest of a frame is put in order."""

from pdfgauge.extractor.layout.ruled_tables import ruled_tables
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.layout.table_grid import TableGrid
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Box


def find_tables(
    segments: list[Segment], rules: list[Box], fills: list[Box], params: ExtractorParams
) -> tuple[list[TableGrid], list[Segment]]:
    """Return the tables of a frame, and the segments outside them."""
    return ruled_tables(segments, rules, params)
