"""Finding where paragraphs end."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from pdfgauge.extractor.geometry import bounds
from pdfgauge.extractor.layout.line_joining import Frame, paragraph, widest_of
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Block
from pdfgauge.text.characters import CJK_CHARACTER

_LIST_ITEM = regex.compile(r"[•◦▪●■‣・]|[-–*] |\(?\d{1,2}[.)] ")


def paragraphs(rows: Rows, frame: Frame, params: ExtractorParams) -> Iterator[Block]:
    steps = sorted(
        widest_of(below).middle - widest_of(above).middle for above, below in pairwise(rows)
    )
    usual = steps[len(steps) // 4] if steps else 0
    left, _, right, _ = bounds([segment for row in rows for segment in row])
    start = 0
    for number, (above, below) in enumerate(pairwise(rows), 1):
        if _ends_paragraph(above, below, usual, (left, right), frame, params):
            yield paragraph(rows[start:number], frame)
            start = number
    yield paragraph(rows[start:], frame)


def _ends_paragraph(
    above: list[Segment],
    below: list[Segment],
    usual: float,
    edges: tuple[float, float],
    frame: Frame,
    params: ExtractorParams,
) -> bool:
    upper, lower = widest_of(above), widest_of(below)
    size = upper.size
    # Lines so short are not prose that has wrapped.
    is_narrow = edges[1] - edges[0] < params.min_wrapped_width * size
    if is_narrow or abs(lower.size - size) > params.paragraph_size_change * size:
        return True
    step = lower.middle - upper.middle
    if step > min(usual + params.paragraph_gap * size, params.max_line_spacing * size):
        return True
    leftwards = frame.direction(above + below) == "rtl"
    first = below[-1] if leftwards else below[0]
    clusters = first.clusters[::-1] if leftwards else first.clusters
    # A number and a full stop may also end a sentence that has wrapped.
    is_mid_sentence = clusters[0].isdigit() and above[-1].clusters[-1][-1].islower()
    if _LIST_ITEM.match("".join([*clusters, " "][:5])) and not is_mid_sentence:
        return True
    text = "".join(clusters)
    word = 2 if CJK_CHARACTER.match(text) else len(text.partition(" ")[0])
    room = above[0].left - edges[0] if leftwards else edges[1] - above[-1].right
    return room > (first.right - first.left) * word / len(text) + 1.5 * size
