"""The letters of a truth and of an output, with what a search for passages needs of both."""

from bisect import bisect_right
from itertools import islice
from operator import itemgetter

from pdfgauge.scoring.distance import anchors
from pdfgauge.scoring.order.letters import Letters
from pdfgauge.text.scripts import script_of

# The fewest letters that can be a line of running text. A CJK character counts for two.
_MIN_LINE = 12
_DENSE_SCRIPTS = ("japanese", "chinese", "korean")
_SAMPLE_LENGTH = 500
_MAX_ANCHOR_GAP = 1200
_SHIFTS = sorted(range(-12, 13), key=abs)


class LetterPair:
    def __init__(self, truth: str, output: str) -> None:
        self.truth: Letters = Letters(truth)
        self.output: Letters = Letters(output)
        is_dense = script_of(truth[:: len(truth) // _SAMPLE_LENGTH + 1]) in _DENSE_SCRIPTS
        self.min_length = _MIN_LINE // 2 if is_dense else _MIN_LINE
        found = anchors(self.truth.letters, self.output.letters)
        self._anchors = [(0, 0), *found, (len(self.truth), len(self.output))]

    def places_in_order(self, start: int, length: int) -> list[int]:
        """Return the place of these letters, if they lie in order between two close anchors.

        Without this, text that is in order could be matched to other copies of itself.
        """
        number = bisect_right(self._anchors, start, key=itemgetter(1))
        (top, left), (bottom, right) = self._anchors[number - 1 : number + 1]
        if len(self._anchors) == 2 or max(bottom - top, right - left) > _MAX_ANCHOR_GAP:
            return []
        seed, expected = self.output.letters[start : start + length], top + start - left
        near = (expected + shift for shift in _SHIFTS)
        found = (
            place for place in near if place >= 0 and self.truth.letters.startswith(seed, place)
        )
        return list(islice(found, 1))
