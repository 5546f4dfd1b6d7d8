"""The places on a page where backends disagree, with each one's reading and the boxes on the page.

Each reading is put in the base's order, and then aligned with the base word by word.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from pdfgauge.check.ocr_reference import OcrWord
from pdfgauge.check.page_words import PageWord, VisibleText, on_one_line, words_of
from pdfgauge.check.word_boxes import Box, WordBoxes
from pdfgauge.scoring.order.passage_matching import PassageMatching
from pdfgauge.scoring.order.reordering import in_truth_order

# An output that disputes more of the page's words than this says nothing about any one place.
_HOPELESS_SHARE = 0.6
# A dispute of more words yields to the shorter ones inside it, and is cut into pieces.
_MAX_WORDS = 24
# Indel matches more words, but unlike Levenshtein it keeps its whole matrix in memory.
_MAX_INDEL_CELLS = 10**8


@dataclass(frozen=True)
class DisputedPlace:
    # Offsets in the base.
    start: int
    end: int
    # By label, without notation and on one line. A hopeless output has none.
    readings: dict[str, str]
    # One for each line, as fractions of the page. There are none where OCR did not read the place.
    boxes: list[Box]


class _Change(NamedTuple):
    """The base's words from `start` to `end` stand in a reading as its `own` words."""

    start: int
    end: int
    own: range


def disputed_places(
    base: str, readings: Mapping[str, str], words: Sequence[OcrWord]
) -> list[DisputedPlace]:
    """Return the places of one page's `base` text that some reading has otherwise, in order.

    Any of the texts may be Markdown. Words that only a reading has go with the word before them.
    Hopeless outputs are left out, unless they are at least half of all.
    """
    visible = VisibleText(base)
    base_words = words_of(visible.text)
    by_text = {text: _Reading(visible.text, base_words, text) for text in set(readings.values())}
    aligned = {label: by_text[text] for label, text in readings.items()}
    if not base_words:
        whole = {label: on_one_line(reading.text) for label, reading in aligned.items()}
        is_disputed = any(reading.words for reading in aligned.values())
        return [DisputedPlace(len(base), len(base), whole, [])] if is_disputed else []
    usable = {label: reading for label, reading in aligned.items() if not reading.is_hopeless}
    usable = usable if 2 * len(usable) > len(aligned) else aligned
    if not (spans := _spans([change for item in usable.values() for change in item.changes])):
        return []
    boxes = WordBoxes(visible.text, base_words, words)
    return [
        DisputedPlace(
            *visible.written_span(base_words[start].start, base_words[end - 1].end),
            _readings(usable, visible.text, base_words, start, end),
            boxes.of(start, end),
        )
        for start, end in spans
    ]


class _Reading:
    """A backend's text in the base's order, and how it differs from the base."""

    def __init__(self, base: str, base_words: list[PageWord], written: str) -> None:
        self.text = in_truth_order(PassageMatching(base, VisibleText(written).text))
        self.words, self._base_words = words_of(self.text), base_words
        # For each word of the base, the index of its first word here.
        self._starts = [0] * len(base_words) + [len(self.words)]
        changes = self._without_moves([*filter(self._is_real, self._align())])
        self.changes = [self._with_a_word(change) for change in changes]
        disputed = sum(change.end - change.start for change in changes)
        self.is_hopeless = disputed > _HOPELESS_SHARE * len(base_words)

    def words_for(self, start: int, end: int) -> list[PageWord]:
        return self.words[self._starts[start] if start else 0 : self._starts[end]]

    def _align(self) -> Iterator[_Change]:
        numbers: dict[str, int] = {}
        first, second = (
            [numbers.setdefault(word.folded, len(numbers)) for word in words]
            for words in (self._base_words, self.words)
        )
        done = own_done = 0
        metric = Indel if len(first) * len(second) <= _MAX_INDEL_CELLS else Levenshtein
        for start, own_start, size in metric.editops(first, second).as_matching_blocks():
            if (start, own_start) != (done, own_done):
                yield (change := _Change(done, start, range(own_done, own_start)))
                self._starts[done:start] = self._shared_out(change)
            self._starts[start : start + size] = range(own_start, own_start + size)
            done, own_done = start + size, own_start + size

    def _shared_out(self, change: _Change) -> list[int]:
        """Return where each changed word of the base starts here, going by their letters."""
        base, own = self._words_of(change)
        base_sizes, own_sizes = (
            [0, *accumulate(len(word.folded) for word in words)] for words in (base, own)
        )
        starts, index = [], 0
        for size in base_sizes[:-1]:
            while own_sizes[index] * base_sizes[-1] < size * own_sizes[-1]:
                index += 1
            starts.append(change.own.start + index)
        return starts

    def _words_of(self, change: _Change) -> tuple[list[PageWord], list[PageWord]]:
        own = self.words[change.own.start : change.own.stop]
        return self._base_words[change.start : change.end], own

    def _is_real(self, change: _Change) -> bool:
        """True unless the two differ only in how a line's last hyphen was read."""
        base, own = self._words_of(change)
        is_broken = any(word.is_broken for word in base + own)
        return not is_broken or _letters(base).replace("-", "") != _letters(own).replace("-", "")

    def _without_moves(self, changes: list[_Change]) -> list[_Change]:
        """Drop each piece that is lost in one place and added in another, such as a page number."""
        pieces = [tuple(map(_letters, self._words_of(change))) for change in changes]
        lost = Counter(base for base, own in pieces if not own)
        added = Counter(own for base, own in pieces if not base)
        moved = Counter({(text, ""): count for text, count in (lost & added).items()})
        left = moved + Counter({pair[::-1]: count for pair, count in moved.items()})
        kept = []
        for change, (base, own) in zip(changes, pieces, strict=True):
            left[base, own] -= 1
            if left[base, own] < 0:
                kept.append(change)
        return kept

    @staticmethod
    def _with_a_word(change: _Change) -> _Change:
        if change.start < change.end:
            return change
        start = max(change.start - 1, 0)
        return _Change(start, start + 1, change.own)


def _readings(
    aligned: Mapping[str, _Reading], base: str, base_words: list[PageWord], start: int, end: int
) -> dict[str, str]:
    """Return the texts of a place. Those that differ only in layout are spelt alike."""
    spellings: dict[tuple[str, ...], str] = {}

    def spelt(text: str, words: list[PageWord]) -> str:
        own = on_one_line(text[words[0].start : words[-1].end]) if words else ""
        return spellings.setdefault(tuple(word.folded for word in words), own)

    spelt(base, base_words[start:end])
    return {label: spelt(item.text, item.words_for(start, end)) for label, item in aligned.items()}


def _letters(words: list[PageWord]) -> str:
    return "".join(word.folded for word in words)


def _spans(changes: list[_Change]) -> list[tuple[int, int]]:
    """Return the start and end of each place among the base's words."""
    is_short: dict[int, bool] = {}
    for start, end, _ in sorted(changes, key=lambda change: change.start - change.end):
        is_short |= dict.fromkeys(range(start, end), end - start <= _MAX_WORDS)
    spans: list[tuple[int, int]] = []
    # Neighbours have the same difference between their index and their rank.
    runs = groupby(enumerate(sorted(is_short)), lambda pair: (pair[1] - pair[0], is_short[pair[1]]))
    for _, run in runs:
        indices = [index for _, index in run]
        parts = -(-len(indices) // _MAX_WORDS)
        bounds = [indices[0] + len(indices) * part // parts for part in range(parts + 1)]
        spans += pairwise(bounds)
    return spans
