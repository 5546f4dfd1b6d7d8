"""What a document's page shows of each result."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from pdfgauge.corpus.truth import Truth
from pdfgauge.report.privacy import named_assertion, reproducing_command, shareable_failure
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.blocks import DisplayCell, Table, headings
from pdfgauge.report.site.changes import Changes
from pdfgauge.report.site.error_marks import character_name, extra_characters, is_hidden, marked
from pdfgauge.report.site.tables import backend_cell, number
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS, FAILED, split_labels
from pdfgauge.runs.records import SKIPPED, UNSCORED
from pdfgauge.runs.store import Run
from pdfgauge.scoring.distance import anchors
from pdfgauge.scoring.error_spans import LocatedErrors, locate_errors
from pdfgauge.scoring.metrics.metric import Metric, ShownIn
from pdfgauge.scoring.metrics.registry import metrics_shown_in
from pdfgauge.scoring.settings import Profile
from pdfgauge.text.findings import KINDS

# A row of scores.csv.
Row = dict[Hashable, Any]

_MAX_CHARACTERS = 20_000
_MAX_EXTRA = 60
_SAMPLE_NAME = re.compile(r"file\.(pdf|html)")


@dataclass(frozen=True)
class DiffView:
    truth: Markup
    output: Markup
    # The characters that the truth lacks, each with its name and count.
    extra: list[tuple[str, str, int]]
    # All of the output, where only its start is shown.
    whole: str | None


@dataclass(frozen=True)
class ResultView:
    title: str
    anchor: str
    version: str
    options: str
    score: str
    failure: str
    is_skipped: bool
    findings: list[tuple[str, str | None]]
    failed_assertions: list[str]
    command: str
    usage: str
    difference: DiffView | None
    before: DiffView | None


def results_table(run: Run, rows: list[Row], *, has_cer: bool) -> Table:
    metrics = [
        metric
        for metric in metrics_shown_in(ShownIn.DOCUMENT_PAGE)
        if (metric.is_required and has_cer) or not all(math.isnan(row[metric.name]) for row in rows)
    ]

    def cells(row: Row) -> list[DisplayCell]:
        shares = {cause: row[column] for cause, column in CAUSE_COLUMNS.items()}
        cause = max(shares, key=shares.__getitem__) if row["cer_strict"] > 0 else "-"
        return [
            backend_cell(run, row["backend"], document_address(row["document"], row["backend"])),
            *(number(row[metric.name], 0 if metric.is_count else 3) for metric in metrics),
            DisplayCell(cause if row["status"] == "ok" else row["status"]),
        ]

    columns = headings("Backend", *(metric.title for metric in metrics), "Main cause")
    return Table("Scores", columns, list(map(cells, rows)))


def result_view(
    run: Run, row: Row, extension: str, metric: Metric, truth: Truth | None, changes: Changes | None
) -> ResultView:
    """Return what the page shows of one result. `truth` is None for a private document."""
    document, backend = row["document"], run.backends[row["backend"]]
    failure = shareable_failure(row["message"], truth is not None)
    before = None
    if truth and changes and (document, backend.name) in changes.moved:
        earlier = changes.earlier
        (label,) = (old.label for old in earlier.record.backends if old.name == backend.name)
        before = _difference(earlier, document, label, truth)
    is_shown = truth is not None and row["status"] not in UNSCORED
    return ResultView(
        title=backend.title,
        anchor=slug(backend.label),
        version="" if backend.version == "unknown" else backend.version,
        options=backend.options_text if backend.options else "",
        score=f"{metric.title} {number(row[metric.name]).text}",
        failure="" if row["status"] == "ok" else f"{row['status']}: {failure}",
        is_skipped=row["status"] == SKIPPED,
        findings=[KINDS[kind] for kind in row["findings"].split() if kind in KINDS],
        failed_assertions=[named_assertion(label, truth) for label in split_labels(row[FAILED])],
        command=reproducing_command(run.record, backend, document),
        usage=_SAMPLE_NAME.sub(f"{slug(document)}.{extension}", backend.usage) if is_shown else "",
        difference=_difference(run, document, backend.label, truth) if truth and is_shown else None,
        before=before,
    )


def _difference(run: Run, document: str, backend: str, truth: Truth) -> DiffView:
    whole = run.output(document, backend)
    if not truth.is_whole:
        return _unmarked(truth, whole)
    start, output = _beginnings(truth.text, whole)
    in_truth, in_output = locate_errors(
        replace(truth, text=start),
        output,
        Profile(run.record.profile),
        markdown=run.backends[backend].writes_markdown,
    )
    optional = "".join(part.text for part in truth.optional)
    extra = extra_characters(in_truth.text + optional, in_output.text)
    return DiffView(
        marked(in_truth, "del"),
        marked(in_output, "ins", frozenset(extra)),
        [
            ("" if is_hidden(character) else character, character_name(character), times)
            for character, times in extra.most_common(_MAX_EXTRA)
        ],
        None if (start, output) == (truth.text, whole) else whole,
    )


def with_assertions(truth: Truth) -> str:
    """Return the truth's text, and if that is not whole, a line for each assertion."""
    labels = () if truth.is_whole else truth.descriptions
    return truth.text + "".join(f"{named_assertion(label, truth)}\n" for label in labels)


def _unmarked(truth: Truth, whole: str) -> DiffView:
    """Return both texts without marks, since what a partial truth lacks is no error."""
    start, output = (text[:_MAX_CHARACTERS] for text in (with_assertions(truth), whole))
    shown = (marked(LocatedErrors(text, b""), "") for text in (start, output))
    return DiffView(next(shown), next(shown), [], None if output == whole else whole)


def _beginnings(truth: str, output: str) -> tuple[str, str]:
    """Cut long texts at a place where they agree, so that the cut is not shown as an error."""
    if len(truth) <= _MAX_CHARACTERS:
        return truth, output[: 5 * _MAX_CHARACTERS]
    agreed = anchors(truth[:_MAX_CHARACTERS], output[: 5 * _MAX_CHARACTERS])
    late = [anchor for anchor in agreed if anchor[0] > _MAX_CHARACTERS // 2]
    truth_end, output_end = late[-1] if late else (_MAX_CHARACTERS, _MAX_CHARACTERS)
    return truth[:truth_end], output[:output_end]
