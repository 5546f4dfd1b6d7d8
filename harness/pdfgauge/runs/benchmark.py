"""Running backends over corpora."""

import threading
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pdfgauge.backends.backend import Backend
from pdfgauge.backends.choosing import choose
from pdfgauge.corpus.documents import corpus_hash
from pdfgauge.errors import InputError
from pdfgauge.folders import replacing
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.corpora import check_tags, load_corpora, pick, select, shareable_name
from pdfgauge.runs.execution import extract_and_score, plan, survey, with_kind
from pdfgauge.runs.pool import job_count
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Machine, RunRecord
from pdfgauge.runs.store import Run, load_run, run_files, save_run
from pdfgauge.scoring.settings import Settings
from pdfgauge.scoring.tokens import load_tokenizer

_MOST_NAMES_SHOWN = 20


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
        chosen, left_out = choose([backends] if isinstance(backends, str) else backends, markdown)
        for stored in (each.stored for each in chosen if each.stored):
            stored.check(document.name for document in selected)
        if left_out:
            log.warning(left_out)
        _name_those_without_truth(corpus.without_truth)
        surveys = survey(selected, jobs, on_progress)
        selected = select([with_kind(each, surveys.get(each.name)) for each in selected], wanted)
        pages = {name: each.pages for name, each in surveys.items()}
        tasks = plan(chosen, selected, pages, lang, timeout, repeat)
        results = extract_and_score(tasks, staging, settings, tokenizer, jobs, on_progress)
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
            documents=[DocumentRecord.of(each, pages.get(each.name)) for each in selected],
            unstable=[each.unstable for each in results if each.unstable],
        )
        save_run(staging, record, selected, results)
    return load_run(folder)


def _name_those_without_truth(names: list[str]) -> None:
    if names:
        more = len(names) - _MOST_NAMES_SHOWN
        listed = ", ".join(names[:_MOST_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        log.warning(f"Left out, with no truth (NAME.txt) beside them: {listed}")
