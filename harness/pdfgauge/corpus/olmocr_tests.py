"""A test of olmOCR-bench, as a line of its files gives it."""

import re
import unicodedata
from dataclasses import dataclass

# Formulas are left out, since judging them needs KaTeX in a browser.
JUDGED_TYPES = ("present", "absent", "order", "table", "baseline")
OLMOCR_LABEL = "olmocr"

_EMPHASIS = tuple(
    map(re.compile, (r"\*\*(.*?)\*\*", "__(.*?)__", "</?b>()", "</?i>()", r"\*(.*?)\*", "_(.*?)_"))
)
_PLAIN_FORMS = str.maketrans("‘’‚“”„＿–—‑‒−\u00b5", "'''\"\"\"_-----\u03bc")


@dataclass(frozen=True, kw_only=True)
class OlmocrTest:
    """Its fields have the benchmark's names and defaults."""

    # The name of its file, without the ending. The benchmark's overall figure is a mean of these.
    group: str
    id: str
    type: str
    # It is 0 where the PDF has only one page.
    page: int = 1
    max_diffs: int = 0

    text: str = ""
    case_sensitive: bool = True
    first_n: int = 0
    last_n: int = 0

    before: str = ""
    after: str = ""

    cell: str = ""
    up: str = ""
    down: str = ""
    left: str = ""
    right: str = ""
    top_heading: str = ""
    left_heading: str = ""
    ignore_markdown_tables: bool = False

    max_length: int | None = None
    max_length_skips_image_alt_tags: bool = False
    max_repeats: int = 30
    check_disallowed_characters: bool = True


def label_of(index: int) -> str:
    """Return the name, such as "olmocr 3", under which a run keeps a document's failed test."""
    return f"{OLMOCR_LABEL} {index + 1}"


def normalized(text: str) -> str:
    """Return the text as the benchmark compares it: on one line, and without emphasis."""
    text = re.sub(r"\s+", " ", re.sub("<br/?>", " ", text))
    for emphasis in _EMPHASIS:
        text = emphasis.sub(r"\1", text)
    return unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)
