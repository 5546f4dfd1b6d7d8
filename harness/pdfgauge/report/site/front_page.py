"""The sections of the front page and of report.md."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pdfgauge.compare.bootstrap import MAX_RESAMPLED_SOURCES, MIN_SOURCES
from pdfgauge.compare.factors import FACTORS, Effect, effect_of
from pdfgauge.compare.groups import Group, mean_by_group
from pdfgauge.compare.olmocr_figures import OlmocrFigures, olmocr_figures
from pdfgauge.compare.ranker import Ranker
from pdfgauge.report.olmocr_table import OLMOCR_TITLE, olmocr_notes, olmocr_rows
from pdfgauge.report.site import charts, tables
from pdfgauge.report.site.addresses import kind_slug
from pdfgauge.report.site.answers import answer_tables
from pdfgauge.report.site.blocks import Chart, DisplayCell, Fold, Section, Table, headings
from pdfgauge.report.site.cause_meanings import CAUSE_MEANINGS
from pdfgauge.report.site.curves import curves_section
from pdfgauge.report.site.trade_offs import trade_off_sections
from pdfgauge.report.wording import kind_title
from pdfgauge.runs.corpora import TRUTH_KIND
from pdfgauge.runs.ocr_selection import NEEDS_OCR
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import CER
from pdfgauge.text.display import count

_ANSWER_TAGS = (
    *("script", "flow", "genre", "rendering", "corpus", "folder", "category"),
    *(TRUTH_KIND, NEEDS_OCR),
)
# Each of these has a heat map of its own, and the other tags above share one.
_TAGS_MAPPED_APART = ("genre", "hazard")
_MAX_ANSWERS_A_TAG = 20

_ABOUT_ANSWERS = (
    "CER is the share of characters that are still wrong after clean-up, with layout forgiven: 0 "
    "is perfect. Backends are tied where these documents cannot tell them apart. A permissive "
    "licence, such as MIT, BSD or Apache, asks for no more than a notice."
)
_ABOUT_PARTS = (
    "A truth that is only tables or assertions gives no CER. TEDS is the similarity of the tables, "
    "row recall is the share of their rows that come out intact, as plain text too, and the pass "
    "rate is the share of assertions that hold. For these, 1 is perfect."
)
_ABOUT_LEADERBOARD = (
    "Strict CER is the error with no clean-up. Search and value recall are the shares of words, "
    "and of numbers, dates and addresses, that come out findable: 1 is perfect. Memory is a "
    "backend's peak over the whole run. Options are those that are not the extractor's defaults. "
    "Order is the part of CER that goes once lines are put in the truth's order: 0 is perfect. "
    "Tables and headings are scored on the documents that have them: 1 is perfect. The section "
    "Why explains the causes."
)
_ABOUT_CAUSES = (
    "Each wrong character is put down to one of these causes. A leaderboard's main cause is the "
    "one with the largest share of that backend's strict CER."
)
_ABOUT_GROUPS = (
    "Means by group. * marks the best ranked backend of a column, and - a group with a document "
    "that the backend does not support, or was not run on."
)
_ABOUT_FACTORS = (
    "These compare documents of one text that differ in a single factor. Each figure is the CER "
    "that a value adds: for a layout, to that of one column; for a hazard, a reprint, tags or a "
    "scan, to that of the page without; and for a producer or a font, to the backend's best among "
    "them. The number of documents is in brackets."
)
_METHOD = (
    "Each backend ran in a process of its own, and its output was scored untouched. A failure "
    "counts as an empty output, and means cap each document's CER at 1. A ranking holds only the "
    "backends that were scored on all of its documents. Intervals come from a bootstrap over "
    "source texts, and a gap is proven by a paired randomization test. Both need at least "
    f"{MIN_SOURCES} texts, and use their normal limits above {MAX_RESAMPLED_SOURCES}. "
    "Times leave out start-up; "
    "backends shared the machine if there was more than one job."
)
_LIMITS = (
    "Generated fixtures are short documents with exact truth, and the built-in texts are "
    "model-written. They show which factor breaks an extractor, not how often your documents have "
    "that factor: hard scripts and layouts are far more common here than in most archives. They "
    "have no handwriting, and their scans are simulated. Run your own documents before you choose."
)
_WEB_LIMITS = (
    "The generated web pages put model-written texts into a few model-written templates. Their "
    "truth is the article alone, so a backend that keeps navigation is marked down for it. Only a "
    "backend that runs scripts can read those with rendering: client. Real sites vary far more."
)
_OURS = (
    "A backend marked (ours) is made by the makers of this benchmark, who had the built-in corpus "
    "at hand while they wrote it. So on built-in documents, and against truths that our code "
    "reads from tags, it is shown apart, and is never the winner or the advice. Like every other, "
    "it gets only the document's bytes."
)


def sections(ranker: Ranker, groups: Sequence[Group]) -> Iterator[Section]:
    run = ranker.run
    kinds = [group for group in groups if not group.tag]
    headline = {kind.kind: _varying_groups(kind, groups, _ANSWER_TAGS) for kind in kinds}
    answers = [answer_tables(run, members) for members in headline.values()]
    about = _about_metrics(groups)
    yield Section("advice", "Which backend to use, by group", [*about, *chain(*answers)])
    first, *others = kinds
    folds = [Fold(_kind_summary(kind), tables.all_boards(run, kind)) for kind in others]
    legend = Fold("What the columns mean", [_ABOUT_LEADERBOARD])
    yield Section("leaderboard", "Leaderboard", [legend, *tables.all_boards(run, first), *folds])
    if figures := olmocr_figures(run):
        yield Section("olmocr", OLMOCR_TITLE, [_olmocr_table(run, figures)])

    if maps := [chart for kind in kinds for chart in _heat_maps(ranker, kind, groups)]:
        yield Section("groups", "Where each backend fails", [_ABOUT_GROUPS, *maps])
    if any(standing.causes for kind in kinds for standing in kind.usual.shown):
        yield Section("causes", "Why", list(_causes(run, first)))
    yield from trade_off_sections(run, kinds)
    if effects := [effect for factor in FACTORS if (effect := effect_of(run, factor))]:
        maps = [_effect_map(run, effect, groups) for effect in effects]
        yield Section("factors", "What breaks them", [_ABOUT_FACTORS, *maps])
    if curves := curves_section(run):
        yield curves
    yield Section("method", "Method and provenance", list(_method(run)))


def _kind_summary(kind: Group) -> str:
    return f"{kind_title(kind.kind)} ({count(len(kind.documents), 'document')})"


def _causes(run: Run, kind: Group) -> Iterator[str | Table | Chart]:
    yield _ABOUT_CAUSES
    if kind.usual.shown and kind.usual.metric is CER:
        causes = tables.causes_table(run, kind)
        yield Chart("causes", charts.stacked_bars(causes), causes)
    rows = [headings(cause, meaning) for cause, meaning in CAUSE_MEANINGS.items()]
    yield Table("What the causes mean", headings("Cause", "Meaning"), rows, is_sortable=False)


def _has_figures(groups: Sequence[Group]) -> bool:
    metric = groups[0].usual.metric
    return any(group.usual.shown for group in groups if group.usual.metric is metric)


def _about_metrics(groups: Sequence[Group]) -> list[str]:
    is_partial = any(group.usual.lacking or group.usual.without_cer for group in groups)
    return [_ABOUT_ANSWERS, _ABOUT_PARTS] if is_partial else [_ABOUT_ANSWERS]


def _varying_groups(kind: Group, groups: Sequence[Group], tags: Sequence[str]) -> list[Group]:
    """Return the kind's own group, and its groups by each of the tags that has several values."""
    chosen = [kind]
    for tag in tags:
        values = [group for group in groups if (group.kind, group.tag) == (kind.kind, tag)]
        if 1 < len(values) <= _MAX_ANSWERS_A_TAG:
            chosen += values
    return chosen


