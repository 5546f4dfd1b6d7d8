"""Carrying out a run's extractions and scoring them, doing none of it twice."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from pdfgauge.backends.fingerprints import Pin, Pinner, digest_of, source_digest
from pdfgauge.backends.specs import Chosen
from pdfgauge.corpus.documents import Document
from pdfgauge.corpus.truth import Truth
from pdfgauge.errors import InputError, PdfgaugeError
from pdfgauge.progress import OnProgress
from pdfgauge.runs import scoring_job
from pdfgauge.runs.checkpoint import Journal
from pdfgauge.runs.executors.local import Order, Station, Task
from pdfgauge.runs.executors.pool import spread
from pdfgauge.runs.preflight import ChangedError, Opened
from pdfgauge.runs.results import result_of
from pdfgauge.runs.writer import RunWriter
from pdfgauge.scoring.metrics.token_ratio import load_tokenizer
from pdfgauge.scoring.settings import Settings
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import Limits, usual_seconds
from pdfgauge.workers.worker import Extraction

_SCORER = Chosen.helper(scoring_job.SCORER)
_NO_LIMITS = Order(Limits(math.inf, math.inf))


@dataclass(frozen=True)
class Conditions:
    """The same for every result of a run."""

    settings: Settings
    tokenizer: str | None
    language: str | None
    timeout: float | None
    memory_mb: float
    repeat: int

    def __post_init__(self) -> None:
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise InputError("--timeout must be a number of seconds above 0")
        if not 0 < self.memory_mb < math.inf:
            raise InputError("--memory must be a number of megabytes above 0")
        if self.repeat < 1:
            raise InputError("--repeat must be at least 1")
        if self.tokenizer:
            load_tokenizer(self.tokenizer)


@dataclass
class Execution:
    conditions: Conditions
    opened: Mapping[str, Opened]
    # By label.
    pins: Mapping[str, Pin]
    journal: Journal
    writer: RunWriter
    is_local: bool
    # Documents that were edited or removed during the run.
    changed: set[str] = field(default_factory=set)

    def carry_out(
        self,
        backends: Sequence[Chosen],
        documents: Sequence[Document],
        stations: Sequence[Station],
        on_progress: OnProgress,
    ) -> None:
        # OCR first, so that the run does not end with one core on a slow page.
        pairs = product(sorted(backends, key=lambda each: not each.backend.is_ocr), documents)
        total = len(backends) * len(documents)
        spread("Extracting", pairs, total, stations, self._one, on_progress)

    def _one(self, pair: tuple[Chosen, Document], station: Station) -> None:
        chosen, document = pair
        truth = self.writer.truth(document)
        try:
            attempts, is_cached = self._attempts(chosen, document, truth, station)
        except ChangedError:
            self.changed.add(document.name)
            return
        text, result = result_of(
            document.name,
            chosen.label,
            attempts,
            lambda output: self._scored(chosen, document, truth, output, station),
        )
        self.writer.add(result, text, is_cached=is_cached)

    def _attempts(
        self, chosen: Chosen, document: Document, truth: Truth, station: Station
    ) -> tuple[list[Extraction], bool]:
        given, opened, pin = self.conditions, self.opened[document.name], self.pins[chosen.label]
        is_ocr = chosen.backend.is_ocr
        seconds = given.timeout or usual_seconds(opened.survey.pages or 1, is_ocr=is_ocr)
        limits = Limits(seconds, given.memory_mb)
        named = document.tags.get("language") or given.language
        language = (named or language_of(truth.text)) if is_ocr else None
        order = Order(limits, language, given.repeat, None, document.file_type)
        task = Task(chosen, document.name, opened.read, order)
        if chosen.stored:
            return task.carry_out(station), False
        key = digest_of(
            pin.digest, document.pdf_sha256, order.file_type, order.language, order.repeat
        )
        # Two copies of a file are two calls to what cannot be pinned, and each may differ.
        key += "" if pin.is_exact else f" {chosen.label} {document.name!a}"
        lasts = pin.is_exact and not opened.survey.needs_password
        known, is_cached = self.journal.get(key, lasts=lasts)
        if known:
            attempts = [Extraction(**each) for each in known["attempts"]]
            if Limits(**known["limits"]) == limits or all(_fits(a, limits) for a in attempts):
                return attempts, is_cached
        attempts = task.carry_out(station)
        # A new worker loads whatever is installed by now.
        is_new_worker = self.is_local and attempts[0].start_up_seconds
        if is_new_worker and pin.is_exact and Pinner().pin(chosen).digest != pin.digest:
            raise InputError(
                f"{chosen.label} was changed during the run; run the same command again"
            )
        # A failure may be the moment's. Only a time-out costs too much to try again in one run.
        if (statuses := {each.status for each in attempts}) <= {"ok", "timeout"}:
            value = {"limits": vars(limits), "attempts": list(map(vars, attempts))}
            self.journal.put(key, value, lasts=lasts and statuses == {"ok"})
        return attempts, False

    def _scored(
        self, chosen: Chosen, document: Document, truth: Truth, output: str, station: Station
    ) -> scoring_job.Scored:
        given = self.conditions
        question = scoring_job.question(
            truth,
            output,
            profile=given.settings.profile,
            unit=given.settings.unit,
            markdown=chosen.backend.writes_markdown,
            tokenizer=given.tokenizer,
        )
        key = hashlib.sha256(self._scorer_digest + question).hexdigest()
        # A tokenizer's name does not pin it.
        lasts = not given.tokenizer and not self.opened[document.name].survey.needs_password
        if not (known := self.journal.get(key, lasts=lasts)[0]):
            (reply,) = station.extract(_SCORER, question, _NO_LIMITS)
            if reply.status != "ok":
                raise PdfgaugeError(
                    f"{document.pdf}: {chosen.label} could not be scored: {reply.message}"
                )
            self.journal.put(key, known := json.loads(reply.text), lasts=lasts)
        return scoring_job.Scored(**known)

    @cached_property
    def _scorer_digest(self) -> bytes:
        return digest_of(
            source_digest(scoring_job.SOURCES), scoring_job.library_versions()
        ).encode()


def _fits(attempt: Extraction, limits: Limits) -> bool:
    """Whether it would also have succeeded under these limits."""
    is_quick = (attempt.seconds or 0) < limits.seconds
    return attempt.status == "ok" and is_quick and (attempt.peak_mb or 0) < limits.memory_mb
