"""Finding a page in a text that does not show where its pages end."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from rapidfuzz import fuzz

from pdfgauge.check.tokens import tokens_of

# Below this similarity, out of 100, the page is taken not to be in the text.
_MIN_SIMILARITY = 80
# It is slow to compare the whole page at each line, so its head is compared first.
_HEAD_CHARACTERS = 400
_FILLED_LINE = re.compile(r".+")
# Other pages of a document share up to about a third of a page's terms.
_MIN_SHARE_OF_TERMS = 0.5
_SURE_SHARE_OF_TERMS = 0.9
# A table's row or a short line, and else a few words, since a paragraph may run over a page's end.
_PIECE = re.compile(r"(?m)^(?:[|<].*|.*\t.*|.{1,120}$)|\S{1,20}")
_TAG = re.compile(r"</?[a-z][^<>]*>")

# A token, or two in a row.
_Term = str | tuple[str, str]


class UnpagedText:
    """An output in which pages are found by their words, in whatever order it gives those."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans = [piece.span() for piece in _PIECE.finditer(text)]
        self._terms: list[list[_Term]] = []
        before: list[str] = []
        for start, end in self._spans:
            tokens = _tokens(text[start:end])
            self._terms.append([*tokens, *pairwise(before + tokens)])
            before = tokens[-1:] or before

    def page_like(self, readings: Iterable[str]) -> str:
        """Return the part that is most like one of a page's readings, or nothing if none is."""
        best, best_share = "", _MIN_SHARE_OF_TERMS
        for reading in readings:
            if not (wanted := _terms_of(reading)):
                continue
            # Only their order tells the pages of a form apart, so that search wins a tie.
            for part in (part_like(reading.strip(), self._text), self._part_with(wanted)):
                found = _terms_of(part)
                share = 2 * (found & wanted).total() / (found.total() + wanted.total())
                if share > best_share:
                    best, best_share = part, share
            if best_share >= _SURE_SHARE_OF_TERMS:
                break
        return best

    def _part_with(self, wanted: Counter[_Term]) -> str:
        """Return the run of pieces whose terms are most like a page's, or nothing."""
        terms = self._terms
        if (start := _best_window(terms, wanted)) is None:
            return ""
        # The window is only near the page, so each end is fitted in turn while the other is held.
        end = start + _best_length(terms[start:], wanted)
        start = end - _best_length(terms[:end][::-1], wanted)
        end = start + _best_length(terms[start:], wanted)
        return self._text[self._spans[start][0] : self._spans[end - 1][1]]


def _best_window(pieces: Sequence[list[_Term]], wanted: Counter[_Term]) -> int | None:
    """Return the first piece of the sliding window that has most of a page's terms, if any has."""
    # A count in `lacking` is negative while the window has a term more often than the page does.
    lacking, page_size = wanted.copy(), wanted.total()
    first = size = shared = most_shared = 0
    best = None
    for piece in pieces:
        size += len(piece)
        for term in filter(lacking.__contains__, piece):
            shared += lacking[term] > 0
            lacking[term] -= 1
        while size - len(pieces[first]) >= page_size:
            size -= len(pieces[first])
            for term in filter(lacking.__contains__, pieces[first]):
                lacking[term] += 1
                shared -= lacking[term] > 0
            first += 1
        if shared > most_shared:
            most_shared, best = shared, first
    return best


def _best_length(pieces: Sequence[list[_Term]], wanted: Counter[_Term]) -> int:
    """Return how many of the first pieces have the highest Dice coefficient with the page."""
    lacking, page_size = wanted.copy(), wanted.total()
    size, shared, best = 0, 0, (0.0, 0)
    for length, piece in enumerate(pieces, 1):
        size += len(piece)
        for term in piece:
            shared += lacking[term] > 0
            lacking[term] -= 1
        best = max(best, (shared / (size + page_size), length))
        if size > 3 * page_size:
            break
    return best[1]


def _tokens(text: str) -> list[str]:
    return tokens_of(_TAG.sub(" ", text))


def _terms_of(text: str) -> Counter[_Term]:
    tokens = _tokens(text)
    return Counter(chain(tokens, pairwise(tokens)))


def part_like(page: str, text: str) -> str:
    """Return the lines of the text from where the page starts to where it ends, or nothing."""
    head, lines = page[:_HEAD_CHARACTERS], [line.span() for line in _FILLED_LINE.finditer(text)]
    starts = [
        start
        for start, _ in lines
        if fuzz.ratio(head, text[start : start + len(head)]) >= _MIN_SIMILARITY
    ]
    if not page or not starts:
        return ""

    def similarity(start: int, end: int) -> float:
        return fuzz.ratio(page, text[start:end])

    # The pages of a form all start and end alike, so the whole page decides.
    near = max(starts, key=lambda start: similarity(start, start + len(page)))
    ends = (end for start, end in lines if near <= start < near + 2 * len(page))
    end = max(ends, key=lambda end: similarity(near, end))
    # Text that was typed into the page may have shifted the first guess at its start.
    nearby = (start for start in starts if abs(start - near) < len(page))
    start = max(nearby, key=lambda start: similarity(start, end))
    return text[start:end] if similarity(start, end) >= _MIN_SIMILARITY else ""
