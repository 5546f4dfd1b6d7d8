"""From the evidence on one file to the backend to use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.differences import OVERRULING_SHARE, Difference, difference, runs_on_better
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.pdf_faults import OCR, WRONG_TEXT_LAYER, agrees, faults
from pdfgauge.check.verdicts import (
    NEAR,
    ORDER_DIFFERS,
    Candidate,
    Confidence,
    Dispute,
    FileVerdict,
    Remark,
)
from pdfgauge.formats.markdown import plain_text
from pdfgauge.scoring.metrics.value_recall import values_in
from pdfgauge.scoring.scorer import cer
from pdfgauge.text.characters import CJK_PUNCTUATION_CLASS, UNSPACED_CLASS
from pdfgauge.text.cleanup import clean
from pdfgauge.text.display import page_list, some_of
from pdfgauge.text.findings import CLEAN, KINDS, Finding, findings_of
from pdfgauge.text.folding import fold_compatible
from pdfgauge.text.scripts import language_of
from pdfgauge.text.symptoms import examine, reversal_against

_MIN_CHARACTERS = 100
_MAX_DISPUTES = 20
_MAX_NAMED = 4
# OCR sees a space in the gap that typesetters leave between an ideograph and a digit.
_CJK = rf"[{UNSPACED_CLASS}{CJK_PUNCTUATION_CLASS}--\p{{Thai}}]"
_GAP = regex.compile(rf"(?V1)(?<={_CJK}) (?! )|(?<! ) (?={_CJK})|(?<=\d) (?=\p{{Hangul}})")
# Of smaller differences from the best output, nobody can say which side is right.
_GRAVE = (
    *("letters-reversed", "words-reversed"),
    *("columns-interleaved", "vertical-read-across", "out-of-order", "text-doubled"),
    *("cells-glued", "text-missing", "text-added", "characters-wrong"),
)
_GOOD_ESTIMATE = 0.1
_FAIR_ESTIMATE = 0.3


def judge(evidence: Evidence, backends: Sequence[ResolvedBackend]) -> FileVerdict:
    found = list(faults(evidence))
    heard = [each.language for each in evidence.references.values() if each.confidence > 0.5]
    verdict = FileVerdict(
        str(evidence.file.path),
        evidence.file.preflight.pages,
        [page + 1 for page in evidence.pages],
        language=heard[0] if heard else None,
        ocr_pages=sorted({page for each in found if each.remedy == OCR for page in each.pages}),
        findings=found,
    )
    wrong = [page for each in found if each.kind == WRONG_TEXT_LAYER for page in each.pages]
    if wrong and wrong == verdict.sampled_pages:
        # The sample speaks for the pages between.
        return replace(verdict, ocr_pages=list(range(1, (verdict.pages or 0) + 1)))
    if not evidence.outputs:
        return verdict
    places = [place for place, page in enumerate(verdict.sampled_pages) if page not in wrong]
    return _compare(verdict, evidence, places, backends)


def _compare(
    verdict: FileVerdict, evidence: Evidence, places: list[int], backends: Sequence[ResolvedBackend]
) -> FileVerdict:
    heard = [
        place
        for place in places
        if (testimony := evidence.references.get(place))
        and testimony.text
        and agrees(testimony, evidence.texts_of_page(place))
    ]
    witness = _GAP.sub("", "\n".join(evidence.references[place].text for place in heard))
    if 2 * len("".join(witness.split())) < evidence.usual_length(heard):
        heard, witness = [], ""  # The OCR missed most of the text, and would favour who did too.
    read = {each.label: each for each in backends if evidence.outputs[each.label].status == "ok"}

    def texts_of(chosen_places: list[int]) -> dict[str, str]:
        raw = {label: evidence.text_of(label, chosen_places) for label in read}
        return {
            label: plain_text(text, witness) if read[label].backend.writes_markdown else text
            for label, text in raw.items()
        }

    texts = texts_of(heard or places)
    candidates = _ranked(texts, witness, read)
    failures = [
        (label, output) for label, output in evidence.outputs.items() if output.status != "ok"
    ]
    remarks = [Remark(each.status, f"It failed: {each.message}", label) for label, each in failures]
    ours = {each.label for each in backends if each.backend.is_ours}
    failed = [Candidate(label, output.status, None, 1, label in ours) for label, output in failures]
    if not any(text.strip() for text in texts.values()):
        remarks += [Remark("no-text", "No text came out", label) for label in texts]
        return replace(verdict, findings=verdict.findings + remarks, backends=candidates + failed)

    closest = candidates[0]
    candidates = _overruling_order(candidates, texts) if witness else candidates
    best = candidates[0]
    whole = texts_of(places)
    differences = {label: difference(texts[best.backend], text) for label, text in texts.items()}
    for each in candidates:
        differs = differences[each.backend]
        if differs.other_order is not None:
            what = "It has the same text as" if differs.is_only_order else "It has text of"
            message = f"{what} {best.title} in another order; either may be right"
            remarks.append(Remark(ORDER_DIFFERS, message, each.backend, differs.other_order))
        findings = _findings(each, best, texts, whole[each.backend], witness, differs)
        remarks += [Remark(f.kind, f.message, each.backend, f.example, f.remedy) for f in findings]
        remarks += _empty_pages(evidence, each.backend)
    by_title = {each.title: differences[each.backend] for each in candidates}
    confidence, basis = _how_sure(best, texts[best.backend], witness, by_title)
    if best.backend != closest.backend:
        confidence = "low"
        basis = (
            "it differs from OCR of the page in order, and OCR seems to be wrong; look at the page"
        )
    good = {
        each.backend: whole[each.backend] for each in candidates if each.loss - best.loss < NEAR
    }
    return replace(
        verdict,
        language=verdict.language or language_of(texts[best.backend]),
        best=best.backend,
        confidence=confidence,
        basis=basis,
        findings=verdict.findings + remarks,
        backends=candidates + failed,
        disputed_values=_disputes(good),
        is_order_in_doubt=any(each.is_only_order for each in differences.values()),
    )


def _ranked(
    texts: dict[str, str], witness: str, chosen: dict[str, ResolvedBackend]
) -> list[Candidate]:
    longest = max((len("".join(text.split())) for text in texts.values()), default=0)
    keyed = []
    for label, text in texts.items():
        symptoms = examine(text)
        curable = sum(each.share for each in symptoms if KINDS[each.kind][1] == CLEAN)
        spoiled = min(sum(each.share for each in symptoms) - curable, 1) if text.strip() else 1
        estimate = cer(witness, text) if witness else None
        loss = estimate if estimate is not None else spoiled
        if estimate is None and 2 * len("".join(text.split())) < longest and not spoiled:
            loss = 0.25  # Less than half of what another backend found.
        candidate = Candidate(label, "ok", estimate, min(loss, 1), chosen[label].backend.is_ours)
        keyed.append((candidate, spoiled, curable))
    least = min((candidate.loss for candidate, *_ in keyed), default=0)
    close = [each.backend for each, *_ in keyed if each.loss - least < NEAR / 4]

    def rank(entry: tuple[Candidate, float, float]) -> tuple[float, ...]:
        candidate, spoiled, curable = entry
        if candidate.backend not in close:
            return candidate.loss, spoiled, curable
        # Among equals: the fewest symptoms, with no witness the most usual text, another's
        # extractor before ours, then the faster.
        oddness = (
            0 if witness else sum(cer(texts[each], texts[candidate.backend]) for each in close)
        )
        is_slow = chosen[candidate.backend].backend.runtime == "Python"
        return (
            least,
            round(spoiled, 3),
            round(oddness, 2),
            curable,
            candidate.is_ours,
            round(candidate.loss, 3),
            is_slow,
        )

    return [candidate for candidate, *_ in sorted(keyed, key=rank)]


def _overruling_order(candidates: list[Candidate], texts: dict[str, str]) -> list[Candidate]:
    """Put first the outputs that have the leader's text in an order that is likelier."""
    leader, text = candidates[0], texts[candidates[0].backend]
    differences = {each.backend: difference(text, texts[each.backend]) for each in candidates}
    rivals = [each for each in candidates if differences[each.backend].is_only_order]
    better = [
        each for each in rivals if runs_on_better(texts[each.backend], text, OVERRULING_SHARE)
    ]
    disputing = [each for each in rivals if differences[each.backend].other_order is not None]
    # Ours guesses at columns much as OCR does, so that they agree does not outweigh most others.
    if not better and leader.is_ours and 2 * len(disputing) > len(candidates):
        better = disputing
    if not better:
        return candidates
    # The OCR shares the leader's order, so this much of their estimates is its error.
    gap = better[0].loss - leader.loss
    rest = [each for each in candidates if each not in better]
    losses = [(each, each.loss - gap) for each in better]
    losses += [(each, min(each.loss + gap, 1)) for each in rest]
    return [replace(each, estimated_cer=None, loss=loss) for each, loss in losses]


