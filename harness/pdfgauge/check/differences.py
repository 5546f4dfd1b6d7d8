"""How one output differs from the best one."""

from dataclasses import dataclass

import regex

from pdfgauge.check.verdicts import NEAR
from pdfgauge.scoring.scorer import score
from pdfgauge.text.cleanup import clean

_ORDER_FINDINGS = ("columns-interleaved", "out-of-order")
_NOT_DAMAGE = ("order", "invisible", "forms")
# Moving short lines back leaves a few stray edits, so the rest may be this share of the order's.
_STRAY_SHARE = 0.25
# The lead in sentence boundaries that confirms OCR's order, and the share that overrules it.
_MIN_LEAD, OVERRULING_SHARE = 2, 0.3
_SENTENCE_BOUNDARY = regex.compile(r"[.!?]\s+\p{Lu}")


@dataclass(frozen=True)
class OutputDiff:
    # An example for each kind of finding that is the output's own fault.
    examples: dict[str, str]
    is_only_order: bool
    # An example of a different order, if only OCR suggests that it is wrong.
    other_order: str | None


def difference(best: str, output: str) -> OutputDiff:
    """Return how `output` differs from `best`, keeping doubtful differences of order apart.

    `best` was chosen with OCR, which may misread a layout, so another order need not be wrong.
    """
    scored = score(clean(best), output)
    examples = {finding.kind: finding.example for finding in scored.findings}
    order = scored.causes["order"]
    damage = sum(share for cause, share in scored.causes.items() if cause not in _NOT_DAMAGE)
    is_only_order = order >= NEAR and damage < max(NEAR, _STRAY_SHARE * order)
    if reads_better(best, output) or "vertical-read-across" in examples:
        return OutputDiff(examples, is_only_order, None)
    orders = [examples.pop(kind) for kind in _ORDER_FINDINGS if kind in examples]
    if is_only_order:
        return OutputDiff({}, True, next(iter(orders), ""))
    return OutputDiff(examples, False, next(iter(orders), None) if order >= NEAR else None)


def reads_better(text: str, other: str, by_share: float = 0) -> bool:
    """Return whether `text` has clearly more full stops followed by a capital than `other`.

    That suggests that its reading order is the right one.
    """
    own, others = (len(_SENTENCE_BOUNDARY.findall(version)) for version in (text, other))
    return own - others >= max(_MIN_LEAD, by_share * own)
