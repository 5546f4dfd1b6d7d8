"""The gate's policy: how much worse each metric may get, and its absolute limits."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pdfgauge.errors import InputError
from pdfgauge.scoring.metrics.registry import METRICS

DEFAULT_TOLERANCES = {
    name: metric.tolerance for name, metric in METRICS.items() if metric.tolerance is not None
}


@dataclass(frozen=True)
class Policy:
    tolerances: Mapping[str, float]
    # The worst value allowed: a ceiling for an error rate, a floor for a recall.
    limits: Mapping[str, float]

    @classmethod
    def from_settings(
        cls,
        tolerance: Mapping[str, float] = {},
        ignore: Iterable[str] = (),
        ceiling: Mapping[str, float] = {},
        floor: Mapping[str, float] = {},
    ) -> "Policy":
        _check("tolerance", tolerance, METRICS)
        _check("ignore", dict.fromkeys(ignore, 0), METRICS)
        with_floor = [name for name, metric in METRICS.items() if metric.higher_is_better]
        _check("ceiling", ceiling, [name for name in METRICS if name not in with_floor])
        _check("floor", floor, with_floor)
        tolerances = {**DEFAULT_TOLERANCES, **tolerance}
        gated = {metric: value for metric, value in tolerances.items() if metric not in ignore}
        return cls(gated, {**ceiling, **floor})


def _check(setting: str, values: Mapping[str, float], allowed: Iterable[str]) -> None:
    for metric, value in values.items():
        if metric not in allowed:
            raise InputError(f"{setting}: cannot take {metric!r}; choose from {', '.join(allowed)}")
        if not 0 <= value < math.inf:
            raise InputError(f"{setting}: {metric} must be a number that is 0 or more")
