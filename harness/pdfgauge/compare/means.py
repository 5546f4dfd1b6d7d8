"""The change in each backend's means between a baseline and a run."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from statistics import fmean

from pdfgauge.compare.baseline import DECIMALS, Entry
from pdfgauge.scoring.metrics.registry import METRICS


@dataclass(frozen=True)
class MeanChange:
    """A backend's mean of one metric, over the results that have it on both sides."""

    backend: str
    metric: str
    results: int
    before: float
    after: float


def mean_changes(
    compared: Iterable[tuple[str, Entry, Entry]], metrics: Collection[str]
) -> list[MeanChange]:
    """Return the means of (backend, before, after) results, by backend and then by metric."""
    pairs = defaultdict(list)
    for backend, before, after in compared:
        for metric in metrics:
            if (old := before.range_of(metric)) and (new := after.range_of(metric)):
                pairs[backend, metric].append((old, new))
    changes = []
    for backend, metric in sorted(pairs, key=lambda key: (key[0], list(METRICS).index(key[1]))):
        earlier, later = zip(*pairs[backend, metric], strict=True)
        means = (_capped_mean(ranges, METRICS[metric].cap) for ranges in (earlier, later))
        changes.append(MeanChange(backend, metric, len(earlier), *means))
    return changes


def _capped_mean(ranges: Iterable[tuple[float, float]], cap: float) -> float:
    """Return the mean, in which a result that varies counts as the middle of its range."""
    return round(fmean(min(end, cap) for ends in ranges for end in ends), DECIMALS)
