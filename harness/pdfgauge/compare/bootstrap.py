"""Intervals by a paired bootstrap over source texts.

Fixtures of one text share their errors, so whole texts are drawn, never single documents, and
every backend sees the same draws.
"""

import math
from statistics import NormalDist

import numpy as np
import numpy.typing as npt
import pandas as pd

MIN_SOURCES = 8

_DRAWS = 4000
_MAX_AT_ONCE = 1_000_000
_SEED = 0
_CONFIDENCE = 0.95


def resampled_means(values: pd.DataFrame, sources: "pd.Series[str]") -> pd.DataFrame:
    """Resample a table of documents × backends, and return its means as draws × backends."""
    by_source = values.groupby(sources)
    sums, sizes = by_source.sum().to_numpy(), by_source.size().to_numpy()
    generator = np.random.default_rng(_SEED)
    count, means = len(sizes), []
    step = max(_MAX_AT_ONCE // count, 1)
    for done in range(0, _DRAWS, step):
        draws = min(step, _DRAWS - done)
        drawn = generator.integers(count, size=(draws, count)) + count * np.arange(draws)[:, None]
        times = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        means.append(times @ sums / (times @ sizes)[:, None])
    return pd.DataFrame(np.concatenate(means), columns=values.columns)


def interval(draws: npt.ArrayLike, sources: int) -> tuple[float, float]:
    """Return the expanded percentile interval; the plain one is too narrow with few sources."""
    # Imported late, since scipy is slow to load and small runs have no intervals.
    from scipy.special import stdtrit

    student_t = float(stdtrit(sources - 1, (1 + _CONFIDENCE) / 2))
    tail = NormalDist().cdf(-math.sqrt(sources / (sources - 1)) * student_t)
    low, high = np.quantile(np.asarray(draws, dtype=float), [tail, 1 - tail])
    return float(low), float(high)
