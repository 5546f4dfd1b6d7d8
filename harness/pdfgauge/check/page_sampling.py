"""Which pages of a file are sampled, and which of those are worth the time that OCR takes."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations, starmap

from rapidfuzz.distance import Levenshtein

from pdfgauge.check.evidence import Evidence
from pdfgauge.check.page_words import VisibleText, words_of
from pdfgauge.check.verdicts import NEAR, FileVerdict
from pdfgauge.runs.pdf_inspection import Preflight

# Fewer words than these are too few to stand for a file.
_MIN_WORDS = 200
# If even the best backend is this far from OCR, the pages that were read decide nothing.
_MAX_TELLING_LOSS = 0.3
# A page with under this share of the words of one that was read may have the rest as drawings.
_SPARSE_SHARE = 0.25
# A page's letters are nearly as like those of another as that one's halves are like each other.
# In a wrong text layer they are not.
_MIN_LIKENESS = 0.8


def sampled_pages(preflight: Preflight, max_pages: int) -> list[int]:
    """Return evenly spread pages with text, or one page of a scan, to find its language by."""
    if not (pages := preflight.with_text):
        return preflight.without_text[len(preflight.without_text) // 2 :][:1]
    if len(pages) <= max_pages:
        return pages
    return [pages[(2 * part + 1) * len(pages) // (2 * max_pages)] for part in range(max_pages)]


class PageChoice:
    """The choice of the pages that OCR reads, one at a time, the most disputed first."""

    def __init__(self, evidence: Evidence, judge: Callable[[Evidence], FileVerdict]) -> None:
        self.evidence, self._judge = evidence, judge
        labels = [label for label, output in evidence.outputs.items() if output.status == "ok"]
        # An output that does not show where its pages end can only be compared with all of them.
        if len(evidence.pages) == 1 or not all(map(evidence.output_pages, labels)):
            labels = []
        pages = [_Page(evidence, place, labels) for place in range(len(evidence.pages))]
        self._size = sum(page.size for page in pages)
        self._left = sorted(pages, key=lambda page: (page.disagreement, page.size), reverse=True)
        self._read: list[_Page] = []
        self._is_done = False

    def take(self) -> int | None:
        """Return the place to read next, or None. The one before must have been read by now."""
        page = None if self._is_done or not self._left else self._next_page()
        if not page:
            self._is_done = True
            return None
        self._left.remove(page)
        self._read.append(page)
        return page.place

    def _next_page(self) -> "_Page | None":
        if sum(page.size for page in self._read) < _MIN_WORDS:
            return self._left[0]
        if page := next(filter(self._may_have_fault, self._left), None):
            return page
        verdict = self._judge(self.evidence)
        best = verdict.backends[0] if verdict.backends else None
        has_fault = any(self.evidence.pages[at.place] + 1 in verdict.ocr_pages for at in self._read)
        if has_fault or not best or best.estimated_cer is None or best.loss >= _MAX_TELLING_LOSS:
            return self._left[0]
        return next((page for page in self._left if self._may_change_pick(page, verdict)), None)

    def _may_have_fault(self, page: "_Page") -> bool:
        """True if the page's text layer may be wrong or partial, though the backends agree."""
        return (
            self.evidence.pages[page.place] in self.evidence.file.preflight.with_pictures
            or page.size < _SPARSE_SHARE * max(other.size for other in self._read)
            or not any(map(page.has_letters_like, self._read))
        )

    def _may_change_pick(self, page: "_Page", verdict: FileVerdict) -> bool:
        """True if a backend would lead clearly, were it right wherever it differs on this page.

        One that differed half as much on the pages that were read has had its chance.
        """
        best, *rivals = (candidate for candidate in verdict.backends if candidate.status == "ok")
        size_read = sum(other.size for other in self._read)
        for rival in rivals:
            pair, behind = (best.backend, rival.backend), (rival.loss - best.loss) * size_read
            distance, seen = page.distance(*pair), sum(at.distance(*pair) for at in self._read)
            if distance > 2 * seen and distance - behind >= NEAR * self._size:
                return True
        return False


class _Page:
    """A sampled page, as the words that each backend gives. Sizes and distances are in words."""

    def __init__(self, evidence: Evidence, place: int, labels: list[str]) -> None:
        self.place = place
        texts = {label: evidence.text_of(label, [place]) for label in labels}
        words = {
            text: [word.folded for word in words_of(VisibleText(text).text)]
            for text in set(texts.values())
        }
        self._words = {label: words[text] for label, text in texts.items()}
        usual = sorted(self._words.values(), key=len)[len(labels) // 2] if labels else []
        self.size = len(usual)
        self.disagreement = sum(starmap(self.distance, combinations(labels, 2)))
        self._letters = "".join(filter(str.isalpha, "".join(usual).casefold()))

    def distance(self, first: str, second: str) -> int:
        return Levenshtein.distance(self._words[first], self._words[second])

    def has_letters_like(self, other: "_Page") -> bool:
        letters, half = other._letters, len(other._letters) // 2
        usual = _likeness(letters[:half], letters[half:])
        return _likeness(self._letters, letters) >= _MIN_LIKENESS * usual


def _likeness(first: str, second: str) -> float:
    """Return how much the frequencies of two texts' letters overlap, from 0 to 1."""
    own, others = Counter(first), Counter(second)
    return sum(min(own[key] / len(first), others[key] / len(second)) for key in own.keys() & others)
