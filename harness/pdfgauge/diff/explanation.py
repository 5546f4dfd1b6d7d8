"""Saying what changed in a file, and on what evidence it was judged."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Prefix

from pdfgauge.corpus.truth import Truth
from pdfgauge.diff.changes import Change, Reading
from pdfgauge.diff.verdicts import Difference, State
from pdfgauge.diff.votes import total
from pdfgauge.diff.weighing import WeighedChange
from pdfgauge.report.regressions import USUAL_FINDINGS
from pdfgauge.scoring.causes import CAUSES
from pdfgauge.scoring.scorer import score
from pdfgauge.text.display import count
from pdfgauge.text.findings import EXCERPT, KINDS, STRUCTURE_KINDS, findings_of
from pdfgauge.text.symptoms import examine

_MAX_DIFFERENCES = 3
# The diagnosis takes more than linear time, so it gets only this much of a whole file's text.
_MAX_CHARACTERS = 20_000
# The scorer's words for these take one side to be right.
_NEUTRAL = {
    "text-added": "There is text that the other output lacks",
    "out-of-order": "Text is in another order",
}


def cause_of(changes: Sequence[WeighedChange], state: State) -> tuple[str, list[Difference]]:
    """Return the cause and the findings of the change that weighs most.

    They are the faults of the old output if the file is better, and else those of the new one.
    """
    sign = {State.BETTER: 1, State.WORSE: -1}.get(state, 0)

    def weight(item: WeighedChange) -> tuple[int, ...]:
        repairable = item.by_symptoms(repairable=True)
        return sign * item.votes.lead, sign * repairable.lead, item.change.size

    heaviest = max(changes, key=weight)
    change = heaviest.change
    good, bad = (change.new, change.old) if sign > 0 else (change.old, change.new)
    if change.kind == "structure":
        return "structure", [Difference("structure", _structure_message(change))]
    wanted, found = _from_first_difference(good.text, bad.text)
    scored = score(Truth(wanted), found)
    examples = {finding.kind: finding.example for finding in scored.findings}
    for symptom in examine(bad.text):
        if (votes := heaviest.symptoms.get(symptom.kind)) and (sign or -1) * votes.lead > 0:
            examples.setdefault(symptom.kind, symptom.example)
    if "words-glued" in examples:
        examples.pop("spaces-wrong", None)
    differences = [
        Difference(finding.kind, _NEUTRAL.get(finding.kind, finding.message), finding.example)
        for finding in findings_of(examples)
        if finding.kind not in STRUCTURE_KINDS
    ]
    # With no error left, one output has a character a line where the other has none.
    cause = max(CAUSES, key=scored.causes.__getitem__) if scored.cer_strict else "spacing"
    differences.sort(key=lambda found: found.kind not in USUAL_FINDINGS[cause])
    return cause, differences[:_MAX_DIFFERENCES]


def basis_of(changes: Sequence[WeighedChange], state: State, lost: Sequence[str]) -> str:
    reasons = [*(f"the new has lost all {kind}" for kind in lost), *_reasons(changes)]
    if reasons:
        if not lost and any(item.change.alters_structure for item in changes):
            reasons.append("headings or tables differ")
        doubt = "; that does not decide it" if state is State.UNSURE else ""
        return "; ".join(reasons) + doubt
    if not any(any(item.references.values()) for item in changes):
        return "no symptom tells them apart, and no page was read by OCR"
    if any(item.is_ocr for item in changes):
        return "no symptom tells them apart, and OCR cannot judge small differences from OCR"
    return "neither symptoms nor OCR tell them apart"


def _reasons(changes: Sequence[WeighedChange]) -> Iterator[str]:
    by_ocr = {
        "words": total(item.by_ocr for item in changes),
        "order": total(item.by_order for item in changes),
    }
    for aspect, votes in by_ocr.items():
        if votes:
            old = count(votes.for_old, "vote")
            yield f"on {aspect}, OCR gives the old {old} and the new {votes.for_new:,}"
    sides = {"new": "for_old", "old": "for_new"}
    for side, against in sides.items():
        if pages := sum(bool(getattr(item.by_emptiness, against)) for item in changes):
            yield f"the {side} has no text" + (f" on {pages} pages" if pages > 1 else "")
        found = (pair for item in changes for pair in item.symptoms.items())
        if kinds := {kind for kind, votes in found if getattr(votes, against)}:
            yield f"symptoms of the {side}: {', '.join(kind for kind in KINDS if kind in kinds)}"


def _from_first_difference(first: str, second: str) -> tuple[str, str]:
    if max(len(first), len(second)) <= _MAX_CHARACTERS:
        return first, second
    start = max(Prefix.similarity(first, second) - EXCERPT, 0)
    return first[start:][:_MAX_CHARACTERS], second[start:][:_MAX_CHARACTERS]


def _structure_message(change: Change) -> str:
    def tally(reading: Reading) -> str:
        assert reading.structure
        tables, headings = reading.structure.tables, reading.structure.headings
        cells = count(sum(len(table.cells) for table in tables), "cell")
        return f"{count(len(headings), 'heading')} and {count(len(tables), 'table')} of {cells}"

    return f"Headings or tables differ: {tally(change.old)} → {tally(change.new)}"
