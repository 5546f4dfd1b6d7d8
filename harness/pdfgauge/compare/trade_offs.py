"""Accuracy against time and against money: the Pareto front of a ranking."""

from collections.abc import Callable
from operator import attrgetter

from pdfgauge.compare.ranking import Ranking, Standing

Expense = Callable[[Standing], float | None]
TIME: Expense = attrgetter("seconds_per_page")
COST: Expense = attrgetter("usd_per_1000_pages")


def unbeaten(ranking: Ranking, expense: Expense) -> list[str]:
    """Return the backends for which no other is as good on both counts and better on one.

    Backends that are shown apart, or whose expense is unknown, neither beat nor are returned.
    """
    sign = -1 if ranking.metric.higher_is_better else 1
    points = {
        standing.backend: (sign * standing.mean, spent)
        for standing in ranking.standings
        if (spent := expense(standing)) is not None
    }
    if len(points) < 2 or ranking.is_circular:
        return []
    return [
        backend
        for backend, own in points.items()
        if not any(
            other != own and other[0] <= own[0] and other[1] <= own[1] for other in points.values()
        )
    ]
