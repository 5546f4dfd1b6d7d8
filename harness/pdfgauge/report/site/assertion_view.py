"""The assertions that an output fails, each in plain words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from pdfgauge.corpus.assertions import Assertion, AssertionKind, labelled
from pdfgauge.corpus.olmocr_tests import OLMOCR_LABEL, OlmocrTest, label_of
from pdfgauge.corpus.truth import Truth
from pdfgauge.report.site.assertion_outcomes import SIDES, outcomes
from pdfgauge.report.site.excerpts import quoted
from pdfgauge.report.site.score_row import Row
from pdfgauge.runs.folder_layout import FAILED, split_labels
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.text.display import count

_MAX_LISTED = 20


class Failure(NamedTuple):
    label: str
    # These are empty for a private document, and `outcome` also where it cannot be said.
    name: str
    expected: Markup
    outcome: Markup


@dataclass(frozen=True)
class AssertionView:
    summary: str
    failures: list[Failure]
    left_out: int


def assertion_view(
    row: Row, truth: Truth | None, comparison: Comparison | None
) -> AssertionView | None:
    """Return the view, if the result has assertions. The comparison adds what the output has."""
    labels = split_labels(row[FAILED])
    if not (summary := " ".join(_tallies(row, labels))):
        return None
    listed = labels[:_MAX_LISTED]
    if truth and listed:
        failures = list(_failures(listed, truth, comparison))
    else:
        failures = [Failure(label, "", Markup(), Markup()) for label in listed]
    return AssertionView(summary, failures, len(labels) - len(listed))


def _tallies(row: Row, labels: list[str]) -> Iterator[str]:
    tests = sum(label.startswith(OLMOCR_LABEL) for label in labels)
    for noun, rate, failed in (
        ("assertion", row["pass_rate"], len(labels) - tests),
        ("olmOCR-bench test", row["olmocr_pass_rate"], tests),
    ):
        if rate == 1:
            yield f"No {noun} failed."
        elif failed and rate < 1:
            # The rate gives the total, so that a private document's truth need not be read.
            yield f"{failed:,} of {count(round(failed / (1 - rate)), noun)} failed."


def _failures(labels: list[str], truth: Truth, comparison: Comparison | None) -> Iterator[Failure]:
    own = labelled(truth.assertions)
    tests = {label_of(index): test for index, test in enumerate(truth.olmocr_tests)}
    failed = [own[label] for label in labels if label in own]
    outcome_of = outcomes(failed, comparison) if failed and comparison else {}
    for label in labels:
        if assertion := own.get(label):
            outcome = outcome_of.get(assertion, Markup())
            yield Failure(label, assertion.name, _expected(assertion), outcome)
        elif test := tests.get(label):
            yield Failure(label, test.id, _expected_by_olmocr(test), Markup())


def _expected(assertion: Assertion) -> Markup:
    texts = _joined(", then ", assertion.texts)
    if assertion.kind == "cell":
        parts = [Markup("A table should have the cell ") + texts]
        for word, wanted in (("under", assertion.under), ("beside", assertion.beside)):
            parts += [f" {word} " + _joined(" and ", wanted)] if wanted else []
        parts += [
            Markup(", with {} {}").format(quoted(text), SIDES[side])
            for side, text in assertion.neighbours.items()
        ]
    else:
        verb = "should not have" if assertion.kind == "absent" else "should have"
        parts = [f"The output {verb} " + texts]
    return Markup().join([*parts, *_conditions(assertion), "."])


def _conditions(assertion: Assertion) -> Iterator[str]:
    ends = {"first": assertion.first, "last": assertion.last}
    if places := [f"its {end} {count(size, 'character')}" for end, size in ends.items() if size]:
        yield f" in {' or '.join(places)}"
    if assertion.page:
        yield f" on page {assertion.page}"
    if assertion.ignore_case:
        yield ", in any letter case"
    if assertion.max_edits:
        yield f", give or take {count(assertion.max_edits, 'character')}"


def _expected_by_olmocr(test: OlmocrTest) -> Markup:
    """Word a test of olmOCR-bench as the assertion that asks the same."""
    if test.type == "baseline" and test.max_length is not None:
        return Markup("The page should come out blank, or nearly so.")
    if test.type == "baseline":
        return Markup("The page should have text, with no endless repeat or disallowed character.")
    texts = {"table": (test.cell,), "order": (test.before, test.after)}
    kinds: dict[str, AssertionKind] = {"table": "cell", "order": "order", "absent": "absent"}
    assertion = Assertion(
        kinds.get(test.type, "present"),
        texts.get(test.type, (test.text,)),
        under=(test.top_heading,) if test.top_heading else (),
        beside=(test.left_heading,) if test.left_heading else (),
        above=test.up,
        below=test.down,
        left=test.left,
        right=test.right,
        max_edits=test.max_diffs,
        ignore_case=not test.case_sensitive,
        first=test.first_n,
        last=test.last_n,
        page=test.page,
    )
    return _expected(assertion)


def _joined(separator: str, texts: Iterable[str]) -> Markup:
    return Markup(separator).join(map(quoted, texts))
