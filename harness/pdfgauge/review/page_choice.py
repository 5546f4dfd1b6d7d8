"""The choice of the few pages whose truths best tell the leading backends apart."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import sqrt
from pathlib import Path

from pdfgauge.check.checker import Checker
from pdfgauge.check.drafts import draft_text
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.verdicts import FileVerdict
from pdfgauge.corpus.page_copies import PageId
from pdfgauge.progress import OnProgress, log
from pdfgauge.scoring.scorer import cer
from pdfgauge.text.characters import length_without_spaces

_LEADERS = 4
# A page on which one output is garbage tells no more than one on which it is merely bad.
_MAX_DISTANCE = 0.3
# Opening and saving a page takes about as long as checking this many characters.
_CHARACTERS_OF_OVERHEAD = 1500
# On a shorter page, a stray page number would pass for a large difference.
_MIN_CHARACTERS = 300
# Each further page of one PDF is worth this much less, since it tends to show the same faults.
_SAME_PDF_FACTOR = 0.25


@dataclass(frozen=True)
class PageChoice:
    # The labels of the leading backends, the best first.
    leaders: list[str]
    # Each page, and whether the leaders disagree on it.
    pages: dict[PageId, bool]
    pdfs_read: int


@dataclass(frozen=True)
class _Candidate:
    page: PageId
    characters: int
    # How far apart the outputs of each two leaders are.
    distances: dict[tuple[str, str], float]


def choose_pages(
    pdfs: Mapping[str, Path], checker: Checker, wanted: int, on_progress: OnProgress
) -> PageChoice:
    """Check the PDFs, and pick among the pages that the check sampled."""
    if not wanted:
        return PageChoice([resolved.label for resolved in checker.text_backends], {}, 0)
    gathered: list[Evidence] = []

    def keep(evidence: Evidence) -> None:
        gathered.append(replace(evidence, pdf=b"", references={}))

    verdict = checker.check(pdfs, on_progress, keep)
    leaders, files = list(verdict.good_on)[:_LEADERS], {file.path: file for file in verdict.files}
    candidates: list[_Candidate] = []
    for evidence in gathered:
        file = files[str(evidence.file.path)]
        if not evidence.pages and file.findings:
            log.warning(f"Left out: {file.path}: {file.findings[0].message}")
        candidates += _candidates(evidence, file, leaders, checker)
    picked = _most_telling(candidates, wanted)
    pages = {candidate.page: any(candidate.distances.values()) for candidate in picked}
    return PageChoice(leaders, pages, len(gathered))


def _candidates(
    evidence: Evidence, verdict: FileVerdict, leaders: Sequence[str], checker: Checker
) -> Iterator[_Candidate]:
    for place, index in enumerate(evidence.pages):
        texts = {
            label: draft_text(pages[place], checker.backend_called(label))
            for label in (leaders if evidence.outputs else ())
            if index + 1 not in verdict.ocr_pages and (pages := evidence.output_pages(label))
        }
        characters = max(map(length_without_spaces, texts.values()), default=0)
        weight = min(characters / _MIN_CHARACTERS, 1) ** 2
        distances = {
            pair: weight * _distance(*(texts[label] for label in pair))
            for pair in combinations(texts, 2)
        }
        yield _Candidate(PageId(evidence.file.name, index + 1), characters, distances)


def _distance(one: str, other: str) -> float:
    shorter, longer = sorted((one, other), key=length_without_spaces)
    return min(cer(longer, shorter), _MAX_DISTANCE) if longer.strip() else 0


def _most_telling(candidates: list[_Candidate], wanted: int) -> list[_Candidate]:
    """Pick greedily by gain for the work. The root favours pairs that no page has told apart."""
    picked: list[_Candidate] = []
    told: dict[tuple[str, str], float] = defaultdict(float)

    def worth(candidate: _Candidate) -> tuple[float, int]:
        pairs = candidate.distances.items()
        gain = sum(sqrt(told[pair] + distance) - sqrt(told[pair]) for pair, distance in pairs)
        taken = sum(other.page.pdf == candidate.page.pdf for other in picked)
        work = _CHARACTERS_OF_OVERHEAD + candidate.characters
        return gain * _SAME_PDF_FACTOR**taken / work, -taken

    while len(picked) < wanted and (left := [own for own in candidates if own not in picked]):
        picked.append(max(left, key=worth))
        for pair, distance in picked[-1].distances.items():
            told[pair] += distance
    return picked
