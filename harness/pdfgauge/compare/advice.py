"""Which backend to use for a group of documents."""

import re
from dataclasses import dataclass

from pdfgauge.compare.policy import DEFAULT_TOLERANCES
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.runs.store import Run

# A text with every second character wrong is of no use to anyone.
UNREADABLE = 0.5
# Without intervals, means tie where they differ by less than the gate's tolerance.
_TIE = DEFAULT_TOLERANCES["cer"]
_PERMISSIVE = re.compile(r"MIT|ISC|Zlib|Unlicense|0BSD|BSD-\d-Clause|Apache-2\.0")


@dataclass(frozen=True)
class Advice:
    """`best` is the leader and those tied with it. It is empty where none reads the documents."""

    best: list[Standing]
    best_permissive: Standing | None


def advise(run: Run, ranking: Ranking) -> Advice:
    usable = [each for each in ranking.standings if each.cer < UNREADABLE]
    if ranking.has_intervals:
        best = [each for each in usable if not each.is_behind_leader]
    else:
        best = [each for each in usable if each.cer - usable[0].cer < _TIE]
    permissive = (each for each in usable if is_permissive(run.backends[each.backend].licence))
    return Advice(best, next(permissive, None))


def is_permissive(licence: str) -> bool:
    """Whether an SPDX expression offers a choice that asks for no more than a notice."""
    return any(_PERMISSIVE.fullmatch(choice) for choice in licence.split(" OR "))
