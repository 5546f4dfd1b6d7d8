"""Finding a text in an output as `cer` reads both, and never as a piece of a word or number."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator

import regex

from pdfgauge.corpus.assertions import Assertion
from pdfgauge.scoring.alignment import align
from pdfgauge.scoring.assertions.near_matches import near_matches
from pdfgauge.scoring.line_breaks import MARKERS, OPTIONAL_HYPHEN, without_separators
from pdfgauge.text.characters import HYPHENS, UNSPACED_CLASS

_SEPARATORS = " " + HYPHENS + MARKERS
# In these scripts a word may end anywhere. Korean joins particles to its words.
_LETTER = rf"[\p{{L}}--[{UNSPACED_CLASS}\p{{Hangul}}\p{{Line_Break=SA}}]]"
_WORD = rf"[{_LETTER}\d]"
_SIGN = r"[-‐–−△▲]"
_AFTER_NO_WORD = rf"(?<![{_WORD}\p{{M}}\p{{Sc}}%)]|{_SIGN})"
# Most extractors write a note's mark as plain digits, which touch the word.
_BESIDE_NOTE_MARK = (
    rf"(?<=[\p{{L}}\p{{M}}]{{3}})\d{{1,2}}(?!{_WORD})|(?<=(?<!{_WORD})\d{{1,2}})\p{{L}}{{3}}"
)
_IN_WORD = regex.compile(rf"(?V1)(?<={_WORD}\p{{M}}*)(?!{_BESIDE_NOTE_MARK}){_WORD}")
_IN_LETTER_OR_NUMBER = regex.compile(
    r"\p{M}|(?<=\d)(?:[.,٫٬]?\d|\p{dt=Fraction})|(?<=\d[.,٫٬]|(?<!\S)\.)\d"
)
_AFTER_SIGN = regex.compile(
    rf"(?V1)(?<={_AFTER_NO_WORD}(?:{_SIGN}\p{{Sc}}?|\p{{Sc}}{_SIGN}))\p{{Sc}}?\.?\d"
)
_AT_HYPHENATION = regex.compile(f"{OPTIONAL_HYPHEN}|(?<={OPTIONAL_HYPHEN})")


class TextSearch:
    """A search of a marked text. Candidates are found by their letters, and then aligned."""

    def __init__(self, marked: str) -> None:
        self.marked = marked
        self._letters = without_separators(marked)
        self._places = array(
            "l", (place for place, character in enumerate(marked) if character not in _SEPARATORS)
        )

    def spans(self, wanted: str, assertion: Assertion, start: int) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each place from `start` on that holds the marked text."""
        max_edits = assertion.max_edits
        lead = len(wanted) - len(wanted.lstrip(_SEPARATORS))
        trail = len(wanted) - len(wanted.rstrip(_SEPARATORS))
        letters = without_separators(wanted)
        for first, stop in self._candidates(letters, max_edits, bisect_left(self._places, start)):
            span = max(self._places[first] - lead, 0), self._places[stop - 1] + 1 + trail
            found = self.marked[slice(*span)].strip(" ")
            if not max_edits and not self._stands_alone(*span, assertion):
                continue
            if found == wanted or align(wanted, found).distance <= max_edits:
                yield span

    def _candidates(self, letters: str, max_edits: int, start: int) -> Iterator[tuple[int, int]]:
        if not letters:
            return
        if max_edits:
            limit = min(max_edits, len(letters) - 1)
            for match in near_matches(letters, self._letters[start:], limit):
                yield start + match.start, start + match.end
            return
        while (start := self._letters.find(letters, start)) >= 0:
            yield start, start + len(letters)
            start += 1

    def _stands_alone(self, start: int, end: int, assertion: Assertion) -> bool:
        cuts = [_IN_LETTER_OR_NUMBER]
        if assertion.whole_words:
            # A hyphen at a line's end may or may not end a word, so it is read as suits the output.
            cuts += [_IN_WORD, _AT_HYPHENATION] if assertion.kind == "absent" else [_IN_WORD]
        is_cut = any(cut.match(self.marked, edge) for cut in cuts for edge in (start, end))
        return not is_cut and not _AFTER_SIGN.match(self.marked, start)
