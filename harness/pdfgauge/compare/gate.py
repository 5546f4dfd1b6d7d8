"""The regression gate: comparing each result of a run with a baseline."""

from collections.abc import Iterator

from pdfgauge.compare.baseline import DECIMALS, Baseline, Entry
from pdfgauge.compare.gaps import Gaps
from pdfgauge.compare.means import mean_changes
from pdfgauge.compare.outcome import MetricChange, Outcome, State, Verdict
from pdfgauge.compare.policy import Policy
from pdfgauge.errors import NotComparableError
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import METRICS, metric_of_assertion
from pdfgauge.scoring.settings import rules_of
from pdfgauge.text.display import some_of

# Unrelated text in the truth's script has about this CER, since some letters match by chance.
_GARBAGE_CER = 0.8
# Text that is doubled, scrambled or buried in extra text has a high CER too, but keeps its words.
_GARBAGE_SEARCH_RECALL = 0.1
_MAX_NAMED = 5
_MISSING = "is missing from the run or the baseline"


def judge(run: Run, baseline: Baseline, policy: Policy) -> Outcome:
    old_rules, new_rules = rules_of(baseline.signature), rules_of(run.record.signature)
    if old_rules != new_rules:
        mix = (
            f"the run was scored under rules {new_rules}, and the baseline under rules {old_rules}"
        )
        return Outcome([], [mix], has_mixed_rules=True)
    try:
        current = Baseline.of(run)
        _check_same_rules(baseline, current, policy)
    except NotComparableError as error:
        return Outcome([], [str(error)])
    gaps = Gaps.between(baseline, run)
    obstacles = list(_missing(run, baseline, gaps))
    verdicts = []
    pdfs = {document.name for document in run.record.documents if document.file_type == "pdf"}
    in_run = current.measured_metrics()
    in_both = baseline.measured_metrics() & in_run
    unmeasured = {f"{metric}, in the run" for metric in policy.limits if metric not in in_run}
    for name, document in current.documents.items():
        earlier = baseline.documents.get(name)
        if name in gaps.changed:
            continue
        if earlier and earlier.pdf_sha256 != document.pdf_sha256:
            obstacles.append(f"the {'PDF' if name in pdfs else 'file'} of {name} has changed")
            continue
        if earlier and earlier.truth_sha256 != document.truth_sha256:
            obstacles.append(f"the truth of {name} has changed")
            continue
        for backend, after in document.results.items():
            before = earlier.results.get(backend) if earlier else None
            if before and before.status == "unsupported":
                before = None
            if after.status == "unsupported":
                if before:
                    obstacles.append(f"{backend} no longer supports {name}")
                continue
            verdicts.append(Verdict(name, backend, *_compare(before, after, policy), before, after))
            for metric in policy.tolerances:
                if not before or (metric in before.metrics) == (metric in after.metrics):
                    continue
                if metric in in_both or METRICS[metric].is_required:
                    obstacles.append(f"{metric} of {backend} on {name} {_MISSING}")
                else:
                    side = "baseline" if metric in after.metrics else "run"
                    unmeasured.add(f"{metric}, in the {side}")
    compared = [
        (verdict.backend, verdict.before, verdict.after) for verdict in verdicts if verdict.before
    ]
    if not compared:
        obstacles.append("nothing was compared")
    elif not any("ok" in (old.status, new.status) for _, old, new in compared):
        obstacles.append("nothing was compared: every result fails, in the baseline too")
    verdicts.sort(key=_size, reverse=True)
    verdicts.sort(key=lambda verdict: list(State).index(verdict.state))
    upgrades = sorted(set(_upgrades(baseline, current)))
    means = mean_changes(compared, policy.tolerances)
    return Outcome(verdicts, obstacles, upgrades, sorted(unmeasured), means, gaps)


def _missing(run: Run, baseline: Baseline, gaps: Gaps) -> Iterator[str]:
    """Yield the backends and documents of the baseline that the run lacks, but not the gaps."""
    record = run.record
    for name in sorted(baseline.backends.keys() - {backend.name for backend in record.backends}):
        yield f"the run lacks the backend {name}"
    lacking = baseline.documents.keys() - {entry.name for entry in record.documents} - gaps.removed
    if len(unselected := lacking.intersection(record.unselected or ())) > _MAX_NAMED:
        lacking -= unselected
        yield f"--only or --document left out {some_of(sorted(unselected), _MAX_NAMED)}"
    yield from (f"the run lacks the document {name}" for name in sorted(lacking))


