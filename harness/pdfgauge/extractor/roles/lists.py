"""Marking list items, with their markers and their nesting."""

from dataclasses import dataclass

import regex

from pdfgauge.extractor.layout.markers import BULLET, CONTENTS_ENTRY, list_marker
from pdfgauge.extractor.layout.typesetting import OUT_OF_FLOW, TypesetBlock, undecided
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Page

_ORDINAL = regex.compile(r"[\p{L}\p{N}]+")
# In ems. An item that starts further from the last one is in another column.
_MAX_NESTING = 10
_SERIES = [
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"],
    list("一二三四五六七八九十"),
    list("가나다라마바사"),
    list("أبجدهوزحطي"),
]


@dataclass(slots=True)
class _Level:
    shape: str
    start: float


class Lists:
    """Marks the items of one page after another, since a list may go on over a page break."""

    def __init__(self, params: ExtractorParams) -> None:
        self._params = params
        self._open: list[_Level] = []
        self._markers_before: set[str] = set()

    def mark(self, page: Page) -> None:
        accepted = self._accepted_markers(page)
        above = None
        for block in page.blocks:
            if block.role in OUT_OF_FLOW or block.continues:
                continue
            if not isinstance(block, TypesetBlock) or not _is_item(block, accepted):
                self._open.clear()
                continue
            block.role, block.marker = "list-item", list_marker(block.text)
            self._nest(block, is_new_column=above is None or block.first.middle < above)
            above = block.first.middle

    def _accepted_markers(self, page: Page) -> set[str]:
        """Return the page's markers that hang or are in a series, unlike an initial or a year."""
        blocks = [(list_marker(block.text).lower(), block) for block in undecided(page.blocks)]
        own = {marker for marker, _ in blocks if marker}
        near, self._markers_before = own | self._markers_before, own
        accepted = {following for marker in near for following in _successors(marker)}
        accepted |= {marker for marker in own if not near.isdisjoint(_successors(marker))}
        hanging = [marker for marker, block in blocks if block.indent < -self._params.min_indent]
        return accepted | {marker for marker in hanging if marker and not marker[0].isalpha()}

    def _nest(self, block: TypesetBlock, is_new_column: bool) -> None:
        levels, start = self._open, block.first.start
        shape = _ORDINAL.sub(lambda found: "1" if found[0].isdigit() else "a", block.marker)
        tolerance = self._params.min_nesting * block.size
        if levels and (is_new_column or abs(start - levels[-1].start) > _MAX_NESTING * block.size):
            # Only the marker shows which level goes on.
            alike = [level for level in levels if level.shape == shape] or levels[-1:]
            nearest = min(alike, key=lambda level: abs(level.start - start))
            shift = start - nearest.start
            for level in levels:
                level.start += shift
        while levels and levels[-1].start > start - tolerance:
            levels.pop()
        block.depth = len(levels)
        levels.append(_Level(shape, start))


def _is_item(block: TypesetBlock, accepted: set[str]) -> bool:
    if block.role != "paragraph" or CONTENTS_ENTRY.match(block.text):
        return False
    marker, tag = list_marker(block.text).lower(), block.first.tag
    if block.first.has_drawn_bullet:
        return True
    # A tagged item's bullet may be a picture.
    if tag and tag.list_item and (marker or block.text[0].isalpha()):
        return True
    return marker in accepted or bool(marker and BULLET.match(block.text))


def _successors(marker: str) -> list[str]:
    """Return the markers that may come next, such as "j)" and "ii)" after "i)"."""
    if not (found := _ORDINAL.search(marker)):
        return []
    ordinal = found[0]
    following = [series[series.index(ordinal) + 1] for series in _SERIES if ordinal in series[:-1]]
    if ordinal.isascii() and ordinal.isdigit():
        following.append(str(int(ordinal) + 1))
    else:
        following.append(ordinal[:-1] + chr(ord(ordinal[-1]) + 1))
    return [marker.replace(ordinal, other) for other in following]
