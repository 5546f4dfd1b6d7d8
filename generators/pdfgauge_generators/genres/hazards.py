"""The hazards that a suite can name: situations in which extractors are known to go wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from selectolax.lexbor import LexborNode

NO_HAZARD = "none"


@dataclass(frozen=True)
class Hazard:
    # Changes the document's root before its truth is taken, or raises UnsuitableError.
    prepare: Callable[[LexborNode, Random], None] = lambda root, random: None
    # Changes the rendered PDF, given with the document's root.
    apply: Callable[[bytes, LexborNode], bytes] = lambda pdf, root: pdf


HAZARDS = {NO_HAZARD: Hazard()}
