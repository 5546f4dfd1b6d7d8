"""Ranking the backends on one file, and explaining the choice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import regex

from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.differences import OVERRULING_SHARE, OutputDiff, difference, reads_better
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.pdf_faults import OCR, WRONG_TEXT_LAYER, Examiner, agrees, faults
from pdfgauge.check.verdicts import NEAR, Candidate, Confidence, Dispute, FileVerdict, Remark
from pdfgauge.formats.markdown import plain_text
from pdfgauge.scoring.scorer import cer
from pdfgauge.scoring.values import values_in
from pdfgauge.text.characters import CJK_PUNCTUATION_CLASS, UNSPACED_CLASS, length_without_spaces
from pdfgauge.text.cleanup import clean
from pdfgauge.text.display import page_list, some_of
from pdfgauge.text.findings import CLEAN, KINDS, findings_of
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.scripts import language_of
from pdfgauge.text.symptoms import examine, reversal_against

_MIN_CHARACTERS = 100
_MAX_DISPUTES = 20
_MAX_NAMED = 4
# OCR sees a space in the gap that typesetters leave between an ideograph and a digit.
_CJK = rf"[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}--\p{{Thai}}]"
_GAP = regex.compile(rf"(?V1)(?<={_CJK}) (?! )|(?<! ) (?={_CJK})|(?<=\d) (?=\p{{Hangul}})")
# Only these differences from the best output are reported: in smaller ones either may be right.
_GRAVE = (
    *("letters-reversed", "words-reversed"),
    *("columns-interleaved", "vertical-read-across", "out-of-order", "text-doubled"),
    *("cells-glued", "text-missing", "text-added", "characters-wrong"),
)
_GOOD_ESTIMATE = 0.1
_FAIR_ESTIMATE = 0.3


def judge(evidence: Evidence, backends: Sequence[ResolvedBackend]) -> FileVerdict:
    # Often one text is checked for faults, ranked and explained; it is examined only once.
    symptoms_of = cache(examine)
    found = list(faults(evidence, symptoms_of))
    legible = [page for page in evidence.references.values() if page.confidence > 0.5]
    verdict = FileVerdict(
        str(evidence.file.path),
        evidence.file.preflight.pages,
        [page + 1 for page in evidence.pages],
        language=legible[0].language if legible else None,
        ocr_pages=sorted({page for fault in found if fault.remedy == OCR for page in fault.pages}),
        findings=found,
    )
    wrong = [page for fault in found if fault.kind == WRONG_TEXT_LAYER for page in fault.pages]
    if wrong and wrong == verdict.sampled_pages:
        # Every sampled page is wrong, so the others are taken to be wrong too.
        return replace(verdict, ocr_pages=list(range(1, (verdict.pages or 0) + 1)))
    if not evidence.outputs:
        return verdict
    places = [place for place, page in enumerate(verdict.sampled_pages) if page not in wrong]
    return _compare(verdict, evidence, places, backends, symptoms_of)


def _compare(
    verdict: FileVerdict,
    evidence: Evidence,
    places: list[int],
    backends: Sequence[ResolvedBackend],
    symptoms_of: Examiner,
) -> FileVerdict:
    ocr_places = [
        place
        for place in places
        if (reference := evidence.references.get(place))
        and reference.text
        and agrees(reference, evidence.texts_of_page(place))
    ]
    ocr_text = _GAP.sub("", "\n".join(evidence.references[place].text for place in ocr_places))
    # An OCR reference that misses most of the text would favour the backends that miss it too.
    if 2 * length_without_spaces(ocr_text) < evidence.usual_length(ocr_places):
        ocr_places, ocr_text = [], ""
    read = {
        resolved.label: resolved
        for resolved in backends
        if evidence.outputs[resolved.label].status == "ok"
    }

    def texts_of(chosen_places: list[int]) -> dict[str, str]:
        raw = {label: evidence.text_of(label, chosen_places) for label in read}
        return {
            label: plain_text(text, ocr_text) if read[label].backend.writes_markdown else text
            for label, text in raw.items()
        }

    compared_places = ocr_places or places
    texts = texts_of(compared_places)
    candidates = _ranked(texts, ocr_text, read, symptoms_of)
    remarks, failed = [], []
    ours = {resolved.label for resolved in backends if resolved.backend.is_ours}
    for label, output in evidence.outputs.items():
        if output.status != "ok":
            remarks.append(Remark(output.status, f"It failed: {output.message}", label))
            failed.append(Candidate(label, output.status, None, 1, label in ours))
    if not any(text.strip() for text in texts.values()):
        remarks += [Remark("no-text", "No text came out", label) for label in texts]
        return replace(verdict, findings=verdict.findings + remarks, backends=candidates + failed)

    def differences_from(base: Candidate) -> dict[str, OutputDiff]:
        by_text = {text: difference(texts[base.backend], text) for text in set(texts.values())}
        return {label: by_text[text] for label, text in texts.items()}

    closest = candidates[0]
    differences = differences_from(closest)
    candidates = _promote_likelier_order(candidates, texts, differences) if ocr_text else candidates
    best = candidates[0]
    if best.backend != closest.backend:
        differences = differences_from(best)
    whole = texts if compared_places == places else texts_of(places)
    for candidate in candidates:
        label = candidate.backend
        differs = differences[label]
        if differs.other_order is not None:
            what = "It has the same text as" if differs.is_only_order else "It has text of"
            message = f"{what} {best.title} in another order; either may be right"
            remarks.append(Remark("order-differs", message, label, differs.other_order))
        examples = _damage_against_best(candidate, best, texts, ocr_text, differs)
        examples |= {symptom.kind: symptom.example for symptom in symptoms_of(whole[label])}
        for found in findings_of(examples):
            remarks.append(Remark(found.kind, found.message, label, found.example, found.remedy))
        remarks += _empty_pages(evidence, label)
    by_title = {candidate.title: differences[candidate.backend] for candidate in candidates}
    confidence, basis = _confidence(best, texts[best.backend], ocr_text, by_title)
    if best.backend != closest.backend:
        confidence = "low"
        basis = (
            "it differs from OCR of the page in order, and OCR seems to be wrong; look at the page"
        )
    good = [candidate.backend for candidate in candidates if candidate.loss - best.loss < NEAR]
    return replace(
        verdict,
        language=verdict.language or language_of(texts[best.backend]),
        best=best.backend,
        confidence=confidence,
        basis=basis,
        findings=verdict.findings + remarks,
        backends=candidates + failed,
        disputed_values=_disputes({label: whole[label] for label in good}),
        is_order_in_doubt=any(differs.is_only_order for differs in differences.values()),
    )


def _ranked(
    texts: dict[str, str], ocr_text: str, chosen: dict[str, ResolvedBackend], symptoms_of: Examiner
) -> list[Candidate]:
    longest = max((length_without_spaces(text) for text in texts.values()), default=0)
    candidates, shares = [], {}
    for label, text in texts.items():
        symptoms = symptoms_of(text)
        repairable = sum(symptom.share for symptom in symptoms if KINDS[symptom.kind][1] == CLEAN)
        total = sum(symptom.share for symptom in symptoms)
        damaged = min(total - repairable, 1) if text.strip() else 1
        estimate = cer(ocr_text, text) if ocr_text else None
        loss = estimate if estimate is not None else damaged
        if estimate is None and 2 * length_without_spaces(text) < longest and not damaged:
            loss = 0.25  # Less than half of what another backend found.
        is_ours = chosen[label].backend.is_ours
        candidates.append(Candidate(label, "ok", estimate, min(loss, 1), is_ours))
        shares[label] = damaged, repairable
    least = min((candidate.loss for candidate in candidates), default=0)
    close = [candidate.backend for candidate in candidates if candidate.loss - least < NEAR / 4]

    def rank(candidate: Candidate) -> tuple[float, ...]:
        damaged, repairable = shares[candidate.backend]
        if candidate.backend not in close:
            return candidate.loss, damaged, repairable, candidate.is_ours
        # Ties go to the fewest symptoms, then (with no OCR reference) to the text nearest the
        # others, then to an extractor that is not ours, then to the faster.
        own = texts[candidate.backend]
        distance = 0 if ocr_text else sum(cer(texts[label], own) for label in close)
        is_slow = chosen[candidate.backend].backend.runtime == "Python"
        damaged, distance, loss = round(damaged, 3), round(distance, 2), round(candidate.loss, 3)
        return least, damaged, distance, repairable, candidate.is_ours, loss, is_slow

    return sorted(candidates, key=rank)


def _promote_likelier_order(
    candidates: list[Candidate], texts: dict[str, str], differences: dict[str, OutputDiff]
) -> list[Candidate]:
    """Return the candidates, re-scored to favour any with the leader's text in a likelier order."""
    leader, text = candidates[0], texts[candidates[0].backend]
    rivals = [other for other in candidates if differences[other.backend].is_only_order]
    better = [
        rival for rival in rivals if reads_better(texts[rival.backend], text, OVERRULING_SHARE)
    ]
    disputing = [rival for rival in rivals if differences[rival.backend].other_order is not None]
    # Ours finds columns much as OCR does, so their agreement does not outweigh a majority.
    if not better and leader.is_ours and 2 * len(disputing) > len(candidates):
        better = disputing
    if not better:
        return candidates
    # The OCR shares the leader's order, so this much of their estimates is its error.
    gap = better[0].loss - leader.loss
    losses = [(rival, rival.loss - gap) for rival in better]
    losses += [(other, min(other.loss + gap, 1)) for other in candidates if other not in better]
    return [replace(candidate, estimated_cer=None, loss=loss) for candidate, loss in losses]