def _findings(
    candidate: Candidate,
    best: Candidate,
    texts: dict[str, str],
    whole: str,
    witness: str,
    differs: Difference,
) -> list[Finding]:
    """The witness's errors must not be laid on a backend, so the best output explains the rest."""
    text, examples = texts[candidate.backend], {}
    if witness and candidate.loss - best.loss >= NEAR and best.loss < _FAIR_ESTIMATE:
        examples = {kind: example for kind, example in differs.examples.items() if kind in _GRAVE}
    examples |= dict(reversal_against(witness, text))
    if witness and candidate.loss - best.loss >= NEAR / 2:
        # OCR loses table cells and vowelled words, which the best output may have right.
        examples |= dict(reversal_against(f"{witness}\n{texts[best.backend]}", text))
    return findings_of(examples | {each.kind: each.example for each in examine(whole)})


def _empty_pages(evidence: Evidence, backend: str) -> Iterator[Remark]:
    texts = evidence.output_pages(backend) or []
    empty = [
        evidence.pages[place] + 1
        for place, text in enumerate(texts)
        if not text.strip() and any(map(str.strip, evidence.texts_of_page(place)))
    ]
    if empty:
        yield Remark("empty-pages", f"Nothing came out of {page_list(empty)}", backend, pages=empty)


