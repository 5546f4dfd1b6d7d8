"""A run's comparison as plain text, 100 columns wide."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from pdfgauge.compare.groups import best_of_groups, by_kind, group_by, mean_cer_by_group
from pdfgauge.compare.ranking import Ranking, Standing, per_page, rank_run
from pdfgauge.report.privacy import may_be_shown, shareable_messages
from pdfgauge.report.text_tables import WIDTH, align_columns, align_in_parts
from pdfgauge.report.wording import (
    APART,
    conclusions,
    figure,
    interval,
    kind_title,
    milliseconds,
    truth_warnings,
)
from pdfgauge.runs.records import BackendRecord, DocumentRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.metric import ShownIn
from pdfgauge.scoring.metrics.registry import metrics_shown_in
from pdfgauge.text.display import count, printable

_DEFAULT_TAGS = ("script", "flow", "corpus", "folder")
_MAX_DEFAULT_GROUPS = 16
_MAX_FAILURES_SHOWN = 10
_MAX_NAME_LENGTH = 40
_LEGEND = (
    "CER: mean character error rate after clean-up, each document capped at 1; lower is better. "
    "strict: CER without clean-up. search, values: share of words and of numbers found. "
    "W/T/L: documents on which a backend is best alone, tied for best, or beaten. "
    "cause: the largest share of the strict error. *: best in its column. "
    "A backend's options that are not its defaults follow its version."
)


def comparison(run: Run, by: Sequence[str] = ()) -> str:
    """Return a section for each kind of document, with a ranking for each value of `by`'s tags."""
    lines: list[str] = []
    for kind, documents in by_kind(run.record.documents).items():
        lines += [*_section(run, printable(kind_title(kind)), documents, by), ""]
    record = run.record
    lines += [*_costs(run), ""]
    versions = ", ".join(map(_with_version, record.backends))
    corpora = printable(", ".join(record.corpora))
    footer = [
        *map(printable, truth_warnings(run)),
        *_problems(run),
        _LEGEND,
        f"Backends: {versions}",
        f"Corpus: {corpora} {record.corpus_sha256[:12]}   Signature:\xa0{record.signature}",
    ]
    return "\n".join(lines + [line for paragraph in footer for line in _wrap(paragraph)])


def _section(
    run: Run, title: str, documents: list[DocumentRecord], by: Sequence[str]
) -> Iterator[str]:
    ranking = rank_run(run, documents)
    yield from _ranking(run, f"== {title}", ranking)
    for tag in by or _DEFAULT_TAGS:
        groups = group_by(documents, tag)
        if by or 1 < len(groups) <= _MAX_DEFAULT_GROUPS or (ranking.unranked and tag == "script"):
            yield from _groups(run, tag, groups, ranking.order)
        for value, members in groups.items() if by else ():
            yield ""
            yield from _ranking(run, printable(f"-- {tag} = {value}"), rank_run(run, members))


def _ranking(run: Run, title: str, ranking: Ranking) -> Iterator[str]:
    documents, sources = count(ranking.documents, "document"), count(ranking.sources, "text")
    yield from _wrap(f"{title}: {documents}, {sources}")
    if cells := [_cells(run, standing) for standing in ranking.shown]:
        shown = [name for name in cells[0] if any(row[name] != "-" for row in cells)]
        rows = [shown, *([row[name] for name in shown] for row in cells)]
        left = {shown.index(name) for name in ("backend", "cause") if name in shown}
        lines = align_columns(rows, left)
        if ranking.apart:
            lines.insert(-len(ranking.apart), f"{APART}:")
        yield from ["", *lines]
    for sentence in conclusions(run, ranking):
        yield from _wrap(sentence)


def _cells(run: Run, standing: Standing) -> dict[str, str]:
    return {
        "#": str(standing.rank or "-"),
        "backend": run.title(standing.backend),
        "CER": figure(standing.cer),
        "95% range": interval(standing),
        **{
            metric.short_title: figure(standing.means[metric.name], metric.terminal_decimals)
            for metric in metrics_shown_in(ShownIn.TERMINAL)
        },
        "W/T/L": f"{standing.wins}/{standing.ties}/{standing.losses}" if standing.rank else "-",
        "fail": str(standing.failures),
        "ms/pg": milliseconds(standing.seconds_per_page),
        "cause": standing.main_cause or "-",
    }


def _groups(
    run: Run, tag: str, groups: dict[str, list[DocumentRecord]], order: list[str]
) -> list[str]:
    means = mean_cer_by_group(run.scores, groups).loc[order].round(3)
    is_best = best_of_groups(run, means, groups.values())
    rows = [
        [printable(f"CER by {tag}"), *(printable(name)[:_MAX_NAME_LENGTH] for name in groups)],
        ["documents", *(f"{len(members)} " for members in groups.values())],
    ]
    for backend, row in zip(order, means.to_dict("records"), strict=True):
        marked = (figure(row[name]) + ("*" if is_best[name][backend] else " ") for name in groups)
        rows.append([run.title(backend), *marked])
    return align_in_parts(rows, headers=2)


def _with_version(backend: BackendRecord) -> str:
    is_plain = backend.label.endswith(backend.version) or backend.version == "unknown"
    name = backend.label if is_plain else f"{backend.label}\xa0{backend.version}"
    return f"{name} ({backend.options_text})" if backend.options else name


def _costs(run: Run) -> Iterator[str]:
    rows = [["backend", "wall ms/page", "CPU ms/page", "start-up s", "peak MB"]]
    wall = per_page(run.scores, "seconds", run.record.documents)
    cpu = per_page(run.scores, "cpu_seconds", run.record.documents)
    peaks = run.scores.groupby("backend")["peak_mb"].max()
    for label, backend in run.backends.items():
        times = milliseconds(wall.get(label)), milliseconds(cpu.get(label))
        start_up, peak = figure(backend.start_up_seconds, 2), figure(peaks[label], 0)
        rows.append([backend.title, *times, start_up, peak])
    yield from ["== Cost", "", *align_columns(rows, {0})]


def _problems(run: Run) -> Iterator[str]:
    """Yield the failures. This ends up in CI logs, so it quotes none of the user's documents."""
    failed = run.scores[run.scores["status"] != "ok"]
    messages = shareable_messages(failed, may_be_shown(run.record, include_content=False))
    failed = failed.assign(message=messages)
    alike = list(failed.groupby(["backend", "status", "message"])["document"])
    for (backend, status, message), documents in alike[:_MAX_FAILURES_SHOWN]:
        more = f" and {len(documents) - 1} more" if len(documents) > 1 else ""
        yield printable(f"{backend}: {status} on {documents.iloc[0]}{more}: {message}")
    if len(alike) > _MAX_FAILURES_SHOWN:
        yield "The other failures are in scores.csv."
    if (failed["status"] != "unsupported").any():
        yield "`pdfgauge failures RUN` prints their whole messages and tracebacks."
    unstable = Counter(result.backend for result in run.record.unstable)
    for label, number in sorted(unstable.items()):
        yield f"{label}: repetitions differed on {count(number, 'document')}; run.json lists them."
    if alike or unstable:
        yield ""


def _wrap(paragraph: str) -> list[str]:
    lines = textwrap.wrap(paragraph, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines] or [""]
