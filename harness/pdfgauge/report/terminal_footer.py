"""The paragraphs under a run's tables in the terminal: failures, a legend and provenance."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pdfgauge.report.privacy import may_be_shown, shareable_messages
from pdfgauge.report.truth_notes import truth_counts
from pdfgauge.report.wording import caveats, figure
from pdfgauge.runs.records import SKIPPED, BackendRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.text.display import count, printable

_MAX_FAILURES_SHOWN = 10
# The columns that a run has only if it has this metric.
_LEGENDS = {
    "cer": "CER: mean character error rate after clean-up, each document capped at 1; lower is "
    "better. strict: CER without clean-up. search, values: share of words and of numbers found. "
    "cause: the largest share of the strict error. order: the part of CER that is due to order.",
    "teds": "tables, TEDS: similarity of the tables; 1 is perfect.",
    "heading_f1": "headings: their F1; 1 is perfect.",
    "pass_rate": "assertions, passed: share of a document's assertions that hold.",
}
_LEGEND_OF_TABLES_ALONE = "cells, rows: share of a table's cells in place, and of its rows intact."
_LEGEND_OF_RANKS = (
    "W/T/L: documents on which a backend is best alone, tied for best, or beaten. "
    "*: best in its column."
)


def footer(run: Run) -> Iterator[str]:
    """Yield the paragraphs, in which a no-break space joins what must stay on one line."""
    record = run.record
    yield from map(printable, caveats(run))
    yield from _uncapped(run)
    yield from _problems(run)
    yield from _legend(run)
    yield from truth_counts(run)
    yield f"Backends: {', '.join(map(_with_version, record.backends))}"
    corpora = printable(", ".join(record.corpora))
    yield f"Corpus: {corpora} {record.corpus_sha256[:12]}   Signature:\xa0{record.signature}"


def _uncapped(run: Run) -> Iterator[str]:
    """Yield the scores of a single document that its table shows capped."""
    if len(run.record.documents) > 1:
        return
    for row in run.scores.to_dict("records"):
        metrics = (metric for metric in METRICS.values() if row[metric.name] > metric.cap)
        if over := [f"{metric.title} {figure(row[metric.name])}" for metric in metrics]:
            yield f"Before the cap, {printable(row['backend'])} has {', '.join(over)}."


def _legend(run: Run) -> Iterator[str]:
    scores = run.scores
    parts = [text for metric, text in _LEGENDS.items() if scores[metric].notna().any()]
    if (scores["teds"].notna() & scores["cer"].isna()).any():
        parts.append(_LEGEND_OF_TABLES_ALONE)
    if parts:
        parts.append(_LEGEND_OF_RANKS)
    if run.has_prices:
        parts.append("USD/1k: US dollars for 1,000 pages.")
    if any(backend.options for backend in run.record.backends):
        parts.append("A backend's options that are not its defaults follow its version.")
    if parts:
        yield " ".join(parts)


def _with_version(backend: BackendRecord) -> str:
    is_plain = backend.label.endswith(backend.version) or backend.version == "unknown"
    name = backend.label if is_plain else f"{backend.label}\xa0{backend.version}"
    return f"{name} ({backend.options_text})" if backend.options else name


def _problems(run: Run) -> Iterator[str]:
    """Yield the failures. This ends up in CI logs, so it quotes none of the user's documents."""
    failed = run.scores[~run.scores["status"].isin(["ok", SKIPPED])]
    messages = shareable_messages(failed, may_be_shown(run.record, include_content=False))
    failed = failed.assign(message=messages)
    alike = defaultdict(list)
    by_backend = failed.groupby(["backend", "status", "message"])["document"]
    for (backend, status, message), names in by_backend:
        # Backends that lack the same thing share a line, while each real failure has its own.
        owner = "" if status == "unsupported" else backend
        alike[owner, status, message, tuple(names)].append(str(backend))
    for (_, status, message, documents), backends in list(alike.items())[:_MAX_FAILURES_SHOWN]:
        more = f" and {len(documents) - 1} more" if len(documents) > 1 else ""
        yield printable(f"{', '.join(backends)}: {status} on {documents[0]}{more}: {message}")
    if len(alike) > _MAX_FAILURES_SHOWN:
        yield "The other failures are in scores.csv."
    if (failed["status"] != "unsupported").any():
        yield "`pdfgauge failures RUN` prints their whole messages and tracebacks."
    unstable = Counter(result.backend for result in run.record.unstable)
    for label, number in sorted(unstable.items()):
        yield f"{label}: repetitions differed on {count(number, 'document')}; run.json lists them."
    if alike or unstable:
        yield ""
