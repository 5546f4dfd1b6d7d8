"""Formatting of numbers and conclusions that the terminal and the report share."""

import math
from collections.abc import Iterator

from pdfgauge.compare.bootstrap import MIN_SOURCES
from pdfgauge.compare.ranking import Ranking, Standing
from pdfgauge.runs.store import Run
from pdfgauge.text.display import some_of

APART = "Ours, not ranked, since it was tuned to the built-in documents"
_MAX_DOCUMENTS_NAMED = 10
_KINDS = {
    "text": "PDFs with a text layer",
    "scan": "Scans",
    "web": "Web pages",
    "unrecoverable": "PDFs whose text layer cannot yield the truth",
}


def kind_title(kind: str) -> str:
    return _KINDS.get(kind, kind)


def figure(value: float | None, decimals: int = 3) -> str:
    return "-" if value is None or math.isnan(value) else f"{value:z.{decimals}f}"


def milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else figure(1000 * seconds, 1 if seconds < 0.01 else 0)


def interval(standing: Standing) -> str:
    return "-".join(map(figure, standing.interval or ())) or "-"


def conclusions(run: Run, ranking: Ranking) -> Iterator[str]:
    if len(ranking.standings) > 1:
        yield _winner(run, ranking)
    if ranking.unranked:
        names = ", ".join(map(run.title, ranking.unranked))
        yield f"Not ranked, since some of these documents are unsupported: {names}."


def truth_warnings(run: Run) -> Iterator[str]:
    """Yield a warning if some truths look incomplete, since every output is far longer."""
    scores = run.scores
    with_text = scores[(scores["status"] == "ok") & (scores["cause_missing"] < 1)]
    surplus = with_text["cause_extra"] + with_text["cause_duplicated"]
    least = surplus.groupby(with_text["document"]).min()
    if names := list(least.index[least > 1]):
        yield (
            "The truth is under half as long as every output, so it may be incomplete: "
            f"{some_of(names, _MAX_DOCUMENTS_NAMED)}."
        )


def _winner(run: Run, ranking: Ranking) -> str:
    if not ranking.has_intervals:
        return f"Too few source texts for an interval (under {MIN_SOURCES}): no winner is named."
    leader, *others = map(run.title, ranking.contenders)
    if ranking.winner:
        return f"Winner: {leader}, ahead of every other in a paired 95% interval."
    return f"No winner: these documents cannot tell {leader} from {', '.join(others)}."
