"""Intervals over source texts: by a bootstrap, or with many texts by its normal limit.

Fixtures of one text share their errors, so whole texts are drawn, never single documents, and
every backend sees the same draws. The report's explorer_intervals.js gives the same intervals.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

import numpy as np
import numpy.typing as npt

MIN_SOURCES = 8
# With more texts the normal interval is nearly the same, and a browser could not draw in time.
MAX_RESAMPLED_SOURCES = 200
DRAWS = 4000
SEED = 0
TAIL = 0.025
NORMAL_QUANTILE = NormalDist().inv_cdf(1 - TAIL)

Values = npt.NDArray[np.float64]
Sizes = npt.NDArray[np.intp]
Interval = tuple[float, float]


def sums_by_source(
    values: Mapping[str, Values], sources: Sequence[str]
) -> tuple[dict[str, Values], Sizes]:
    """Return each backend's sum for each text, and the texts' numbers of documents.

    A backend's values and `sources` have one item a document.
    """
    _, numbers, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    sums = {name: np.asarray(np.bincount(numbers, own), float) for name, own in values.items()}
    return sums, sizes


def intervals_of(sums: Mapping[str, Values], sizes: Sizes) -> dict[str, Interval]:
    """Return the interval of each backend's mean."""
    if (count := len(sizes)) > MAX_RESAMPLED_SOURCES:
        return {name: _normal_interval(own, sizes) for name, own in sums.items()}
    drawn = np.random.default_rng(SEED).integers(count, size=(DRAWS, count))
    drawn += count * np.arange(DRAWS)[:, None]
    times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
    means = times @ np.column_stack(list(sums.values())) / (times @ sizes)[:, None]
    tail = tail_share(count)
    lows, highs = np.quantile(means, [tail, 1 - tail], axis=0).tolist()
    return dict(zip(sums, zip(lows, highs, strict=True), strict=True))


def tail_share(sources: int) -> float:
    """Return the share of draws beyond each end of the expanded percentile interval.

    The plain interval, with 2.5% beyond each end, is too narrow with few sources.
    """
    # Imported late, since scipy is slow to load and small runs have no intervals.
    from scipy.special import stdtrit

    student_t = float(stdtrit(sources - 1, 1 - TAIL))
    return NormalDist().cdf(-math.sqrt(sources / (sources - 1)) * student_t)


def _normal_interval(sums: Values, sizes: Sizes) -> Interval:
    """Return the interval by the cluster-robust standard error, within the texts' own means."""
    mean, count, means = sums.sum() / sizes.sum(), len(sizes), sums / sizes
    squares = ((sums - mean * sizes) ** 2).sum()
    margin = NORMAL_QUANTILE * math.sqrt(squares * count / (count - 1)) / sizes.sum()
    return float(max(mean - margin, means.min())), float(min(mean + margin, means.max()))
