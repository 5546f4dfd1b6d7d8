"""What an output has in place of what a failed assertion asks for."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from markupsafe import Markup
from rapidfuzz import fuzz

from pdfgauge.corpus.assertions import Assertion
from pdfgauge.report.site.excerpts import passage, quoted
from pdfgauge.scoring.assertions.cell_search import CellInContext, CellSearch
from pdfgauge.scoring.assertions.verdicts import Judge, judges
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.line_breaks import shortest_reading
from pdfgauge.scoring.normalization import NORMALIZED

SIDES = {"above": "above it", "below": "below it", "left": "to its left", "right": "to its right"}

# The nearest text is sought by its start, which bounds the work.
_MAX_PROBE = 64
_MIN_SIMILARITY = 70


def outcomes(failed: list[Assertion], comparison: Comparison) -> dict[Assertion, Markup]:
    """Return a sentence for each of these assertions that the scorer's own search fails."""
    if not comparison.output.text.strip():
        return dict.fromkeys(failed, Markup("The output is blank, which fails every assertion."))
    normalization = NORMALIZED[comparison.settings.profile]
    judge_of = judges(comparison.truth, comparison.output, normalization)
    explain = {"present": _missing, "absent": _unwanted, "order": _disorder, "cell": _wrong_cell}
    return {
        assertion: explain[assertion.kind](assertion, judge_of[assertion])
        for assertion in failed
        if not judge_of[assertion].holds(assertion)
    }


def _missing(assertion: Assertion, judge: Judge) -> Markup:
    if (assertion.first or assertion.last) and judge.holds(replace(assertion, first=0, last=0)):
        return Markup("It has that text only elsewhere.")
    wanted, text = assertion.texts[0], judge.marked_text
    nearest = fuzz.partial_ratio_alignment(wanted[:_MAX_PROBE], text, score_cutoff=_MIN_SIMILARITY)
    if not nearest:
        return Markup("It has nothing like that text.")
    found = _quoted_passage(text, nearest.dest_start, nearest.dest_start + len(wanted))
    return Markup("The nearest that it has is in {}.").format(found)


def _unwanted(assertion: Assertion, judge: Judge) -> Markup:
    end = judge.end_of(assertion)
    found = _quoted_passage(judge.marked_text, end - len(assertion.texts[0]), end)
    return Markup("It has that text in {}.").format(found)


def _disorder(assertion: Assertion, judge: Judge) -> Markup:
    texts = assertion.texts

    def fails_up_to(index: int) -> bool:
        return not judge.holds(replace(assertion, texts=texts[: index + 1]))

    index = bisect_left(range(len(texts)), True, key=fails_up_to)
    if judge.holds(alone := replace(assertion, texts=(texts[index],))):
        pair = quoted(texts[index]), quoted(texts[index - 1])
        return Markup("It has {}, but not after {}.").format(*pair)
    return Markup("It lacks {}. {}").format(quoted(texts[index]), _missing(alone, judge))


def _wrong_cell(assertion: Assertion, judge: Judge) -> Markup:
    if not judge.cells.has_tables:
        return Markup("It has no table there." if assertion.page else "It has no table.")
    return Markup(" ").join(_cell_facts(assertion, judge.cells))


def _cell_facts(assertion: Assertion, cells: CellSearch) -> Iterator[Markup]:
    if assertion.under and assertion.beside:
        found = [cell.text for cell in islice(cells.in_place(assertion), 2)]
        # Where two cells fit the head and the label, the assertion names no one place.
        if len(found) == 1:
            yield Markup("That place has {}.").format(quoted(found[0]) if found[0] else "no text")
    if not (cell := next(cells.with_text(assertion), None)):
        yield Markup("No cell has just that text.")
    else:
        yield Markup("A cell with that text is {}.").format(Markup(", ").join(_whereabouts(cell)))


def _whereabouts(cell: CellInContext) -> Iterator[Markup]:
    yield "under " + (quoted(" / ".join(cell.heads)) if cell.heads else Markup("no head"))
    yield "beside " + quoted(cell.labels[0]) if cell.labels else Markup("alone in its row")
    for side, texts in cell.neighbours.items():
        text = " ".join(texts).strip()
        yield Markup("with {} {}").format(quoted(text) if text else "nothing", SIDES[side])


def _quoted_passage(marked: str, start: int, end: int) -> Markup:
    return quoted(shortest_reading(passage(marked, start, end)))
