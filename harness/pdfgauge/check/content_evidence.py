"""How far a text's content is from what OCR reads on its pages, whatever the order."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from pdfgauge.check.ocr_layout import segments_of
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.tokens import comparable, tokens_of
from pdfgauge.text.characters import CJK_CLASS, UNMAPPED_CLASS, without_spaces

# OCR misses text more often than it invents it, so what only the output has counts for less.
_ADDED_WEIGHT = 0.5
# Below this confidence a word is often a piece of a picture, so no output needs to have it.
_DOUBTFUL_WORD = 0.5
_SPACE_IN_CJK = regex.compile(rf"([{CJK_CLASS}]) (?=([{CJK_CLASS}]))")
_UNMAPPED = regex.compile(f"[{UNMAPPED_CLASS}]")


def content_loss(text: str, references: Sequence[OcrReference]) -> float:
    """Return an estimate, from 0 to 1, of the CER that is left if order is forgiven.

    `text` is the plain text of the pages that `references` are of. The estimate includes the
    errors of OCR, so only the difference between two texts of the same pages means much.
    """
    seen = Counter(token for page in references for token in tokens_of(page.text))
    written = Counter(tokens_of(text))
    doubtful = " ".join(
        word.text for page in references for word in page.words if word.confidence < _DOUBTFUL_WORD
    )
    lost, added = seen - written, written - seen
    errors = _errors(lost - Counter(tokens_of(doubtful)), added)
    errors += _ADDED_WEIGHT * _errors(added, lost)
    errors += _spaces_in_cjk(text, references) + len(_UNMAPPED.findall(text)) / 2
    size = sum(_size(token) * number for token, number in seen.items())
    return min(errors / size, 1) if size else float(bool(written))


def _errors(unmatched: Counter[str], others: Counter[str]) -> float:
    """Return the characters that the tokens cost, given the other text's unmatched tokens.

    A token with most of its pairs of letters among those is only misspelt, split or glued.
    """
    pairs = Counter(pair for token in others.elements() for pair in _letter_pairs(token))
    # Chance supplies pairs of letters, but seldom three in a row.
    triples = {triple for token in others for triple in _letter_triples(token)}
    errors = 0.0
    for token in sorted(unmatched.elements()):
        own = Counter(_letter_pairs(token))
        found = own & pairs
        known = [triple in triples for triple in _letter_triples(token)]
        if len(token) > 1 and 2 * found.total() > own.total() and 3 * sum(known) >= len(known):
            pairs.subtract(found)
            errors += max(own.total() - found.total(), 1) / 2
        else:
            errors += _size(token)
    return errors


def _letter_pairs(token: str) -> list[tuple[str, str]]:
    return list(pairwise(f" {token} "))


def _letter_triples(token: str) -> list[str]:
    return [f" {token} "[start : start + 3] for start in range(len(token))]


def _size(token: str) -> int:
    """Return a token's length, with the space after a word."""
    return len(token) + (len(token) > 1)


def _spaces_in_cjk(text: str, references: Sequence[OcrReference]) -> int:
    """Return the number of spaces between CJK characters that stand side by side on the page."""
    if not (spaced := _SPACE_IN_CJK.findall(comparable(text))):
        return 0
    lines = (without_spaces(segment.text) for page in references for segment in segments_of(page))
    neighbours = {pair for line in lines for pair in pairwise(line)}
    return sum(pair in neighbours for pair in spaced)
