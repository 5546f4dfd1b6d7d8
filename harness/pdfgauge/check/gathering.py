"""Gathering the evidence on PDFs, and none of it twice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from statistics import mode

from pydantic import TypeAdapter

from pdfgauge.backends.backend_worker import default_seconds
from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.fingerprints import Fingerprint, Fingerprinter, digest_of
from pdfgauge.backends.specs import ResolvedBackend, resolve
from pdfgauge.backends.tesseract_models import TESSERACT
from pdfgauge.check.cached_verdicts import cached_verdict
from pdfgauge.check.evidence import Evidence, has_tesseract, split_pages
from pdfgauge.check.ocr_reference import OcrReference, read_reference
from pdfgauge.check.page_finding import UnpagedText
from pdfgauge.check.page_sampling import PageChoice, sampled_pages
from pdfgauge.errors import InputError
from pdfgauge.files import sha256_of
from pdfgauge.progress import OnProgress, ignore_progress
from pdfgauge.runs.cached_extraction import CachedBackend
from pdfgauge.runs.checkpoint import Checkpoint
from pdfgauge.runs.executors.base import Executor, Job
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.pdf_preflight import ChangedError, InputFile, preflight_all
from pdfgauge.text.cleanup import clean
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import Limits

_PAGES_LOOKED_AT = 2000
_OCR_LIMITS = Limits(180)
# All that a copy of some pages, and an OCR reference, depend on.
_COPYING_SOURCES = ("runs/pdf_inspection.py", "external/pdfium.py")
_OCR_SOURCES = ("check/ocr_reference.py", "external", "extractor", "text")
_OCR_LIBRARIES = ("pypdfium2", "pillow", "numpy")
_REFERENCES = TypeAdapter(list[OcrReference])

# A page of some evidence, by its place.
Page = tuple[Evidence, int]


@dataclass(frozen=True)
class Gatherer:
    """It takes what it can from its checkpoint, and by default has one that keeps nothing.

    Call `open`, `add_outputs` and `add_references` in turn for pages of your own choice.
    """

    jobs: int
    on_progress: OnProgress = ignore_progress
    checkpoint: Checkpoint = field(default_factory=Checkpoint)

    def open(self, paths: Mapping[str, Path], passwords: Sequence[str]) -> list[InputFile]:
        """Return the named files, with their hashes and their preflights."""
        files = [
            InputFile(name, path, passwords, sha256=_sha256_if_readable(path))
            for name, path in paths.items()
        ]
        return preflight_all(files, _PAGES_LOOKED_AT, self.jobs, self.on_progress, self.checkpoint)

    def gather(
        self,
        files: Sequence[InputFile],
        backends: Sequence[ResolvedBackend],
        max_pages: int,
        language: str | None,
        reads_all: bool = True,
    ) -> list[Evidence]:
        """Return the outputs and the OCR references for a sample of each file's pages.

        Unless it `reads_all`, a page has a reference only if that may change the file's verdict.
        """
        gathered = [Evidence(file, sampled_pages(file.preflight, max_pages)) for file in files]
        # A damaged file has no known pages, and goes to the backends whole.
        readable = [item for item in gathered if item.pages or item.file.preflight.damage]
        with_text = [item for item in readable if item.file.preflight.with_text or not item.pages]
        self._cut_out_pages(readable)
        self.add_outputs(with_text, backends)
        if reads_all:
            pages = [(item, place) for item in readable for place in range(len(item.pages))]
            self.add_references(pages, language)
        elif has_tesseract():
            judge = partial(cached_verdict, backends=backends, checkpoint=self.checkpoint)
            self._add_chosen_references([PageChoice(item, judge) for item in readable], language)
        return gathered

    def add_outputs(
        self, gathered: Sequence[Evidence], backends: Sequence[ResolvedBackend]
    ) -> None:
        """Add each backend's output for the `pages` of each, or for the whole if it lists none.

        The pages must be in order. Where they cannot be cut out of a file, its list is emptied.
        """
        self._cut_out_pages(gathered)
        pairs = list(product(map(self._cached, backends), gathered))
        outputs = map_locally("Extracting", self._extract, pairs, self.jobs, self.on_progress)
        for (backend, evidence), output in zip(pairs, outputs, strict=True):
            evidence.outputs[backend.resolved.label] = output
        # Our own layout code must have no say in which text of another backend is judged.
        locators = [item.label for item in backends if not (item.stored or item.backend.is_ours)]

        def cut(pair: tuple[ResolvedBackend, Evidence], executor: Executor) -> None:
            label, evidence = pair[0].label, pair[1]
            evidence.outputs[label] = self._sampled_part(evidence, label, locators, executor)

        if stored := list(product([item for item in backends if item.stored], gathered)):
            map_locally("Finding pages", cut, stored, self.jobs, self.on_progress)

    def add_references(self, pages: Sequence[Page], language: str | None) -> None:
        """Add the pages' OCR references. With no `language`, their outputs suggest one."""
        if has_tesseract() and pages:
            self._cut_out_pages(list({id(item): item for item, _ in pages}.values()))
            present = [(item, place) for item, place in pages if item.pages]
            self._read_pages(present, language, "Reading pages")

    def _add_chosen_references(self, choices: Sequence[PageChoice], language: str | None) -> None:
        stage = "Reading pages"
        while pages := [(item.evidence, at) for item in choices if (at := item.take()) is not None]:
            self._read_pages(pages, language, stage)
            stage = "Reading more pages"

    def _read_pages(self, pages: Sequence[Page], language: str | None, stage: str) -> None:
        def read(page: Page, executor: Executor) -> list[OcrReference]:
            return self._read(*page, language, executor)

        found = map_locally(stage, read, pages, self.jobs, self.on_progress)
        for (evidence, place), references in zip(pages, found, strict=True):
            added = {place: references[0]} if references else {}
            evidence.references = dict(sorted((evidence.references | added).items()))

    def _cut_out_pages(self, gathered: Sequence[Evidence]) -> None:
        def cut(evidence: Evidence, executor: Executor) -> None:
            with _unchanged(evidence.file):
                evidence.pdf = evidence.file.unlocked_copy(evidence.pages, executor).value or b""
            evidence.pages = evidence.pages if evidence.pdf else []

        if uncut := [item for item in gathered if _needs_copy(item) and not item.pdf]:
            map_locally("Sampling", cut, uncut, self.jobs, self.on_progress)

    def _extract(self, pair: tuple[CachedBackend, Evidence], executor: Executor) -> Extraction:
        backend, evidence = pair
        job = Job(Limits(default_seconds(len(evidence.pages), is_ocr=False)))
        part = [digest_of(self._copying.digest, evidence.pages)] if evidence.pdf else []
        with _unchanged(evidence.file):
            (output,), _ = backend.attempts(executor, evidence.file, evidence.read, job, *part)
        return output

    def _sampled_part(
        self, evidence: Evidence, label: str, locators: Sequence[str], executor: Executor
    ) -> Extraction:
        """Return the sampled pages of an output that was made elsewhere, of the whole document.

        If it does not show where its pages end, they are found by the `locators`' outputs.
        """
        output, total = evidence.outputs[label], evidence.file.preflight.pages
        if output.status != "ok" or len(evidence.pages) in (0, total):
            return output
        if pages := split_pages(output.text, total):
            return Extraction("ok", "\f".join(pages[index] for index in evidence.pages))
        texts = [self._extract((self._text_layer, evidence), executor).text]
        texts += [evidence.outputs[locator].text for locator in locators]
        readings = [pages for text in texts if (pages := split_pages(text, len(evidence.pages)))]
        whole = UnpagedText(output.text.replace("\f", "\n"))
        if not any(found := list(map(whole.page_like, zip(*readings, strict=True)))):
            message = "the sampled pages were not found in it; put form feeds between its pages"
            return Extraction("unsupported", message=message)
        return Extraction("ok", "\f".join(found))

    def _read(
        self, evidence: Evidence, place: int, language: str | None, executor: Executor
    ) -> list[OcrReference]:
        """Return the page's OCR reference, or none."""
        file, likely = evidence.file, language or _guess_language(evidence, place)
        key = digest_of(self._ocr.digest, file.sha256, evidence.pages[place], language, likely)
        is_cacheable = self._ocr.is_exact and not file.preflight.needs_password
        if (known := self.checkpoint.get(key, is_cacheable=is_cacheable)[0]) is not None:
            return _REFERENCES.validate_python(known)
        with _unchanged(file):
            payload = evidence.read(), place, language, likely
        reply = executor.call(read_reference, payload, _OCR_LIMITS)
        evidence.ocr_failure = reply.message or evidence.ocr_failure
        found = [reply.value] if reply.value else []
        if reply.status == "ok":
            self.checkpoint.put(key, _REFERENCES.dump_python(found), is_cacheable=is_cacheable)
        return found

    def _cached(self, resolved: ResolvedBackend) -> CachedBackend:
        return CachedBackend(resolved, self._fingerprinter.fingerprint(resolved), self.checkpoint)

    @cached_property
    def _text_layer(self) -> CachedBackend:
        return self._cached(resolve("pypdfium2"))

    @cached_property
    def _fingerprinter(self) -> Fingerprinter:
        return Fingerprinter()

    @cached_property
    def _copying(self) -> Fingerprint:
        return self._fingerprinter.of_own_step(_COPYING_SOURCES, ["pypdfium2"])

    @cached_property
    def _ocr(self) -> Fingerprint:
        return self._fingerprinter.of_own_step(_OCR_SOURCES, _OCR_LIBRARIES, TESSERACT)


def _sha256_if_readable(path: Path) -> str | None:
    with suppress(OSError):  # The preflight says why it is not.
        return sha256_of(path)
    return None


@contextmanager
def _unchanged(file: InputFile) -> Iterator[None]:
    try:
        yield
    except ChangedError:
        raise InputError(
            f"{file.path}: was edited or removed meanwhile; run the same command again"
        ) from None


def _needs_copy(evidence: Evidence) -> bool:
    preflight = evidence.file.preflight
    is_whole = len(evidence.pages) == preflight.pages
    return bool(evidence.pages) and (preflight.needs_password or not is_whole)


def _guess_language(evidence: Evidence, place: int) -> str:
    """Return the language that most outputs of the page are in, or "" if none is known."""
    texts = map(clean, evidence.texts_of_page(place))
    return mode([*filter(None, (language_of(text) for text in texts if text.strip()))] or [""])
