"""The evidence on each PDF: its sampled pages, the backends' outputs, and the OCR reference."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from statistics import median_low, mode

from pdfgauge.backends.backend_worker import default_seconds
from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.check.ocr_reference import OcrReference, read_reference
from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.base import Executor, Job, attempts_at
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.runs.pdf_inspection import Preflight
from pdfgauge.runs.pdf_preflight import InputFile
from pdfgauge.text.characters import length_without_spaces
from pdfgauge.text.cleanup import clean
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import Limits

_OCR_LIMITS = Limits(180)


@dataclass
class Evidence:
    """The outputs and OCR references for one PDF's sampled pages.

    `pages` holds the indices of those pages, and a `place` is an index into `pages`.
    """

    file: InputFile
    pages: list[int]
    # A PDF of the sampled pages alone, unless the file itself serves.
    pdf: bytes = b""
    outputs: dict[str, Extraction] = field(default_factory=dict)
    # By place.
    references: dict[int, OcrReference] = field(default_factory=dict)
    # Why Tesseract could not read a page, if it could not.
    ocr_failure: str = ""

    def read(self) -> bytes:
        return self.pdf or self.file.read()

    def output_pages(self, backend: str) -> list[str] | None:
        """Return an output's pages, or None if it does not show where they end."""
        pages = self.outputs[backend].text.split("\f")
        if len(pages) > len(self.pages) and not pages[-1].strip():
            pages.pop()
        return pages if len(pages) == len(self.pages) else None

    def text_of(self, backend: str, places: list[int]) -> str:
        pages = self.output_pages(backend)
        return "\f".join(pages[place] for place in places) if pages else self.outputs[backend].text

    def texts_of_page(self, place: int) -> list[str]:
        """Return the page's text from each backend that did not fail."""
        read = (label for label, output in self.outputs.items() if output.status == "ok")
        return [self.text_of(label, [place]) for label in read]

    def usual_length(self, places: list[int]) -> int:
        """Return the median number of characters, spaces aside, that backends find on the pages."""
        pages = (self.texts_of_page(place) for place in places)
        return sum(
            median_low([length_without_spaces(text) for text in page] or [0]) for page in pages
        )


@cache
def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def gather(
    files: Sequence[InputFile],
    backends: Sequence[ResolvedBackend],
    max_pages: int,
    language: str | None,
    jobs: int,
    on_progress: OnProgress,
) -> list[Evidence]:
    def add_reference(page: tuple[Evidence, int], executor: Executor) -> None:
        evidence, place = page
        payload = evidence.read(), place, language, _guess_language(evidence, place)
        reply = executor.call(read_reference, payload, _OCR_LIMITS)
        evidence.ocr_failure = reply.message or evidence.ocr_failure
        if reply.value:
            evidence.references[place] = reply.value

    gathered = [Evidence(file, _sample(file.preflight, max_pages)) for file in files]
    # A damaged file has no known pages, and goes to the backends whole.
    readable = [item for item in gathered if item.pages or item.file.preflight.damage]
    map_locally("Sampling", _cut_out_pages, readable, jobs, on_progress)
    with_text = [item for item in readable if item.file.preflight.with_text or not item.pages]
    pairs = list(product(backends, with_text))
    outputs = map_locally("Extracting", _extract, pairs, jobs, on_progress)
    for (resolved, evidence), output in zip(pairs, outputs, strict=True):
        evidence.outputs[resolved.label] = output
    if has_tesseract():
        pages = [(evidence, place) for evidence in readable for place in range(len(evidence.pages))]
        map_locally("Reading pages", add_reference, pages, jobs, on_progress)
    for evidence in gathered:
        evidence.references = dict(sorted(evidence.references.items()))
    return gathered


def _sample(preflight: Preflight, max_pages: int) -> list[int]:
    """Return evenly spread pages with text, or one page of a scan, to find its language by."""
    if not (pages := preflight.with_text):
        return preflight.without_text[len(preflight.without_text) // 2 :][:1]
    if len(pages) <= max_pages:
        return pages
    return [pages[(2 * part + 1) * len(pages) // (2 * max_pages)] for part in range(max_pages)]


def _cut_out_pages(evidence: Evidence, executor: Executor) -> None:
    preflight = evidence.file.preflight
    if evidence.pages and (len(evidence.pages) != preflight.pages or preflight.needs_password):
        evidence.pdf = evidence.file.unlocked_copy(evidence.pages, executor).value or b""
        evidence.pages = evidence.pages if evidence.pdf else []


def _extract(pair: tuple[ResolvedBackend, Evidence], executor: Executor) -> Extraction:
    resolved, evidence = pair
    job = Job(Limits(default_seconds(len(evidence.pages), is_ocr=False)))
    (output,) = attempts_at(executor, resolved, evidence.file.name, evidence.read, job)
    pages, total = output.text.split("\f"), evidence.file.preflight.pages or 0
    if not resolved.stored or output.status != "ok" or len(evidence.pages) in (0, total):
        return output
    # An output that was made elsewhere is of the whole document.
    if len(pages) not in (total, total + 1):
        return Extraction("unsupported", message="it needs form feeds between its pages")
    return Extraction("ok", "\f".join(pages[index] for index in evidence.pages))


def _guess_language(evidence: Evidence, place: int) -> str:
    """Return the language that most outputs of the page are in, or "" if none is known."""
    texts = map(clean, evidence.texts_of_page(place))
    return mode([*filter(None, (language_of(text) for text in texts if text.strip()))] or [""])
