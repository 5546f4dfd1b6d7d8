"""The checker, which judges PDFs in batches and sums up which backend to use."""

import os
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pdfgauge.backends.registry import installed_version, known_backends
from pdfgauge.backends.specs import ResolvedBackend, choose
from pdfgauge.check.assessment import judge
from pdfgauge.check.cached_verdicts import cached_verdict
from pdfgauge.check.evidence import Evidence, check_language, has_tesseract
from pdfgauge.check.file_sampling import FILES_A_ROUND, MAX_UNSAMPLED, in_random_order, is_settled
from pdfgauge.check.gathering import Gatherer
from pdfgauge.check.pdf_faults import OCR_FAILED
from pdfgauge.check.verdicts import NEAR, Confidence, FileVerdict, SetVerdict
from pdfgauge.corpus.discovery import pdfs_in
from pdfgauge.errors import InputError
from pdfgauge.external import tesseract
from pdfgauge.jobs import job_count
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress, ignore_progress, log
from pdfgauge.runs.checkpoint import Checkpoint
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
    # If not, a large folder is sampled, and OCR reads only the pages that may change a verdict.
    reads_all: bool = True
    checkpoint: Checkpoint = field(default_factory=Checkpoint)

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
        check_language(language)
        chosen, _ = choose(backends or ["usual", *_installed_markdown_parsers()], markdown)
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
        self, paths: Mapping[str, Path], on_progress: OnProgress = ignore_progress
    ) -> Iterator[tuple[InputFile, FileVerdict]]:
        """Yield the verdict on every file, however many there are."""
        files = self._open(paths, on_progress)
        for evidence, verdict in self._judged(files, on_progress, 0, len(files)):
            yield evidence.file, verdict

    def check(
        self,
        paths: Mapping[str, Path],
        on_progress: OnProgress = ignore_progress,
        keep: Callable[[Evidence], None] = lambda _: None,
    ) -> SetVerdict:
        """Return the verdict on the set. `keep` is given the evidence on each file that is read."""
        files = {file.name: file for file in self._open(paths, on_progress)}
        read: dict[str, FileVerdict] = {}
        for names in self._rounds(files, read):
            batch = [files[name] for name in names]
            for evidence, verdict in self._judged(batch, on_progress, len(read), len(files)):
                keep(evidence)
                read[evidence.file.name] = verdict
        return self._summed([read.get(name) or self._unread(files[name]) for name in files])

    def _open(self, paths: Mapping[str, Path], on_progress: OnProgress) -> list[InputFile]:
        for stored in (resolved.stored for resolved in self.text_backends if resolved.stored):
            stored.check(paths)
        files = Gatherer(self.jobs, on_progress, self.checkpoint).open(paths, self.passwords)
        self.checkpoint.has_begun = True
        return files

    def _rounds(
        self, files: Mapping[str, InputFile], read: Mapping[str, FileVerdict]
    ) -> Iterator[list[str]]:
        """Yield the names of the next files to read. The caller adds their verdicts to `read`."""
        if self.reads_all or len(files) <= MAX_UNSAMPLED:
            yield list(files)
            return
        shuffled = in_random_order(files)
        with_text = [name for name in shuffled if files[name].preflight.with_text]
        # The others say nothing about the backends, and their faults are known already.
        yield [name for name in shuffled if not files[name].preflight.with_text][:FILES_A_ROUND]
        for end in range(FILES_A_ROUND, len(with_text) + FILES_A_ROUND, FILES_A_ROUND):
            yield with_text[end - FILES_A_ROUND : end]
            sample = [read[name] for name in with_text[:end]]
            leader = self._summed(sample).best
            if leader and is_settled(leader, self._excess_losses(sample), len(with_text)):
                return

    def _judged(
        self, files: Sequence[InputFile], on_progress: OnProgress, before: int, total: int
    ) -> Iterator[tuple[Evidence, FileVerdict]]:
        step = _FILES_AT_ONCE_A_JOB * self.jobs
        for start in range(0, len(files), step):
            batch, backends = files[start : start + step], self.text_backends
            progress = partial(_show_progress, on_progress, before + start, len(batch), total)
            gatherer = Gatherer(self.jobs, progress, self.checkpoint)
            gathered = gatherer.gather(batch, backends, self.pages, self.language, self.reads_all)
            for evidence in gathered:
                yield (
                    evidence,
                    self._with_advice(cached_verdict(evidence, backends, self.checkpoint)),
                )

    def _unread(self, file: InputFile) -> FileVerdict:
        """Return what the preflight alone shows of a file."""
        verdict = judge(Evidence(file, []), self.text_backends)
        verdict = replace(verdict, language=self.language, is_read=False)
        return verdict if file.preflight.with_text else self._with_advice(verdict)

    def _excess_losses(self, files: Sequence[FileVerdict]) -> dict[str, list[float]]:
        """Return how far each backend is behind the best on each file, or 0 if none reads it."""
        losses = {resolved.label: [0.0] * len(files) for resolved in self.text_backends}
        for index, verdict in enumerate(files):
            for candidate in verdict.backends if verdict.best else ():
                losses[candidate.backend][index] = candidate.loss - verdict.backends[0].loss
        return losses

    def _summed(self, files: list[FileVerdict]) -> SetVerdict:
        compared = [file for file in files if file.best and file.backends]
        losses = self._excess_losses(compared)
        picks = [file.best for file in compared]
        ours = [resolved.label for resolved in self.backends if resolved.backend.is_ours]
        order = sorted(
            losses, key=lambda label: (sum(losses[label]), label in ours, -picks.count(label))
        )
        good_on = {label: sum(loss < NEAR for loss in losses[label]) for label in order}
        best = (picks[0] if len(picks) == 1 else order[0]) if compared else None
        confidence = _confidence(compared, good_on[best]) if best else "none"
        usage = self._usage(best, "file.pdf") if best else None
        return SetVerdict(
            best, confidence, usage, len(compared), good_on, has_tesseract(), files, ours
        )

    @property
    def backends(self) -> list[ResolvedBackend]:
        return [*self.text_backends, *filter(None, [self.ocr_backend])]

    def backend_called(self, label: str) -> ResolvedBackend:
        return next(resolved for resolved in self.backends if resolved.label == label)

    def renamed(self, verdict: FileVerdict, path: str) -> FileVerdict:
        """Return the verdict with another path, in its line of code too."""
        usage = self._usage(verdict.best, path, verdict.language) if verdict.best else None
        return replace(verdict, path=path, usage=usage)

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


def _show_progress(
    on_progress: OnProgress, before: int, size: int, files: int, stage: str, done: int, total: int
) -> None:
    """Show the progress of a stage of a batch of `size` files as that of all the files."""
    # Most of the time goes into reading the pages.
    is_slow = stage == ("Reading pages" if has_tesseract() else "Extracting")
    share = done / (total or 1) if is_slow else stage == "Reading more pages"
    on_progress("Checking", before + int(share * size), files)


def _installed_markdown_parsers() -> list[str]:
    return [
        backend.name
        for backend in known_backends().values()
        if backend.writes_markdown
        and FileType.PDF in backend.takes
        and not (backend.runs_by_default or backend.is_ocr)
        and installed_version(backend)
    ]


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


def _confidence(files: Sequence[FileVerdict], good_on: int) -> Confidence:
    """Return the confidence in a pick that is near the best on `good_on` of the files."""
    levels = Counter(file.confidence for file in files)
    share = min(levels["high"] + levels["medium"], good_on) / len(files)
    if share >= _HIGH_CONFIDENCE_SHARE and levels["high"] > len(files) / 2:
        return "high"
    return "medium" if share >= 0.5 else "low"