def _olmocr_table(run: Run, figures: OlmocrFigures) -> Table:
    heads, *rows = olmocr_rows(run, figures)
    cells = [
        [
            DisplayCell(name, is_name=True),
            *(DisplayCell(text, float(text.replace(",", ""))) for text in texts),
        ]
        for name, *texts in rows
    ]
    notes = list(olmocr_notes(figures))
    return Table("Tests passed, in percent", headings(*heads), cells, notes, is_sortable=False)


def _heat_maps(ranker: Ranker, kind: Group, groups: Sequence[Group]) -> Iterator[Chart]:
    sharing = [tag for tag in _ANSWER_TAGS if tag not in _TAGS_MAPPED_APART]
    if _has_figures(members := _varying_groups(kind, groups, sharing)):
        yield _heat_map(ranker, members, "group")
    for tag in _TAGS_MAPPED_APART:
        if len(members := _varying_groups(kind, groups, [tag])) > 1 and _has_figures(members):
            yield _heat_map(ranker, members, tag)


def _heat_map(ranker: Ranker, groups: Sequence[Group], subject: str) -> Chart:
    run, whole, metric = ranker.run, groups[0], groups[0].usual.metric
    groups = [group for group in groups if group.usual.metric is metric]
    members = {
        str(index): ranker.having(metric, group.documents) or group.documents
        for index, group in enumerate(groups)
    }
    order = whole.ranking.order if metric is CER else whole.usual.with_figures
    means = mean_by_group(run.scores, members, metric).loc[order]
    means.columns = [f"{_column_name(group)} ({group.usual.documents})" for group in groups]
    caption = f"{metric.title} by {subject}: {kind_title(whole.kind)}"
    table = tables.heat_table(run, caption, means, groups, metric=metric, mark_best=True)
    name = kind_slug(whole.kind)
    return Chart(f"{subject}s-{name}", charts.heat_map(table), table, is_heat_map=True)


