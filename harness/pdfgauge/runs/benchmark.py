"""Running backends over corpora."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pdfgauge.backends.backend import Backend, FileType
from pdfgauge.backends.fingerprints import Pin, Pinner, digest_of
from pdfgauge.backends.specs import Chosen, choose
from pdfgauge.corpus.documents import Document, corpus_hash
from pdfgauge.errors import InputError
from pdfgauge.folders import claimed, staged
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.checkpoint import journal_in, usual_folder
from pdfgauge.runs.corpora import check_tags, load_corpora, pick, select, shareable_name
from pdfgauge.runs.execution import Conditions, Execution
from pdfgauge.runs.executors.local import Station
from pdfgauge.runs.executors.pool import local_stations
from pdfgauge.runs.layout import run_files
from pdfgauge.runs.preflight import Opened, open_documents
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Machine, RunRecord
from pdfgauge.runs.store import Run, read_scores
from pdfgauge.runs.writer import RunWriter
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.display import some_of
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB

_MAX_NAMES_SHOWN = 20


def run(
    corpora: str | Path | Sequence[str | Path] = "core",
    backends: str | Sequence[str | Backend] = (),
    *,
    output: str | Path | None = None,
    only: Mapping[str, str | Sequence[str]] | None = None,
    documents: Sequence[str] = (),
    by: Sequence[str] = (),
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
    on_progress: OnProgress = ignore_progress,
) -> Run:
    """Benchmark the backends (default: all that are installed), and store the run in `output`.

    `by` names tags that the caller will group by, so that a wrong one is refused before the work.
    """
    started = datetime.now(UTC)
    conditions = Conditions(Settings.named(profile, unit), tokenizer, lang, timeout, memory, repeat)
    jobs = job_count(jobs)
    names = [corpora] if isinstance(corpora, str | Path) else list(corpora) or ["core"]
    specs = [backends] if isinstance(backends, str) else backends
    wanted = {tag: [each] if isinstance(each, str) else each for tag, each in (only or {}).items()}
    named = [each if isinstance(each, str) else each.name for each in specs]
    command = digest_of(list(map(str, names)), named, wanted, documents, repeat, no_cache)[:16]
    folder = Path(output) if output else usual_folder(command, started)

    with (
        claimed(folder, run_files),
        journal_in(folder, command, use_cache=not no_cache and repeat == 1) as journal,
        staged(folder, run_files) as staging,
    ):
        selected, without_truth = _documents(names, encoding, documents, wanted, by, on_progress)
        chosen = _backends(specs, markdown, selected, wanted)
        _name("with no truth (NAME.txt) beside them", without_truth)
        with (
            _stations(scheduler, jobs, chosen) as (stations, pins, at_once),
            closing(RunWriter(staging, [each.label for each in chosen])) as writer,
        ):
            opened = open_documents(selected, passwords, journal, jobs, on_progress)
            selected = [_with_kind(each, opened[each.name]) for each in _unlocked(selected, opened)]
            selected = list(map(writer.take, select(selected, wanted)))
            journal.has_begun = True
            execution = Execution(conditions, opened, pins, journal, writer, is_local=not scheduler)
            execution.carry_out(chosen, selected, stations, on_progress)
            selected = _unchanged(selected, execution.changed, writer)
            record = RunRecord(
                pdfgauge=metadata.version("pdfgauge"),
                started=started,
                signature=conditions.settings.signature,
                profile=conditions.settings.profile,
                unit=conditions.settings.unit,
                encoding=encoding,
                lang=lang,
                tokenizer=tokenizer
                and (Path(tokenizer).name if Path(tokenizer).exists() else tokenizer),
                corpora=[shareable_name(name) for name in names],
                corpus_sha256=corpus_hash(selected),
                timeout=timeout,
                memory_mb=memory,
                jobs=at_once,
                repeat=repeat,
                cached=writer.cached,
                machine=Machine.this_one(),
                backends=[
                    BackendRecord.of(each, writer.start_ups.get(each.label)) for each in chosen
                ],
                documents=[
                    DocumentRecord.of(each, opened[each.name].survey.pages) for each in selected
                ],
                unstable=sorted(writer.unstable, key=lambda each: (each.document, each.backend)),
            )
            writer.finish(record, selected)
        # Read while the folder is still ours, and after the memory of the work is free.
        del selected, opened, execution, writer
        scores = read_scores(staging, record)
    return Run(folder, record, scores)


def _documents(
    corpora: Sequence[str | Path],
    encoding: str,
    names: Sequence[str],
    wanted: Mapping[str, Sequence[str]],
    by: Sequence[str],
    on_progress: OnProgress,
) -> tuple[list[Document], list[str]]:
    """Those that may be wanted, whose kinds are not all known yet, and the files with no truth."""
    corpus = load_corpora(corpora, encoding, on_progress)
    check_tags(set(by) - {"kind"}, (each.tags for each in corpus.documents))
    others = {tag: values for tag, values in wanted.items() if tag != "kind"}
    return select(pick(corpus.documents, names), others), corpus.without_truth


def _backends(
    specs: Sequence[str | Backend],
    markdown: Sequence[str],
    documents: list[Document],
    wanted: Mapping[str, Sequence[str]],
) -> list[Chosen]:
    chosen, left_out = choose(specs, markdown, _file_types(documents, wanted.get("kind")))
    for stored in (each.stored for each in chosen if each.stored):
        stored.check(document.name for document in documents)
    if left_out:
        log.warning(left_out)
    return chosen


@contextmanager
def _stations(
    scheduler: str | None, jobs: int, backends: list[Chosen]
) -> Iterator[tuple[list[Station], dict[str, Pin], int]]:
    """With the backends' pins there, and how many extractions go on at once."""
    pinner = Pinner()
    pins = {each.label: pinner.pin(each) for each in backends}
    if not scheduler:
        yield local_stations(jobs), pins, jobs
        return
    try:
        from pdfgauge.runs.executors.dask_client import connected
    except ModuleNotFoundError:
        raise InputError(
            "--scheduler needs the `dask` extra; in a clone of pdfgauge run: pip install '.[dask]'"
        ) from None
    with connected(scheduler, backends, pins) as cluster:
        yield cluster.stations, cluster.pins, cluster.threads


