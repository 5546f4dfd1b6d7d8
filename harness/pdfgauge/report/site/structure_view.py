"""What a document's page shows of a result beyond its characters."""

import math
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.site.assertion_view import AssertionView, assertion_view
from pdfgauge.report.site.excerpts import quoted
from pdfgauge.report.site.order_view import OrderView, order_view
from pdfgauge.report.site.outline_view import OutlineView, outline_view
from pdfgauge.report.site.score_row import Row
from pdfgauge.report.site.table_view import TableView, table_view
from pdfgauge.runs.folder_layout import FAILED
from pdfgauge.runs.store import Run
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Settings

_DECIMALS = 3
_OTHER_SCORE = "They are not drawn, since today's scorer would give them another score."


@dataclass(frozen=True)
class ErrorSplit:
    """The CER as the sum of its parts, each rounded so that the sum holds as it is printed."""

    content: float
    order: float


@dataclass(frozen=True)
class StructureView:
    assertions: AssertionView | None
    split: ErrorSplit | None
    order: OrderView | None = None
    # The text that cuts a paragraph in two, at a cost that counts as order.
    interrupting: Markup | None = None
    # A sentence stands where there is nothing to draw.
    tables: TableView | str = ""
    outline: OutlineView | str = ""


def structure_view(run: Run, row: Row, truth: Truth | None) -> StructureView:
    """Return the view. `truth` is None for a private document, which gets only figures."""
    split = _split(row)
    if not (truth and row["status"] == "ok" and run.has_current_rules):
        return StructureView(assertion_view(row, truth, None), split)
    result = _Result(run, row, truth)
    has_order = split and split.order
    interrupting = result.comparison.normalized_placement.interrupting if has_order else ""
    return StructureView(
        assertion_view(row, truth, result.comparison if row[FAILED] else None),
        split,
        order_view(result.comparison, row["cer_unordered"]) if has_order else None,
        quoted(interrupting) if interrupting else None,
        result.tables(),
        result.outline(),
    )


def _split(row: Row) -> ErrorSplit | None:
    cer, content = (round(row[name], _DECIMALS) for name in ("cer", "cer_unordered"))
    is_measured = row["status"] == "ok" and cer > 0 and content <= cer
    return ErrorSplit(content, cer - content) if is_measured else None


@dataclass
class _Result:
    """A stored result, which is compared anew only where its scores show something to draw."""

    run: Run
    row: Row
    truth: Truth

    @cached_property
    def comparison(self) -> Comparison:
        raw = self.run.output(self.row["document"], self.row["backend"])
        output = Output.read(raw, self.truth, markdown=self._is_markdown)
        settings = Settings.named(self.run.record.profile, self.run.record.unit)
        return Comparison(self.truth, output, settings)

    def tables(self) -> TableView | str:
        teds, cell_recall = self.row["teds"], self.row["cell_recall"]
        if not (teds < 1 or cell_recall < 1 or self._has_finding("table-invented")):
            return "All are right." if teds == 1 else ""
        if self._has_finding("no-structure"):
            return "The output is plain text with no table, so there is no grid to compare."
        tables = self.comparison.tables
        if _is_same(teds, tables.teds) and _is_same(cell_recall, tables.cell_recall):
            return table_view(tables)
        return _OTHER_SCORE

    def outline(self) -> OutlineView | str:
        f1 = self.row["heading_f1"]
        # A truth of tables alone says nothing of headings.
        if not (f1 < 1 or (self.truth.is_whole and self._has_finding("body-as-headings"))):
            return "All are found, at the right depth." if f1 == 1 else ""
        if not self._is_markdown:
            return "The output is plain text, which marks none."
        outline = self.comparison.outline
        return outline_view(outline) if _is_same(f1, outline.f1) else _OTHER_SCORE

    @property
    def _is_markdown(self) -> bool:
        return self.run.backends[self.row["backend"]].writes_markdown

    def _has_finding(self, kind: str) -> bool:
        return kind in self.row["findings"].split()


def _is_same(stored: float, computed: float | None) -> bool:
    return math.isnan(stored) if computed is None else math.isclose(stored, computed)
