"""Ranking the backends on one file, and explaining the choice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from statistics import median_low

from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.differences import damage_against_best, order_disputes
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.ocr_reference import OcrReference
from pdfgauge.check.pdf_faults import OCR, WRONG_TEXT_LAYER, Examiner, agrees, faults
from pdfgauge.check.ranking import distance, ranked
from pdfgauge.check.structure_comparison import count_of, structure_disputes
from pdfgauge.check.tokens import tokens_of
from pdfgauge.check.verdicts import (
    NEAR,
    Candidate,
    Confidence,
    Dispute,
    FileVerdict,
    OrderDispute,
    Remark,
)
from pdfgauge.formats.markdown import parse_markdown, plain_text
from pdfgauge.scoring.values import values_in
from pdfgauge.text.characters import length_without_spaces
from pdfgauge.text.cleanup import clean
from pdfgauge.text.display import page_list, some_of
from pdfgauge.text.findings import findings_of
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.scripts import language_of
from pdfgauge.text.symptoms import examine

_MIN_CHARACTERS = 100
_MAX_DISPUTES = 20
_MAX_NAMED = 4
_GOOD_ESTIMATE = 0.1
_FAIR_ESTIMATE = 0.3
# `high` promises that no backend is better by this much.
_FAR = 0.05
# The scorer's own messages speak of a truth, and here there is only the best output.
_MESSAGES = {"text-added": "There is text that the best output lacks"}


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
    references = _usable_references(evidence, places)
    ocr_text = "\n".join(reference.text for reference in references.values())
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

    compared_places = list(references) or places
    texts = texts_of(compared_places)
    candidates = ranked(texts, list(references.values()), read, symptoms_of)
    remarks, failed = [], []
    ours = {resolved.label for resolved in backends if resolved.backend.is_ours}
    for label, output in evidence.outputs.items():
        if output.status != "ok":
            remarks.append(Remark(output.status, f"It failed: {output.message}", label))
            failed.append(Candidate(label, output.status, None, 1, label in ours))
    if not any(text.strip() for text in texts.values()):
        remarks += [Remark("no-text", "No text came out", label) for label in texts]
        return replace(verdict, findings=verdict.findings + remarks, backends=candidates + failed)
    best = candidates[0]
    by_number = {verdict.sampled_pages[place]: page for place, page in references.items()}
    orders = list(order_disputes(candidates, texts, by_number))
    disputing = {label for dispute in orders for label in dispute.readings[1].backends}
    whole = texts if compared_places == places else texts_of(places)
    for candidate in candidates:
        label = candidate.backend
        if label in disputing:
            message = f"It has another order than {best.title}; either may be right"
            remarks.append(Remark("order-differs", message, label))
        # A difference from the best output shows no fault where that may be the wrong one.
        is_decided = best.loss < _FAIR_ESTIMATE and label not in disputing
        base = best if is_decided else candidate
        examples = damage_against_best(candidate, base, texts, ocr_text)
        examples |= {symptom.kind: symptom.example for symptom in symptoms_of(whole[label])}
        for found in findings_of(examples):
            message = _MESSAGES.get(found.kind, found.message)
            remarks.append(Remark(found.kind, message, label, found.example, found.remedy))
        remarks += _empty_pages(evidence, label)
    confidence, basis = _confidence(candidates, texts, orders)
    good = [candidate.backend for candidate in candidates if candidate.loss - best.loss < NEAR]
    verdict = replace(
        verdict,
        language=verdict.language or language_of(texts[best.backend]),
        best=best.backend,
        confidence=confidence,
        basis=basis,
        findings=verdict.findings + remarks,
        backends=candidates + failed,
        disputed_values=_disputes({label: whole[label] for label in good}),
        is_order_in_doubt=bool(orders),
        disputed_orders=orders,
    )
    markdown = [label for label, resolved in read.items() if resolved.backend.writes_markdown]
    return _with_structure(
        verdict, {label: evidence.text_of(label, places) for label in markdown}, places
    )


def _usable_references(evidence: Evidence, places: list[int]) -> dict[int, OcrReference]:
    references = {
        place: reference
        for place in places
        if (reference := evidence.references.get(place))
        and reference.text
        and agrees(reference, evidence.texts_of_page(place))
    }
    # An OCR reference that misses most of the text would favour the backends that miss it too.
    length = sum(length_without_spaces(reference.text) for reference in references.values())
    usual = sum(_usual_length(page, evidence.texts_of_page(at)) for at, page in references.items())
    return {} if 2 * length < usual else references


def _usual_length(reference: OcrReference, texts: list[str]) -> int:
    """Return the median length of the texts with the reference's words. Others may be long junk."""
    lengths = [length_without_spaces(text) for text in texts]
    if max(lengths, default=0) > 2 * length_without_spaces(reference.text):
        seen = Counter(tokens_of(reference.text))
        shared = [(seen & Counter(tokens_of(text))).total() for text in texts]
        lengths = list(compress(lengths, (2 * number >= max(shared) for number in shared)))
    return median_low(lengths or [0])


