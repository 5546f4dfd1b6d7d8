"""Moving an output's floating blocks, such as sidebars and notes, to where the truth has them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import islice, pairwise, product

from rapidfuzz.distance import Levenshtein

from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.order.letters import Letters
from pdfgauge.scoring.order.placement import Placement

_CONTEXT_LENGTH = 8
_SEED_LENGTH = 5
_MAX_SEEDS = 16
_MAX_COPIES = 1000
_MAX_CANDIDATES = 4
_MAX_ERROR_RATE = 0.3
# A block inside a paragraph costs one edit for so many of its letters, and at least one.
_LETTERS_AN_EDIT = 10
# A block's shorter lines, such as the labels of a figure, have no order among themselves.
_MIN_ORDERED_LENGTH = 12

_Span = tuple[int, int]


class _Text:
    """The letters of a truth or an output, from which floating blocks are taken one by one."""

    def __init__(self, text: str) -> None:
        self.whole = Letters(text)
        self.bounds = self.whole.line_bound_set
        self._taken = bytearray(len(self.whole))

    def is_free(self, span: _Span) -> bool:
        return self._taken.find(1, *span) < 0

    def take(self, spans: Iterable[_Span], limit: int) -> list[_Span]:
        """Take and return the first spans that are free, up to the limit."""
        taken = []
        for start, end in islice(filter(self.is_free, spans), limit):
            self._taken[start:end] = b"\1" * (end - start)
            taken.append((start, end))
        return taken

    def letters_in(self, span: _Span) -> str:
        return self.whole.letters[span[0] : span[1]]

    def copies(self, letters: str) -> list[_Span]:
        """Return the free places that hold these letters as whole words."""
        spans = ((start, start + len(letters)) for start in _places(letters, self.whole.letters))
        return [
            span
            for span in spans
            if self.is_free(span) and all(map(self.whole.is_word_bound, span))
        ]

    def open_ends(self, span: _Span) -> int:
        """Return how many of the span's two ends lie inside a line."""
        return sum(end not in self.bounds for end in span)

    def context(self, span: _Span) -> set[tuple[str, str]]:
        """Return the letters just before and just after the span, each with the side's name."""
        start, end = span
        return {
            ("before", self.letters_in((max(start - _CONTEXT_LENGTH, 0), start))),
            ("after", self.letters_in((end, end + _CONTEXT_LENGTH))),
        }

    def without(self, spans: list[_Span]) -> tuple[Letters, dict[_Span, int]]:
        """Return the text with a line break for each span, and each span's index in that."""
        pieces, indexes, done, removed = [], {}, 0, 0
        for start, end in sorted(spans):
            block = self.whole.between(start, end)
            pieces += [self.whole.between(done, start) if start else "", "\n"]
            pieces.append(block[len(block.rstrip()) :])
            indexes[start, end] = start - removed
            done, removed = end, removed + end - start
        return Letters("".join(pieces) + self.whole.between(done, len(self.whole))), indexes