def _how_sure(
    best: Candidate, text: str, witness: str, differences: dict[str, Difference]
) -> tuple[Confidence, str]:
    if len("".join(text.split())) < _MIN_CHARACTERS:
        return "too little text", f"under {_MIN_CHARACTERS} characters are too few to judge by"
    if not witness:
        return "low", "no OCR of the page, so only symptoms count and a wrong order goes unseen"
    reordered = {title: each for title, each in differences.items() if each.is_only_order}
    if reordered and best.loss < _FAIR_ESTIMATE:
        differs = f"it differs from {some_of(list(reordered), _MAX_NAMED)} only in order"
        if disputing := sum(each.other_order is not None for each in reordered.values()):
            confidence: Confidence = "low" if 2 * disputing > len(differences) else "medium"
            return confidence, f"{differs}, which OCR may have wrong too; look at the page"
        return "medium", f"{differs}, and both OCR and the text itself speak for its own"
    if best.loss < _GOOD_ESTIMATE:
        return "high", "it agrees closely with OCR of the page"
    if best.loss < _FAIR_ESTIMATE:
        return "medium", "it agrees fairly with OCR of the page"
    return "low", "it is far from OCR of the page, so one of them is wrong; look at the text"


def _disputes(texts: dict[str, str]) -> list[Dispute]:
    values = {label: set(values_in(fold_compatible(clean(text)))) for label, text in texts.items()}
    holders = Counter(value for found in values.values() for value in found)
    disputed = sorted((each for each in holders if holders[each] < len(texts)), key=_longest_first)
    return [
        Dispute(value, [label for label in texts if value in values[label]])
        for value in disputed[:_MAX_DISPUTES]
    ]


def _longest_first(value: str) -> tuple[int, str]:
    return -len(value), value
