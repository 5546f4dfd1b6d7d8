"""The installed engines, as readers of one language each."""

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

# The commonest first. The first installed language of a script stands for it in a trial.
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


@dataclass(frozen=True)
class Recognizer:
    engine: str
    language: str
    script: str
    models: tuple[str, ...] = ()
    # It reads upright characters that follow each other downwards.
    is_vertical: bool = False
    deadline: Deadline = field(default_factory=Deadline, compare=False)

    def read(self, lines: Sequence["Image.Image"], *, insist: bool = True) -> list[list[Word]]:
        if self.engine == RAPIDOCR:
            return rapidocr.read_lines(lines, self.deadline)
        return tesseract.read_lines(lines, list(self.models), self.deadline, insist=insist)

    def trust(self, words: Sequence[Word]) -> float:
        """On one scale. RapidOCR gives junk up to 0.85, and Tesseract's Thai model 0.7."""
        confidence = mean_confidence(words)
        if self.engine == RAPIDOCR:
            return 0.95 * confidence**5
        return confidence**2 if self.script == "Thai" else confidence


def installed() -> list[str]:
    has = {TESSERACT: tesseract.installed_models() - {"osd"}, RAPIDOCR: rapidocr.is_installed()}
    return [engine for engine in ENGINES if has[engine]]


def can_read(language: str | None) -> bool:
    """Without a language, whether any can be read."""
    return bool(readers(language))


def script_by_shapes(page: "Image.Image", deadline: Deadline) -> str | None:
    """Tesseract's guess, which needs no model of that script."""
    if "osd" not in tesseract.installed_models() or not (
        found := tesseract.script_of(page, deadline)
    ):
        return None
    script, lead = found
    return script if script in _SCRIPTS and lead >= 0.5 else None


def check_choice(language: str | None, engine: str | None) -> None:
    if engine and engine not in ENGINES:
        raise InputError(f"--engine {engine}: choose from {', '.join(ENGINES)}")
    if engine and engine not in installed():
        how = HOW_TO_INSTALL if engine == TESSERACT else "in a clone run `pip install '.[ocr]'`"
        raise InputError(f"--engine {engine}: it is not installed; {how}")
    if installed() and not readers(language, engine):
        known = ", ".join(dict.fromkeys(each.language for each in readers(None, engine)))
        cause = f"{engine} lacks it" if engine else "no installed engine has it"
        raise InputError(f"--lang {language}: {cause}; choose from {known}")


def readers(
    language: str | None = None, engine: str | None = None, deadline: Deadline | None = None
) -> list[Recognizer]:
    """All, or those of one language or engine."""
    known = {tag: script for script, tags in _SCRIPTS.items() for tag in tags.split()}
    found = []
    for tag in [language] if language else known:
        script = known.get(tag.lower().partition("-")[0], tag)
        models = tesseract.models_for(tag)
        for is_vertical in (False, True):
            if own := tuple(each for each in models if each.endswith("_vert") == is_vertical):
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
        replace(each, deadline=deadline or each.deadline)
        for each in found
        if engine in (None, each.engine)
    ]
