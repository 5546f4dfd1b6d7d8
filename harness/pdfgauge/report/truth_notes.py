"""What a table or a report says of the truths: their kinds, drafters, and reasons for doubt.

These notes name documents, and quote none of them.
"""

from collections import Counter
from collections.abc import Iterator

from pdfgauge.compare.ranking import Ranking
from pdfgauge.corpus.draft_record import DISPUTED, DRAFT, DRAFTED_BY, SAMPLE, UNCHANGED
from pdfgauge.runs.store import Run
from pdfgauge.text.display import count, printable, some_of

MAX_DOCUMENTS_NAMED = 10
_DOUBTS = {
    "copy": "truths that are the output of {backends}, and so favour it",
    "identical": "truths that are identical to the output of {backends}, where every other "
    "extractor has errors; unless a person checked them, they favour it",
    "marked": "truths with the marks of an extractor's output, such as a final form feed; unless "
    "a person corrected them, they favour that extractor",
    "unrelated": "truths that share almost nothing with any output, so they may be the wrong "
    "files, or no backend can read these",
}


def truth_counts(run: Run) -> Iterator[str]:
    """Yield a line on the kinds of truth of the user's own documents, if there are any."""
    kinds = Counter(entry.truth_kind for entry in run.record.documents if not entry.is_ours)
    if counts := [f"{number:,} {kind}" for kind, number in kinds.most_common()]:
        yield printable(f"Truths: {', '.join(counts)}.")


def truth_notes(run: Run, ranking: Ranking) -> Iterator[str]:
    if ranking.from_tags:
        yield (
            f"Truths from tags ({count(ranking.from_tags, 'document')}) take their characters from "
            "the text layer, so they cannot judge encodings."
        )
    yield from map(printable, _draft_notes(ranking))
    for doubt, names in ranking.doubts.items():
        reason = _DOUBTS[doubt.kind].format(backends=" and ".join(map(run.title, doubt.backends)))
        share = f"{len(names):,} of {ranking.documents + ranking.lacking:,}"
        yield printable(f"Warning: {reason} ({share}): {some_of(names, MAX_DOCUMENTS_NAMED)}.")


def drafters(ranking: Ranking) -> Counter[str]:
    """Return how many of the ranking's truths each backend drafted."""
    return Counter(tags[DRAFTED_BY] for tags in ranking.drafted.values())


def _draft_notes(ranking: Ranking) -> Iterator[str]:
    if counts := [f"{label} ({number:,})" for label, number in drafters(ranking).most_common()]:
        yield (
            f"Truths were drafted by {', '.join(counts)}. An error that was left in a draft "
            "favours the backend that wrote it."
        )
    if names := [name for name, tags in ranking.drafted.items() if tags.get(DRAFT) == UNCHANGED]:
        yield f"Warning: drafts saved with no correction: {some_of(names, MAX_DOCUMENTS_NAMED)}."
    if picked := sum(tags.get(SAMPLE) == DISPUTED for tags in ranking.drafted.values()):
        yield (
            f"`review` picked {count(picked, 'page')} on which backends disagree, so the gaps "
            "between them are wider here than on a usual page."
        )


def reservation(ranking: Ranking, backend: str) -> str:
    """Return what must be said wherever the backend is named the best, or "" if nothing must."""
    if own := sum(
        len(names) for doubt, names in ranking.doubts.items() if backend in doubt.backends
    ):
        return f" But {count(own, 'truth')} may be its own output."
    if drafted := drafters(ranking)[backend]:
        return f" But it drafted {count(drafted, 'truth')}."
    if marked := sum(
        len(names) for doubt, names in ranking.doubts.items() if doubt.kind == "marked"
    ):
        return f" But {count(marked, 'truth')} may be an extractor's output."
    return ""