def place_floating(floating: Sequence[str], truth: str, output: str) -> Placement:
    """Move each floating block that the output holds. One that cannot be found stays an error."""
    wanted, got = _Text(truth), _Text(output)
    pairs = sorted(_pairs(floating, wanted, got))
    if not pairs:
        return Placement(truth, output)
    body, homes = wanted.without([home for home, _ in pairs])
    rest, places = got.without([found for _, found in pairs])
    texts = [got.whole.between(*found).strip() for _, found in pairs]
    inside = [
        (text, found[1] - found[0])
        for text, (_, found) in zip(texts, pairs, strict=True)
        if _is_inside_paragraph(places[found], rest, body)
    ]
    targets = _aligned_indexes([homes[home] for home, _ in pairs], body, rest)
    cuts = [0, *map(rest.cut, targets), len(rest.text)]
    around = (rest.text[start:end] for start, end in pairwise(cuts))
    return Placement(
        truth,
        "\n".join(piece for pair in zip(around, [*texts, ""], strict=True) for piece in pair),
        sum(max(length // _LETTERS_AN_EDIT, 1) for _, length in inside),
        inside[0][0] if inside else "",
    )


def _pairs(floating: Sequence[str], wanted: _Text, got: _Text) -> Iterator[tuple[_Span, _Span]]:
    """Yield each floating block's home, which is its span in the truth, and that in the output."""
    counts = Counter(letters for text in floating if (letters := Letters(text).letters))
    # Longest first: a figure's label may also be a word of its caption.
    homes_of = {
        letters: _take_homes(letters, counts[letters], wanted, got)
        for letters in sorted(counts, key=len, reverse=True)
    }
    for letters, homes in homes_of.items():
        found = _take_found(letters, len(homes), wanted, got)
        yield from zip(homes, found, strict=False)
        for home in homes[len(found) :]:
            yield from _pairs_of_lines(home, wanted, got)


def _pairs_of_lines(home: _Span, wanted: _Text, got: _Text) -> Iterator[tuple[_Span, _Span]]:
    """Pair the lines or paragraphs of a block that did not come out whole."""
    if not (inner := [bound for bound in range(home[0] + 1, home[1]) if bound in wanted.bounds]):
        return
    ordered = {}
    for line in pairwise([home[0], *inner, home[1]]):
        for found in _take_found(wanted.letters_in(line), 1, wanted, got):
            if line[1] - line[0] < _MIN_ORDERED_LENGTH:
                yield line, found
            else:
                ordered[line] = found
    # They stay in the output's order, so that a wrong order inside the block is still an error.
    yield from zip(ordered, sorted(ordered.values()), strict=True)


def _take_homes(letters: str, count: int, wanted: _Text, got: _Text) -> list[_Span]:
    """Take the truth's copies of a block. If its body has one too, that is the one that stayed."""
    likeness = _likeness(letters, wanted, got)
    copies = wanted.copies(letters)
    return wanted.take(
        sorted(copies, key=lambda span: (wanted.open_ends(span), likeness(span))), count
    )


def _take_found(letters: str, count: int, wanted: _Text, got: _Text) -> list[_Span]:
    """Take the output's copies of a block, exact or misread, but not those of the body itself."""
    likeness = _likeness(letters, got, wanted)
    copies = sorted(got.copies(letters), key=lambda span: (likeness(span), got.open_ends(span)))
    surplus = max(len(copies) - len(wanted.copies(letters)), 0)
    found = got.take(copies, min(count, surplus))
    while len(found) < count:
        similar = _similar_spans(letters, got)
        misread = (span for span in similar if not wanted.copies(got.letters_in(span)))
        if not (taken := got.take(misread, 1)):
            break
        found += taken
    return found


def _likeness(letters: str, text: _Text, other: _Text) -> Callable[[_Span], int]:
    """Return a count of the sides on which a copy has the context of a copy in the other text."""
    known = {side for span in other.copies(letters) for side in other.context(span)}
    return lambda span: len(known & text.context(span))


def _similar_spans(letters: str, got: _Text) -> list[_Span]:
    """Return the free spans that differ little from these letters, the closest first."""
    text, slack = got.whole.letters, int(_MAX_ERROR_RATE * len(letters))
    step = max(len(letters) // _MAX_SEEDS, 2)
    votes: dict[int, float] = defaultdict(float)
    for offset in range(0, len(letters) - _SEED_LENGTH + 1, step):
        places = list(_places(letters[offset : offset + _SEED_LENGTH], text))
        for place in places:
            # A rare seed says more than one that all notes share.
            votes[place - offset] += 1 / len(places)

    def near(index: int) -> list[int]:
        """Return the nearest ends of lines, or else of words, since a block is cut only there."""
        reach = range(max(index - slack, 0), min(index + slack, len(text)) + 1)
        by_distance = sorted(reach, key=lambda other: abs(other - index))
        lines = (other for other in by_distance if other in got.bounds)
        return [*islice(lines, 3), *islice(filter(got.whole.is_word_bound, by_distance), 3)]

    spans = {
        (start, end): Levenshtein.distance(letters, text[start:end], score_cutoff=slack)
        for guess in nlargest(_MAX_CANDIDATES, votes, key=votes.__getitem__)
        for start, end in product(near(guess), near(guess + len(letters)))
        if start < end and got.is_free((start, end))
    }
    close = [span for span, errors in spans.items() if errors <= slack]
    best = min(close, key=lambda span: (spans[span], got.open_ends(span)), default=None)
    if best is None:
        return []
    # The spans that overlap the best one are the same text, cut less well.
    others = [span for span in close if span[1] <= best[0] or span[0] >= best[1]]
    return [best, *sorted(others, key=spans.__getitem__)[:1]]


def _places(letters: str, text: str) -> Iterator[int]:
    place = -1
    for _ in range(_MAX_COPIES):
        if (place := text.find(letters, place + 1)) < 0:
            return
        yield place


def _is_inside_paragraph(index: int, rest: Letters, body: Letters) -> bool:
    """True if the text on both sides of a place runs on in the truth, with no page break there."""
    if index in (0, len(rest)) or "\f" in rest.gap(index):
        return False
    start = max(index - _CONTEXT_LENGTH, 0)
    context = rest.letters[start : index + _CONTEXT_LENGTH]
    places = [place + index - start for place in _places(context, body.letters)]
    return bool(places) and body.line_bound_set.isdisjoint(places)


def _aligned_indexes(indexes: list[int], body: Letters, rest: Letters) -> Iterator[int]:
    """Yield, for each ascending index of the truth, the start of the word that faces it."""
    blocks = iter(edits(body.letters, rest.letters).as_matching_blocks())
    block, done = next(blocks), 0
    for index in indexes:
        while block.a + block.size < index:
            block = next(blocks)
        guess = max(block.b + index - block.a, done)
        reach = range(
            max(guess - _CONTEXT_LENGTH, done), min(guess + _CONTEXT_LENGTH, len(rest)) + 1
        )
        starts = filter(rest.is_word_bound, reach)
        done = min(starts, key=lambda start: abs(start - guess), default=guess)
        yield done
