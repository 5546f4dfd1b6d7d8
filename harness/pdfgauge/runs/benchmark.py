"""Running backends over corpora."""

import threading
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pdfgauge.backends.backend import Backend, FileType
from pdfgauge.backends.choosing import choose
from pdfgauge.corpus.documents import Document, corpus_hash
from pdfgauge.errors import InputError
from pdfgauge.folders import replacing
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.corpora import check_tags, load_corpora, pick, select, shareable_name
from pdfgauge.runs.execution import extract_and_score, plan, with_kind
from pdfgauge.runs.opening import Opened, open_documents
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Machine, RunRecord
from pdfgauge.runs.store import Run, load_run, run_files, save_run
from pdfgauge.scoring.settings import Settings
from pdfgauge.scoring.tokens import load_tokenizer
from pdfgauge.text.display import some_of

_MOST_NAMES_SHOWN = 20
_PAGES_LOOKED_AT = 20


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
    settings = Settings.named(profile, unit)
    if timeout is not None and not 0 < timeout < threading.TIMEOUT_MAX:
        raise InputError("--timeout must be a number of seconds above 0")
    if repeat < 1:
        raise InputError("--repeat must be at least 1")
    jobs = job_count(jobs)
    if tokenizer:
        load_tokenizer(tokenizer)
    names = [corpora] if isinstance(corpora, str | Path) else list(corpora) or ["core"]
    folder = Path(output or f"pdfgauge-runs/{started:%Y%m%d-%H%M%S-%f}"[:-3])
    corpus = load_corpora(names, encoding, on_progress)
    check_tags(set(by) - {"kind"}, (each.tags for each in corpus.documents))
    wanted = {tag: [each] if isinstance(each, str) else each for tag, each in (only or {}).items()}
    named = pick(corpus.documents, documents)
    selected = select(named, {tag: wanted[tag] for tag in wanted if tag != "kind"})

    with replacing(folder, run_files) as staging:
        specs = [backends] if isinstance(backends, str) else backends
        chosen, left_out = choose(specs, markdown, _file_types(selected, wanted.get("kind")))
        for stored in (each.stored for each in chosen if each.stored):
            stored.check(document.name for document in selected)
        if left_out:
            log.warning(left_out)
        _name_those_without_truth(corpus.without_truth)
        opened = open_documents(selected, passwords, _PAGES_LOOKED_AT, jobs, on_progress)
        selected = [with_kind(each, opened[each.name]) for each in _unlocked(selected, opened)]
        selected = select(selected, wanted)
        tasks = plan(chosen, selected, opened, lang, timeout, repeat)
        results = extract_and_score(
            tasks, selected, staging, settings, tokenizer, jobs, on_progress
        )
        record = RunRecord(
            pdfgauge=metadata.version("pdfgauge"),
            started=started,
            signature=settings.signature,
            profile=settings.profile,
            unit=settings.unit,
            encoding=encoding,
            lang=lang,
            tokenizer=tokenizer
            and (Path(tokenizer).name if Path(tokenizer).exists() else tokenizer),
            corpora=[shareable_name(name) for name in names],
            corpus_sha256=corpus_hash(selected),
            timeout=timeout,
            jobs=jobs,
            repeat=repeat,
            machine=Machine.this_one(),
            backends=[BackendRecord.of(each, results) for each in chosen],
            documents=[
                DocumentRecord.of(each, opened[each.name].survey.pages) for each in selected
            ],
            unstable=[each.unstable for each in results if each.unstable],
        )
        save_run(staging, record, selected, results)
    return load_run(folder)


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


def _name_those_without_truth(names: list[str]) -> None:
    if names:
        listed = some_of(names, _MOST_NAMES_SHOWN)
        log.warning(f"Left out, with no truth (NAME.txt) beside them: {listed}")
