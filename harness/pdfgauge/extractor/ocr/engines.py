"""The installed OCR engines, each offered as one recognizer for each of its languages."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from pdfgauge.errors import InputError
from pdfgauge.external import rapidocr, tesseract
from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import PixelBox, Word, mean_confidence, text_of
from pdfgauge.external.programs import install_line
from pdfgauge.text.languages import SCRIPTS

if TYPE_CHECKING:
    from PIL import Image

ENGINES = TESSERACT, RAPIDOCR = "tesseract", "rapidocr"
HOW_TO_INSTALL = f"run `{install_line(['tesseract'])}`"
# The detector's time grows with the pixels, and it finds letters of this size as well as larger.
_LETTER_PIXELS, _MIN_PIXELS, _MAX_PIXELS = 7, 200_000, 4_000_000
_MIN_LINES_PER_JOB = 4


@dataclass(frozen=True)
class Recognizer:
    engine: str
    language: str
    script: str
    models: tuple[str, ...] = ()
    # It reads upright characters that follow each other downwards.
    is_vertical: bool = False
    deadline: Deadline = field(default_factory=Deadline, compare=False)

    def read(
        self, lines: Sequence["Image.Image"], jobs: int = 1, *, retry_empty: bool = True
    ) -> list[list[Word]]:
        """Return each line's words. The lines are shared among up to `jobs` threads."""
        read = partial(rapidocr.read_lines, deadline=self.deadline)
        if self.engine == TESSERACT:
            read = partial(
                tesseract.read_lines,
                models=list(self.models),
                deadline=self.deadline,
                retry_empty=retry_empty,
            )
        with ThreadPoolExecutor(jobs) as threads:
            jobs = min(jobs, -(-len(lines) // _MIN_LINES_PER_JOB))
            shares = list(threads.map(read, (lines[job::jobs] for job in range(jobs))))
        return [shares[place % jobs][place // jobs] for place in range(len(lines))]

    def score(self, words: Sequence[Word], line: "Image.Image") -> float:
        """Return a confidence that is comparable between engines and models.

        For garbage RapidOCR reports up to 0.85, and Tesseract's Thai model 0.7. Any model can be
        sure of the few characters that it makes out, so too short a text counts for less.
        """
        power = 5 if self.engine == RAPIDOCR else 2 if self.script == "Thai" else 1
        expected = max(0.7 * (line.width / line.height - 0.5), 1)
        return mean_confidence(words) ** power * min(len(text_of(words)) / expected, 1)


def installed() -> list[str]:
    has = {TESSERACT: tesseract.installed_models() - {"osd"}, RAPIDOCR: rapidocr.is_installed()}
    return [engine for engine in ENGINES if has[engine]]


def can_read(language: str | None) -> bool:
    """Return True if an installed engine reads this language or, given None, any language."""
    return bool(recognizers(language))


def detect_lines(
    page: "Image.Image", letter_size: float, recognizers: Sequence[Recognizer]
) -> list[PixelBox]:
    """Return the boxes of the lines by RapidOCR's detector, or else by Tesseract's page layout."""
    if not recognizers:
        return []
    deadline, pixels = recognizers[0].deadline, page.width * page.height
    if all(known.engine == TESSERACT for known in recognizers):
        return tesseract.detect_lines(page, recognizers[0].models[0], deadline)
    wanted = min(max(pixels * (_LETTER_PIXELS / letter_size) ** 2, _MIN_PIXELS), _MAX_PIXELS)
    return rapidocr.detect_lines(page, min(wanted / pixels, 1) ** 0.5, deadline)


def script_by_osd(page: "Image.Image", deadline: Deadline) -> str | None:
    """Return the script that Tesseract's OSD detects, which needs no model of that script."""
    if "osd" not in tesseract.installed_models():
        return None
    script, lead = tesseract.detect_script(page, deadline) or ("", 0)
    return script if script in SCRIPTS.values() and lead >= 0.5 else None


def check_choice(language: str | None, engine: str | None) -> None:
    if engine and engine not in ENGINES:
        raise InputError(f"--engine {engine}: choose from {', '.join(ENGINES)}")
    if engine and engine not in installed():
        how = HOW_TO_INSTALL if engine == TESSERACT else "in a clone run `pip install '.[ocr]'`"
        raise InputError(f"--engine {engine}: it is not installed; {how}")
    if installed() and not recognizers(language, engine):
        known = ", ".join(
            dict.fromkeys(recognizer.language for recognizer in recognizers(None, engine))
        )
        cause = f"{engine} lacks it" if engine else "no installed engine has it"
        raise InputError(f"--lang {language}: {cause}; choose from {known}")


def recognizers(
    language: str | None = None, engine: str | None = None, deadline: Deadline | None = None
) -> list[Recognizer]:
    """Return the installed recognizers: all of them, or those of one language or engine."""
    found, deadline = [], deadline or Deadline()
    for tag in [language] if language else SCRIPTS:
        primary, models = tag.lower().partition("-")[0], tesseract.models_for(tag)
        script = SCRIPTS.get(primary, tag)
        for is_vertical in (False, True):
            if own := tuple(model for model in models if model.endswith("_vert") == is_vertical):
                found.append(Recognizer(TESSERACT, tag, script, own, is_vertical, deadline))
        if primary in rapidocr.LANGUAGES and rapidocr.is_installed():
            found.append(Recognizer(RAPIDOCR, tag, script, deadline=deadline))
    return sorted((known for known in found if engine in (None, known.engine)), key=_trial_order)


def _trial_order(recognizer: Recognizer) -> int:
    """Return RapidOCR's place after the commonest scripts, since a trial of it costs the most."""
    if recognizer.engine == RAPIDOCR:
        return 1
    return 0 if recognizer.script in ("Latin", "Arabic") else 2
