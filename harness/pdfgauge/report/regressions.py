"""Describing the gate's verdicts in words that are safe to share."""

from collections import Counter
from dataclasses import dataclass

from pdfgauge.compare.gate import MetricChange, Outcome, State, Verdict
from pdfgauge.report.privacy import may_be_shown, reproducing_command, shareable_failure
from pdfgauge.runs.store import Run
from pdfgauge.text.display import printable
from pdfgauge.text.findings import KINDS

# The findings that usually go with each cause.
_USUAL_FINDINGS = {
    "invisible": ["invisible-characters", "soft-hyphens"],
    "forms": ["presentation-forms", "radicals", "width-changed"],
    "reversed": ["letters-reversed", "words-reversed", "digits-reversed", "lam-alef-swapped"],
    "order": ["columns-interleaved", "vertical-read-across", "out-of-order"],
    "spacing": ["one-character-a-line", "cells-glued", "spaces-wrong"],
    "unmapped": ["unmapped-glyphs"],
    "duplicated": ["text-doubled"],
    "missing": ["no-text", "text-missing"],
    "extra": ["text-added"],
    "misread": ["characters-wrong"],
}


@dataclass(frozen=True)
class Description:
    change: str
    cause: str
    example: str | None
    command: str

    def lines(self) -> list[str]:
        example = [f"Example: {self.example}"] if self.example else []
        return [self.change, f"Cause: {self.cause}", *example, f"Reproduce: {self.command}"]


class Describer:
    def __init__(self, run: Run, *, include_content: bool) -> None:
        self._run = run
        self._backends = {backend.name: backend for backend in run.record.backends}
        self._may_show = may_be_shown(run.record, include_content=include_content)
        self._messages = run.scores.set_index(["document", "backend"])["message"].to_dict()

    def withholds_from(self, outcome: Outcome) -> bool:
        return any(verdict.document not in self._may_show for verdict in outcome.regressions)

    def __call__(self, verdict: Verdict) -> Description:
        backend = self._backends[verdict.backend]
        label, may_show = backend.label, verdict.document in self._may_show
        cause: str = verdict.cause or "no kind of error grew, but values or rows were lost"
        example = None
        if verdict.after.status != "ok":
            cause = shareable_failure(self._messages[verdict.document, label], may_show)
        elif kind := _most_relevant_finding(verdict):
            cause += f" ({KINDS[kind][0]})"
            found = self._run.rescore(verdict.document, label).findings if may_show else []
            example = next((finding.example for finding in found if finding.kind == kind), None)
        command = reproducing_command(self._run.record, backend, verdict.document)
        return Description(change_of(verdict), printable(cause), example, command)


def headline(outcome: Outcome) -> str:
    counts = Counter(verdict.state for verdict in outcome.verdicts)
    tally = ", ".join(f"{counts[state]} {state}" for state in State if counts[state])
    word = (
        "FAILED" if outcome.regressions else "COULD NOT COMPARE" if outcome.obstacles else "PASSED"
    )
    return f"{word}: {tally}" if tally else word


def change_of(verdict: Verdict) -> str:
    texts = list(map(_change_text, verdict.changes))
    if verdict.before and verdict.before.status != verdict.after.status:
        texts.insert(0, f"status {verdict.before.status} → {verdict.after.status}")
    return ", ".join(texts)


def _change_text(change: MetricChange) -> str:
    if change.is_limit:
        return f"{change.metric} {change.after:.4f} is past the limit {change.before:g}"
    return f"{change.metric} {change.before:.4f} → {change.after:.4f}"


def _most_relevant_finding(verdict: Verdict) -> str | None:
    """Return the kind of finding to show, preferring one that is new and suits the cause."""
    old = verdict.before.findings if verdict.before else []
    usual = _USUAL_FINDINGS.get(verdict.cause or "", [])
    relevant = [
        kind
        for kind in verdict.after.findings
        if kind in KINDS and (kind in usual or kind not in old)
    ]
    return min(relevant, key=lambda kind: (kind not in usual, kind in old), default=None)
