"""A benchmark: backends run over corpora, and the result is stored as a run."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.fingerprints import Fingerprint, Fingerprinter, digest_of
from pdfgauge.backends.specs import ResolvedBackend, choose
from pdfgauge.corpus.documents import CorpusDocument, corpus_hash
from pdfgauge.errors import InputError
from pdfgauge.folders import claimed, staged
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.budget import Budget
from pdfgauge.runs.checkpoint import Checkpoint, checkpoint_in, default_folder
from pdfgauge.runs.corpora import (
    KINDS,
    likely_file_types,
    load_corpora,
    nothing_to_rank_by,
    select,
    select_before_preflight,
    shareable_name,
)
from pdfgauge.runs.execution import Conditions, Execution
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.pool import local_executors
from pdfgauge.runs.folder_layout import run_files
from pdfgauge.runs.pdf_preflight import InputFile, preflight_all
from pdfgauge.runs.prices import GivenPrices, parse_prices, prices_by_label
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Machine, RunRecord
from pdfgauge.runs.store import Run, read_scores, refuse_check
from pdfgauge.runs.vision_reading import VisionReading
from pdfgauge.runs.writer import RunWriter
from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, ranking_metric
from pdfgauge.scoring.scorer import score
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.display import some_of
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB

_MAX_NAMES_SHOWN = 20
_PREFLIGHT_PAGES = 20
_MIN_LETTERS = 10


def run(
    corpora: str | Path | Sequence[str | Path] = "core",
    backends: str | Sequence[str | Backend] = (),
    *,
    output: str | Path | None = None,
    only: Mapping[str, str | Sequence[str]] | None = None,
    documents: Sequence[str] = (),
    truth: str | None = None,
    by: Sequence[str] = (),
    rank_by: str = CER.name,
    repeat: int = 1,
    markdown: Sequence[str] = (),
    jobs: int | None = None,
    timeout: float | None = None,
    memory: float = DEFAULT_MEMORY_MB,
    no_cache: bool = False,
    scheduler: str | None = None,
    lang: str | None = None,
    passwords: Sequence[str] = (),
    encoding: str = "utf-8",
    profile: str = "default",
    unit: str = "codepoint",
    tokenizer: str | None = None,
    prices: GivenPrices | None = None,
    price_list: GivenPrices | None = None,
    max_cost: float | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Run:
    """Benchmark the backends (default: the usual ones), and store the run in `output`.

    Unless backends are named, OCR runs only where it is needed; its other results are `skipped`.
    `by` and `rank_by` name the tags and the metric that the caller will group and rank by, so that
    a wrong one is refused before the work. `prices` are by label; `price_list` may also hold
    those of backends that are not in this run. `max_cost` limits the USD spent on vision models.
    """
    started = datetime.now(UTC)
    settings = Settings.named(profile, unit)
    conditions = Conditions(
        settings, tokenizer, lang, timeout, memory, repeat, has_ocr_on_all=bool(backends)
    )
    jobs, metric = job_count(jobs), ranking_metric(rank_by)
    named_prices, listed_prices = parse_prices(prices or {}), parse_prices(price_list or {})
    names = [corpora] if isinstance(corpora, str | Path) else list(corpora) or ["core"]
    specs = [backends] if isinstance(backends, str) else backends
    wanted = {
        tag: [given] if isinstance(given, str) else given for tag, given in (only or {}).items()
    }
    named = [spec if isinstance(spec, str) else spec.name for spec in specs]
    command = digest_of(list(map(str, names)), named, wanted, documents, repeat, no_cache)[:16]
    folder = Path(output) if output else default_folder(command, started)
    refuse_check(folder)
    with (
        claimed(folder, run_files),
        checkpoint_in(folder, command, use_cache=not no_cache and repeat == 1) as checkpoint,
        staged(folder, run_files) as staging,
    ):
        corpus = load_corpora(names, encoding, truth, on_progress, passwords, jobs)
        selected = select_before_preflight(corpus, documents, wanted, by)
        _check_measurable(metric, selected, tokenizer)
        resolved = _backends(specs, markdown, selected, wanted)
        priced = prices_by_label(resolved, named_prices, listed_prices)
        budget = Budget(max_cost, resolved, priced)
        if repeat > 1 and any(backend.vision for backend in resolved):
            raise InputError("--repeat would pay a vision model again for each page; leave it out")
        _warn_left_out("with no truth (such as NAME.txt) beside them", corpus.without_truth)
        with (
            _executors(scheduler, jobs, resolved) as (executors, fingerprints, at_once),
            closing(RunWriter(staging, [backend.label for backend in resolved], priced)) as writer,
        ):
            files = _preflight(selected, passwords, jobs, checkpoint, on_progress)
            selected = select(_usable(selected, files), wanted)
            if not lang and any(item.backend.is_ocr for item in resolved):
                _warn_of_guessed_languages(selected)
            for document in selected:
                writer.add_document(document, files[document.name].preflight.pages)
            checkpoint.has_begun = True
            is_local = not scheduler
            by_name = {document.name: document for document in selected}
            vision = VisionReading(by_name, checkpoint, budget, jobs, timeout, memory)
            execution = Execution(
                conditions, files, fingerprints, checkpoint, writer, is_local, vision
            )
            execution.run(resolved, selected, executors, on_progress)
            selected = _unchanged(selected, execution.changed, writer)
            selected = list(map(execution.ocr_selection.tagged, selected))
            built_in = {entry.name for entry in corpus.documents if entry.is_ours}
            unselected = sorted(built_in - {entry.name for entry in selected})
            record = _record(
                execution, resolved, selected, unselected, started, names, encoding, truth, at_once
            )
            writer.finish(record, selected)
        # Read while the folder is still ours, and after the memory of the work is free.
        del corpus, selected, by_name, files, vision, execution, writer
        scores = read_scores(staging, record)
    return Run(folder, record, scores)


def _check_measurable(
    metric: Metric, documents: list[CorpusDocument], tokenizer: str | None
) -> None:
    # Whether a metric has anything to measure depends on the truth alone.
    scores = (score(document.truth, "", tokenizer=tokenizer) for document in documents)
    if not metric.is_required and all(scored.metrics[metric.name] is None for scored in scores):
        raise nothing_to_rank_by(metric)


def _backends(
    specs: Sequence[str | Backend],
    markdown: Sequence[str],
    documents: list[CorpusDocument],
    wanted: Mapping[str, Sequence[str]],
) -> list[ResolvedBackend]:
    file_types = likely_file_types(documents, wanted.get("kind"))
    backends, left_out = choose(specs, markdown, file_types, may_send=True)
    for stored in (backend.stored for backend in backends if backend.stored):
        stored.check(document.name for document in documents)
    if left_out:
        log.warning(left_out)
    return backends


def _executors(
    scheduler: str | None, jobs: int, backends: list[ResolvedBackend]
) -> AbstractContextManager[tuple[list[Executor], dict[str, Fingerprint], int]]:
    """Return a context with the executors, the backends' fingerprints and the job count."""
    fingerprinter = Fingerprinter()
    fingerprints = {backend.label: fingerprinter.fingerprint(backend) for backend in backends}
    if not scheduler:
        return nullcontext((local_executors(jobs), fingerprints, jobs))
    try:
        from pdfgauge.runs.executors.dask_client import connected
    except ModuleNotFoundError:
        raise InputError(
            "--scheduler needs the `dask` extra; in a clone of pdfgauge run: pip install '.[dask]'"
        ) from None
    return connected(scheduler, backends, fingerprints)


