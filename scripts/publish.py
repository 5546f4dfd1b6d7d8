"""Refresh results/ and the README's table and picture from a run: publish.py RUN SITE."""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from pdfgauge.backends.registry import known_backends
from pdfgauge.compare.groups import Group, ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.compare.ranking import Standing
from pdfgauge.external.programs import require
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.site.builder import write_report
from pdfgauge.report.site.markdown import markdown_table
from pdfgauge.report.site.tables import backend_cell, number, speed_cell
from pdfgauge.report.wording import conclusions, interval, kind_title, scope
from pdfgauge.runs.store import Run, load_run

_LEADERS = 5
_PICTURE_SIZE = 1100, 510
# The pages of the groups are not copied into results/.
_GROUP_LINK = re.compile(r"\[(`[^`]*`)\]\(groups/[^)]*\)")
_README_TABLE = re.compile(r"(?s)(?<=<!-- make publish -->\n).*(?=<!-- end -->)")


def short_list(group: Group) -> list[Standing]:
    """Return the leaders, the best backend for each aspect, and those that run by default."""
    standings = group.ranking.standings
    names = {standing.backend for standing in standings[:_LEADERS]}
    names |= {name for name, backend in known_backends().items() if backend.runs_by_default}
    for ranking in group.aspects.values():
        if ranking.metric.needs_structure:
            names |= {standing.backend for standing in ranking.standings[:1]}
    return [standing for standing in standings if standing.backend in names]


def headline(run: Run) -> str:
    group = next(ranked_groups(Ranker(run)))
    ranking = group.ranking
    rows = [
        [
            number(standing.rank, 0),
            backend_cell(run, standing.backend),
            number(standing.mean),
            DisplayCell(interval(standing)),
            number(standing.means["teds"]),
            speed_cell(standing),
            DisplayCell(run.backends[standing.backend].licence),
            DisplayCell(run.backends[standing.backend].options_text),
        ]
        for standing in short_list(group)
    ]
    titles = "Rank", "Backend", "CER", "95% range", "Tables", "ms a page", "Licence", "Options"
    paragraphs = [
        f"{kind_title(group.kind)}: {scope(ranking)}, measured on {run.record.started:%Y-%m-%d}. "
        f"Of the {len(ranking.standings)} ranked backends, these are the best {_LEADERS}, the best "
        "at tables and at headings, and those that `make bench` runs.",
        markdown_table(Table("", headings(*titles), rows)),
        " ".join(conclusions(run, ranking)),
    ]
    return "\n" + "\n\n".join(paragraphs) + "\n\n"


def photograph(front_page: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require("chromium"))
        width, height = _PICTURE_SIZE
        page = browser.new_page(viewport={"width": width, "height": height})
        page.goto(f"{front_page.resolve().as_uri()}#answer")
        page.screenshot(path=picture)


def publish(run: Run, site: Path, project: Path) -> None:
    if run.record.jobs != 1 or run.record.cached:
        sys.exit(f"{run.folder}: times are published only from a run with --jobs 1 --no-cache")
    front_page = write_report(run, site)
    results = project / "results"
    shutil.rmtree(results / "charts", ignore_errors=True)
    shutil.copytree(site / "charts", results / "charts")
    for name in ("exports/scores.csv", "exports/badge.svg"):
        shutil.copyfile(site / name, results / Path(name).name)
    report = _GROUP_LINK.sub(r"\1", (site / "report.md").read_text("utf-8"))
    (results / "report.md").write_text(report, "utf-8")
    photograph(front_page, results / "report.png")
    readme = project / "README.md"
    text = _README_TABLE.sub(lambda _: headline(run), readme.read_text("utf-8"))
    readme.write_text(text, "utf-8")


if __name__ == "__main__":
    publish(load_run(Path(sys.argv[1])), Path(sys.argv[2]), Path.cwd())
