"""Finding a text's words on the page, by aligning its letters with those that OCR read."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby
from unicodedata import normalize

from pdfgauge.check.ocr_reference import OcrWord
from pdfgauge.check.page_words import PageWord
from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.order.letters import folded_letters
from pdfgauge.scoring.order.passage_matching import PassageMatching
from pdfgauge.scoring.order.reordering import spans_in_truth_order

# Left, top, right and bottom, as fractions of the page.
Box = tuple[float, float, float, float]

# Letters also match by chance, so half of those in and round a place must.
_CONTEXT_LETTERS = 12


class WordBoxes:
    def __init__(self, text: str, words: Sequence[PageWord], ocr_words: Sequence[OcrWord]) -> None:
        self._ocr_words = ocr_words
        own = [word.folded.replace("-", "") for word in words]
        self._starts = [0, *accumulate(map(len, own))]
        read = [folded_letters(normalize("NFC", word.text)) for word in ocr_words]
        lines = groupby(zip(ocr_words, read, strict=True), lambda pair: _line_of(pair[0]))
        ocr_text = "\n".join(" ".join(letters for _, letters in line) for _, line in lines)
        in_turn = [(letter, index) for index, word in enumerate(read) for letter in word]
        spans = spans_in_truth_order(PassageMatching(text, ocr_text))
        ordered = [pair for start, end in spans for pair in in_turn[start:end]]
        # By the index of a letter of the text: the index of its OCR word.
        self._found: dict[int, int] = {}
        self._is_matched = bytearray(self._starts[-1])
        operations = edits("".join(own), "".join(letter for letter, _ in ordered))
        for kind, start, end, ocr_start, ocr_end in operations.as_opcodes().as_list():
            indices = (index for _, index in ordered[ocr_start:ocr_end])
            self._found |= zip(range(start, end), indices, strict=False)
            self._is_matched[start:end] = [kind == "equal"] * (end - start)

    def of(self, start: int, end: int) -> list[Box]:
        """Return a box for each line that the words from `start` to `end` stand on."""
        first = self._starts[start]
        last = max(self._starts[end], first + 1)
        around = self._is_matched[max(first - _CONTEXT_LETTERS, 0) : last + _CONTEXT_LETTERS]
        if 2 * sum(around) <= len(around):
            return []
        lines = defaultdict(list)
        for letter in filter(self._found.__contains__, range(first, last)):
            word = self._ocr_words[self._found[letter]]
            lines[_line_of(word)].append(word.box)
        sides = (zip(*boxes, strict=True) for boxes in lines.values())
        return [
            (min(left), min(top), max(right), max(bottom)) for left, top, right, bottom in sides
        ]


def _line_of(word: OcrWord) -> tuple[int, int]:
    return word.block, word.line
