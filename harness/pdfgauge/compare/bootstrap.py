"""Paired intervals over source texts: by a bootstrap, or with many texts by its normal limit.

Fixtures of one text share their errors, so whole texts are drawn, never single documents, and
every backend sees the same draws. The report's explorer_intervals.js gives the same intervals.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import NormalDist

import numpy as np
import numpy.typing as npt

MIN_SOURCES = 8
# With more texts the normal interval is nearly the same, and a browser could not draw in time.
MAX_RESAMPLED_SOURCES = 200
DRAWS = 4000
SEED = 0
_UPPER_END = 0.975
NORMAL_QUANTILE = NormalDist().inv_cdf(_UPPER_END)

Values = npt.NDArray[np.float64]
Interval = tuple[float, float]


def paired_samples(
    values: Mapping[str, Values], sources: Sequence[str]
) -> tuple[dict[str, Values], Callable[[Values], Interval]]:
    """Return a sample for each backend, and the function that turns a sample into its interval.

    The difference of two samples is the sample of the gap between their backends. A backend's
    values and `sources` have one item a document.
    """
    _, source_numbers, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(source_numbers, column) for column in values.values()])
    if (count := len(sizes)) > MAX_RESAMPLED_SOURCES:
        return dict(zip(values, sums.T, strict=True)), partial(_normal_interval, sizes=sizes)
    drawn = np.random.default_rng(SEED).integers(count, size=(DRAWS, count))
    drawn += count * np.arange(DRAWS)[:, None]
    times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    means = times @ sums / (times @ sizes)[:, None]
    return dict(zip(values, means.T, strict=True)), partial(_percentiles, tail=tail_share(count))


def tail_share(sources: int) -> float:
    """Return the share of draws beyond each end of the expanded percentile interval.

    The plain interval, with 2.5% beyond each end, is too narrow with few sources.
    """
    # Imported late, since scipy is slow to load and small runs have no intervals.
    from scipy.special import stdtrit

    student_t = float(stdtrit(sources - 1, _UPPER_END))
    return NormalDist().cdf(-math.sqrt(sources / (sources - 1)) * student_t)


def _percentiles(means: Values, tail: float) -> Interval:
    low, high = np.quantile(means, [tail, 1 - tail])
    return float(low), float(high)


def _normal_interval(sums: Values, sizes: npt.NDArray[np.intp]) -> Interval:
    """Return the interval by the cluster-robust standard error, within the texts' own means."""
    mean, count, means = sums.sum() / sizes.sum(), len(sizes), sums / sizes
    squares = ((sums - mean * sizes) ** 2).sum()
    margin = NORMAL_QUANTILE * math.sqrt(squares * count / (count - 1)) / sizes.sum()
    return float(max(mean - margin, means.min())), float(min(mean + margin, means.max()))
