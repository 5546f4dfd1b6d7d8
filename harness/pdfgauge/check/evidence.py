"""Gathering what is known of each PDF: its kinds of page, the backends' outputs, the witness."""

import json
import shutil
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import median_low, mode

from pdfgauge.backends.backend import Options
from pdfgauge.backends.specs import Chosen
from pdfgauge.check.ocr_reference import WITNESS, Testimony
from pdfgauge.progress import OnProgress
from pdfgauge.runs.executors.local import Order, Task
from pdfgauge.runs.executors.pool import extract_each
from pdfgauge.runs.preflight import Opened
from pdfgauge.text.cleanup import clean
from pdfgauge.text.scripts import language_of
from pdfgauge.workers.limits import Limits, usual_seconds
from pdfgauge.workers.worker import Extraction

_WITNESS_LIMITS = Limits(180)


@dataclass
class Evidence:
    opened: Opened
    # The sampled pages, counted from 0. `pdf` holds these alone.
    pages: list[int]
    pdf: bytes = b""
    outputs: dict[str, Extraction] = field(default_factory=dict)
    # By place in `pages`.
    testimonies: dict[int, Testimony] = field(default_factory=dict)
    # Why Tesseract could not read a page, if it could not.
    ocr_failure: str = ""

    def read(self) -> bytes:
        return self.pdf or self.opened.read()

    def output_pages(self, backend: str) -> list[str] | None:
        """None for an output that does not show where its pages end."""
        text = self.outputs[backend].text
        pages = text.split("\f")
        if len(pages) > len(self.pages) and not pages[-1].strip():
            pages.pop()
        return pages if len(pages) == len(self.pages) else None

    def text_of(self, backend: str, places: list[int]) -> str:
        pages = self.output_pages(backend)
        return "\f".join(pages[place] for place in places) if pages else self.outputs[backend].text

    def texts_of_page(self, place: int) -> list[str]:
        """From each backend that did not fail."""
        read = (label for label, output in self.outputs.items() if output.status == "ok")
        return [self.text_of(label, [place]) for label in read]

    def usual_length(self, places: list[int]) -> int:
        """How many characters, spaces aside, the backends find on these pages."""
        pages = (
            [len("".join(text.split())) for text in self.texts_of_page(each)] for each in places
        )
        return sum(median_low(lengths or [0]) for lengths in pages)


@cache
def has_witness() -> bool:
    return shutil.which("tesseract") is not None


def gather(
    files: Sequence[Opened],
    backends: Sequence[Chosen],
    max_pages: int,
    language: str | None,
    jobs: int,
    on_progress: OnProgress,
) -> list[Evidence]:
    evidence = [Evidence(each, _sample(each, max_pages)) for each in files]
    # A damaged file has no known pages, and goes to the backends whole.
    readable = [each for each in evidence if each.pages or each.opened.survey.damage]
    _cut_out_pages([each for each in readable if each.pages], jobs, on_progress)
    _extract([each for each in readable if not _is_all_scanned(each)], backends, jobs, on_progress)
    if has_witness():
        _hear_witness(readable, language, jobs, on_progress)
    return evidence


def _is_all_scanned(evidence: Evidence) -> bool:
    return bool(evidence.pages) and not evidence.opened.survey.with_text


def _sample(opened: Opened, most: int) -> list[int]:
    """Pages with text, evenly spread and so past any cover. Of a scan one, to find its language."""
    survey = opened.survey
    if not (pages := survey.with_text):
        return survey.without_text[len(survey.without_text) // 2 :][:1]
    if len(pages) <= most:
        return pages
    return [pages[(2 * part + 1) * len(pages) // (2 * most)] for part in range(most)]


def _cut_out_pages(evidence: list[Evidence], jobs: int, on_progress: OnProgress) -> None:
    partial = [
        each
        for each in evidence
        if len(each.pages) != each.opened.survey.pages or each.opened.survey.needs_password
    ]
    tasks = [each.opened.copying(each.pages) for each in partial]
    for each, copy in zip(partial, extract_each("Sampling", tasks, jobs, on_progress), strict=True):
        if copy.status == "ok":
            each.pdf = b64decode(copy.text)
        else:
            each.pages = []


def _extract(
    evidence: list[Evidence], backends: Sequence[Chosen], jobs: int, on_progress: OnProgress
) -> None:
    pairs = [(chosen, each) for chosen in backends for each in evidence]
    tasks = [
        Task(
            chosen,
            each.opened.name,
            each.read,
            Order(Limits(usual_seconds(len(each.pages), is_ocr=False))),
        )
        for chosen, each in pairs
    ]
    outputs = extract_each("Extracting", tasks, jobs, on_progress)
    for (chosen, each), output in zip(pairs, outputs, strict=True):
        each.outputs[chosen.label] = _of_sampled_pages(output, each) if chosen.stored else output


def _of_sampled_pages(output: Extraction, evidence: Evidence) -> Extraction:
    """An output that was made elsewhere is of the whole document."""
    pages, total = output.text.split("\f"), evidence.opened.survey.pages or 0
    if output.status != "ok" or len(evidence.pages) in (0, total):
        return output
    if len(pages) not in (total, total + 1):
        return Extraction("unsupported", message="it needs form feeds between its pages")
    return Extraction("ok", "\f".join(pages[index] for index in evidence.pages))


def _hear_witness(
    evidence: list[Evidence], language: str | None, jobs: int, on_progress: OnProgress
) -> None:
    witness = Chosen.helper(WITNESS)
    places = [(each, place) for each in evidence for place in range(len(each.pages))]
    tasks = []
    for each, place in places:
        guess = _guess_language(each, place)
        options: Options = {"page": place, "language": language or "", "guess": guess}
        tasks.append(
            Task(witness, each.opened.name, each.read, Order(_WITNESS_LIMITS, options=options))
        )
    heard = extract_each("Reading pages", tasks, jobs, on_progress)
    for (each, place), testimony in zip(places, heard, strict=True):
        if testimony.status != "ok":
            each.ocr_failure = testimony.message
        elif testimony.text:
            each.testimonies[place] = Testimony(**json.loads(testimony.text))


def _guess_language(evidence: Evidence, place: int) -> str:
    """What most outputs of the page are in."""
    texts = map(clean, evidence.texts_of_page(place))
    return mode([*filter(None, (language_of(text) for text in texts if text.strip()))] or [""])
