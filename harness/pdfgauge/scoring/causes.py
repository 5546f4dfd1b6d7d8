"""The names of the causes."""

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
