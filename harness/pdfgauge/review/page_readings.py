"""One page as a review shows it: its image, and what each backend and OCR read on it."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO

from pdfgauge.check.assessment import judge
from pdfgauge.check.checker import Checker
from pdfgauge.check.drafts import draft_text
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.gathering import Gatherer
from pdfgauge.check.ocr_reference import OcrWord
from pdfgauge.errors import InputError
from pdfgauge.review.editor_blocks import EditorBlock, blocks_of_markdown, blocks_of_text
from pdfgauge.runs.executors.local import LocalExecutor
from pdfgauge.runs.pdf_preflight import InputFile
from pdfgauge.text.characters import CJK_CHARACTER, REPLACEMENT
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.display import count
from pdfgauge.workers.limits import Limits

OCR_LABEL = "tesseract"

_IMAGE_PIXELS = 2400
_LIMITS = Limits(120)
# Neither JSON nor Markdown can hold these.
_UNWRITABLE = dict.fromkeys([0, *range(0xD800, 0xE000)], REPLACEMENT)


@dataclass(frozen=True)
class Reading:
    label: str
    title: str
    # With its spacing, which shows a table's columns.
    text: str
    # None for our own backends, since no truth may pass through our layout code.
    draft: list[EditorBlock] | None


@dataclass(frozen=True)
class PageReadings:
    file: InputFile
    # The file itself if it has one page, and else an unlocked copy of the page.
    pdf: bytes
    image: bytes
    # The best first.
    readings: list[Reading]
    words: Sequence[OcrWord]
    ocr_confidence: float

    @property
    def is_vertical(self) -> bool:
        """True if OCR finds most runs of CJK characters to go down the page."""
        boxes = [word.box for word in self.words if len(CJK_CHARACTER.findall(word.text)) > 1]
        tall = sum(bottom - top > right - left for left, top, right, bottom in boxes)
        return 2 * tall > len(boxes) > len(self.words) / 10


def read_page(file: InputFile, number: int, checker: Checker, gatherer: Gatherer) -> PageReadings:
    if not (total := file.preflight.pages):
        cause = "locked; give its --password" if file.preflight.is_locked else file.preflight.damage
        raise InputError(f"{file.path}: {cause}")
    if not 1 <= number <= total:
        raise InputError(f"{file.path}: has {count(total, 'page')}")
    evidence = Evidence(file, [number - 1])
    gatherer.add_outputs([evidence], checker.text_backends)
    gatherer.add_references([(evidence, 0)], checker.language)
    with closing(LocalExecutor()) as executor:
        image = executor.call(png_of, evidence.read(), _LIMITS)
    if not evidence.pages or not image.value:
        raise InputError(f"{file.path}: page {number} cannot be shown: {image.message}")
    pdf = file.read_as_is() if total == 1 else evidence.pdf
    ocr = evidence.references.get(0)
    words, confidence = (ocr.words, ocr.confidence) if ocr else ((), 0)
    return PageReadings(file, pdf, image.value, _readings(evidence, checker), words, confidence)


def png_of(pdf: bytes) -> bytes:
    """Return the image of a PDF of one page. This runs in a worker."""
    from pdfgauge.external import raster

    (image,) = raster.previews(pdf, _IMAGE_PIXELS)
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _readings(evidence: Evidence, checker: Checker) -> list[Reading]:
    verdict = judge(evidence, checker.text_backends)
    ranks = {candidate.backend: rank for rank, candidate in enumerate(verdict.backends)}
    readings = []
    for label in sorted(evidence.outputs, key=lambda label: ranks.get(label, len(ranks))):
        resolved, output = checker.backend_called(label), evidence.outputs[label]
        if output.status != "ok" or not (text := _tidied(output.text)):
            continue
        if resolved.backend.writes_markdown:
            draft, text = blocks_of_markdown(text), draft_text(text, resolved)
        else:
            draft = blocks_of_text(text)
        readings.append(
            Reading(label, resolved.title, text, None if resolved.backend.is_ours else draft)
        )
    for reference in evidence.references.values():
        ocr = Reading(OCR_LABEL, "OCR (tesseract)", reference.text, blocks_of_text(reference.text))
        readings.insert(0 if evidence.pages[0] + 1 in verdict.ocr_pages else len(readings), ocr)
    return readings


def _tidied(output: str) -> str:
    lines = repair_characters(output).translate(_UNWRITABLE).splitlines()
    return "\n".join(map(str.rstrip, lines)).strip("\n")
