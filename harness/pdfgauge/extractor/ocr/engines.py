"""The installed OCR engines, each offered as one recognizer for each of its languages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pdfgauge.errors import InputError
from pdfgauge.external import rapidocr, tesseract
from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import Word, mean_confidence
from pdfgauge.external.programs import install_line

if TYPE_CHECKING:
    from PIL import Image

ENGINES = TESSERACT, RAPIDOCR = "tesseract", "rapidocr"
HOW_TO_INSTALL = f"run `{install_line(['tesseract'])}`"

# The commonest come first. Script detection tries each script's first installed language.
_SCRIPTS = {
    "Latin": "en fr de es pt it nl pl tr vi",
    "Arabic": "ar fa ur",
    "Han": "ja zh zh-Hant",
    "Cyrillic": "ru uk",
    "Hebrew": "he",
    "Hangul": "ko",
    "Thai": "th",
    "Devanagari": "hi",
    "Greek": "el",
    "Bengali": "bn",
    "Tamil": "ta",
}
_ARABIC_ARTICLE = re.compile(r"\b[وب]?ال")
_PERSIAN_LETTER = re.compile("[پچژگ]")


@dataclass(frozen=True)
class Recognizer:
    engine: str
    language: str
    script: str
    models: tuple[str, ...] = ()
    # It reads upright characters that follow each other downwards.
    is_vertical: bool = False
    deadline: Deadline = field(default_factory=Deadline, compare=False)

    def read(self, lines: Sequence["Image.Image"], *, retry_empty: bool = True) -> list[list[Word]]:
        if self.engine == RAPIDOCR:
            return rapidocr.read_lines(lines, self.deadline)
        return tesseract.read_lines(
            lines, list(self.models), self.deadline, retry_empty=retry_empty
        )

    def calibrated_confidence(self, words: Sequence[Word]) -> float:
        """Return a confidence that is comparable between engines and models.

        For garbage RapidOCR reports up to 0.85, and Tesseract's Thai model 0.7.
        """
        confidence = mean_confidence(words)
        if self.engine == RAPIDOCR:
            return 0.95 * confidence**5
        return confidence**2 if self.is_overconfident else confidence

    @property
    def is_overconfident(self) -> bool:
        """True for the Thai model, which is confident about any square shapes."""
        return self.script == "Thai"

    def language_weight(self, text: str) -> float:
        """Return a factor for this recognizer's score: below 1 if `text` suits another language."""
        if self.script == "Arabic" and self.language != "ar":
            # The Arabic and Persian models both misspell the other's text with high confidence.
            if 8 * len(_ARABIC_ARTICLE.findall(text)) > text.count(" "):
                return 0.8
            return 1.1 if len(_PERSIAN_LETTER.findall(text)) >= 3 else 1
        # é suggests French: the English model drops all other accents, and stays confident.
        return 0.97 if self.engine != RAPIDOCR and self.language == "en" and "é" in text else 1


def installed() -> list[str]:
    has = {TESSERACT: tesseract.installed_models() - {"osd"}, RAPIDOCR: rapidocr.is_installed()}
    return [engine for engine in ENGINES if has[engine]]


def can_read(language: str | None) -> bool:
    """Return True if an installed engine reads this language or, given None, any language."""
    return bool(recognizers(language))


def script_by_osd(page: "Image.Image", deadline: Deadline) -> str | None:
    """Return the script that Tesseract's OSD detects, which needs no model of that script."""
    if "osd" not in tesseract.installed_models():
        return None
    script, lead = tesseract.detect_script(page, deadline) or ("", 0)
    return script if script in _SCRIPTS and lead >= 0.5 else None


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
    known = {tag: script for script, tags in _SCRIPTS.items() for tag in tags.split()}
    found = []
    for tag in [language] if language else known:
        script = known.get(tag.lower().partition("-")[0], tag)
        models = tesseract.models_for(tag)
        for is_vertical in (False, True):
            if own := tuple(model for model in models if model.endswith("_vert") == is_vertical):
                found.append(Recognizer(TESSERACT, tag, script, own, is_vertical))
    if rapidocr.is_installed():
        # One model reads all of its languages.
        tags = [language] if language else ["en", "ja"]
        found += [
            Recognizer(RAPIDOCR, tag, known[primary])
            for tag in tags
            if (primary := tag.lower().partition("-")[0]) in rapidocr.LANGUAGES
        ]
    return [
        replace(recognizer, deadline=deadline or recognizer.deadline)
        for recognizer in found
        if engine in (None, recognizer.engine)
    ]
