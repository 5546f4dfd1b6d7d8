"""A wrapper for the Tesseract OCR program."""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import OcrWord, PixelBox, Word
from pdfgauge.external.programs import ProgramError, call
from pdfgauge.model.file_types import image_format

if TYPE_CHECKING:
    from PIL import Image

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
}
_TRADITIONAL_CHINESE = {"hant", "hk", "mo", "tw"}
LANGUAGES = tuple(tag for tag in _MODELS if "-" not in tag)

# Page segmentation modes. A raw line is the whole image: none is missed, but it reads less well.
_AUTO_LAYOUT, _ONE_LINE, _RAW_LINE = 3, 7, 13
# This mode reads a whole page, and detects its orientation if the `osd` model is installed.
AUTO_ORIENTATION = 1
# Tesseract is told this resolution where the true one is unknown.
_DPI = 300
_LINE_LEVEL, _WORD_LEVEL = "4", "5"
# Otherwise it reads each doubtful line again as white on black.
_NO_INVERSION = ("-c", "tessedit_do_invert=0")


def models_for(language: str) -> list[str]:
    """Return the installed models for a BCP 47 tag, or for Tesseract's names such as `ara+fra`."""
    tag = language.lower()
    primary, *subtags = re.split("[-_]", tag)
    # A script outranks a region: zh-Hans-HK is Simplified.
    if primary == "zh" and "hans" not in subtags and _TRADITIONAL_CHINESE.intersection(subtags):
        primary = "zh-hant"
    wanted = _MODELS.get(primary) or tag.split("+")
    installed = [model for model in wanted if model in installed_models()]
    return installed if wanted[0] in installed else []


def as_file(image: "Image.Image") -> bytes:
    image.save(uncompressed := BytesIO(), "PPM")
    return uncompressed.getvalue()


def read_page(
    page: "Image.Image", models: list[str], dpi: int, mode: int = AUTO_ORIENTATION
) -> tuple[str, list[Word]]:
    """Return a page's text as Tesseract turns it and lays it out, and its words."""
    text, rows = _text_and_words(as_file(page), models, dpi, "--psm", str(mode))
    return text.removesuffix("\f"), [_word(row, follows_space=True) for row in rows]


def read_layout(
    page: "Image.Image", models: list[str], dpi: int, *, is_quick: bool
) -> tuple[str, list[OcrWord]]:
    """Return a page's text, and its words with their boxes, blocks and lines.

    A quick reading takes the page to be upright, and its text to be horizontal.
    """
    if is_quick:
        # A tilde keeps out a model that another would load. Each reads every line again.
        models = [f"~{model}" if model.endswith("_vert") else model for model in models]
    mode = _AUTO_LAYOUT if is_quick else AUTO_ORIENTATION
    text, rows = _text_and_words(as_file(page), models, dpi, "--psm", str(mode))
    blocks: dict[str, int] = {}
    lines: dict[tuple[str, ...], int] = {}
    words = []
    for row in rows:
        word = _word(row, follows_space=True)
        top, bottom = int(row[7]), int(row[7]) + int(row[9])
        left, right = (round(x / page.width, 4) for x in (word.start, word.end))
        box = left, round(top / page.height, 4), right, round(bottom / page.height, 4)
        block = blocks.setdefault(row[2], len(blocks))
        line = lines.setdefault(tuple(row[2:5]), len(lines))
        words.append(OcrWord(word.text, box, round(word.confidence, 3), block, line))
    return text.removesuffix("\f"), words


def read_file(image: bytes, models: list[str], mode: int) -> list[tuple[str, list[Word]]]:
    """Return the text and words of each page of an image file, which Tesseract decodes itself."""
    # It would take any other file for a list of the paths and URLs to read.
    if not image_format(image):
        raise ValueError("not a PNG, JPEG or TIFF image")
    text, rows = _text_and_words(image, models, None, "--psm", str(mode))
    words = defaultdict(list)
    for row in rows:
        words[int(row[1])].append(_word(row, follows_space=True))
    return [(page, words[number]) for number, page in enumerate(text.split("\f"), 1)]


def read_lines(
    lines: Sequence["Image.Image"], models: list[str], deadline: Deadline, *, retry_empty: bool
) -> list[list[Word]]:
    """Return each line image's words in reading order.

    The image of a vertical line must first be turned a quarter turn anticlockwise.
    """
    words = _read_lines(lines, models, _ONE_LINE, deadline)
    missed = [line for line, found in zip(lines, words, strict=True) if not found]
    if retry_empty and missed:
        again = iter(_read_lines(missed, models, _RAW_LINE, deadline))
        return [found or next(again) for found in words]
    return words


