"""Moving an output's floating blocks, such as sidebars and notes, to where the truth has them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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

_Span = tuple[int, int]


class _Text:
    """The letters of a truth or an output, from which floating blocks are taken one by one."""

    def __init__(self, text: str) -> None:
        self.whole = Letters(text)
        self.bounds = self.whole.line_bound_set
        self._taken = bytearray(len(self.whole))

    def is_free(self, span: _Span) -> bool:
        return self._taken.find(1, *span) < 0

    def take(self, span: _Span) -> None:
        self._taken[span[0] : span[1]] = b"\1" * (span[1] - span[0])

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

    def context(self, span: _Span) -> tuple[str, str]:
        letters, (start, end) = self.whole.letters, span
        return letters[max(start - _CONTEXT_LENGTH, 0) : start], letters[
            end : end + _CONTEXT_LENGTH
        ]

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
    """Yield the span of each floating block in the truth and in the output."""
    homes = []
    # Longest first: a figure's label may also be a word of its caption.
    for letters in sorted((Letters(text).letters for text in floating), key=len, reverse=True):
        if letters and (copies := wanted.copies(letters)):
            homes.append(min(copies, key=wanted.open_ends))
            wanted.take(homes[-1])
    for home in homes:
        # A block of several paragraphs that did not come out whole may still have come in parts.
        inner = (bound for bound in range(home[0] + 1, home[1]) if bound in wanted.bounds)
        if found := _find(home, wanted, got):
            got.take(found)
            yield home, found
        elif len(parts := list(pairwise([home[0], *inner, home[1]]))) > 1:
            for part in parts:
                if found := _find(part, wanted, got):
                    got.take(found)
                    yield part, found


def _find(home: _Span, wanted: _Text, got: _Text) -> _Span | None:
    """Return where the output has the block, leaving alone a copy that the body itself holds."""
    letters = wanted.whole.letters[home[0] : home[1]]
    in_body = [wanted.context(span) for span in wanted.copies(letters)]
    befores, afters = ({context[side] for context in in_body} for side in (0, 1))

    def likeness_to_body(span: _Span) -> tuple[int, int]:
        before, after = got.context(span)
        return (before in befores) + (after in afters), got.open_ends(span)

    if len(copies := got.copies(letters)) > len(in_body):
        return min(copies, key=likeness_to_body)
    misread = (
        span
        for span in _similar_spans(letters, got)
        if not _is_body_text(span, wanted, got) and span not in copies
    )
    return next(misread, None)


def _is_body_text(span: _Span, wanted: _Text, got: _Text) -> bool:
    return bool(wanted.copies(got.whole.letters[span[0] : span[1]]))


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