def _with_kind(document: Document, opened: Opened) -> Document:
    kind = "web" if document.file_type == "html" else "scan" if opened.survey.is_scan else "text"
    return replace(document, tags={"kind": kind} | document.tags)


def _file_types(documents: list[Document], kinds: Sequence[str] | None) -> set[FileType]:
    """Of those that `--only kind=` may leave, as far as is known before any PDF is opened."""
    wanted = {kind.casefold() for kind in kinds or ()}
    usual = {"pdf": {"text", "scan"}, "html": {"web"}}
    left = [
        each
        for each in documents
        if wanted
        & ({each.tags["kind"].casefold()} if "kind" in each.tags else usual[each.file_type])
    ]
    return {each.file_type for each in left or documents}


def _unlocked(documents: list[Document], opened: Mapping[str, Opened]) -> list[Document]:
    """A locked PDF would count against every backend. A damaged one stays: some may read it."""
    for each in opened.values():
        if each.survey.is_locked:
            log.warning(f"Left out, since it needs a password (--password): {each.path}")
        elif each.survey.damage:
            log.warning(f"{each.path}: {each.survey.damage}; the backends will try it all the same")
    if not (unlocked := [each for each in documents if not opened[each.name].survey.is_locked]):
        raise InputError("every PDF needs a password; give it with --password")
    return unlocked


def _unchanged(documents: list[Document], changed: set[str], writer: RunWriter) -> list[Document]:
    """Backends that were given different files cannot be compared."""
    _name("since they were edited or removed during the run", sorted(changed))
    for name in changed:
        writer.drop(name)
    if not (kept := [each for each in documents if each.name not in changed]):
        raise InputError("every document was edited or removed during the run")
    return kept


def _name(reason: str, names: list[str]) -> None:
    if names:
        log.warning(f"Left out, {reason}: {some_of(names, _MAX_NAMES_SHOWN)}")
