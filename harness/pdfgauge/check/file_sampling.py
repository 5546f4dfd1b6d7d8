"""The sample of a large folder: the order in which files are read, and when to stop.

The rule is a sequential test by betting, for sampling without replacement (Waudby-Smith and Ramdas,
"Estimating means of bounded random variables by betting"). It holds for any distribution of the
losses, however often it is asked.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, log

from pdfgauge.backends.fingerprints import digest_of

# A folder with no more files than this is read whole.
MAX_UNSAMPLED = 100
FILES_A_ROUND = 20
# Even where there is no choice, the confidence and the usual findings need so many files.
MIN_SAMPLE = 40
# At most so often is the advice more than the margin behind the best, in mean loss over all files.
RISK, MARGIN = 0.05, 0.05

_SEED = 1
# The share of its capital that a bettor stakes on each file, and its share of the first capital.
# The bold one wins soonest where the backends are alike, the wary one where they differ widely.
_BETTORS = {0.95: 0.8, 0.25: 0.2}


def in_random_order(names: Iterable[str]) -> list[str]:
    """Shuffle the names by a seeded hash, so that new files leave the others in their order."""
    return sorted(names, key=lambda name: digest_of(_SEED, name))


def is_settled(leader: str, losses: Mapping[str, Sequence[float]], population: int) -> bool:
    """True if the files that were not read are unlikely to put any backend well ahead of `leader`.

    Each backend has a loss for each file that was read, in the order of reading.
    """
    rivals = [label for label in losses if label != leader]
    # A wrong stop means that one of the others passed this test against the true best.
    return len(losses[leader]) >= MIN_SAMPLE and all(
        _is_not_behind(losses[leader], losses[rival], population, RISK / len(rivals))
        for rival in rivals
    )


def _is_not_behind(
    own: Sequence[float], rival: Sequence[float], population: int, risk: float
) -> bool:
    """True if the losses refute that `own` is worse than `rival` by the margin or more."""
    log_capitals = {stake: log(share) for stake, share in _BETTORS.items()}
    # A lead is shifted to lie between 0 and 2. If it were worse, they would add up to at most this.
    left = population * (1 - MARGIN)
    for done, (own_loss, rival_loss) in enumerate(zip(own, rival, strict=True)):
        lead, expected = 1 + min(max(rival_loss - own_loss, -1), 1), left / (population - done)
        if (left := left - lead) <= 0:
            return True
        for stake in log_capitals:
            log_capitals[stake] += log(1 + stake * (lead / expected - 1))
        if sum(map(exp, log_capitals.values())) >= 1 / risk:
            return True
    return False