def _read_lines(
    lines: Sequence["Image.Image"], models: list[str], mode: int, deadline: Deadline
) -> list[list[Word]]:
    """Recognize the lines as the pages of one TIFF, so that the models are loaded only once."""
    lines[0].save(tiff := BytesIO(), "TIFF", save_all=True, append_images=lines[1:])
    # Only its plain text tells which words of Korean or Japanese have a space between them.
    # In right-to-left text that setting loses spaces.
    is_unspaced = models[0].startswith(("chi", "jpn", "kor", "tha"))
    settings = ["--psm", str(mode), "-c", f"preserve_interword_spaces={is_unspaced:d}"]
    settings += _NO_INVERSION
    plain, rows = _text_and_words(tiff.getvalue(), models, _DPI, *settings, deadline=deadline)
    words: list[list[Word]] = [[] for _ in lines]
    done = 0
    for row in rows:
        start = max(plain.find(text := row[11].strip(), done), done)
        words[int(row[1]) - 1].append(_word(row, follows_space=start > done or not is_unspaced))
        done = start + len(text)
    return words


def detect_lines(page: "Image.Image", model: str, deadline: Deadline) -> list[PixelBox]:
    """Return the boxes of the lines that its page layout finds, whatever the model's script."""
    settings = ("--psm", str(_AUTO_LAYOUT), *_NO_INVERSION, *_output_options("tsv"))
    table = _recognize(as_file(page), [model], _DPI, *settings, deadline=deadline).decode()
    places = (map(int, row[6:10]) for row in _rows(table, _LINE_LEVEL))
    return [(left, top, left + width, top + height) for left, top, width, height in places]


def detect_script(page: "Image.Image", deadline: Deadline) -> tuple[str, float] | None:
    """Return Tesseract's name for a page's script, and its lead over the next likeliest.

    If it cannot tell which way up the page is, the lead is as small as that of the orientation.
    """
    settings = ("--psm", "0", "-c", "min_characters_to_try=10")
    try:
        found = _recognize(as_file(page), ["osd"], _DPI, *settings, deadline=deadline)
    except ProgramError:
        return None  # Too few characters, or no such model.
    facts = dict(re.findall(r"(?m)^(.+): (.+)$", found.decode()))
    return facts["Script"], min(
        float(facts[f"{kind} confidence"]) for kind in ("Script", "Orientation")
    )


def text_layer(image: bytes, models: list[str], dpi: int) -> bytes:
    """Return a one-page PDF that holds only invisible text, to lay over the image."""
    return _recognize(image, models, dpi, "-c", "textonly_pdf=1", *_output_options("pdf"))


def _output_options(*formats: str) -> list[str]:
    """Return the options for these outputs. Their bare names would need config files."""
    return [word for name in formats for word in ("-c", f"tessedit_create_{name}=1")]


def _text_and_words(
    image: bytes,
    models: list[str],
    dpi: int | None,
    *settings: str,
    deadline: Deadline | None = None,
) -> tuple[str, list[list[str]]]:
    settings = (*settings, *_output_options("txt", "tsv"))
    with tempfile.TemporaryDirectory() as folder:
        _recognize(image, models, dpi, *settings, output=f"{folder}/out", deadline=deadline)
        text, table = (Path(folder, name).read_bytes().decode() for name in ("out.txt", "out.tsv"))
    return text, [row for row in _rows(table, _WORD_LEVEL) if row[11].strip()]


def _rows(table: str, level: str) -> list[list[str]]:
    """Return the rows of Tesseract's TSV output that are of one level."""
    rows = (line.split("\t") for line in table.split("\n"))
    return [row for row in rows if row[0] == level]


def _word(row: list[str], *, follows_space: bool) -> Word:
    left, width = int(row[6]), int(row[8])
    # Tesseract puts bidi marks around words that run in the other direction.
    text = row[11].strip().strip("\u200e\u200f")
    return Word(text, left, left + width, float(row[10]) / 100, follows_space)


def _recognize(
    image: bytes,
    models: list[str],
    dpi: int | None,
    *settings: str,
    output: str = "stdout",
    deadline: Deadline | None = None,
) -> bytes:
    # Without one it takes the file's resolution, or estimates it.
    resolution = ["--dpi", str(dpi)] if dpi else []
    return call(
        "tesseract",
        ["stdin", output, "-l", "+".join(models), *resolution, *settings],
        stdin=image,
        # Its threads spin, and slow each other to a crawl beside other work.
        environment={"OMP_THREAD_LIMIT": "1"},
        deadline=deadline,
    )


def installed_models() -> set[str]:
    return set(_listing()[1:])


def data_files() -> list[Path]:
    return [Path(folder) for line in _listing()[:1] for folder in re.findall('"(.+)"', line)]


@cache
def _listing() -> list[str]:
    """Return the lines of `--list-langs`: the first names the folder, and each other a model."""
    if not shutil.which("tesseract"):
        return []
    return call("tesseract", ["--list-langs"]).decode().splitlines()
