"""Finding the paint in an area of a page, without looking at all of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from pdfgauge.extractor.sources.canvas import Paint
from pdfgauge.model.document import Box

# The page is cut into a grid with so many cells a side.
_CELLS = 24
# Fewer paints are quicker to go through than to index.
_MIN_INDEXED = 12
# An index may look at so many cells and paints, and at more for each paint and each search.
_FIRST_STEPS, _FURTHER_STEPS = 1_000_000, 100


class OverpaintedError(Exception):
    """So much is painted in the same places that searching it would take quadratic time."""


class PaintIndex:
    def __init__(self, paints: Iterable[Paint], page: Box) -> None:
        self._paints = sorted(paints, key=attrgetter("order"), reverse=True)
        self._across, self._down = _CELLS / page[2], _CELLS / page[3]
        self._cells: dict[int, list[int]] = defaultdict(list)
        self._steps_left = _FIRST_STEPS
        if len(self._paints) >= _MIN_INDEXED:
            for index, paint in enumerate(self._paints):
                self._spend(len(cells := self._cells_of(paint.box)))
                for cell in cells:
                    self._cells[cell].append(index)

    def touching(self, box: Box) -> list[Paint]:
        """Return the paints whose boxes meet a box, the last painted first."""
        if not self._paints:
            return []
        paints, (left, top, right, bottom) = self._paints, box
        if cells := self._cells:
            near = []
            for cell in self._cells_of(box):
                near += cells[cell]
            self._spend(len(near))
            if not near:
                return []
            paints = [paints[index] for index in sorted(set(near))]
        return [
            paint
            for paint in paints
            if (its := paint.box)[1] <= bottom and top <= its[3]
            if its[0] <= right and left <= its[2]
        ]

    def _spend(self, steps: int) -> None:
        self._steps_left += _FURTHER_STEPS - steps
        if self._steps_left < 0:
            raise OverpaintedError

    def _cells_of(self, box: Box) -> Sequence[int]:
        first, last = _step(box[0] * self._across), _step(box[2] * self._across)
        top, bottom = _step(box[1] * self._down) * _CELLS, _step(box[3] * self._down) * _CELLS
        if top == bottom:
            return range(top + first, top + last + 1)
        rows, columns = range(top, bottom + 1, _CELLS), range(first, last + 1)
        return [row + column for row in rows for column in columns]


def _step(place: float) -> int:
    return int(place) if 0 < place < _CELLS else 0 if place <= 0 else _CELLS - 1
