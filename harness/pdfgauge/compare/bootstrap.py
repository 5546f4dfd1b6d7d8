"""Intervals by a paired bootstrap over source texts.

Fixtures of one text share their errors, so whole texts are drawn, never single documents, and
every backend sees the same draws.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

import numpy as np
import numpy.typing as npt

MIN_SOURCES = 8

Values = npt.NDArray[np.float64]

_DRAWS = 4000
_MAX_AT_ONCE = 1_000_000
_SEED = 0
_CONFIDENCE = 0.95


def resampled_means(values: Mapping[str, Values], sources: Sequence[str]) -> dict[str, Values]:
    """Return each backend's mean in each draw. Its values and `sources` have one a document."""
    _, source_numbers, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(source_numbers, column) for column in values.values()])
    generator = np.random.default_rng(_SEED)
    count, means = len(sizes), []
    step = max(_MAX_AT_ONCE // count, 1)
    for done in range(0, _DRAWS, step):
        draws = min(step, _DRAWS - done)
        drawn = generator.integers(count, size=(draws, count)) + count * np.arange(draws)[:, None]
        times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        means.append(times @ sums / (times @ sizes)[:, None])
    return dict(zip(values, np.concatenate(means).T, strict=True))


def interval(draws: npt.ArrayLike, sources: int) -> tuple[float, float]:
    """Return the expanded percentile interval; the plain one is too narrow with few sources."""
    # Imported late, since scipy is slow to load and small runs have no intervals.
    from scipy.special import stdtrit

    student_t = float(stdtrit(sources - 1, (1 + _CONFIDENCE) / 2))
    tail = NormalDist().cdf(-math.sqrt(sources / (sources - 1)) * student_t)
    low, high = np.quantile(np.asarray(draws, dtype=float), [tail, 1 - tail])
    return float(low), float(high)
