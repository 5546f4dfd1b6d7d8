"""The causes among which an output's strict character error rate is divided."""

from typing import Literal, get_args

Cause = Literal[
    "invisible",
    "forms",
    "reversed",
    "order",
    "spacing",
    "unmapped",
    "duplicated",
    "missing",
    "extra",
    "misread",
]
CAUSES: tuple[Cause, ...] = get_args(Cause)
