"""Which pages of a file are sampled, and which of those are worth the time that OCR takes."""

from collections import Counter
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from pdfgauge.check.evidence import Evidence
from pdfgauge.check.ocr_reference import SURE_PAGE
from pdfgauge.check.page_words import VisibleText, words_of
from pdfgauge.check.pdf_faults import agrees
from pdfgauge.check.verdicts import NEAR
from pdfgauge.runs.pdf_inspection import Preflight

# Fewer words than these are too few to stand for a file.
_MIN_WORDS = 200
# A page with under this share of the words of one that was read may have the rest as drawings.
_SPARSE_SHARE = 0.25
# Pages in one language share about 0.9 of their letters' frequencies, and a wrong text layer 0.6.
_MIN_LIKENESS = 0.75


def sampled_pages(preflight: Preflight, max_pages: int) -> list[int]:
    """Return evenly spread pages with text, or one page of a scan, to find its language by."""
    if not (pages := preflight.with_text):
        return preflight.without_text[len(preflight.without_text) // 2 :][:1]
    if len(pages) <= max_pages:
        return pages
    return [pages[(2 * part + 1) * len(pages) // (2 * max_pages)] for part in range(max_pages)]


class PageChoice:
    """The choice of the pages that OCR reads, one at a time, the most disputed first."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._read: list[int] = []
        outputs = [label for label, output in evidence.outputs.items() if output.status == "ok"]
        # An output that does not show where its pages end can only be compared with all of them.
        can_choose = len(evidence.pages) > 1 and all(map(evidence.output_pages, outputs))
        places = range(len(evidence.pages))
        self._pages = [_Page(evidence.texts_of_page(at) if can_choose else []) for at in places]
        self._left = sorted(places, key=lambda place: self._pages[place].weight, reverse=True)

    def take(self) -> int | None:
        """Return the place to read next, or None. The one before must have been read by now."""
        place = next(filter(self._may_change_verdict, self._left), None)
        if place is not None:
            self._left.remove(place)
            self._read.append(place)
        return place

    def _may_change_verdict(self, place: int) -> bool:
        read = [self._pages[at] for at in self._read]
        if sum(page.size for page in read) < _MIN_WORDS or not all(map(self._is_sound, self._read)):
            return True
        page, evidence = self._pages[place], self.evidence
        may_have_fault = (
            evidence.pages[place] in evidence.file.preflight.with_pictures
            or page.size < _SPARSE_SHARE * max(other.size for other in read)
            or max(map(page.likeness_to, read)) < _MIN_LIKENESS
        )
        return may_have_fault or self._has_new_dispute(page, read)

    def _is_sound(self, place: int) -> bool:
        reference, texts = self.evidence.references.get(place), self.evidence.texts_of_page(place)
        return bool(reference and reference.confidence >= SURE_PAGE and agrees(reference, texts))

    def _has_new_dispute(self, page: "_Page", read: list["_Page"]) -> bool:
        """True if two backends differ enough to matter, and more than on the pages read."""
        matters = NEAR * sum(other.size for other in self._pages)
        return any(
            distance >= matters and distance > sum(other.distances[pair] for other in read)
            for pair, distance in enumerate(page.distances)
        )


class _Page:
    def __init__(self, texts: list[str]) -> None:
        words = {
            text: [word.folded for word in words_of(VisibleText(text).text)] for text in set(texts)
        }
        # The edits, in words, between each two backends.
        self.distances = [
            Levenshtein.distance(words[first], words[second])
            for first, second in combinations(texts, 2)
        ]
        usual = sorted((words[text] for text in texts), key=len)[len(texts) // 2] if texts else []
        self.size = len(usual)
        self.weight = sum(self.distances), self.size
        self._letters = Counter(filter(str.isalpha, "".join(usual).casefold()))

    def likeness_to(self, other: "_Page") -> float:
        """Return how much the frequencies of the two pages' letters overlap, from 0 to 1."""
        own, others = self._letters, other._letters
        size, other_size = own.total(), others.total()
        return sum(min(own[key] / size, others[key] / other_size) for key in own.keys() & others)