def _damage_against_best(
    candidate: Candidate, best: Candidate, texts: dict[str, str], ocr_text: str, differs: OutputDiff
) -> dict[str, str]:
    """Return an example of each kind of damage, leaving out what may be OCR's own error."""
    text, examples = texts[candidate.backend], {}
    if ocr_text and candidate.loss - best.loss >= NEAR and best.loss < _FAIR_ESTIMATE:
        examples = {kind: example for kind, example in differs.examples.items() if kind in _GRAVE}
    examples |= dict(reversal_against(ocr_text, text))
    if ocr_text and candidate.loss - best.loss >= NEAR / 2:
        # OCR loses table cells and vowelled words, which the best output may have right.
        examples |= dict(reversal_against(f"{ocr_text}\n{texts[best.backend]}", text))
    return examples


def _empty_pages(evidence: Evidence, backend: str) -> Iterator[Remark]:
    texts = evidence.output_pages(backend) or []
    empty = [
        evidence.pages[place] + 1
        for place, text in enumerate(texts)
        if not text.strip() and any(map(str.strip, evidence.texts_of_page(place)))
    ]
    if empty:
        yield Remark("empty-pages", f"Nothing came out of {page_list(empty)}", backend, pages=empty)


def _confidence(
    best: Candidate, text: str, ocr_text: str, differences: dict[str, OutputDiff]
) -> tuple[Confidence, str]:
    if length_without_spaces(text) < _MIN_CHARACTERS:
        return "too little text", f"under {_MIN_CHARACTERS} characters are too few to judge by"
    if not ocr_text:
        return "low", "no OCR of the page, so only symptoms count and a wrong order goes unseen"
    reordered = {title: differs for title, differs in differences.items() if differs.is_only_order}
    if reordered and best.loss < _FAIR_ESTIMATE:
        reason = f"it differs from {some_of(list(reordered), _MAX_NAMED)} only in order"
        if disputing := sum(differs.other_order is not None for differs in reordered.values()):
            confidence: Confidence = "low" if 2 * disputing > len(differences) else "medium"
            return confidence, f"{reason}, which OCR may have wrong too; look at the page"
        return "medium", f"{reason}, and both OCR and the text itself speak for its own"
    if best.loss < _GOOD_ESTIMATE:
        return "high", "it agrees closely with OCR of the page"
    if best.loss < _FAIR_ESTIMATE:
        return "medium", "it agrees fairly with OCR of the page"
    return "low", "it is far from OCR of the page, so one of them is wrong; look at the text"


def _disputes(texts: dict[str, str]) -> list[Dispute]:
    values = {label: set(values_in(fold_compatible(clean(text)))) for label, text in texts.items()}
    holders = Counter(value for found in values.values() for value in found)
    disputed = [value for value in holders if holders[value] < len(texts)]
    disputed.sort(key=lambda value: (-len(value), value))
    return [
        Dispute(value, [label for label in texts if value in values[label]])
        for value in disputed[:_MAX_DISPUTES]
    ]
