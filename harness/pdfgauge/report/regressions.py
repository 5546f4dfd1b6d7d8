"""Describing the gate's verdicts in words that are safe to share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pdfgauge.compare.gaps import Gaps
from pdfgauge.compare.outcome import MetricChange, Outcome, State, Verdict
from pdfgauge.report.privacy import (
    accepting_command,
    may_be_shown,
    reproducing_command,
    shareable_failure,
)
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import METRICS, metric_of_assertion
from pdfgauge.text.display import count, printable
from pdfgauge.text.findings import KINDS

# The findings that usually go with each cause.
USUAL_FINDINGS = {
    "invisible": ["invisible-characters", "soft-hyphens"],
    "forms": ["presentation-forms", "radicals", "width-changed"],
    "reversed": ["letters-reversed", "words-reversed", "digits-reversed", "lam-alef-swapped"],
    "order": [
        "columns-interleaved",
        "vertical-read-across",
        "out-of-order",
        "paragraph-interrupted",
    ],
    "spacing": ["one-character-a-line", "words-glued", "cells-glued", "spaces-wrong"],
    "unmapped": ["unmapped-glyphs"],
    "duplicated": ["text-doubled"],
    "missing": ["no-text", "page-missing", "passage-missing", "text-missing"],
    "extra": ["text-added"],
    "misread": ["characters-wrong", "quotes-changed"],
}
_MAX_FINDINGS = 4
_MAX_ASSERTIONS = 10


@dataclass(frozen=True)
class Description:
    change: str
    # What the change means, its cause, and findings with their examples, each on a line.
    reasons: list[str]
    command: str

    def lines(self) -> list[str]:
        return [self.change, *self.reasons, f"Reproduce: {self.command}"]


class Describer:
    def __init__(self, run: Run, *, include_content: bool, baseline: Path = Path("FILE")) -> None:
        self._run, self._baseline = run, baseline
        self._backends = {backend.name: backend for backend in run.record.backends}
        self._may_show = may_be_shown(run.record, include_content=include_content)
        self._messages = run.scores.set_index(["document", "backend"])["message"].to_dict()

    def withholds_from(self, outcome: Outcome) -> bool:
        return any(verdict.document not in self._may_show for verdict in outcome.regressions)

    def upgrade_message(self, outcome: Outcome) -> str:
        """Return the gaps and the command that closes them, or "" if there are none."""
        if not (reasons := " ".join(gap_sentences(outcome.gaps))):
            return ""
        step = "All other results were compared, and none is worse. To update the baseline"
        if outcome.regressions or outcome.obstacles:
            step = (
                "All other results were compared. First settle what else is reported, since "
                "accepting would hide it. Then, to update the baseline"
            )
        command = accepting_command(self._run.folder, self._baseline)
        return f"{reasons} {step}, run this and commit the file:\n{command}"

    def __call__(self, verdict: Verdict) -> Description:
        backend = self._backends[verdict.backend]
        reasons = list(map(printable, self._reasons(verdict, backend.label)))
        command = reproducing_command(self._run.record, backend, verdict.document)
        return Description(change_of(verdict), reasons, command)

    def _reasons(self, verdict: Verdict, label: str) -> Iterator[str]:
        may_show = verdict.document in self._may_show
        if verdict.after.status != "ok":
            yield f"Cause: {shareable_failure(self._messages[verdict.document, label], may_show)}"
            return
        moved = (METRICS[change.metric] for change in verdict.changes if not change.is_limit)
        if harms := dict.fromkeys(metric.when_worse for metric in moved if metric.when_worse):
            yield f"Harm: {'; '.join(harms)}"
        yield from self._assertions(verdict, may_show)
        kinds, examples = _relevant_findings(verdict)[:_MAX_FINDINGS], {}
        # Today's scorer cannot give the examples of findings that were made under other rules.
        if kinds and may_show and self._run.has_current_rules:
            found = self._run.rescore(verdict.document, label).findings
            examples = {finding.kind: finding.example for finding in found}
        if not kinds and "cer" in verdict.after.metrics:
            yield f"Cause: {verdict.cause or 'no kind of character error grew'}"
        for kind in kinds:
            message, _ = KINDS[kind]
            cause = f"{verdict.cause} ({message})" if verdict.cause else message
            yield f"Cause: {cause}" if kind == kinds[0] else f"Also: {message}"
            if kind in examples:
                yield f"Example: {examples[kind]}"

    def _assertions(self, verdict: Verdict, may_show: bool) -> Iterator[str]:
        """Yield the assertions that broke, or else those that keep a result past its limit."""
        labels, word = verdict.after.fails_beyond(verdict.before), "Broke"
        if not (labels and verdict.before):
            limited = {change.metric for change in verdict.changes if change.is_limit}
            failed, word = verdict.after.failed_assertions, "Fails"
            labels = [label for label in failed if metric_of_assertion(label).name in limited]
        truth = self._run.truth(verdict.document) if labels and may_show else None
        for label in labels[:_MAX_ASSERTIONS]:
            yield f"{word}: {truth.named_assertion(label) if truth else label}"
        if rest := labels[_MAX_ASSERTIONS:]:
            yield f"{word}: {', '.join(rest)}"
        if verdict.before and (fixed := verdict.before.fails_beyond(verdict.after)):
            yield f"Now passing: {', '.join(fixed)}"


def gap_sentences(gaps: Gaps) -> Iterator[str]:
    parts = {"removed": gaps.removed, "changed": gaps.changed, "added": gaps.added}
    sizes = (f"{count(len(names), 'document')} {how}" for how, names in parts.items() if names)
    if tally := ", ".join(sizes):
        doubt = "" if gaps.removed or gaps.changed else ", or this run takes more of it"
        yield f"The built-in corpus has changed{doubt}: {tally}."
    if gaps.skipped:
        documents, backends = map(set, zip(*gaps.skipped, strict=True))
        yield (
            f"OCR ({', '.join(sorted(backends))}) was skipped on {count(len(documents), 'PDF')} "
            "that it was run on before: it now runs only on scans and unrecoverable files, unless "
            "`pdfgauge run` is given `-b usual` or the backends' names."
        )


def headline(outcome: Outcome) -> str:
    counts = Counter(verdict.state for verdict in outcome.verdicts)
    tally = ", ".join(f"{counts[state]} {state}" for state in State if counts[state])
    word = (
        "FAILED"
        if outcome.regressions
        else "COULD NOT COMPARE"
        if outcome.is_incomplete
        else "PASSED"
    )
    return f"{word}: {tally}" if tally else word


def change_of(verdict: Verdict) -> str:
    texts = list(map(_change_text, verdict.changes))
    if verdict.before and verdict.before.status != verdict.after.status:
        texts.insert(0, f"status {verdict.before.status} → {verdict.after.status}")
    return ", ".join(texts)


def metric_figure(metric: str, value: float, sign: str = "") -> str:
    """Return a metric's value as the gate shows it. A `sign` of "+" is for a difference."""
    if METRICS[metric].is_count:
        return f"{value:{sign}z,.1f}".removesuffix(".0")
    return f"{value:{sign}z.4f}"


def _change_text(change: MetricChange) -> str:
    before, after = (metric_figure(change.metric, end) for end in (change.before, change.after))
    if change.is_limit:
        return f"{change.metric} {after} is past the limit {change.before:g}"
    return f"{change.metric} {before} → {after}"


def _relevant_findings(verdict: Verdict) -> list[str]:
    """Return the kinds of finding that are new or suit the cause, those that do both first."""
    old = verdict.before.findings if verdict.before else []
    usual = USUAL_FINDINGS.get(verdict.cause or "", [])
    known = [kind for kind in verdict.after.findings if kind in KINDS]
    new = [kind for kind in known if kind not in old]
    suiting = sorted((kind for kind in known if kind in usual), key=old.__contains__)
    return list(dict.fromkeys([*suiting[:1], *new]))
