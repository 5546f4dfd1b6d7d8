"""The evidence on a change, as a count of the words that speak for each side.

Every rule treats both sides alike, so a change and its reverse are never both worse.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pdfgauge.check.ocr_reference import SURE_PAGE, OcrReference
from pdfgauge.check.order_evidence import order_evidence
from pdfgauge.diff.changes import Change, Reading
from pdfgauge.text.characters import length_without_spaces
from pdfgauge.text.symptoms import examine

# A side wins with a lead of this many words, if it also has this many times the other's.
MIN_LEAD, _MIN_RATIO = 3, 2
# One number of so many digits is enough, since OCR does not read it by chance.
_MIN_DIGITS = 3
# Text is doubled if at least so many words, and this share of those added, are repeats.
_MIN_REPEATS, _REPEATED_SHARE = 10, 0.8
# Between two OCR outputs, Tesseract favours its like, so only this share of a page's words counts.
_GROSS_SHARE = 0.3
# Lost words cannot be out of order, so order counts only where both sides share this much.
_MIN_SHARED = 0.8
# A smaller difference in the CER that order costs may be a note that can stand in either place.
_MIN_MISPLACED = 0.08
# Below this confidence, OCR's lines say nothing about order.
_LEGIBLE = 0.5


@dataclass(frozen=True)
class Votes:
    for_old: int = 0
    for_new: int = 0

    @classmethod
    def against(cls, growth: int, at_most: int) -> "Votes":
        """Return the votes that follow from the new side's having this much more of a fault."""
        return cls(min(max(growth, 0), at_most), min(max(-growth, 0), at_most))

    def __add__(self, other: "Votes") -> "Votes":
        return Votes(self.for_old + other.for_old, self.for_new + other.for_new)

    def __bool__(self) -> bool:
        return bool(self.for_old or self.for_new)

    @property
    def lead(self) -> int:
        """The new side's lead, which is negative if it is behind and 0 if neither clearly wins."""
        fewer, more = sorted((self.for_old, self.for_new))
        is_clear = more - fewer >= MIN_LEAD and more >= _MIN_RATIO * fewer
        return self.for_new - self.for_old if is_clear else 0


def total(votes: Iterable[Votes]) -> Votes:
    return sum(votes, Votes())


def symptom_votes(change: Change) -> dict[str, Votes]:
    """Return the votes against each kind of symptom that one side has more of."""
    old, new = (
        {symptom.kind: symptom.share for symptom in examine(side.text)}
        for side in (change.old, change.new)
    )
    old_length, new_length = (length_without_spaces(side.text) for side in (change.old, change.new))
    votes = {}
    for kind in old | new:
        before, after = old.get(kind, 0), new.get(kind, 0)
        # Both the share and the amount must move, or losing text would cure or cause a symptom.
        by_share = (after - before) * min(old_length, new_length)
        growth = median([0, by_share, after * new_length - before * old_length])
        # A small change can take a symptom over its threshold, and counts only for its own size.
        votes[kind] = Votes.against(round(growth), at_most=change.size)
    return votes


def emptiness_votes(change: Change, references: Sequence[OcrReference]) -> Votes:
    """Return votes for text against none at all, unless OCR can tell what is on the page."""
    is_known = any(page.confidence >= SURE_PAGE or not page.text for page in references)
    old, new = len(change.old.words), len(change.new.words)
    return Votes() if is_known or (old and new) else Votes(old, new)


def ocr_votes(change: Change, references: Sequence[OcrReference], *, is_ocr: bool) -> Votes:
    """Return the votes of the words that OCR is sure of. `is_ocr` is True if a side may be OCR."""
    seen = Reading("\n".join(page.sure_text for page in references))
    votes = Votes(_wins(change.old, change.new, seen), _wins(change.new, change.old, seen))
    is_gross = abs(votes.lead) >= _GROSS_SHARE * len(seen.words)
    return votes if is_gross or not is_ocr else Votes()


def order_votes(change: Change, references: Sequence[OcrReference]) -> Votes:
    """Return a vote for each word that the other side has out of place, going by the pages."""
    old, new = change.old.terms, change.new.terms
    is_comparable = (old & new).total() >= _MIN_SHARED * max(old.total(), new.total())
    votes = Votes()
    for page in references if is_comparable and not change.is_unstable else ():
        old_loss, new_loss = (
            order_evidence(side.text.replace("\f", "\n"), [page]).loss
            for side in (change.old, change.new)
        )
        if page.confidence > _LEGIBLE and abs(growth := new_loss - old_loss) >= _MIN_MISPLACED:
            votes += Votes.against(round(growth * len(Reading(page.text).words)), change.moved)
    return votes


def _wins(own: Reading, other: Reading, seen: Reading) -> int:
    """Count what OCR confirms of `own` and `other` lacks, has backwards, or has twice."""
    words = (own.terms & seen.terms) - other.terms
    values = (own.values & seen.values) - other.values
    long = sum(sum(map(str.isdecimal, value)) >= _MIN_DIGITS for value in values.elements())
    found = words.total() + MIN_LEAD * long
    return found + _reversed_pairs(own, other, seen) + _repeats(own, other, seen)


def _reversed_pairs(own: Reading, other: Reading, seen: Reading) -> int:
    own_pairs, other_pairs, seen_pairs = (
        {pair for pair in pairwise(side.words) if all(map(str.isalpha, pair))}
        for side in (own, other, seen)
    )
    lost = (own_pairs & seen_pairs) - other_pairs
    return sum(pair[::-1] in other_pairs and pair[::-1] not in own_pairs for pair in lost)


def _repeats(own: Reading, other: Reading, seen: Reading) -> int:
    """Count the runs of three words that `other` has more often than both `own` and OCR."""
    own_runs, other_runs, seen_runs = (
        Counter(zip(side.words, side.words[1:], side.words[2:], strict=False))
        for side in (own, other, seen)
    )
    added = other_runs - own_runs
    repeats = sum(number for run, number in added.items() if own_runs[run] == seen_runs[run] > 0)
    known = sum(number for run, number in added.items() if own_runs[run])
    is_doubled = repeats >= _MIN_REPEATS and known >= _REPEATED_SHARE * added.total()
    return repeats if is_doubled else 0
