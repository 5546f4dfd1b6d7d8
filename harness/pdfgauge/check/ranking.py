"""Ranking the backends' texts of some pages."""

from collections.abc import Mapping, Sequence
from functools import cache

from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.content_evidence import content_loss
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.order_evidence import order_evidence
from pdfgauge.check.pdf_faults import Examiner
from pdfgauge.check.verdicts import NEAR, Candidate
from pdfgauge.scoring.scorer import cer
from pdfgauge.text.characters import length_without_spaces
from pdfgauge.text.cleanup import clean
from pdfgauge.text.findings import CLEAN, KINDS

# Tesseract's own order is often wrong, so going against it counts for little, and for no loss.
_OCR_ORDER_WEIGHT = 0.1
# Smaller differences are noise. OCR's errors of content are the same for every text, and cancel.
_TIED_SCORE, _TIED_CONTENT = 0.75 * NEAR, 0.2 * NEAR


def ranked(
    texts: Mapping[str, str],
    references: Sequence[OcrReference],
    backends: Mapping[str, ResolvedBackend],
    symptoms_of: Examiner,
) -> list[Candidate]:
    """Return a candidate for each text, the best first. With no references, symptoms decide."""
    longest = max((length_without_spaces(text) for text in texts.values()), default=0)
    candidates, scores, shares = [], {}, {}
    for label, text in texts.items():
        symptoms = symptoms_of(text)
        repairable = sum(symptom.share for symptom in symptoms if KINDS[symptom.kind][1] == CLEAN)
        total = sum(symptom.share for symptom in symptoms)
        damaged = min(total - repairable, 1) if text.strip() else 1
        shares[label] = damaged, repairable
        is_ours = backends[label].backend.is_ours
        if references:
            content, order = content_loss(text, references), order_evidence(text, references)
            loss = min(content + order.loss, 1)
            candidates.append(Candidate(label, "ok", loss, loss, is_ours, content, order.loss))
            scores[label] = loss + _OCR_ORDER_WEIGHT * order.against_ocr
        else:
            is_short = 2 * length_without_spaces(text) < longest
            scores[label] = 0.25 if is_short and not damaged else damaged
            candidates.append(Candidate(label, "ok", None, scores[label], is_ours))
    leader = min(candidates, key=lambda candidate: scores[candidate.backend], default=None)
    tied = [item.backend for item in candidates if leader and _is_tied(item, leader, scores)]
    cached_distance = cache(distance)

    def rank(candidate: Candidate) -> tuple[float, ...]:
        label = candidate.backend
        damaged, repairable = shares[label]
        if label not in tied:
            return scores[label], damaged, repairable, candidate.is_ours
        # Ties go to the fewest symptoms, then to the text nearest the others, then to an
        # extractor that is not ours, then to the faster.
        apart = [cached_distance(*sorted([texts[other], texts[label]])) for other in tied]
        is_far = round(sum(apart) / len(apart) / NEAR)
        is_slow = backends[label].backend.runtime == "Python"
        score = round(scores[label], 3)
        return -1, round(damaged, 3), is_far, candidate.is_ours, repairable, score, is_slow

    return sorted(candidates, key=rank)


def _is_tied(candidate: Candidate, leader: Candidate, scores: Mapping[str, float]) -> bool:
    behind = candidate.loss - leader.loss
    behind_in_content = behind - (candidate.order_loss or 0) + (leader.order_loss or 0)
    behind_in_score = scores[candidate.backend] - scores[leader.backend]
    return max(behind, behind_in_score) < _TIED_SCORE and behind_in_content < _TIED_CONTENT


def distance(first: str, second: str) -> float:
    """Return the CER between two outputs, up to 1."""
    return 0 if first == second else min(cer(clean(first), second), 1)
