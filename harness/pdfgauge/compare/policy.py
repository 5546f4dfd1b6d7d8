"""How much worse a result may get, and how bad it may be."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pdfgauge.errors import InputError
from pdfgauge.scoring.metrics.registry import METRICS

# One wrong digit is only 0.0016 of a page, so values and rows may not fall at all.
DEFAULT_TOLERANCES = {"cer": 0.002, "cer_strict": 0.002, "value_recall": 0.0, "row_recall": 0.0}


def is_recall(metric: str) -> bool:
    """Whether more is better."""
    return metric.endswith("_recall")


@dataclass(frozen=True)
class Policy:
    tolerances: Mapping[str, float]
    # The worst value allowed: a ceiling for an error rate, a floor for a recall.
    limits: Mapping[str, float]

    @classmethod
    def from_settings(
        cls,
        tolerance: Mapping[str, float] | None = None,
        ignore: Iterable[str] = (),
        ceiling: Mapping[str, float] | None = None,
        floor: Mapping[str, float] | None = None,
    ) -> "Policy":
        _check("tolerance", tolerance or {}, METRICS)
        _check("ignore", dict.fromkeys(ignore, 0), METRICS)
        _check("ceiling", ceiling or {}, [each for each in METRICS if not is_recall(each)])
        _check("floor", floor or {}, list(filter(is_recall, METRICS)))
        tolerances = {**DEFAULT_TOLERANCES, **(tolerance or {})}
        return cls(
            {metric: value for metric, value in tolerances.items() if metric not in ignore},
            {**(ceiling or {}), **(floor or {})},
        )


def _check(setting: str, values: Mapping[str, float], allowed: Iterable[str]) -> None:
    for metric, value in values.items():
        if metric not in allowed:
            raise InputError(f"{setting}: cannot take {metric!r}; choose from {', '.join(allowed)}")
        if not 0 <= value < math.inf:
            raise InputError(f"{setting}: {metric} must be a number that is 0 or more")
