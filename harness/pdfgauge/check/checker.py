"""The checker, which judges PDFs in batches and sums up which backend to use."""

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pdfgauge.backends.specs import ResolvedBackend, choose
from pdfgauge.check.assessment import judge
from pdfgauge.check.evidence import has_tesseract
from pdfgauge.check.gathering import Gatherer
from pdfgauge.check.pdf_faults import OCR_FAILED
from pdfgauge.check.verdicts import NEAR, Confidence, FileVerdict, SetVerdict
from pdfgauge.corpus.discovery import pdfs_in
from pdfgauge.errors import InputError
from pdfgauge.external import tesseract
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.pdf_preflight import InputFile

# Enough to keep every core busy, and few enough to hold their sampled pages in memory.
_FILES_AT_ONCE_A_JOB = 25
_HIGH_CONFIDENCE_SHARE = 0.9


@dataclass(frozen=True)
class Checker:
    text_backends: list[ResolvedBackend]
    # What to advise where the text layer is of no use.
    ocr_backend: ResolvedBackend | None
    passwords: Sequence[str]
    language: str | None
    pages: int
    jobs: int

    @classmethod
    def ready(
        cls,
        backends: Sequence[str] = (),
        passwords: Sequence[str] = (),
        language: str | None = None,
        pages: int = 3,
        jobs: int | None = None,
        markdown: Sequence[str] = (),
    ) -> "Checker":
        """Return a checker for the command's options, after checking them."""
        if pages < 1:
            raise InputError("--pages must be at least 1")
        if language and has_tesseract() and not tesseract.models_for(language):
            raise InputError(f"--lang {language}: Tesseract has no such model installed")
        chosen, _ = choose(backends, markdown)
        text_backends = [resolved for resolved in chosen if not resolved.backend.is_ocr]
        if not text_backends:
            raise InputError("OCR cannot be judged against OCR; name a backend that reads text")
        # Nothing here compares OCR engines, so ours is advised only if it is named or alone.
        ocr = [resolved for resolved in chosen if resolved.backend.is_ocr]
        if not backends or "all" in backends or "usual" in backends:
            ocr.sort(key=lambda resolved: resolved.name != "tesseract")
        if not ocr and has_tesseract():
            ocr, _ = choose(["tesseract"])
        if not has_tesseract():
            log.warning("Tesseract is not installed, so backends are judged by symptoms alone.")
        ocr_backend = _verifying(ocr[0]) if ocr else None
        return cls(text_backends, ocr_backend, passwords, language, pages, job_count(jobs))

    def verdicts(
        self, paths: dict[str, Path], on_progress: OnProgress = ignore_progress
    ) -> Iterator[tuple[InputFile, FileVerdict]]:
        names, step = list(paths), _FILES_AT_ONCE_A_JOB * self.jobs
        for stored in (resolved.stored for resolved in self.text_backends if resolved.stored):
            stored.check(names)
        for start in range(0, len(names), step):
            batch = {name: paths[name] for name in names[start:][:step]}

            def advance(stage: str, done: int, total: int, start: int = start) -> None:
                # Nearly all of the time goes into reading the pages.
                is_slow = stage == ("Reading pages" if has_tesseract() else "Extracting")
                checked = done * min(step, len(names) - start) // (total or 1) if is_slow else 0
                on_progress("Checking", start + checked, len(names))

            gatherer, backends = Gatherer(self.jobs, advance), self.text_backends
            files = gatherer.open(batch, self.passwords)
            for evidence in gatherer.gather(files, backends, self.pages, self.language):
                yield evidence.file, self._with_advice(judge(evidence, backends))

    def check(
        self, paths: dict[str, Path], on_progress: OnProgress = ignore_progress
    ) -> SetVerdict:
        files = [verdict for _, verdict in self.verdicts(paths, on_progress)]
        compared = [file for file in files if file.best and file.backends]
        losses: dict[str, list[float]] = {resolved.label: [] for resolved in self.text_backends}
        for verdict in compared:
            for candidate in verdict.backends:
                losses[candidate.backend].append(candidate.loss - verdict.backends[0].loss)
        picks = [file.best for file in compared]
        ours = [resolved.label for resolved in self.backends if resolved.backend.is_ours]
        order = sorted(
            losses, key=lambda label: (sum(losses[label]), label in ours, -picks.count(label))
        )
        good_on = {label: sum(loss < NEAR for loss in losses[label]) for label in order}
        best = (picks[0] if len(picks) == 1 else order[0]) if compared else None
        confidence: Confidence = "none"
        if best:
            trusted = sum(file.confidence in ("high", "medium") for file in compared)
            share = min(trusted, good_on[best]) / len(compared)
            confidence = (
                "high" if share >= _HIGH_CONFIDENCE_SHARE else "medium" if share >= 0.5 else "low"
            )
        usage = self._usage(best, "file.pdf") if best else None
        return SetVerdict(
            best, confidence, usage, len(compared), good_on, has_tesseract(), files, ours
        )

    @property
    def backends(self) -> list[ResolvedBackend]:
        return [*self.text_backends, *filter(None, [self.ocr_backend])]

    def backend_called(self, label: str) -> ResolvedBackend:
        return next(resolved for resolved in self.backends if resolved.label == label)

    def _with_advice(self, verdict: FileVerdict) -> FileVerdict:
        if verdict.best:
            return replace(verdict, usage=self._usage(verdict.best, verdict.path))
        has_failed = any(finding.kind == OCR_FAILED for finding in verdict.findings)
        if not verdict.ocr_pages or not self.ocr_backend or has_failed:
            return verdict
        return replace(
            verdict,
            best=self.ocr_backend.label,
            confidence="high",
            basis="only OCR can read it",
            usage=self._usage(self.ocr_backend.label, verdict.path, verdict.language),
        )

    def _usage(self, label: str, path: str, language: str | None = None) -> str | None:
        backend = self.backend_called(label).backend
        usage = backend.usage
        if backend.name.startswith("tesseract"):
            models = "+".join(tesseract.models_for(language or "")) or "LANGUAGE"
            usage = (
                "pdftoppm -r 300 -png file.pdf page && "
                f'for page in page-*.png; do tesseract "$page" - -l {models} --psm 1; done'
            )
        path = f"./{path}" if path.startswith("-") else path
        is_python = '"file.pdf"' in usage
        old, new = ('"file.pdf"', repr(path)) if is_python else ("file.pdf", shlex.quote(path))
        return usage.replace(old, new) or None


def _verifying(ocr: ResolvedBackend) -> ResolvedBackend:
    """Return the OCR backend, set to OCR every page if it is ours.

    A wrong text layer may show no symptom, so no page may be skipped.
    """
    if not ocr.backend.is_ours:
        return ocr
    options = {**ocr.backend.options, "ocr": "verify"}
    usage = f"{ocr.backend.usage} --ocr verify"
    return replace(ocr, backend=replace(ocr.backend, options=options, usage=usage))


def find_pdfs(named: Sequence[Path]) -> dict[str, Path]:
    """Return the PDFs by their names as documents, with a number where a name is taken."""
    found: dict[str, Path] = {}
    seen = set()
    for top in named:
        if not os.path.lexists(top):
            raise InputError(f"{top}: no such file or folder")
        if not (pdfs := list(pdfs_in(top))):
            raise InputError(f"{top}: holds no PDF files")
        for name, path in pdfs:
            if path.absolute() not in seen:
                seen.add(path.absolute())
                found[f"/{len(found)}/{name}" if name in found else name] = path
    return found
