"""The sections that chart accuracy against time and against cost."""

from collections.abc import Callable, Iterator, Sequence

from pdfgauge.compare.groups import Group
from pdfgauge.compare.ranking import Standing
from pdfgauge.compare.trade_offs import COST, TIME, Expense, unbeaten
from pdfgauge.report.price_notes import price_notes
from pdfgauge.report.site import charts, tables
from pdfgauge.report.site.addresses import kind_slug
from pdfgauge.report.site.blocks import Chart, DisplayCell, Section, Table, headings
from pdfgauge.runs.store import Run

_ABOUT_MARKS = (
    "A backend is marked as unbeaten if no other ranked one is as good on both counts and better "
    "on one. The marks go by the means alone, however close those are."
)


def trade_off_sections(run: Run, kinds: Sequence[Group]) -> Iterator[Section]:
    """Yield the sections on speed and on cost, with a chart for each kind of document."""

    def charts_of(
        name: str, expense: Expense, cell: Callable[[Standing], DisplayCell], axis: charts.Axis
    ) -> Iterator[Chart]:
        for kind in kinds:
            if (table := _table(run, kind, name, expense, cell, axis.title)).rows:
                svg = charts.scatter(
                    table, axis, higher_is_better=kind.usual.metric.higher_is_better
                )
                suffix = "" if kind is kinds[0] else f"-{kind_slug(kind.kind)}"
                yield Chart(name + suffix, svg, table)

    time = charts.Axis("ms a page", "faster", scale=1000)
    if drawn := list(charts_of("speed", TIME, tables.speed_cell, time)):
        yield Section("speed", "Speed", [_ABOUT_MARKS, *drawn])
    if run.has_prices:
        drawn = list(charts_of("cost", COST, tables.cost_cell, charts.Axis(tables.COST, "cheaper")))
        prices = Table("Prices", [], [], list(price_notes(run)))
        yield Section("cost", "Cost", [_ABOUT_MARKS, *drawn, prices])


def _table(
    run: Run,
    group: Group,
    name: str,
    expense: Expense,
    cell: Callable[[Standing], DisplayCell],
    title: str,
) -> Table:
    ranking, marked = group.usual, unbeaten(group.usual, expense)

    def row(standing: Standing) -> list[DisplayCell]:
        mark = charts.UNBEATEN if standing.backend in marked else charts.UNMARKED
        return [
            tables.backend_cell(run, standing.backend),
            cell(standing),
            tables.number(standing.mean),
            DisplayCell(mark if standing.rank else charts.NOT_RANKED),
        ]

    rows = [row(standing) for standing in ranking.shown if expense(standing) is not None]
    columns = headings("Backend", title, ranking.metric.title, "Unbeaten")
    return Table(f"Accuracy against {name}: {tables.group_title(group)}", columns, rows)
