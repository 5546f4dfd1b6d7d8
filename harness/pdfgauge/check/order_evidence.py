"""How far a text's order goes against what its pages show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median_low

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from pdfgauge.check.evidence import split_pages
from pdfgauge.check.ocr_layout import Segment, segments_of
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.precedence import Precedence, Relation, precedence_of
from pdfgauge.check.tokens import TOKEN, comparable, tokens_of
from pdfgauge.external.ocr_words import Box

# Relations take the square of this in memory. Of a denser page the longest segments are judged.
_MAX_SEGMENTS = 1500
# A line this near the top or the bottom may be a running head, which can come anywhere.
# It counts half.
_MARGIN = 0.08
_LONGEST_ANCHOR = 3
_SURE = 0.7
# A character that is out of place costs a CER from one edit, if much has moved, to two.
_EDITS_A_MOVE = 1.5
_EXCERPT = 200

_Anchor = tuple[str, ...]


@dataclass(frozen=True)
class OrderEvidence:
    """How much of the pages a text has out of order, from 0 to 1."""

    # The CER that comes of going against what the page shows: its lines, sentences that run on,
    # rows, and top before bottom.
    loss: float
    # The share against Tesseract's own order, which is often wrong, and only tells equals apart.
    against_ocr: float


@dataclass(frozen=True)
class Parting:
    """Where two texts of a page part in order."""

    # The share of the page's text that must move to turn one order into the other.
    share: float
    excerpts: tuple[str, str]
    box: Box


@dataclass(frozen=True)
class _Page:
    segments: list[Segment]
    # The segments whose order among each other is judged, and their lengths.
    ordered: list[Segment]
    lengths: NDArray[np.float64]
    # The runs of tokens that the page has only once.
    anchors: set[_Anchor]
    precedence: Precedence | None


def order_evidence(text: str, references: Sequence[OcrReference]) -> OrderEvidence:
    """Return the evidence against the order of `text`, the plain text of the references' pages.

    Where the page allows two orders, neither has a loss. Text that is missing has none either.
    """
    moved = moved_from_ocr = size = 0.0
    for page_text, reference in zip(by_page(text, len(references)), references, strict=True):
        page = _page(reference)
        size += sum(map(_length, page.segments))
        moved += sum(_length(line) * _broken_share(line, page, page_text) for line in page.segments)
        if page.precedence:
            places = _places(page, page_text)
            is_after = places[:, None] > places
            moved += _moved(_required(page.precedence, places) & is_after, page.lengths)
            moved_from_ocr += _moved(np.triu(is_after), page.lengths)
    size = size or 1
    return OrderEvidence(min(_EDITS_A_MOVE * moved / size, 1), moved_from_ocr / size)


def parting(first: str, second: str, reference: OcrReference) -> Parting | None:
    """Return where two texts of one page differ most in order, or None if they do not."""
    page = _page(reference)
    places = _places(page, first), _places(page, second)
    swapped = (places[0][:, None] < places[0]) & (places[1][:, None] > places[1])
    if not swapped.any():
        return None
    shared = np.flatnonzero(~np.isnan(places[0] + places[1]))
    orders = [shared[np.argsort(found[shared], kind="stable")].tolist() for found in places]
    follower = dict(pairwise(orders[1]))
    lengths = page.lengths
    forks = [
        (min(lengths[own], lengths[follower[last]]), -step, last)
        for step, (last, own) in enumerate(pairwise(orders[0]))
        if follower.get(last, own) != own
    ]
    last = max(forks)[2] if forks else orders[0][0]
    own, other = (
        _excerpt(text, min(_anchored(page.ordered[last], page, text)) if forks else 0)
        for text in (first, second)
    )
    share = _moved(swapped, lengths) / sum(map(_length, page.segments))
    return Parting(share, (own, other), page.ordered[last].box)


def by_page(text: str, pages: int) -> list[str]:
    """Return the text of each page, or the whole for each if it does not show where they end."""
    return split_pages(text, pages) or [text] * pages


@lru_cache(maxsize=8)
def _page(reference: OcrReference) -> _Page:
    segments = segments_of(reference)
    counts = Counter(run for segment in segments for run in _runs(segment.tokens))
    ordered = [segment for segment in segments if segment.frame_box]
    longest = set(sorted(ordered, key=_length, reverse=True)[:_MAX_SEGMENTS])
    ordered = [segment for segment in ordered if segment in longest]
    # A misread word may be found elsewhere in a text.
    sure = set(
        tokens_of(" ".join(word.text for word in reference.words if word.confidence > _SURE))
    )
    anchors = {run for run, number in counts.items() if number == 1 and sure.issuperset(run)}
    is_inside = [segment.box[3] > _MARGIN and segment.box[1] < 1 - _MARGIN for segment in ordered]
    lengths = np.array([_length(segment) for segment in ordered]) * np.where(is_inside, 1, 0.5)
    return _Page(segments, ordered, lengths, anchors, precedence_of(ordered) if ordered else None)


def _length(segment: Segment) -> int:
    return sum(len(token) + (len(token) > 1) for token in segment.tokens)


def _runs(tokens: Sequence[str]) -> Iterator[_Anchor]:
    for length in range(1, _LONGEST_ANCHOR + 1):
        yield from zip(*(tokens[start:] for start in range(length)), strict=False)


@lru_cache(maxsize=32)
def _index(text: str) -> dict[_Anchor, int | None]:
    """Return where each run of tokens starts in the comparable text, or None if it recurs."""
    matches = list(TOKEN.finditer(comparable(text)))
    index: dict[_Anchor, int | None] = {}
    for number, match in enumerate(matches):
        run: _Anchor = ()
        for following in matches[number : number + _LONGEST_ANCHOR]:
            run += (following[0],)
            index[run] = None if run in index else match.start()
    return index


def _places(page: _Page, text: str) -> NDArray[np.float64]:
    """Return where in the text each ordered segment is, or NaN if that cannot be told."""
    found = (_anchored(segment, page, text) for segment in page.ordered)
    return np.array([median_low(places) if places else np.nan for places in found], float)


def _anchored(segment: Segment, page: _Page, text: str) -> list[int]:
    """Return where in the text those of a segment's tokens are that begin an anchor."""
    index, places = _index(text), []
    for start in range(len(segment.tokens)):
        runs = (segment.tokens[start : start + size] for size in range(_LONGEST_ANCHOR, 0, -1))
        found = (index.get(run) for run in runs if run in page.anchors)
        places += [place for place in found if place is not None][:1]
    return places


