"""Ranking the backends' texts of some pages."""

from collections.abc import Mapping, Sequence
from functools import cache
from statistics import mean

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
# Of two texts that differ, either may be the wrong one.
_DISTANCE_WEIGHT = 0.5
# A text with under this share of what both OCR and another backend find is nearly empty.
_SCANT = 1 / 3


def ranked(
    texts: Mapping[str, str],
    references: Sequence[OcrReference],
    backends: Mapping[str, ResolvedBackend],
    symptoms_of: Examiner,
) -> list[Candidate]:
    """Return a candidate for each text, the best first. With no references, symptoms decide."""
    longest = max(map(length_without_spaces, texts.values()), default=0)
    contents = _content_losses(set(texts.values()), references, longest) if references else {}
    # The best text's loss is mostly OCR's own. The more that is, the more symptoms count.
    noise = min(contents.values(), default=1)
    candidates, scores, shares = [], {}, {}
    for label, text in texts.items():
        symptoms, length = symptoms_of(text), length_without_spaces(text)
        repairable = sum(symptom.share for symptom in symptoms if KINDS[symptom.kind][1] == CLEAN)
        total = sum(symptom.share for symptom in symptoms)
        damaged = min(total - repairable, 1) if length else 1
        shares[label] = damaged, repairable
        is_ours = backends[label].backend.is_ours
        if references:
            content, order = contents[text], order_evidence(text, references)
            loss = min(content + order.loss, 1)
            candidates.append(Candidate(label, "ok", loss, loss, is_ours, content, order.loss))
            scores[label] = loss + _OCR_ORDER_WEIGHT * order.against_ocr + noise * damaged
        else:
            scores[label] = 0.25 if 2 * length < longest and not damaged else damaged
            candidates.append(Candidate(label, "ok", None, scores[label], is_ours))
    leader = min(candidates, key=lambda candidate: scores[candidate.backend], default=None)
    tied = [item.backend for item in candidates if leader and _is_tied(item, leader, scores)]
    cached_distance = cache(distance)

    def rank(candidate: Candidate) -> tuple[float, ...]:
        label = candidate.backend
        damaged, repairable = shares[label]
        if label not in tied:
            return scores[label], damaged, repairable, candidate.is_ours
        # Among ties, symptoms and the distance from the others count too. What is still equal
        # goes to an extractor that is not ours, then to the faster.
        apart = mean(cached_distance(*sorted([texts[other], texts[label]])) for other in tied)
        behind = scores[label] - min(scores.values())
        steps = round((behind + damaged + _DISTANCE_WEIGHT * apart) / _TIED_CONTENT)
        is_slow = backends[label].backend.runtime == "Python"
        return -1, steps, candidate.is_ours, repairable, round(scores[label], 3), is_slow

    return sorted(candidates, key=rank)


def _content_losses(
    texts: set[str], references: Sequence[OcrReference], longest: int
) -> dict[str, float]:
    """Return each text's loss. Nearly no text must not gain from OCR's doubt of its own words."""
    expected = min(longest, sum(length_without_spaces(page.text) for page in references))
    losses = {}
    for text in texts:
        share = length_without_spaces(text) / expected if expected else 1
        losses[text] = max(content_loss(text, references), 1 - share if share < _SCANT else 0)
    return losses


def _is_tied(candidate: Candidate, leader: Candidate, scores: Mapping[str, float]) -> bool:
    behind = candidate.loss - leader.loss
    behind_in_content = behind - (candidate.order_loss or 0) + (leader.order_loss or 0)
    behind_in_score = scores[candidate.backend] - scores[leader.backend]
    return max(behind, behind_in_score) < _TIED_SCORE and behind_in_content < _TIED_CONTENT


def distance(first: str, second: str) -> float:
    """Return the CER between two outputs, up to 1."""
    return 0 if first == second else min(cer(clean(first), second), 1)
