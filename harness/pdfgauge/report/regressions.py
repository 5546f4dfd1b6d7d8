"""Describing the gate's verdicts in words that are safe to share."""

from collections import Counter
from dataclasses import dataclass

from pdfgauge.compare.gate import Move, Outcome, State, Verdict
from pdfgauge.report.privacy import may_be_shown, reproducing_command, shareable_failure
from pdfgauge.runs.store import Run
from pdfgauge.text.display import printable
from pdfgauge.text.findings import KINDS

# The findings that usually go with each cause.
_USUAL = {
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
        self._backends = {each.name: each for each in run.record.backends}
        self._may_show = may_be_shown(run.record, include_content=include_content)
        self._messages = run.scores.set_index(["document", "backend"])["message"].to_dict()

    def withholds_from(self, outcome: Outcome) -> bool:
        return any(each.document not in self._may_show for each in outcome.regressions)

    def __call__(self, verdict: Verdict) -> Description:
        label, may_show = self._backends[verdict.backend].label, verdict.document in self._may_show
        cause: str = verdict.cause or "no kind of error grew, but values or rows were lost"
        example = None
        if verdict.after.status != "ok":
            cause = shareable_failure(self._messages[verdict.document, label], may_show)
        elif kind := _telling_finding(verdict):
            cause += f" ({KINDS[kind][0]})"
            found = self._run.rescore(verdict.document, label).findings if may_show else []
            example = next((each.example for each in found if each.kind == kind), None)
        command = reproducing_command(
            self._run.record, self._backends[verdict.backend], verdict.document
        )
        return Description(change_of(verdict), printable(cause), example, command)


def headline(outcome: Outcome) -> str:
    counts = Counter(each.state for each in outcome.verdicts)
    tally = ", ".join(f"{counts[state]} {state}" for state in State if counts[state])
    word = (
        "FAILED" if outcome.regressions else "COULD NOT COMPARE" if outcome.obstacles else "PASSED"
    )
    return f"{word}: {tally}" if tally else word


def change_of(verdict: Verdict) -> str:
    statuses = (
        [f"status {verdict.before.status} → {verdict.after.status}"] if verdict.before else []
    )
    moved = verdict.before is not None and verdict.before.status != verdict.after.status
    return ", ".join(statuses * moved + list(map(_move, verdict.moves)))


def _move(move: Move) -> str:
    if move.is_limit:
        return f"{move.metric} {move.after:.4f} is past the limit {move.before:g}"
    return f"{move.metric} {move.before:.4f} → {move.after:.4f}"


def _telling_finding(verdict: Verdict) -> str | None:
    """Best is one that is new and goes with the cause."""
    old = verdict.before.findings if verdict.before else []
    usual = _USUAL.get(verdict.cause or "", [])
    telling = [
        kind
        for kind in verdict.after.findings
        if kind in KINDS and (kind in usual or kind not in old)
    ]
    return min(telling, key=lambda kind: (kind not in usual, kind in old), default=None)
