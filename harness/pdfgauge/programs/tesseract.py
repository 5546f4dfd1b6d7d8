"""Tesseract."""

import re
from dataclasses import dataclass
from functools import cache

from pdfgauge.programs.system import ProgramError, call

# By BCP 47 tag in lower case. Tesseract finds vertical blocks itself, if it has their model.
_MODELS = {
    "ar": ["ara"],
    "bn": ["ben"],
    "de": ["deu"],
    "el": ["ell"],
    "en": ["eng"],
    "es": ["spa"],
    "fa": ["fas"],
    "fr": ["fra"],
    "he": ["heb"],
    "hi": ["hin"],
    "it": ["ita"],
    "ja": ["jpn", "jpn_vert"],
    "ko": ["kor", "kor_vert"],
    "nl": ["nld"],
    "pl": ["pol"],
    "pt": ["por"],
    "ru": ["rus"],
    "ta": ["tam"],
    "th": ["tha"],
    "tr": ["tur"],
    "uk": ["ukr"],
    "ur": ["urd"],
    "vi": ["vie"],
    "zh": ["chi_sim", "chi_sim_vert"],
    "zh-hant": ["chi_tra", "chi_tra_vert"],
    "zh-hk": ["chi_tra", "chi_tra_vert"],
    "zh-tw": ["chi_tra", "chi_tra_vert"],
}
LANGUAGES = tuple(tag for tag in _MODELS if "-" not in tag)


@dataclass(frozen=True)
class Word:
    text: str
    # Left, top, right and bottom, in pixels.
    box: tuple[int, int, int, int]
    confidence: float
    line: int
    follows_space: bool


def models_for(language: str) -> list[str]:
    """The installed models for a BCP 47 tag, or for Tesseract's own names such as `ara+fra`."""
    tag = language.lower()
    wanted = _MODELS.get(tag) or _MODELS.get(tag.partition("-")[0]) or tag.split("+")
    installed = [model for model in wanted if model in _installed_models()]
    return installed if wanted[0] in installed else []


def read_text(image: bytes, models: list[str], dpi: int) -> str:
    return _recognize(image, models, dpi).decode("utf-8")


def read_words(image: bytes, models: list[str], dpi: int, mode: int = 3) -> list[Word]:
    """In Tesseract's order. `mode` is its page segmentation mode."""
    # Only its plain text tells which words of Korean or Japanese have a space between them.
    # In right-to-left text that setting loses spaces.
    is_unspaced = models[0].startswith(("chi", "jpn", "kor", "tha"))
    settings = [
        "--psm",
        str(mode),
        "-c",
        f"preserve_interword_spaces={is_unspaced:d}",
        "tsv",
        "txt",
    ]
    rows = [
        row.split("\t") for row in _recognize(image, models, dpi, *settings).decode().split("\n")
    ]
    plain = "\n".join(row[0] for row in rows if len(row) == 1)
    words, line, done = [], -1, 0
    for row in rows:
        line += len(row) > 1 and row[0] == "4"
        if len(row) > 1 and row[0] == "5" and (text := row[11].strip()):
            left, top, width, height = map(int, row[6:10])
            start = max(plain.find(text, done), done)
            box = (left, top, left + width, top + height)
            words.append(
                Word(text, box, float(row[10]) / 100, line, start > done or not is_unspaced)
            )
            done = start + len(text)
    return words


def script_and_turns(image: bytes, dpi: int) -> tuple[str, int] | None:
    """Its name for the script, and the quarter turns anticlockwise that set the text upright."""
    try:
        found = _recognize(image, ["osd"], dpi, "--psm", "0", "-c", "min_characters_to_try=10")
    except ProgramError:
        return None  # Too few characters.
    facts = dict(re.findall(r"(?m)^(.+): (.+)$", found.decode()))
    return facts["Script"], int(facts["Orientation in degrees"]) // 90


def text_layer(image: bytes, models: list[str], dpi: int) -> bytes:
    """A one-page PDF that holds only invisible text, to lay over the image."""
    return _recognize(image, models, dpi, "-c", "textonly_pdf=1", "pdf")


def _recognize(image: bytes, models: list[str], dpi: int, *settings: str) -> bytes:
    return call(
        "tesseract",
        ["stdin", "stdout", "-l", "+".join(models), "--dpi", str(dpi), *settings],
        stdin=image,
        # Its threads spin, and slow each other to a crawl beside other work.
        environment={"OMP_THREAD_LIMIT": "1"},
    )


@cache
def _installed_models() -> set[str]:
    return set(call("tesseract", ["--list-langs"]).decode().splitlines()[1:])