def _preflight(
    documents: list[CorpusDocument],
    passwords: Sequence[str],
    jobs: int,
    checkpoint: Checkpoint,
    on_progress: OnProgress,
) -> dict[str, InputFile]:
    files = [
        InputFile(entry.name, entry.path, passwords, entry.file_type, entry.sha256)
        for entry in documents
    ]
    files = preflight_all(files, _PREFLIGHT_PAGES, jobs, on_progress, checkpoint)
    for file in files:
        if file.preflight.is_locked:
            log.warning(f"Left out, since it needs a password (--password): {file.path}")
        elif refusal := file.preflight.refusal:
            log.warning(f"Left out {file.path}, since {refusal}")
        elif damage := file.preflight.damage:
            log.warning(f"{file.path}: {damage}; the backends will try it all the same")
    return {file.name: file for file in files}


def _usable(
    documents: list[CorpusDocument], files: Mapping[str, InputFile]
) -> list[CorpusDocument]:
    """Return the documents that are neither locked nor refused, each tagged with its `kind`."""
    kept = []
    for document in documents:
        preflight = files[document.name].preflight
        if not preflight.is_locked and not preflight.refusal:
            kind = "scan" if preflight.is_scan else KINDS[document.file_type][0]
            kept.append(replace(document, tags={"kind": kind} | document.tags))
    if not kept and all(file.preflight.is_locked for file in files.values()):
        raise InputError("every PDF needs a password; give it with --password")
    if not kept:
        raise InputError("every document was left out")
    return kept


