"""Extracting a document, unless the checkpoint or the cache has its output."""

from collections.abc import Callable
from dataclasses import dataclass

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import Fingerprint, Fingerprinter, digest_of
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.errors import InputError
from pdfgauge.runs.checkpoint import Checkpoint
from pdfgauge.runs.executors.base import Executor, Job, attempts_at
from pdfgauge.runs.pdf_preflight import InputFile
from pdfgauge.workers.limits import Limits


@dataclass(frozen=True)
class CachedBackend:
    resolved: ResolvedBackend
    fingerprint: Fingerprint
    checkpoint: Checkpoint
    is_local: bool = True

    def attempts(
        self, executor: Executor, file: InputFile, read: Callable[[], bytes], job: Job, *part: str
    ) -> tuple[list[Extraction], bool]:
        """Return the attempts at a document, and whether they come from the cache.

        If `read` returns only a part of the file, `part` says which.
        """
        resolved, fingerprint = self.resolved, self.fingerprint
        if resolved.stored:
            return attempts_at(executor, resolved, file.name, read, job), False
        document = file.sha256, job.file_type, job.language, job.repeat
        key = digest_of(fingerprint.digest, *document, *part)
        # Without an exact fingerprint, two copies of one file may each give another output.
        key += "" if fingerprint.is_exact else f" {resolved.label} {file.name!a}"
        is_cacheable = fingerprint.is_exact and not file.preflight.needs_password
        known, is_cached = self.checkpoint.get(key, is_cacheable=is_cacheable)
        if known:
            attempts = [Extraction(**attempt) for attempt in known["attempts"]]
            if Limits(**known["limits"]) == job.limits or _would_succeed(attempts, job.limits):
                return attempts, is_cached
        attempts = attempts_at(executor, resolved, file.name, read, job)
        # A new worker loads whatever is installed by now.
        may_differ = self.is_local and attempts[0].start_up_seconds and fingerprint.is_exact
        if may_differ and Fingerprinter().fingerprint(resolved).digest != fingerprint.digest:
            raise InputError(
                f"{resolved.label} was changed during the run; run the same command again"
            )
        # A failure may not happen again. Only a time-out costs too much to try again in one run.
        if (statuses := {attempt.status for attempt in attempts}) <= {"ok", "timeout"}:
            value = {"limits": vars(job.limits), "attempts": list(map(vars, attempts))}
            self.checkpoint.put(key, value, is_cacheable=is_cacheable and statuses == {"ok"})
        return attempts, False


def _would_succeed(attempts: list[Extraction], limits: Limits) -> bool:
    return all(
        attempt.status == "ok"
        and (attempt.seconds or 0) < limits.seconds
        and (attempt.peak_mb or 0) < limits.memory_mb
        for attempt in attempts
    )
