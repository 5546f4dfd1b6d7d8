"""The differ, which has two backends read PDFs and judges each file whose outputs differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path

from pdfgauge.backends.backend_worker import default_seconds
from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import Fingerprinter
from pdfgauge.backends.specs import ResolvedBackend, resolve
from pdfgauge.check.evidence import Evidence, has_tesseract, split_pages
from pdfgauge.check.gathering import Gatherer
from pdfgauge.diff.changes import Change, changes_between, lost_structure
from pdfgauge.diff.explanation import basis_of, cause_of
from pdfgauge.diff.settings import DiffSettings
from pdfgauge.diff.verdicts import DiffOutcome, FileDiff, Side, State
from pdfgauge.diff.weighing import WeighedChange, likeliest_pages, next_pages, state_of
from pdfgauge.errors import InputError
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.report.privacy import diffing_command, shareable_failure
from pdfgauge.runs.cached_extraction import CachedBackend
from pdfgauge.runs.checkpoint import Checkpoint, cache_alone
from pdfgauge.runs.executors.base import Executor, Job
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.pdf_preflight import ChangedError, InputFile
from pdfgauge.workers.limits import Limits

# Enough to keep every core busy, and few enough to hold their outputs in memory.
_FILES_AT_ONCE_A_JOB = 25
# Extractors vary most in order, so such a change is tried again this many times as often.
_ORDER_RETRIES = 4


@dataclass
class _Comparison:
    file: InputFile
    # Each backend's attempts.
    old: list[Extraction] = field(default_factory=list)
    new: list[Extraction] = field(default_factory=list)
    changes: list[WeighedChange] = field(default_factory=list)
    # The kinds of structure that the new output lacks altogether.
    lost: list[str] = field(default_factory=list)
    ocr_failure: str = ""

    @property
    def differs_only_in_order(self) -> bool:
        return {item.change.kind for item in self.changes} == {"order"}

    @property
    def state(self) -> State:
        old, new = ({attempt.status == "ok" for attempt in side} for side in (self.old, self.new))
        is_refused = any(attempt.status == "unsupported" for attempt in self.old + self.new)
        if is_refused or True not in old | new:
            return State.NOT_COMPARED
        if True not in new:
            return State.UNSURE if False in old else State.NEWLY_FAILING
        if True not in old:
            return State.FIXED
        state = state_of(self.changes, self.lost) if self.changes else State.SAME
        return State.UNSURE if False in new - old and state is not State.WORSE else state


def compare(
    pdfs: Mapping[str, Path],
    old: ResolvedBackend,
    new: ResolvedBackend,
    settings: DiffSettings,
    on_progress: OnProgress = ignore_progress,
) -> DiffOutcome:
    """Return the verdict on each of the named PDFs."""
    if not has_tesseract():
        log.warning("Tesseract is not installed, so changes are judged by symptoms alone.")
    with cache_alone(use_cache=settings.use_cache) as checkpoint:
        gatherer = Gatherer(job_count(settings.jobs), on_progress, checkpoint)
        files = list(_Differ(old, new, settings, gatherer).verdicts(pdfs))
    files.sort(key=lambda file: list(State).index(file.state))
    sides = Side(old.title, old.version), Side(new.title, new.version)
    return DiffOutcome(*sides, settings.is_strict, files)


@dataclass(frozen=True)
class _Differ:
    old: ResolvedBackend
    new: ResolvedBackend
    settings: DiffSettings
    gatherer: Gatherer

    def verdicts(self, paths: Mapping[str, Path]) -> Iterator[FileDiff]:
        names, step = list(paths), _FILES_AT_ONCE_A_JOB * self.gatherer.jobs
        for stored in filter(None, (self.old.stored, self.new.stored)):
            stored.check(names)
        for start in range(0, len(names), step):
            batch = {name: paths[name] for name in names[start : start + step]}
            comparisons = list(map(_Comparison, self.gatherer.open(batch, self.settings.passwords)))
            opened = [item for item in comparisons if not item.file.preflight.is_locked]
            self._add_attempts(opened, self._backends)
            self._confirm(opened)
            yield from map(self._verdict, comparisons)

    def _confirm(self, items: list[_Comparison]) -> None:
        """Extract again the files that fail the diff, in case a backend is unstable."""
        # The cache would only say the same again.
        afresh = [replace(backend, checkpoint=Checkpoint()) for backend in self._backends]
        retries, is_strict = self.settings.attempts - 1, self.settings.is_strict
        for done in range(_ORDER_RETRIES * retries):
            items = [item for item in items if item.state.fails(is_strict=is_strict)]
            if done >= retries:
                items = [item for item in items if item.differs_only_in_order]
            self._add_attempts(items, afresh)

    @cached_property
    def _backends(self) -> list[CachedBackend]:
        return [self._cached(self.old), self._cached(self.new)]

    @cached_property
    def _text_layer(self) -> CachedBackend:
        return self._cached(resolve("pypdfium2"))

    @cached_property
    def _is_one_backend(self) -> bool:
        """True if both sides are the same code, so that any difference would be chance."""
        old, new = self._backends
        if self.old.stored or self.new.stored or self.old.backend != self.new.backend:
            return False
        is_same_code = old.fingerprint.is_exact and old.fingerprint == new.fingerprint
        return is_same_code or self.old.environment == self.new.environment

    def _cached(self, resolved: ResolvedBackend) -> CachedBackend:
        fingerprint = Fingerprinter().fingerprint(resolved)
        return CachedBackend(resolved, fingerprint, self.gatherer.checkpoint)

    def _add_attempts(self, items: list[_Comparison], backends: list[CachedBackend]) -> None:
        files = [item.file for item in items]
        outputs = self._extract(backends[:1] if self._is_one_backend else backends, files)
        for item, old, new in zip(items, outputs[0], outputs[-1], strict=True):
            item.old.append(old)
            item.new.append(new)
            self._find_changes(item)
        self._locate([item for item in items if item.file.preflight.pages])
        self._read_pages(items)

    def _extract(
        self, backends: list[CachedBackend], files: list[InputFile]
    ) -> list[list[Extraction]]:
        """Return each backend's output of each file."""

        def extract(pair: tuple[CachedBackend, InputFile], executor: Executor) -> Extraction:
            backend, file = pair
            is_ocr = backend.resolved.backend.is_ocr
            seconds = self.settings.timeout or default_seconds(
                file.preflight.pages or 1, is_ocr=is_ocr
            )
            job = Job(
                Limits(seconds, self.settings.memory_mb), self.settings.language if is_ocr else None
            )
            try:
                return backend.attempts(executor, file, file.read, job)[0][0]
            except ChangedError:
                raise InputError(f"{file.path}: was edited or removed meanwhile") from None

        pairs, given = list(product(backends, files)), self.gatherer
        outputs = iter(map_locally("Extracting", extract, pairs, given.jobs, given.on_progress))
        return [[next(outputs) for _ in files] for _ in backends]

    def _find_changes(self, item: _Comparison) -> None:
        old, new = (
            [attempt.text for attempt in side if attempt.status == "ok"]
            for side in (item.old, item.new)
        )
        is_markdown = self.old.backend.writes_markdown, self.new.backend.writes_markdown
        found = changes_between(old, new, item.file.preflight.pages, is_markdown)
        item.lost = lost_structure(old, new) if found and all(is_markdown) else []
        earlier = {weighed.change.page: weighed for weighed in item.changes}
        item.changes = [
            known
            if (known := earlier.get(change.page)) and known.change == change
            else self._weighed(change, item)
            for change in found
        ]

    def _weighed(self, change: Change, item: _Comparison) -> WeighedChange:
        preflight, page = item.file.preflight, change.page
        is_scan = preflight.is_scan if page is None else page in preflight.without_text
        # Ours uses OCR only where it must, and then gives a confidence.
        is_ocr = (
            is_scan
            or any(attempt.confidence is not None for attempt in item.old + item.new)
            or any(
                side.backend.is_ocr and not side.backend.is_ours for side in (self.old, self.new)
            )
        )
        return WeighedChange(change, [] if page is None else [page], is_ocr)

    def _locate(self, items: list[_Comparison]) -> None:
        """Find the pages to read for the outputs that do not show where their pages end."""
        unplaced = [item for item in items if item.changes and not item.changes[0].candidates]
        if not unplaced:
            return
        (layers,) = self._extract([self._text_layer], [item.file for item in unplaced])
        for item, layer in zip(unplaced, layers, strict=True):
            pages, (whole,) = item.file.preflight.pages or 0, item.changes
            texts = split_pages(layer.text, pages) or [""] * pages
            whole.candidates = likeliest_pages(whole.change, texts)

    def _read_pages(self, items: list[_Comparison]) -> None:
        """Read pages by OCR in rounds, until no file's verdict needs another."""
        while wanted := [
            (item, weighed, page, _as_evidence(item.file, page, weighed.change))
            for item in items
            for weighed, page in next_pages(item.changes, self.settings.max_pages)
        ]:
            self.gatherer.add_references([(row[-1], 0) for row in wanted], self.settings.language)
            for item, weighed, page, evidence in wanted:
                weighed.add_reference(page, evidence.references.get(0))
                item.ocr_failure = evidence.ocr_failure or item.ocr_failure
            items = list({id(item): item for item, *_ in wanted}.values())

    def _verdict(self, item: _Comparison) -> FileDiff:
        state, changes = item.state, item.changes
        reasons = [basis_of(changes, state, item.lost)] if changes else []
        cause, differences = cause_of(changes, state) if changes else (None, [])
        if not self.settings.include_content:
            differences = [replace(found, example=None) for found in differences]
        pages = (weighed.change.page for weighed in changes)
        read = (pair for weighed in changes for pair in weighed.references.items())
        return FileDiff(
            # A number that tells two files of one name apart must not look like a path.
            item.file.name.lstrip("/"),
            state,
            "; ".join([*reasons, *self._failures(item)]),
            item.file.preflight.pages,
            [page + 1 for page in pages if page is not None],
            sorted(page + 1 for page, reference in read if reference),
            cause,
            differences,
            diffing_command(item.file.path, (self.old, self.new), self.settings.language),
        )

    def _failures(self, item: _Comparison) -> Iterator[str]:
        if item.file.preflight.is_locked:
            yield "it needs a password; give it with --password"
        for side, attempts in (("old", item.old), ("new", item.new)):
            if failed := [attempt for attempt in attempts if attempt.status != "ok"]:
                when = f" {len(failed)} of {len(attempts)} times" if failed != attempts else ""
                message = shareable_failure(failed[0].message, self.settings.include_content)
                yield f"the {side} fails{when} ({message})"
        if item.ocr_failure:
            message = shareable_failure(item.ocr_failure, self.settings.include_content)
            yield f"OCR failed ({message})"


def _as_evidence(file: InputFile, page: int, change: Change) -> Evidence:
    """Return one page with its readings, which suggest its language whichever side is the old."""
    texts = sorted(side.text.replace("\f", "\n") for side in (change.old, change.new))
    outputs = {str(number): Extraction("ok", text) for number, text in enumerate(texts)}
    return Evidence(file, [page], outputs=outputs)
