"""How far a text's content is from what OCR reads on its pages, whatever the order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.tokens import TOKEN, comparable, tokens_of
from pdfgauge.text.characters import CJK_CLASS, UNMAPPED_CLASS, without_spaces
from pdfgauge.text.lines import lines_of

# OCR misses text more often than it invents it, so what only the output has counts for less.
_ADDED_WEIGHT = 0.5
# Below this confidence a word is often a piece of a picture, so no output needs to have it.
_DOUBTFUL_WORD = 0.5
# Tesseract may write a space beside an ideograph, and in the gap between a digit and Hangul.
_SET_CLOSE = regex.compile(rf"[{CJK_CLASS}]|\d\p{{Hangul}}|\p{{Latin}}\p{{Hangul}}")
_THAI = regex.compile(r"\p{Thai}")
_HANGUL = regex.compile(r"\p{Hangul}")
_LEADER = regex.compile(r"(?:[._] *){4,}")
_SPACES = regex.compile(r"\s+")
_MAX_JOINT_ERRORS = 3
# Tesseract mirrors some brackets in right-to-left text, so these are found in the text alone.
_BACKWARD_BRACKET = regex.compile(r"(?<!\S)\)(?=\w)|(?<=\w)\((?=[ .,،])")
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
    errors = 0.0
    for right, wrong in _anagrams(lost, added):
        lost[right] -= 1
        added[wrong] -= 1
        errors += Levenshtein.distance(right, wrong)
    errors += _errors(lost - Counter(tokens_of(doubtful)), added)
    errors += _ADDED_WEIGHT * _errors(added, lost)
    errors += _joint_errors(text, references) + len(_UNMAPPED.findall(text)) / 2
    errors += len(_BACKWARD_BRACKET.findall(comparable(text)))
    size = sum(_size(token) * number for token, number in seen.items())
    return min(errors / size, 1) if size else float(bool(written))


def _anagrams(lost: Counter[str], added: Counter[str]) -> list[tuple[str, str]]:
    """Return pairs of a lost and an added token with the same letters, as a ligature may swap."""
    by_letters = defaultdict(list)
    for token in added.elements():
        by_letters["".join(sorted(token))].append(token)
    found = ((token, by_letters["".join(sorted(token))]) for token in lost.elements())
    return [(token, others.pop()) for token, others in found if others]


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


def _joint_errors(text: str, references: Sequence[OcrReference]) -> float:
    """Return the errors in the spaces and punctuation between neighbours on the page."""
    written = defaultdict(set)
    for pair, joint in _joints(text):
        written[pair].add(joint)
    return sum(
        min(_joint_distance(pair, seen, joint, is_spaced=" " in line) for joint in written[pair])
        for page in references
        for line in lines_of(page.text)
        for pair, seen in _joints(line)
        if pair in written
    )


def _joints(text: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Yield each pair of neighbouring tokens, and what stands between them."""
    text = comparable(text).replace(")", "(")
    for first, second in pairwise(TOKEN.finditer(text)):
        yield (first[0], second[0]), _LEADER.sub(" ", text[first.end() : second.start()])


def _joint_distance(pair: tuple[str, str], seen: str, written: str, *, is_spaced: bool) -> float:
    ends = pair[0][-1] + pair[1][0]
    # Tesseract reads vertical Korean without its spaces.
    if "\n" in written or _THAI.search(ends) or (not is_spaced and _HANGUL.search(ends)):
        seen, written = without_spaces(seen), without_spaces(written)
    elif _SET_CLOSE.search(ends):
        seen = without_spaces(seen)
    return min(Levenshtein.distance(seen, _SPACES.sub(" ", written)), _MAX_JOINT_ERRORS)
