"""Telling lines of running text from cells, labels and entries."""

from collections.abc import Sequence

from pdfgauge.extractor.layout.markers import ends_sentence
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.params import ExtractorParams


def is_wide(segment: Segment, params: ExtractorParams) -> bool:
    """Return whether a segment is long enough to be a line of running text."""
    return segment.right - segment.left > params.min_prose_line * segment.size


def is_prose(segments: Sequence[Segment], params: ExtractorParams) -> bool:
    """Return whether the segments of a column, from the top, are mostly lines of running text."""
    wide = [segment for segment in segments if is_wide(segment, params)]
    if len(wide) < max(2, len(segments) / 2):
        return False
    widths = sorted(segment.right - segment.left for segment in wide)
    full = params.min_prose_fill * widths[3 * len(widths) // 4]
    starts = [segment.clusters[0][0] for segment in segments]
    capitals = sum(start.isupper() or start.isdigit() for start in starts)
    return 2 * sum(width > full for width in widths) >= len(segments) and (
        capitals < params.max_prose_capitals * len(starts) or is_in_sentences(segments, params)
    )


def are_text_columns(sides: Sequence[Sequence[Segment]], params: ExtractorParams) -> bool:
    """Return whether both sides have many long lines, which are out of step, unlike a table's."""
    fewer, more = sorted(sides, key=len)
    if len(fewer) < params.min_gutter_lines:
        return False
    level = sum(
        any(abs(line.middle - other.middle) < params.level_slack * line.size for other in more)
        for line in fewer
    )
    are_long = all(2 * sum(is_wide(line, params) for line in side) > len(side) for side in sides)
    return are_long and level < params.min_level_share * len(fewer)


def is_in_sentences(lines: Sequence[Segment], params: ExtractorParams) -> bool:
    """Return whether most lines, from the top, are in sentences that wrap and then end.

    This tells prose even where many lines start with a capital, as they do in German.
    """
    counted, unfinished = 0, list[Segment]()
    for line in lines:
        if unfinished and line.top - unfinished[-1].bottom > params.max_passage_gap * line.size:
            unfinished = []
        if unfinished and ends_sentence(line.text) and not line.text.endswith(":"):
            counted, unfinished = counted + len(unfinished) + 1, []
        elif is_wide(line, params) and not ends_sentence(line.text):
            unfinished.append(line)
        else:
            unfinished = []
    return 2 * counted > len(lines)


def wraps(rows: Rows, params: ExtractorParams) -> bool:
    """Return whether lines often start inside a sentence, unlike the cells of a table."""
    starts = [row[0].clusters[0][0] for row in rows]
    inside = sum(start.isalpha() and not start.isupper() for start in starts)
    is_wrapped = inside >= params.min_wrapped_starts * len(starts)
    return is_wrapped or is_in_sentences([row[-1] for row in rows], params)
