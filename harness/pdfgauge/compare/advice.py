"""Choosing the backends to recommend for a group of documents."""

import re
from dataclasses import dataclass

from pdfgauge.compare.policy import DEFAULT_TOLERANCES
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.runs.store import Run

# A text with every second character wrong is of no use to anyone.
UNREADABLE_CER = 0.5
# Without intervals, means tie where they differ by less than the gate's tolerance.
TIE = DEFAULT_TOLERANCES["cer"]
_PERMISSIVE = re.compile(r"MIT|ISC|Zlib|Unlicense|0BSD|BSD-\d-Clause|Apache-2\.0")


@dataclass(frozen=True)
class Advice:
    """The backends to recommend for a group of documents.

    `best` holds the leader and those tied with it, or nothing if no backend is usable, if the
    leader wrote the truths, or if ours leads for want of a rival.
    """

    best: list[Standing]
    best_permissive: Standing | None


def advise(run: Run, ranking: Ranking) -> Advice:
    if ranking.is_circular or is_ours_unopposed(run, ranking):
        return Advice([], None)
    usable = [standing for standing in ranking.standings if standing.cer < UNREADABLE_CER]
    if ranking.metric.higher_is_better:
        usable = [standing for standing in usable if standing.mean > 0]
    if ranking.has_intervals:
        # By a metric other than CER, the leader itself may be unusable.
        best = [standing for standing in usable if standing.backend in ranking.tied] or usable[:1]
    else:
        best = [standing for standing in usable if abs(standing.mean - usable[0].mean) < TIE]
    permissive = (row for row in usable if is_permissive(run.backends[row.backend].licence))
    return Advice(best, next(permissive, None))


def is_ours_unopposed(run: Run, ranking: Ranking) -> bool:
    # We chose the default backends, so that no other of them writes tables is no merit of ours.
    return ranking.is_unopposed and run.backends[ranking.order[0]].is_ours


def is_permissive(licence: str) -> bool:
    """Return True if an SPDX expression offers a permissive licence as one of its choices."""
    return any(_PERMISSIVE.fullmatch(choice) for choice in licence.split(" OR "))
