"""Refresh results/ and the README's table from a run: publish.py RUN SITE."""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from pdfgauge.compare.groups import ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.report.site.blocks import headings
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.site.markdown import markdown_table
from pdfgauge.report.site.tables import leaderboards, number
from pdfgauge.report.wording import aspect_title
from pdfgauge.runs.store import Run, load_run

_COLUMNS = [
    "Backend",
    "CER",
    "95% range",
    "Strict CER",
    "Value recall",
    "ms a page",
    "Licence",
    "Options",
]
# Order, tables and headings go after CER and its interval.
_ASPECTS_AT = 3
# The pages of the groups are not copied into results/.
_GROUP_LINK = re.compile(r"\[(`[^`]*`)\]\(groups/[^)]*\)")
_README_TABLE = re.compile(r"(?s)(?<=<!-- make publish -->\n).*(?=<!-- end -->)")


def headline(run: Run) -> str:
    group = next(ranked_groups(Ranker(run)))
    aspects = {
        aspect_title(name, ranking): {run.title(row.backend): row.mean for row in ranking.shown}
        for name, ranking in group.aspects.items()
        if ranking.shown
    }
    paragraphs = []
    for board in leaderboards(run, group):
        kept = [index for index, column in enumerate(board.columns) if column.text in _COLUMNS]
        columns, *rows = (
            [cells[index] for index in kept] for cells in [board.columns, *board.rows]
        )
        columns[_ASPECTS_AT:_ASPECTS_AT] = headings(*aspects)
        for row in rows:
            row[_ASPECTS_AT:_ASPECTS_AT] = [
                number(means.get(row[0].text)) for means in aspects.values()
            ]
        date = "" if paragraphs else f", measured on {run.record.started:%Y-%m-%d} with one job"
        table = markdown_table(replace(board, columns=columns, rows=rows))
        paragraphs += [f"{board.caption}{date}.", table, *board.notes]
    if any(ranking.plain_text for ranking in group.aspects.values()):
        paragraphs.append(
            "A dash under tables or headings marks a backend that writes only plain text."
        )
    return "\n" + "\n\n".join(paragraphs) + "\n\n"


def publish(run: Run, site: Path, project: Path) -> None:
    if run.record.jobs != 1 or run.record.cached:
        sys.exit(f"{run.folder}: times are published only from a run with --jobs 1 --no-cache")
    write_report(run, site)
    results = project / "results"
    shutil.rmtree(results / "charts", ignore_errors=True)
    shutil.copytree(site / "charts", results / "charts")
    for name in ("exports/scores.csv", "exports/badge.svg"):
        shutil.copyfile(site / name, results / Path(name).name)
    report = _GROUP_LINK.sub(r"\1", (site / "report.md").read_text("utf-8"))
    (results / "report.md").write_text(report, "utf-8")
    readme = project / "README.md"
    text = _README_TABLE.sub(lambda _: headline(run), readme.read_text("utf-8"))
    readme.write_text(text, "utf-8")


if __name__ == "__main__":
    publish(load_run(Path(sys.argv[1])), Path(sys.argv[2]), Path.cwd())
