"""Finding the boxes on a document's thumbnails in which each error lies."""

import math
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from pdfgauge.model.text_box import TextBox
from pdfgauge.report.site.differences import MAX_CHARACTERS
from pdfgauge.report.site.thumbnails import Thumbnail
from pdfgauge.scoring.character_places import ABSENT, places_in
from pdfgauge.scoring.error_spans import ErrorSpans, Span

# A page of another shape than the truth says was cropped or is another page.
_SHAPE_TOLERANCE = 0.03
_MIN_SHARE_FOUND = 0.5


class ErrorBoxes:
    """The boxes of one truth, in the order of its text."""

    def __init__(
        self, truth: str, boxes: Sequence[TextBox], pages: Sequence[Thumbnail], turns: Sequence[int]
    ) -> None:
        """`turns` has the degrees by which each page was turned clockwise to be shown."""
        # Each is a page's number, and left, top, right and bottom as shares of its thumbnail.
        self.shown: list[tuple[float, ...]] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        turn_of = dict(enumerate(turns, 1))
        for box, (start, end) in _with_spans(truth, boxes):
            if 1 <= box.page <= len(pages) and (
                edges := _on_thumbnail(box, pages[box.page - 1], turn_of.get(box.page, 0))
            ):
                self.shown.append((box.page, *edges))
                self._starts.append(start)
                self._ends.append(end)

    def of(self, errors: Sequence[ErrorSpans]) -> list[Span]:
        """Return for each error the slice of `shown` that it lies in, which may be empty."""
        return [self._slice(error.truth[0][0], error.truth[-1][1]) for error in errors]

    def _slice(self, start: int, end: int) -> Span:
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
        if first < last:
            return first, last
        # The error lies between boxes, as the lost space between two cells does.
        return bisect_left(self._ends, start), bisect_right(self._starts, end)


def _with_spans(truth: str, boxes: Sequence[TextBox]) -> Iterator[tuple[TextBox, Span]]:
    """Yield each box whose text is found in the part of the truth that is shown, with its span."""
    texts = [unicodedata.normalize("NFC", box.text).strip() for box in boxes]
    # The margin keeps the last boxes that are shown clear of the two texts' unequal ends.
    limit = MAX_CHARACTERS * 5 // 4
    places = places_in(" ".join(texts)[:limit], unicodedata.normalize("NFC", truth[:limit]))
    starts = accumulate((len(text) + 1 for text in texts), initial=0)
    for box, text, start in zip(boxes, texts, starts, strict=False):
        found = [place for place in places[start : start + len(text)] if place != ABSENT]
        # A letter may match by chance in a passage that has no box.
        near = [place for place in found if abs(place - found[len(found) // 2]) <= len(text)]
        if len(near) > _MIN_SHARE_FOUND * len(text):
            yield box, (near[0], near[-1] + 1)


def _on_thumbnail(box: TextBox, page: Thumbnail, turn: int) -> tuple[float, ...] | None:
    """Return the box's edges on the page as it is shown, or None if they are for another shape."""
    width, height = page.size
    if not box.shape or math.isclose(box.shape, width / height, rel_tol=_SHAPE_TOLERANCE):
        return box.box
    if turn not in (90, 270) or not math.isclose(
        box.shape, height / width, rel_tol=_SHAPE_TOLERANCE
    ):
        return None
    left, top, right, bottom = box.box
    turned = (
        (1 - bottom, left, 1 - top, right) if turn == 90 else (top, 1 - right, bottom, 1 - left)
    )
    return tuple(round(edge, 4) for edge in turned)
