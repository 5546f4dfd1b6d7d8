"""One spelling for all texts of cells or headings that `cer` would find equal."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import regex
from rapidfuzz import process
from rapidfuzz.distance import Indel

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.scoring.alignment import align
from pdfgauge.scoring.line_breaks import shortest_reading, without_separators
from pdfgauge.scoring.normalization import Normalization
from pdfgauge.scoring.optional_patterns import expression
from pdfgauge.text.characters import ANY_NUMBER, PLACEHOLDERS, SUPERSCRIPTS

_MAX_CANDIDATES = 8
_SIGNED = regex.compile(r"\p{Pd}\p{Sc}?\d")


class CanonicalTexts:
    """The normalized form of each text of a truth, and of an output's texts beside them.

    Wrapping, hyphenation and optional parts are settled here, so that `==` can compare the rest.
    """

    def __init__(
        self, texts: Iterable[str], optional: tuple[OptionalPart, ...], normalization: Normalization
    ) -> None:
        self._normalization = normalization
        # The characters of a formula or a chart elsewhere on the page must not excuse a wrong cell.
        optional = tuple(part for part in optional if part.kind not in ("formula", "figure"))
        self._optional = optional if normalization.forgives_layout else ()
        # The truth's marked texts and their spellings, keyed by their letters.
        self._known: dict[str, dict[str, str]] = defaultdict(dict)
        self.truth: dict[str, str] = {}
        for text in dict.fromkeys(["", *texts]):
            marked = normalization.mark_truth(normalization.lines(text))
            spelling = self._known_spelling(marked) or shortest_reading(marked)
            self.truth[text] = self._known[without_separators(marked)][marked] = spelling
        self._output = dict(self.truth)

    def of_output(self, text: str) -> str:
        if text not in self._output:
            _, marked = self._normalization.mark("", self._normalization.lines(text))
            spelling = self._known_spelling(marked)
            if spelling is None and self._optional:
                spelling = self._without_optional(text, marked)
            self._output[text] = shortest_reading(marked) if spelling is None else spelling
        return self._output[text]

    def _known_spelling(self, marked: str) -> str | None:
        known = self._known.get(without_separators(marked), {})
        if marked in known:
            return known[marked]
        candidates = list(known)[:_MAX_CANDIDATES]
        return next((known[own] for own in candidates if not align(own, marked).distance), None)

    def _without_optional(self, text: str, marked: str) -> str | None:
        """Return the spelling of a truth's text that differs only by optional parts, if any."""
        letters = without_separators(marked)
        if not (candidates := self._by_core.get(self._optional_pattern.sub("", letters))):
            return None
        # A long document has thousands of parts, and a text holds few of them.
        held = dict.fromkeys(
            part
            for form, part in self._forms
            if form in letters or not set(form).isdisjoint(PLACEHOLDERS)
        )
        # A dash before a number is its sign, even where the truth has such bullets.
        is_signed = _SIGNED.search(text)
        parts = tuple(part for part in held if not (is_signed and part.kind == "bullet"))
        for own, _, _ in process.extract(
            text, candidates, scorer=Indel.distance, limit=_MAX_CANDIDATES
        ):
            texts = self._normalization.unmarked(Truth(own, parts), text)
            if not align(*self._normalization.mark(*texts)).distance:
                return self.truth[own]
        return None

    @cached_property
    def _forms(self) -> list[tuple[str, OptionalPart]]:
        """The letters of each optional part, plain and raised."""
        normalization = self._normalization
        return [
            (without_separators(normalization.mark_truth(normalization.lines(form))), part)
            for part in self._optional
            # This would excuse a stray number in every cell.
            if part.text != ANY_NUMBER
            for form in (part.text, part.text.translate(SUPERSCRIPTS))
        ]

    @cached_property
    def _optional_pattern(self) -> re.Pattern[str]:
        longest_first = sorted({form for form, _ in self._forms if form}, key=len, reverse=True)
        return re.compile("|".join(map(expression, longest_first)))

    @cached_property
    def _by_core(self) -> dict[str, list[str]]:
        """The truth's texts, keyed by their letters less all that could be an optional part."""
        texts = defaultdict(list)
        for text, spelling in self.truth.items():
            texts[self._optional_pattern.sub("", without_separators(spelling))].append(text)
        return texts