def _check_same_rules(baseline: Baseline, current: Baseline, policy: Policy) -> None:
    if baseline.signature != current.signature:
        raise NotComparableError(
            f"the scoring signature is {current.signature}, and the baseline's {baseline.signature}"
        )
    has_same_tokenizer = current.tokenizer and current.tokenizer == baseline.tokenizer
    for name in (*policy.limits, *policy.tolerances):
        if METRICS[name].needs_tokenizer and not has_same_tokenizer:
            raise NotComparableError(
                f"{name} needs the same --tokenizer in the run and the baseline"
            )


def _compare(
    before: Entry | None, after: Entry, policy: Policy
) -> tuple[State, list[MetricChange]]:
    if before and before.status == "ok" != after.status:
        return State.NEWLY_FAILING, []
    worse, better = [], []
    broken = {metric_of_assertion(label).name for label in after.fails_beyond(before)}
    for metric, tolerance in policy.tolerances.items():
        if (old := _best_and_worst(before, metric)) and (new := _best_and_worst(after, metric)):
            # An assertion that was fixed does not make up for one that broke.
            has_broken = (
                metric in broken and not tolerance and old[0] == old[1] and new[0] == new[1]
            )
            # Where results vary, only ranges that lie apart are a change.
            if has_broken or _excess(metric, new[0], old[1]) > tolerance:
                worse.append(MetricChange(metric, old[1], new[0]))
            elif _excess(metric, old[0], new[1]) > tolerance:
                better.append(MetricChange(metric, old[0], new[1]))
    past = [
        MetricChange(metric, limit, own[1], is_limit=True)
        for metric, limit in policy.limits.items()
        if (own := _best_and_worst(after, metric)) and _excess(metric, own[1], limit) > 0
    ]
    # A failure scores as an empty output, and any output at all may be worse than that.
    is_fixed = before is not None and before.status != "ok" == after.status
    if worse and not is_fixed and not _is_unreadable(before):
        return State.WORSE, worse + past
    if past:
        return State.PAST_LIMIT, past
    if before is None:
        return State.NEW, []
    if is_fixed:
        return State.FIXED, better
    if worse and (_is_unreadable(after) or not better):
        return State.STILL_UNREADABLE, worse
    return State.BETTER if better else State.SAME, better


def _is_unreadable(entry: Entry | None) -> bool:
    """Return True if even the best repetition holds next to nothing of the truth, in any order."""
    if entry is None:
        return False
    # Rules 1 have no `cer_unordered`.
    errors, _ = entry.range_of("cer_unordered") or entry.range_of("cer") or (0, 0)
    _, found = entry.range_of("search_recall") or (0, 0)
    return errors >= _GARBAGE_CER and found < _GARBAGE_SEARCH_RECALL


def _best_and_worst(entry: Entry | None, metric: str) -> tuple[float, float] | None:
    ends = entry.range_of(metric) if entry else None
    return ends[::-1] if ends and METRICS[metric].higher_is_better else ends


def _excess(metric: str, value: float, reference: float) -> float:
    """Return by how much the value is worse than the reference."""
    excess = reference - value if METRICS[metric].higher_is_better else value - reference
    return round(excess, DECIMALS)


def _size(verdict: Verdict) -> tuple[float, float]:
    """Return the largest change of a capped rate, and that of a count, which only breaks ties."""
    rates, counts = [0.0], [0.0]
    for change in verdict.changes:
        (counts if METRICS[change.metric].is_count else rates).append(change.size)
    if verdict.state is State.NEWLY_FAILING:
        # The better it was read, the more is lost.
        rates += [1 - cer for cer in _best_and_worst(verdict.before, "cer") or ()]
    return max(rates), max(counts)


def _upgrades(baseline: Baseline, current: Baseline) -> Iterator[str]:
    for name in baseline.backends.keys() & current.backends.keys():
        before, after = baseline.backends[name], current.backends[name]
        old, new = (entry.dependencies | {name: entry.version} for entry in (before, after))
        for part in old.keys() & new.keys():
            if old[part] != new[part]:
                yield f"{part} {old[part]} → {new[part]}"
