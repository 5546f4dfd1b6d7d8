"""The report's section on what changed since an earlier run, by the gate's rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.outcome import Outcome, State, Verdict
from pdfgauge.compare.policy import Policy
from pdfgauge.errors import InputError, NotComparableError
from pdfgauge.report.regressions import gap_sentences, metric_figure
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.blocks import DisplayCell, Section, Table, headings
from pdfgauge.report.site.tables import backend_cell
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.scoring.settings import rules_of
from pdfgauge.text.display import count, some_of

_MAX_OBSTACLES_SHOWN = 10


@dataclass(frozen=True)
class Changes:
    earlier: Run
    outcome: Outcome

    @cached_property
    def moved(self) -> dict[tuple[str, str], Verdict]:
        """The verdicts on results that got better or worse, by document and backend's name."""
        changed = self.outcome.regressions + self.outcome.improvements
        return {(verdict.document, verdict.backend): verdict for verdict in changed}


def compare_runs(run: Run, earlier: Run) -> Changes:
    try:
        outcome = judge(run, Baseline.of(earlier), Policy.from_settings())
    except NotComparableError as error:
        outcome = Outcome([], [str(error)])
    if outcome.has_mixed_rules:
        rules = (rules_of(stored.record.signature) for stored in (run, earlier))
        raise InputError(
            f"{run.folder}: cannot be compared with {earlier.folder}: they were scored under rules "
            f"{' and '.join(rules)}; run the older one's extractors again with this pdfgauge"
        )
    if not any(verdict.before for verdict in outcome.verdicts):
        cause = [*gap_sentences(outcome.gaps), *outcome.obstacles][0].rstrip(".")
        raise InputError(f"{run.folder}: cannot be compared with {earlier.folder}: {cause}")
    return Changes(earlier, outcome)


def changes_section(run: Run, changes: Changes, max_rows: int | None) -> Section:
    return Section("changes", "What changed", list(_blocks(run, changes, max_rows)))


def _blocks(run: Run, changes: Changes, max_rows: int | None) -> Iterator[str | Table]:
    earlier, outcome = changes.earlier, changes.outcome
    fixed = outcome.improvements
    same = sum(verdict.state is State.SAME for verdict in outcome.verdicts)
    new = sum(verdict.state is State.NEW for verdict in outcome.verdicts)
    yield (
        f"Against the run of {earlier.record.started:%Y-%m-%d %H:%M} UTC, "
        f"{count(len(outcome.regressions), 'result')} got worse, {len(fixed):,} got better, "
        f"{same:,} stayed within the gate's tolerance and {new:,} had no counterpart."
    )
    if unreadable := sum(verdict.state is State.STILL_UNREADABLE for verdict in outcome.verdicts):
        yield f"Unreadable before and still, so no regression: {count(unreadable, 'result')}."
    yield from gap_sentences(outcome.gaps)
    if outcome.upgrades:
        yield f"Versions: {', '.join(outcome.upgrades)}."
    if outcome.unmeasured:
        yield f"Not measured: {'; '.join(outcome.unmeasured)}."
    if outcome.obstacles:
        yield f"Not compared: {some_of(outcome.obstacles, _MAX_OBSTACLES_SHOWN)}."
    labels = {backend.name: backend.label for backend in run.record.backends}
    columns = headings("Document", "Backend", "What moved most", "Before", "Now", "Also", "Cause")
    for caption, verdicts in (("Broken", outcome.regressions), ("Fixed", fixed)):
        rows = [_row(run, labels[verdict.backend], verdict) for verdict in verdicts[:max_rows]]
        if len(rows) < len(verdicts):
            notes = [f"The {len(rows)} largest changes of {len(verdicts):,}."]
            yield Table(caption, columns, rows, notes, link="changes.html")
        elif rows:
            yield Table(caption, columns, rows)


def moves_of(verdict: Verdict) -> list[tuple[str, str, str]]:
    """Return the title, the old value and the new value of all that moved, the gravest first."""
    assert verdict.before
    moves: list[tuple[str, str, str]] = []
    if verdict.before.status != verdict.after.status:
        moves.append(("Status", verdict.before.status, verdict.after.status))
    for change in verdict.largest_first:
        before, after = (metric_figure(change.metric, end) for end in (change.before, change.after))
        moves.append((METRICS[change.metric].title, before, after))
    return moves


def _row(run: Run, label: str, verdict: Verdict) -> list[DisplayCell]:
    assert verdict.before
    # The cause of an improvement is that of the opposite change.
    opposite = Verdict(verdict.document, label, State.WORSE, [], verdict.after, verdict.before)
    cause = (verdict if verdict.is_regression else opposite).cause
    has_failure = {verdict.before.status, verdict.after.status} != {"ok"}
    main, *others = moves_of(verdict)
    also = ", ".join(f"{title} {before} → {after}" for title, before, after in others)
    return [
        DisplayCell(verdict.document, link=document_address(verdict.document, label), is_name=True),
        backend_cell(run, label),
        *map(DisplayCell, main),
        DisplayCell(also or "-"),
        DisplayCell("failure" if has_failure else cause or "-"),
    ]
