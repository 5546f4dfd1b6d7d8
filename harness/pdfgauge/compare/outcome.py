"""What the gate finds: a verdict on each result, and the outcome of them all."""

from dataclasses import dataclass, field
from enum import StrEnum

from pdfgauge.compare.baseline import Entry
from pdfgauge.compare.gaps import Gaps
from pdfgauge.compare.means import MeanChange
from pdfgauge.errors import NOT_COMPARABLE, REGRESSION
from pdfgauge.scoring.causes import CAUSES, Cause
from pdfgauge.scoring.metrics.registry import METRICS


class State(StrEnum):
    NEWLY_FAILING = "newly failing"
    WORSE = "worse"
    PAST_LIMIT = "past a limit"
    FIXED = "fixed"
    BETTER = "better"
    NEW = "new"
    STILL_UNREADABLE = "still unreadable"
    SAME = "unchanged"


_REGRESSIONS = (State.NEWLY_FAILING, State.WORSE, State.PAST_LIMIT)
_IMPROVEMENTS = (State.FIXED, State.BETTER)


@dataclass(frozen=True)
class MetricChange:
    """A metric's move from `before` to `after`.

    If `is_limit` is set, `before` is the limit that `after` violates, not an earlier score.
    """

    metric: str
    before: float
    after: float
    is_limit: bool = False

    @property
    def size(self) -> float:
        cap = METRICS[self.metric].cap
        return abs(min(self.after, cap) - min(self.before, cap))


@dataclass(frozen=True)
class Verdict:
    """How one backend's result on one document compares with the baseline."""

    document: str
    backend: str
    state: State
    changes: list[MetricChange]
    before: Entry | None
    after: Entry

    @property
    def is_regression(self) -> bool:
        return self.state in _REGRESSIONS

    @property
    def largest_first(self) -> list[MetricChange]:
        """The changes of rates, the largest first, and then those of counts."""
        return sorted(
            self.changes, key=lambda change: (METRICS[change.metric].is_count, -change.size)
        )

    @property
    def cause(self) -> Cause | None:
        """The cause whose share of the error grew most, or None if none grew."""
        earlier = self.before.causes if self.before and self.state is State.WORSE else {}
        now = self.after.causes
        growth = {cause: now.get(cause, 0) - earlier.get(cause, 0) for cause in CAUSES}
        largest = max(CAUSES, key=growth.__getitem__)
        return largest if growth[largest] > 0 else None


@dataclass(frozen=True)
class Outcome:
    verdicts: list[Verdict]
    # Why the run, or a part of it, cannot be compared with the baseline.
    obstacles: list[str]
    # Such as "pypdf 6.5.0 → 6.6.0", for each extractor or dependency whose version moved.
    upgrades: list[str] = field(default_factory=list)
    # The gated metrics that only the run or only the baseline has at all.
    unmeasured: list[str] = field(default_factory=list)
    means: list[MeanChange] = field(default_factory=list)
    gaps: Gaps = field(default_factory=Gaps)
    # True if the run and the baseline were scored under different versions of the rules.
    has_mixed_rules: bool = False

    @property
    def regressions(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_regression]

    @property
    def improvements(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.state in _IMPROVEMENTS]

    @property
    def is_incomplete(self) -> bool:
        return bool(self.obstacles) or self.gaps.has_unchecked_results

    @property
    def exit_code(self) -> int:
        return REGRESSION if self.regressions else NOT_COMPARABLE if self.is_incomplete else 0
