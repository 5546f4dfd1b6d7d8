"""The main stage of a run: it extracts and scores each document, and does none of it twice."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, product

from pdfgauge.backends.backend_worker import default_seconds
from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import Fingerprint, digest_of, source_digest
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.corpus.documents import CorpusDocument
from pdfgauge.corpus.truth import Truth
from pdfgauge.errors import InputError, PdfgaugeError
from pdfgauge.files import encode
from pdfgauge.progress import OnProgress
from pdfgauge.runs import scoring_job
from pdfgauge.runs.cached_extraction import CachedBackend
from pdfgauge.runs.checkpoint import Checkpoint
from pdfgauge.runs.executors.base import Executor, Job
from pdfgauge.runs.executors.pool import spread
from pdfgauge.runs.ocr_selection import OcrSelection, may_skip_ocr
from pdfgauge.runs.pdf_preflight import ChangedError, InputFile
from pdfgauge.runs.results import result_of, skipped_result
from pdfgauge.runs.scoring_job import ScoreSummary, summarize_score
from pdfgauge.runs.truth_audit import TruthAudit
from pdfgauge.runs.vision_reading import VisionReading
from pdfgauge.runs.writer import RunWriter
from pdfgauge.scoring.metrics.token_ratio import load_tokenizer
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import NO_LIMITS, Limits

_Pair = tuple[ResolvedBackend, CorpusDocument]


@dataclass(frozen=True)
class Conditions:
    """The settings that all results of a run share."""

    settings: Settings
    tokenizer: str | None
    language: str | None
    timeout: float | None
    memory_mb: float
    repeat: int
    # False where no backend was named, so that OCR runs only on the documents that need it.
    has_ocr_on_all: bool

    def __post_init__(self) -> None:
        check_limits(self.timeout, self.memory_mb)
        if self.repeat < 1:
            raise InputError("--repeat must be at least 1")
        if self.tokenizer:
            load_tokenizer(self.tokenizer)


def check_limits(timeout: float | None, memory_mb: float) -> None:
    if timeout is not None and not 0 < timeout < math.inf:
        raise InputError("--timeout must be a number of seconds above 0")
    if not 0 < memory_mb < math.inf:
        raise InputError("--memory must be a number of megabytes above 0")


@dataclass
class Execution:
    conditions: Conditions
    files: Mapping[str, InputFile]
    # By the backend's label.
    fingerprints: Mapping[str, Fingerprint]
    checkpoint: Checkpoint
    writer: RunWriter
    is_local: bool
    vision: VisionReading
    # Documents that were edited or removed during the run.
    changed: set[str] = field(default_factory=set)
    audit: TruthAudit = field(default_factory=TruthAudit)
    ocr_selection: OcrSelection = field(default_factory=OcrSelection)

    def run(
        self,
        backends: Sequence[ResolvedBackend],
        documents: Sequence[CorpusDocument],
        executors: Sequence[Executor],
        on_progress: OnProgress,
    ) -> None:
        self.vision.send(backends, [self.files[entry.name] for entry in documents], on_progress)
        ocr = [resolved for resolved in backends if resolved.backend.is_ocr]
        others = [resolved for resolved in backends if not resolved.backend.is_ocr]
        is_selective = bool(ocr) and not self.conditions.has_ocr_on_all
        undecided = [entry for entry in documents if is_selective and may_skip_ocr(entry)]
        certain = [entry for entry in documents if not (is_selective and may_skip_ocr(entry))]
        # OCR first, so that the run does not end with one core on a slow page.
        pairs = chain(product(ocr, certain), product(others, documents))
        total = len(ocr) * len(certain) + len(others) * len(documents)
        spread("Extracting", pairs, total, executors, self._add_result, on_progress)
        if late := list(product(ocr, self._needing_ocr(undecided, ocr))):
            spread("Running OCR", late, len(late), executors, self._add_result, on_progress)

    def _needing_ocr(
        self, documents: Sequence[CorpusDocument], ocr: Sequence[ResolvedBackend]
    ) -> list[CorpusDocument]:
        """Return the documents that turned out to need OCR, and record the others as skipped."""
        needing = []
        for document in documents:
            preflight = self.files[document.name].preflight
            is_unrelated = self.audit.is_unrelated(document)
            if self.ocr_selection.decide(document, preflight, is_unrelated=is_unrelated):
                needing.append(document)
                continue
            for resolved in ocr:
                self.writer.add(skipped_result(document.name, resolved.label), "", is_cached=False)
        return needing

    def _add_result(self, pair: _Pair, executor: Executor) -> None:
        resolved, document = pair
        truth = document.truth
        try:
            attempts, is_cached = self._attempts(pair, truth, executor)
        except ChangedError:
            self.changed.add(document.name)
            return
        score = partial(self._score, pair, truth, executor)
        text, result = result_of(document.name, resolved.label, attempts, score)
        self.writer.add(result, text, is_cached=is_cached)
        self.audit.add(document, truth, resolved, result, text)
        self.ocr_selection.add(result)

    def _job(self, pair: _Pair, truth: Truth) -> Job:
        given, (resolved, document) = self.conditions, pair
        is_ocr, pages = resolved.backend.is_ocr, self.files[document.name].preflight.pages
        seconds = given.timeout or default_seconds(pages or 1, is_ocr=is_ocr)
        named = document.tags.get("language") or given.language
        language = (named or language_of(truth.known_text)) if is_ocr else None
        return Job(Limits(seconds, given.memory_mb), language, given.repeat, document.file_type)

    def _attempts(
        self, pair: _Pair, truth: Truth, executor: Executor
    ) -> tuple[list[Extraction], bool]:
        """Return the attempts at a document, and whether they come from the cache."""
        (resolved, document), job = pair, self._job(pair, truth)
        file, fingerprint = self.files[document.name], self.fingerprints[resolved.label]
        if resolved.vision and file.file_type in resolved.backend.takes:
            return self.vision.attempts(resolved.vision, file)
        backend = CachedBackend(resolved, fingerprint, self.checkpoint, self.is_local)
        return backend.attempts(executor, file, file.read, job)

    def _score(self, pair: _Pair, truth: Truth, executor: Executor, output: str) -> ScoreSummary:
        given, (resolved, document) = self.conditions, pair
        settings = {
            "profile": given.settings.profile,
            "unit": given.settings.unit,
            "markdown": resolved.backend.writes_markdown,
            "tokenizer": given.tokenizer,
        }
        inputs = [self._scorer_digest, repr(truth), output, settings]
        key = hashlib.sha256(encode(json.dumps(inputs, ensure_ascii=False))).hexdigest()
        # A tokenizer can change under its name.
        is_cacheable = not (given.tokenizer or self.files[document.name].preflight.needs_password)
        if known := self.checkpoint.get(key, is_cacheable=is_cacheable)[0]:
            return ScoreSummary(**known)
        reply = executor.call(summarize_score, (truth, output, settings), NO_LIMITS)
        if not reply.value:
            raise PdfgaugeError(
                f"{document.path}: {resolved.label} could not be scored: {reply.message}"
            )
        self.checkpoint.put(key, vars(reply.value), is_cacheable=is_cacheable)
        return reply.value

    @cached_property
    def _scorer_digest(self) -> str:
        return digest_of(source_digest(scoring_job.SOURCES), scoring_job.library_versions())
