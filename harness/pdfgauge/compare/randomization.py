"""Whether a gap between two backends is proven, by a paired randomization test over source texts.

Were the backends equally good, each text's gap would be as likely with the other sign. A bootstrap
of the gap is too generous, since most texts tie or nearly so. The report has the same test in
explorer_intervals.js.
"""

import math
from functools import cache

import numpy as np

from pdfgauge.compare.bootstrap import (
    DRAWS,
    MAX_RESAMPLED_SOURCES,
    NORMAL_QUANTILE,
    SEED,
    TAIL,
    Values,
)

# A smaller gap comes from summing in another order.
LEAST_GAP = 1e-9


def is_proven(gaps: Values) -> bool:
    """Return True if the gaps, one a text, add up to more than chance would give."""
    gaps = gaps[abs(gaps) > LEAST_GAP]
    if len(gaps) > MAX_RESAMPLED_SOURCES:
        return bool(gaps.sum() > NORMAL_QUANTILE * math.sqrt(gaps @ gaps))
    # Turning some gaps round gives as large a sum if those gaps add up to nothing or less.
    as_large = gaps @ _flips()[: len(gaps)] < LEAST_GAP
    return bool(as_large.mean() < TAIL)


@cache
def _flips() -> Values:
    """Return texts × draws, with 1 where the draw turns the text's gap round."""
    words = np.random.PCG64(SEED).random_raw(MAX_RESAMPLED_SOURCES * DRAWS // 64)
    bits = np.unpackbits(words.astype("<u8").view(np.uint8), bitorder="little")
    return bits.reshape(-1, DRAWS).astype(np.float64)
