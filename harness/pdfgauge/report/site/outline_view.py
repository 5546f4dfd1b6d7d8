"""The headings of a truth beside those of an output, as `heading_f1` matches and judges them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from markupsafe import Markup

from pdfgauge.model.structure import Heading
from pdfgauge.report.site.excerpts import excerpt, row_runs
from pdfgauge.scoring.structure.outline import OutlineComparison

_MAX_ROWS = 30

Verdict = Literal["found", "wrong depth", "missed", "invented"]


class OutlineRow(NamedTuple):
    truth: Heading | None
    output: Heading | None
    verdict: Verdict

    @property
    def sides(self) -> list[tuple[int, Markup] | None]:
        """The level and the text of the truth's heading, and of the output's."""
        return [(side.level, excerpt(side.text)) if side else None for side in self[:2]]


@dataclass(frozen=True)
class OutlineView:
    summary: str
    # A number stands for so many rows that are left out.
    rows: list[OutlineRow | int]


def outline_view(outline: OutlineComparison) -> OutlineView:
    rows = _rows(outline)
    counts = Counter(row.verdict for row in rows)
    summary = ", ".join(
        f"{counts[verdict]:,} {verdict.replace('wrong', 'at the wrong')}"
        for verdict in get_args(Verdict)
        if counts[verdict]
    )
    if not outline.truth:
        summary += ". The truth has no headings, so heading F1 is not measured"
    summary += "."
    if outline.at_wrong_level:
        summary += f" Only relative depth counts, and most headings agree on this: {_levels(rows)}."
    wanted = (index for index, row in enumerate(rows) if row.verdict != "found")
    shown: list[OutlineRow | int] = []
    for run, is_shown in row_runs(len(rows), wanted, _MAX_ROWS):
        shown += rows[run.start : run.stop] if is_shown else [len(run)]
    return OutlineView(summary, shown)


def _levels(rows: list[OutlineRow]) -> str:
    """Return the mapping of levels that the headings at the right depth follow."""
    mapping = {
        (own.level, other.level)
        for own, other, verdict in rows
        if own and own.level and other and verdict == "found"
    }
    return ", ".join(f"H{own} came out as H{other}" for own, other in sorted(mapping))


def _rows(outline: OutlineComparison) -> list[OutlineRow]:
    """Return the truth's headings in order, and each invented one after the found one before it."""
    stands_for = {there: here for here, there in outline.matches.items()}
    added, at_wrong_level = set(outline.added_at), set(outline.at_wrong_level)
    invented_after = defaultdict(list)
    last_found = -1
    for there, heading in enumerate(outline.output):
        last_found = stands_for.get(there, last_found)
        if there in added:
            invented_after[last_found].append(OutlineRow(None, heading, "invented"))
    rows = invented_after[-1]
    for here, heading in enumerate(outline.truth):
        if here in outline.matches:
            pair = heading, outline.output[outline.matches[here]]
            rows.append(OutlineRow(*pair, "wrong depth" if pair in at_wrong_level else "found"))
        else:
            rows.append(OutlineRow(heading, None, "missed"))
        rows += invented_after[here]
    return rows
