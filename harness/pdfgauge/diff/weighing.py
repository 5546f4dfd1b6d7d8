"""Weighing the changes of one file: which pages to read by OCR, and what they come to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.diff.changes import Change, Reading
from pdfgauge.diff.verdicts import State
from pdfgauge.diff.votes import (
    MIN_LEAD,
    Votes,
    emptiness_votes,
    ocr_votes,
    order_votes,
    symptom_votes,
    total,
)
from pdfgauge.text.findings import CLEAN, KINDS

# With this lead, more pages with the same kind of change are not read.
_DECISIVE_LEAD = 20
# A lead explains the moving of this many words for each of its votes.
_MOVES_A_VOTE = 2


@dataclass
class WeighedChange:
    change: Change
    # The indices of the pages that may show the change, the likeliest first.
    candidates: list[int]
    # True if a side's text may itself be from OCR.
    is_ocr: bool
    # By the page's index. It is None where OCR read nothing.
    references: dict[int, OcrReference | None] = field(default_factory=dict)
    by_ocr: Votes = field(default_factory=Votes)
    by_order: Votes = field(default_factory=Votes)

    def add_reference(self, page: int, reference: OcrReference | None) -> None:
        self.references[page] = reference
        self.by_ocr = ocr_votes(self.change, self._read, is_ocr=self.is_ocr)
        self.by_order = Votes() if self.is_ocr else order_votes(self.change, self._read)

    @cached_property
    def symptoms(self) -> dict[str, Votes]:
        return symptom_votes(self.change)

    @property
    def by_emptiness(self) -> Votes:
        return emptiness_votes(self.change, self._read)

    def by_symptoms(self, *, repairable: bool) -> Votes:
        """Return the votes of the symptoms that `pdfgauge clean` repairs, or of the others."""
        kinds = (kind for kind in self.symptoms if (KINDS[kind][1] == CLEAN) == repairable)
        return total(self.symptoms[kind] for kind in kinds)

    @property
    def votes(self) -> Votes:
        """The votes on damage that no clean-up repairs."""
        return self.by_ocr + self.by_order + self.by_emptiness + self.by_symptoms(repairable=False)

    @property
    def _read(self) -> list[OcrReference]:
        return list(filter(None, self.references.values()))


def likeliest_pages(change: Change, text_layer: Sequence[str]) -> list[int]:
    """Return the indices of the pages whose text layer has the changed words, the most first.

    If no page has any of it, as in a scan, they are all the pages.
    """

    def terms(reading: Reading) -> Counter[object]:
        # Pairs of words also show a change of order.
        return Counter([*reading.words, *pairwise(reading.words)])

    old, new = terms(change.old), terms(change.new)
    moved = (old - new) + (new - old)
    pages = [terms(Reading(text)) for text in text_layer]
    everywhere = Counter(term for page in pages for term in page)
    scores = [sum(1 / everywhere[term] for term in page if term in moved) for page in pages]
    found = [index for index, score in enumerate(scores) if score]
    return sorted(found or range(len(pages)), key=lambda index: -scores[index])


def next_pages(changes: Sequence[WeighedChange], max_pages: int) -> list[tuple[WeighedChange, int]]:
    """Return, for each kind of change that is still undecided, its largest page not yet read."""
    groups = defaultdict(list)
    for item in sorted(changes, key=lambda item: -item.change.size):
        # OCR cannot see which code a letter has, nor what Markdown declares.
        if item.change.kind not in ("forms", "structure"):
            groups[item.change.kind].append(item)
    wanted = []
    for group in groups.values():
        unread = [
            (item, page)
            for item in group
            for page in item.candidates
            if page not in item.references
        ]
        if unread and sum(len(item.references) for item in group) < max_pages:
            lead = total(item.votes for item in group if item.references).lead
            wanted += unread[:1] if abs(lead) < _DECISIVE_LEAD else []
    return wanted


def state_of(changes: Sequence[WeighedChange], lost: Sequence[str] = ()) -> State:
    """Return the file's state. Repairable damage decides only where there is no other.

    A small lead beside much text that moved is not enough, unless it shows lasting damage.
    `lost` holds the kinds of structure that the new output lacks altogether.
    """
    votes = [item.votes for item in changes]
    if (summed := total(votes)).lead < 0:
        return State.WORSE
    judged = [item for item in changes if item.references]
    if max(summed.for_old, summed.for_new) < MIN_LEAD:
        votes, judged = [item.by_symptoms(repairable=True) for item in changes], list(changes)
    lead = total(votes).lead
    if lost and lead <= 0:
        return State.WORSE
    if not lead or _MOVES_A_VOTE * abs(lead) < sum(item.change.moved for item in judged):
        return State.UNSURE
    if lead < 0:
        return State.WORSE
    is_mixed = any(page.lead < 0 for page in votes)
    is_restructured = any(item.change.alters_structure for item in changes)
    return State.UNSURE if is_mixed or is_restructured else State.BETTER
