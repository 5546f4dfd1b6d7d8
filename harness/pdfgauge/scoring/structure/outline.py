"""The headings of a truth and of an output, matched by their texts and judged by their levels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

import numpy as np
import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from pdfgauge.corpus.truth import Truth
from pdfgauge.model.structure import Heading
from pdfgauge.scoring.line_breaks import without_separators
from pdfgauge.scoring.normalization import Normalization
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.scoring.structure.matching import Matrix, match_items, text_similarity

_MIN_SIMILARITY = 0.75
# Shorter headings must be exact. From this length on, one character may be wrong.
_MIN_MISREAD_LENGTH = 3
_COMPARED_CHARACTERS = 300
_MAX_LINES = 4
_MIN_JOINED_SIMILARITY = 0.9
# With this, a wrong level costs about as much as a lost heading.
_CREDIT_AT_WRONG_LEVEL = 0.5
_SECTION_NUMBER = regex.compile(
    r"^(?:\(?(?:\p{Lu}\.?)?\d+(?:[.-]\d+)*[.):]?|\(?(?:[IVX]+|\p{L})[.)] "
    r"|第\w{1,3}?[章節节条])\s*(?=\S)"
)

HeadingPair = tuple[Heading, Heading]


class OutlineComparison:
    def __init__(
        self, truth: Truth, headings: Sequence[Heading], normalization: Normalization
    ) -> None:
        running = [part for part in truth.optional if part.kind == "running-head"]
        texts = [heading.text for heading in truth.structure.headings]
        canonical = CanonicalTexts(
            texts + [part.text for part in running], truth.optional, normalization
        )
        own = [
            Heading(heading.level, text)
            for heading in truth.structure.headings
            if (text := canonical.truth[heading.text])
        ]
        other = [
            Heading(heading.level, text)
            for heading in headings
            if (text := canonical.of_output(heading.text))
        ]
        other = list(_unwrapped(other, own))
        matches = match_items(_texts(own), _texts(other), _similarity)
        taken = set(matches.values())
        unmatched = [index for index in range(len(other)) if index not in taken]
        extra = [other[index] for index in unmatched]
        # A running head that is marked as a heading neither earns nor costs anything.
        allowed = [
            canonical.truth[part.text]
            for part in running
            for _ in range(min(part.count, len(extra)))
        ]
        excused = match_items(_texts(extra), allowed, _similarity)

        # The headings as they are compared. `matches` and `added_at` hold indexes of these.
        self.truth, self.output, self.matches = own, other, matches
        self.added_at = [there for index, there in enumerate(unmatched) if index not in excused]
        self.found = [(own[here], other[there]) for here, there in sorted(matches.items())]
        self.lost = [heading for index, heading in enumerate(own) if index not in matches]
        self.added = [other[index] for index in self.added_at]
        self.at_wrong_level = _at_wrong_level(self.found)

    @property
    def f1(self) -> float | None:
        if not (self.found or self.lost):
            return None
        credit = len(self.found) - (1 - _CREDIT_AT_WRONG_LEVEL) * len(self.at_wrong_level)
        return 2 * credit / (2 * len(self.found) + len(self.lost) + len(self.added))


def _texts(headings: list[Heading]) -> list[str]:
    return [heading.text for heading in headings]


def _letters(text: str) -> str:
    return without_separators(text).casefold()[:_COMPARED_CHARACTERS]


def _unnumbered(text: str) -> str:
    return _letters(_SECTION_NUMBER.sub("", text))


def _similarity(truth: list[str], output: list[str]) -> Matrix:
    """Return the texts' similarity where it is enough, with or without their section numbers."""
    scores = []
    for form in (_letters, _unnumbered):
        own, other = list(map(form, truth)), list(map(form, output))
        lengths = np.array([[len(text)] for text in own])
        one_error = np.where(lengths >= _MIN_MISREAD_LENGTH, 1 - 1.01 / lengths.clip(1), 1)
        similarity = text_similarity(own, other)
        scores.append(np.where(similarity >= np.minimum(one_error, _MIN_SIMILARITY), similarity, 0))
    return scores[0] + scores[1]


def _unwrapped(output: list[Heading], truth: list[Heading]) -> Iterator[Heading]:
    """Join consecutive headings of one level that are the lines of one heading of the truth."""
    whole = set(map(_letters, _texts(truth)))
    found = set(map(_letters, _texts(output)))
    missing = sorted(
        {
            form(heading.text)
            for heading in truth
            if _letters(heading.text) not in found
            for form in (_letters, _unnumbered)
        }
    )

    def closeness(text: str) -> float:
        closest = process.extractOne(
            _letters(text),
            missing,
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=_MIN_JOINED_SIMILARITY,
        )
        return closest[1] if closest else 0

    for level, group in groupby(output, lambda heading: heading.level):
        lines, start = _texts(list(group)), 0
        while start < len(lines):
            joined = list(accumulate(lines[start : start + _MAX_LINES], "{} {}".format))
            # The first of the closest, so that a heading that is whole stays as it is.
            text = joined[0] if _letters(joined[0]) in whole else max(joined, key=closeness)
            yield Heading(level, text)
            start += 1 + joined.index(text)


def _at_wrong_level(found: list[HeadingPair]) -> list[HeadingPair]:
    """Return the pairs that break the best one-to-one mapping of levels that keeps their order.

    That mapping is a heaviest common subsequence. Any level is right where the truth's is unknown.
    """
    counts = Counter((own.level, other.level) for own, other in found if own.level)
    # The number of headings that agree with the best mapping that ends in each pair of levels.
    best: dict[tuple[int, int], tuple[int, list[tuple[int, int]]]] = {}
    for own, other in sorted(counts):
        before = [best[pair] for pair in best if pair[0] < own and pair[1] < other]
        total, mapping = max(before, default=(0, []))
        best[own, other] = total + counts[own, other], [*mapping, (own, other)]
    _, mapping = max(best.values(), default=(0, []))
    return [
        (own, other)
        for own, other in found
        if own.level and (own.level, other.level) not in mapping
    ]