def _broken_share(segment: Segment, page: _Page, text: str) -> float:
    """Return the share of a segment whose tokens the text has, but not one after another."""
    index = _index(text)
    pairs = [pair for pair in pairwise(segment.tokens) if {pair[:1], pair[1:]} <= index.keys()]
    breaks = sum(pair not in index for pair in pairs)
    places = _anchored(segment, page, text)
    misplaced = len(places) - LCSseq.similarity(places, sorted(places))
    # One break is forgiven, since Tesseract may have joined two cells, or a hyphen cut a word.
    return max(breaks - 1, misplaced) / len(segment.tokens)


def _required(precedence: Precedence, places: NDArray[np.float64]) -> Relation:
    """Return which segments must precede which. The text orders paragraphs side by side."""
    paragraph, is_found = precedence.paragraph, ~np.isnan(places)
    totals = np.bincount(paragraph, np.nan_to_num(places))
    middles = totals / np.maximum(np.bincount(paragraph, is_found), 1)
    chosen = precedence.beside & (middles[:, None] < middles)
    required: Relation = precedence.before | chosen[np.ix_(paragraph, paragraph)]
    return required


def _moved(swapped: Relation, lengths: NDArray[np.float64]) -> float:
    """Return the length of the segments that must move to undo the swaps: a greedy vertex cover."""
    conflicts = swapped | swapped.T
    against = conflicts @ lengths
    moved = 0.0
    while against.max(initial=0) > 0:
        worst = against.argmax()
        moved += float(lengths[worst])
        against -= conflicts[worst] * lengths[worst]
        against[worst] = 0
    return moved


def _excerpt(text: str, start: int) -> str:
    return " ".join(comparable(text)[start:].split())[:_EXCERPT]
