"""Which of a truth's assertions an output fails."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from pdfgauge.corpus.assertions import Assertion, labelled
from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.assertions.cell_search import CellSearch, sought_texts
from pdfgauge.scoring.assertions.text_search import TextSearch
from pdfgauge.scoring.line_breaks import LoneLines
from pdfgauge.scoring.normalization import Normalization
from pdfgauge.scoring.output import Output, page_of
from pdfgauge.scoring.structure.canonical_texts import CanonicalTexts
from pdfgauge.text.fast_replacement import Replacer

_unify_dashes = Replacer(dict.fromkeys("‐‑‒–—―−", "-"))


def failed_assertions(truth: Truth, output: Output, normalization: Normalization) -> list[str]:
    """Return the labels of the assertions that fail."""
    judge_of = judges(truth, output, normalization)
    failed = {assertion for assertion, judge in judge_of.items() if not judge.holds(assertion)}
    return [label for label, assertion in labelled(truth.assertions).items() if assertion in failed]


def judges(truth: Truth, output: Output, normalization: Normalization) -> dict[Assertion, "Judge"]:
    """Return the judge of each of the truth's assertions."""
    # Where Markdown leaves a spelling open, the assertions decide it, as a truth does for `cer`.
    spelt = "\n".join(text for assertion in truth.assertions for text in assertion.all_texts)
    output = Output.read(output.raw, Truth(spelt), markdown=output.parsed is not None)
    groups: dict[tuple[int, bool, bool], list[Assertion]] = defaultdict(list)
    for assertion in truth.assertions:
        groups[assertion.page, assertion.ignore_case, assertion.ignore_dashes].append(assertion)
    judge_of: dict[Assertion, Judge] = {}
    for group in groups.values():
        judge = Judge(group, truth, output, _loosened(normalization, group[0]), spelt)
        judge_of |= dict.fromkeys(group, judge)
    return judge_of


class Judge:
    """One reading of an output, for the assertions that share a page and a normalization."""

    def __init__(
        self,
        assertions: list[Assertion],
        truth: Truth,
        output: Output,
        normalization: Normalization,
        spelt: str,
    ) -> None:
        self._assertions, self._truth, self._output = assertions, truth, output
        self._normalization, self._spelt = normalization, spelt
        self._page = assertions[0].page
        self._text = page_of(output.text, self._page)

    def holds(self, assertion: Assertion) -> bool:
        if assertion.kind == "cell":
            return self.cells.holds(assertion)
        if assertion.kind == "absent":
            # Otherwise a backend that gives nothing would be the best at leaving things out.
            return bool(self._output.text.strip()) and not self.end_of(assertion)
        return bool(
            self.end_of(assertion)
            or (self._truth.optional and self._end_in(self._without_optional, assertion))
        )

    @property
    def marked_text(self) -> str:
        """The text that is searched, after clean-up and with its line breaks marked."""
        return self._whole.marked

    def end_of(self, assertion: Assertion) -> int:
        """Return where in `marked_text` the assertion's texts first end, or 0 if it lacks them."""
        return self._end_in(self._whole, assertion)

    def _end_in(self, search: TextSearch, assertion: Assertion) -> int:
        """Return where the texts end, each after the one before, or 0 if they are not there."""
        place, length = 0, len(search.marked)
        is_anywhere = not (assertion.first or assertion.last)
        for text in assertion.texts:
            wanted = self._normalization.mark_truth(self._normalization.lines(text))
            ends = (
                end
                for start, end in search.spans(wanted, assertion, place)
                if is_anywhere or end <= assertion.first or start >= length - assertion.last
            )
            if not (place := next(ends, 0)):
                break
        return place

    @cached_property
    def _whole(self) -> TextSearch:
        return self._search(self._normalization.lines(self._text, self._spelt))

    @cached_property
    def _without_optional(self) -> TextSearch:
        return self._search(self._normalization.unmarked(self._truth, self._text)[1])

    def _search(self, lines: str) -> TextSearch:
        return TextSearch(self._normalization.mark("", lines, LoneLines.FORGIVEN)[1])

    @cached_property
    def cells(self) -> CellSearch:
        cells = (assertion for assertion in self._assertions if assertion.kind == "cell")
        texts = (text for assertion in cells for text in sought_texts(assertion))
        tables = self._output.structure.tables
        if self._page and "\f" in self._output.text:
            tables = tuple(table for table in tables if table.page + 1 == self._page)
        return CellSearch(tables, CanonicalTexts(texts, self._truth.optional, self._normalization))


def _loosened(normalization: Normalization, assertion: Assertion) -> Normalization:
    def before_layout(text: str) -> str:
        text = normalization.before_layout(text)
        text = _unify_dashes(text) if assertion.ignore_dashes else text
        return text.casefold() if assertion.ignore_case else text

    return replace(normalization, before_layout=before_layout)