def _with_structure(
    verdict: FileVerdict, markdown: dict[str, str], places: list[int]
) -> FileVerdict:
    documents = {label: parse_markdown(text) for label, text in markdown.items()}
    candidates = [
        replace(candidate, tables=count_of(parsed, "table"), headings=count_of(parsed, "heading"))
        if (parsed := documents.get(candidate.backend))
        else candidate
        for candidate in verdict.backends
    ]
    pages = [verdict.sampled_pages[place] for place in places]
    disputes = structure_disputes(documents, pages)
    return replace(verdict, backends=candidates, disputed_structure=disputes)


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
    candidates: list[Candidate], texts: dict[str, str], orders: list[OrderDispute]
) -> tuple[Confidence, str]:
    best, *rivals = candidates
    text = texts[best.backend]
    if length_without_spaces(text) < _MIN_CHARACTERS:
        return "too little text", f"under {_MIN_CHARACTERS} characters are too few to judge by"
    if best.order_loss is None:
        return "low", "no OCR of the page, so only symptoms count and a wrong order goes unseen"
    if best.loss >= _FAIR_ESTIMATE:
        return "low", "it is far from OCR of the page, so one of them is wrong; look at the text"
    disputing = {label for dispute in orders for label in dispute.readings[1].backends}
    # A rival can be far better only if its text is far from this one.
    open_rivals = [
        rival
        for rival in rivals
        if (rival.backend in disputing or rival.loss - best.loss < _FAR)
        and distance(text, texts[rival.backend]) >= _FAR
    ]
    if reordering := [rival.title for rival in open_rivals if rival.backend in disputing]:
        named = some_of(reordering, _MAX_NAMED)
        return (
            "low" if 2 * len(reordering) >= len(candidates) else "medium",
            f"the evidence cannot decide between its order and that of {named}; look at the page",
        )
    if open_rivals:
        named = some_of([rival.title for rival in open_rivals], _MAX_NAMED)
        return "medium", f"its text differs from that of {named}, and OCR hardly tells them apart"
    if best.order_loss >= _FAR:
        return "medium", "some of its order goes against the page too"
    if best.loss >= _GOOD_ESTIMATE:
        return "medium", "it agrees fairly with OCR of the page"
    return "high", "it agrees closely with OCR of the page, in content and in order"


def _disputes(texts: dict[str, str]) -> list[Dispute]:
    values = {label: set(values_in(fold_compatible(clean(text)))) for label, text in texts.items()}
    holders = Counter(value for found in values.values() for value in found)
    disputed = [value for value in holders if holders[value] < len(texts)]
    disputed.sort(key=lambda value: (-len(value), value))
    return [
        Dispute(value, [label for label in texts if value in values[label]])
        for value in disputed[:_MAX_DISPUTES]
    ]
