"""Writing the summary pages: the front page with its filters and exports, and group pages."""

from dataclasses import replace

import pandas as pd

from pdfgauge.compare.groups import document_errors
from pdfgauge.report.site import exports, front_page, tables
from pdfgauge.report.site.addresses import group_address
from pdfgauge.report.site.blocks import Chart
from pdfgauge.report.site.changes import changes_section
from pdfgauge.report.site.explorer_data import explorer_data, group_filters
from pdfgauge.report.site.markdown import as_markdown
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.site_folder import EXPLORER_SCRIPT, INDEX
from pdfgauge.report.truth_notes import reservation, truth_counts, truth_notes
from pdfgauge.report.wording import caveats, figure, metric_words, skipped_ocr
from pdfgauge.scoring.metrics.registry import CER, METRICS
from pdfgauge.text.display import count

MARKDOWN = "report.md"

_DOCUMENTS_PER_PAGE = 500
_CHANGES_IN_FRONT = 20


def write_front(site: Site) -> None:
    run, record = site.run, site.run.record
    sections = list(front_page.sections(site.ranker, site.groups))
    if site.changes:
        sections.insert(0, changes_section(run, site.changes, _CHANGES_IN_FRONT))
        whole = changes_section(run, site.changes, None)
        site.render("changes.html", "changes.html", section=whole)
    introduction = [
        f"{count(len(record.backends), 'backend')} on {count(len(record.documents), 'document')} "
        f"with known text, measured on {record.started:%Y-%m-%d}.",
        *truth_counts(run),
        *caveats(run),
    ]
    for kind in (group for group in site.groups if not group.tag):
        introduction += [*skipped_ocr(run, kind.ranking.skipped), *truth_notes(run, kind.ranking)]
    if (chosen := site.ranker.metric) is not CER:
        introduction.append(
            f"The advice and the leaderboards go by {metric_words(chosen)}, or by CER where the "
            "truths have nothing for it to measure."
        )
    if private := len(record.documents) - len(site.shown):
        introduction.append(
            f"Of {count(private, 'private document')}, this report holds only names, tags, scores "
            "and the kinds of errors. --include-content adds their pages and text."
        )
    site.write(MARKDOWN, as_markdown(site.title, introduction, sections))
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, Chart):
            site.write(block.path, block.svg)
    site.render(
        "index.html",
        INDEX,
        introduction=introduction,
        sections=sections,
        has_changes=bool(site.changes),
        has_prices=run.has_prices,
    )
    site.write_style()
    site.write(EXPLORER_SCRIPT, site.fill(EXPLORER_SCRIPT))
    site.write("explorer-data.js", explorer_data(site.ranker))


def write_exports(site: Site) -> None:
    run, ranking = site.run, site.groups[0].usual
    standings = ranking.standings or ranking.apart[:1]
    site.write("exports/scores.csv", exports.scores_csv(run, site.shown))
    site.write("exports/summary.json", exports.summary_json(run, site.groups))
    leader = f"{run.title(standings[0].backend)} {figure(standings[0].mean)}" if standings else "-"
    if standings and reservation(ranking, standings[0].backend):
        leader += ", truths in doubt"
    best = "highest" if ranking.metric.higher_is_better else "lowest"
    label = f"{best} {ranking.metric.title}" if len(standings) > 1 else ranking.metric.title
    site.render("badge.svg", "exports/badge.svg", label=f"pdfgauge {label}", value=leader)


def write_groups(site: Site) -> None:
    run, scores = site.run, site.run.scores
    metric_of = {entry.name: site.ranker.usual_metric([entry]) for entry in run.record.documents}
    figures = {
        metric: scores.pivot(index="document", columns="backend", values=metric.name)
        for metric in METRICS.values()
        if metric in set(metric_of.values())
    }
    error_of = pd.Series(document_errors(site.ranker))
    failed = scores[scores["status"] != "ok"].set_index(["document", "backend"])["status"]
    statuses = dict(zip(failed.index, failed, strict=True))
    for group in site.groups:
        members = error_of[[document.name for document in group.documents]]
        hardest = members.sort_values(ascending=False, kind="stable").index
        starts = range(0, len(hardest), _DOCUMENTS_PER_PAGE)
        pages = [group_address(group, page=number + 1) for number in range(len(starts))]
        boards = tables.all_boards(run, group)
        for address, start in zip(pages, starts, strict=True):
            names = hardest[start : start + _DOCUMENTS_PER_PAGE]
            documents = [
                tables.documents_table(run, values.loc[own, group.ranking.order], metric, statuses)
                for metric, values in figures.items()
                if (own := [name for name in names if metric_of[name] is metric])
            ]
            site.render(
                "group.html",
                address,
                title=tables.group_title(group),
                documents=documents,
                boards=[replace(board, link="") for board in boards],
                pages=pages,
                address=address,
                filters=group_filters(group),
                start=start,
            )