def _unchanged(
    documents: list[CorpusDocument], changed: set[str], writer: RunWriter
) -> list[CorpusDocument]:
    """Drop the documents that changed during the run, since backends got different files."""
    _warn_left_out("since they were edited or removed during the run", sorted(changed))
    for name in changed:
        writer.drop(name)
    if not (kept := [document for document in documents if document.name not in changed]):
        raise InputError("every document was edited or removed during the run")
    return kept


def _record(
    execution: Execution,
    backends: list[ResolvedBackend],
    documents: list[CorpusDocument],
    unselected: list[str],
    started: datetime,
    corpora: Sequence[str | Path],
    encoding: str,
    truth: str | None,
    jobs: int,
) -> RunRecord:
    given, writer, files = execution.conditions, execution.writer, execution.files
    tokenizer = given.tokenizer
    return RunRecord(
        pdfgauge=metadata.version("pdfgauge"),
        started=started,
        signature=given.settings.signature,
        profile=given.settings.profile,
        unit=given.settings.unit,
        encoding=encoding,
        lang=given.language,
        truth=truth,
        tokenizer=Path(tokenizer).name if tokenizer and Path(tokenizer).exists() else tokenizer,
        corpora=list(map(shareable_name, corpora)),
        corpus_sha256=corpus_hash(documents),
        timeout=given.timeout,
        memory_mb=given.memory_mb,
        jobs=jobs,
        repeat=given.repeat,
        cached=writer.cached,
        unselected=unselected,
        machine=Machine.this_one(),
        backends=[
            BackendRecord.of(item, writer.start_ups.get(item.label), writer.prices.get(item.label))
            for item in backends
        ],
        documents=[
            DocumentRecord.of(item, files[item.name].preflight, execution.audit.doubt_of(item))
            for item in documents
        ],
        unstable=sorted(writer.unstable, key=lambda result: (result.document, result.backend)),
    )


def _warn_of_guessed_languages(documents: list[CorpusDocument]) -> None:
    """Name the scans whose truths say too little of their script for OCR to rely on."""
    untagged = (entry for entry in documents if "language" not in entry.tags)
    truths = ((entry.name, entry.truth) for entry in untagged if entry.tags["kind"] == "scan")
    if names := [
        name
        for name, truth in truths
        if not truth.is_whole and sum(map(str.isalpha, truth.known_text)) < _MIN_LETTERS
    ]:
        log.warning(
            "OCR's language is a guess from few letters or none, so name it with --lang: "
            + some_of(names, _MAX_NAMES_SHOWN)
        )


def _warn_left_out(reason: str, names: list[str]) -> None:
    if names:
        log.warning(f"Left out, {reason}: {some_of(names, _MAX_NAMES_SHOWN)}")