def _column_name(group: Group) -> str:
    # "no" would say nothing beside the values of other tags.
    return f"{group.tag}: {group.value}" if group.tag == NEEDS_OCR else group.value or "all"


def _effect_map(run: Run, effect: Effect, groups: Sequence[Group]) -> Chart:
    known = {(group.kind, group.value): group for group in groups if group.tag == effect.factor}
    members = effect.documents
    backends = [label for label in groups[0].ranking.order if label in effect.added.index]
    added = effect.added.loc[backends]
    added.columns = [f"{value} ({len(documents)})" for value, documents in members.items()]
    targets = [known.get((first.tags["kind"], value)) for value, (first, *_) in members.items()]
    factor = "scan quality" if effect.factor == "scan" else effect.factor
    table = tables.heat_table(run, f"CER added by {factor}", added, targets, mark_best=False)
    return Chart(f"effect-{effect.factor}", charts.heat_map(table), table, is_heat_map=True)


def _method(run: Run) -> Iterator[str | Table]:
    record, machine = run.record, run.record.machine
    yield _METHOD
    if any("producer" in document.tags for document in record.documents):
        yield _LIMITS
    if any(document.is_ours and document.file_type == "html" for document in record.documents):
        yield _WEB_LIMITS
    if any(backend.is_ours for backend in record.backends):
        yield _OURS
    options = [*record.options, f"--jobs={record.jobs}", f"--repeat={record.repeat}"]
    facts = {
        "Signature": record.signature,
        "Corpus": ", ".join(record.corpora),
        "Corpus hash": record.corpus_sha256[:12],
        "Options": " ".join(options),
        "Started": f"{record.started:%Y-%m-%d %H:%M} UTC",
        "pdfgauge": record.pdfgauge,
        "Machine": f"{machine.system} on {machine.processor}, {count(machine.cores, 'core')}, "
        f"Python {machine.python}",
    }
    if record.cached:
        outputs = count(record.cached, "output")
        facts["From the cache"] = f"{outputs}, with the times of earlier runs"
    rows = [[DisplayCell(name), DisplayCell(value, is_name=True)] for name, value in facts.items()]
    yield Table("The run", headings("Fact", "Value"), rows, is_sortable=False)
    yield tables.backends_table(run)
