"""Judging a file, unless the same code has judged the same evidence before."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter

from pdfgauge.backends.fingerprints import digest_of, source_digest
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.assessment import judge
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.verdicts import FileVerdict
from pdfgauge.runs import scoring_job
from pdfgauge.runs.checkpoint import Checkpoint

_VERDICT = TypeAdapter(FileVerdict)


def cached_verdict(
    evidence: Evidence, backends: Sequence[ResolvedBackend], checkpoint: Checkpoint
) -> FileVerdict:
    file, outputs = evidence.file, evidence.outputs
    key = digest_of(
        _code_digest(),
        (file.preflight, bool(file.passwords), evidence.pages),
        (evidence.references, evidence.ocr_failure),
        [(label, output.status, output.text, output.message) for label, output in outputs.items()],
        [
            (item.label, item.backend.is_ours, item.backend.writes_markdown, item.backend.runtime)
            for item in backends
        ],
    )
    # A verdict quotes the outputs, and the messages of failures.
    is_cacheable = not file.preflight.needs_password
    if known := checkpoint.get(key, is_cacheable=is_cacheable)[0]:
        return replace(_VERDICT.validate_python(known), path=str(file.path))
    verdict = judge(evidence, backends)
    checkpoint.put(key, _VERDICT.dump_python(replace(verdict, path="")), is_cacheable=is_cacheable)
    return verdict


@cache
def _code_digest() -> str:
    sources = source_digest(["check", "external", *scoring_job.SOURCES])
    return digest_of(sources, scoring_job.library_versions())
