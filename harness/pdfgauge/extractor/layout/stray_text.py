"""Returning to their rows the values, bullets and numbers that were drawn apart from them."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

import regex

from pdfgauge.extractor.layout.markers import LONE_MARKER
from pdfgauge.extractor.layout.passages import Passage
from pdfgauge.extractor.layout.segments import Segment
from pdfgauge.extractor.params import ExtractorParams

# Right-to-left text ends at the left.
_LABEL_END = regex.compile(r"(?:[:：]|[._…] ?[._…]|^[._…])$|^:")
_MARKER = regex.compile(rf"{LONE_MARKER.pattern}|\d+(?:\.\d+)*")
_WORD = regex.compile(r"\p{L}{4}")


def with_strays_in_rows(
    passages: list[Passage], params: ExtractorParams, *, right_to_left: bool
) -> list[Passage]:
    """Return the passages, less those whose segments have joined the rows of others."""
    owners = {
        item: passage for passage in passages for item in passage.items if isinstance(item, Segment)
    }
    by_height = sorted(owners, key=attrgetter("middle"))
    middles = [segment.middle for segment in by_height]
    sign = -1 if right_to_left else 1

    def host_of(stray: Segment) -> Passage | None:
        reach = params.max_stray_offset * stray.size
        start, end = (
            bisect_left(middles, stray.middle - reach),
            bisect_right(middles, stray.middle + reach),
        )
        if end - start > params.max_text_columns:
            return None
        row = [other for other in by_height[start:end] if owners[other] is not owners[stray]]
        before = [other for other in row if sign * other.left < sign * stray.left]
        after = [other for other in row if sign * other.left > sign * stray.left]
        if after and _MARKER.fullmatch(stray.text):
            text = min(after, key=lambda other: _gap(other, stray))
            if _gap(text, stray) < params.max_marker_gap * stray.size:
                return owners[text]
        if before:
            label = min(before, key=lambda other: _gap(other, stray))
            if _is_value(stray, owners[stray], label, owners[label], params):
                return owners[label]
        return None

    kept = []
    for passage in passages:
        strays = [item for item in passage.items if isinstance(item, Segment)]
        hosts = []
        for stray in strays:
            if not (host := host_of(stray)):
                break
            hosts.append(host)
        if passage.is_table or len(hosts) < len(strays):
            kept.append(passage)
            continue
        passage.story.remove(passage)
        for stray, host in zip(strays, hosts, strict=True):
            owners[stray] = host
            host.add(Passage.of(stray))
    return kept


def _gap(one: Segment, other: Segment) -> float:
    return max(one.left - other.right, other.left - one.right)


def _is_value(
    stray: Segment, own: Passage, label: Segment, host: Passage, params: ExtractorParams
) -> bool:
    """Return whether a segment completes the row of the text before it."""
    # The heading of a box or a column may be level with a line beside it by chance.
    if any(other.lines > 1 and other is not own for other in own.story):
        return False
    if _LABEL_END.search(label.text):
        return True
    if host.lines > 2 and host.length > params.min_running_line * host.lines:
        return own.lines == 1 and _gap(label, stray) < stray.size
    if max(stray.size, label.size) > params.min_title_size * min(stray.size, label.size):
        return False
    is_inside = own.lines == 1 and host.left < stray.left and stray.right < host.right + stray.size
    is_amount = not _WORD.search(stray.text) and any(map(str.isdigit, stray.text))
    return is_inside or (is_amount and bool(_WORD.search(label.text)))
