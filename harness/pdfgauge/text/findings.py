"""The kinds of damage to a text, the gravest first, each with its message and its remedy."""

from collections.abc import Mapping
from dataclasses import dataclass

from pdfgauge.text.display import printable

EXCERPT = 30

CLEAN = "run `pdfgauge clean` on the output"
_OTHER = "use another backend"
_OTHER_OR_OCR = "use another backend; if all fail alike, use OCR"

# Faults of tables and headings. They can occur where every character is right.
STRUCTURE_KINDS: dict[str, tuple[str, str | None]] = {
    "values-under-wrong-head": ("A table's values are under the wrong head", _OTHER),
    "table-mirrored": ("A table is mirrored: its columns are in reverse order", _OTHER),
    "rows-run-together": ("Rows of a table are run together", _OTHER),
    "columns-run-together": ("Columns of a table are run together", _OTHER),
    "table-missed": ("A table is missing, or did not come out as a table", _OTHER),
    "tables-merged": ("Separate tables are merged into one", _OTHER),
    "table-split": ("A table is split into several", _OTHER),
    "table-head-lost": ("A table's column has lost its head", _OTHER),
    "row-label-lost": ("A table's row has lost its label", _OTHER),
    "cells-wrong": ("Cells of a table are wrong, missing or out of place", _OTHER),
    "table-invented": ("There is a table that the truth lacks, or does not mark as one", None),
    "spans-lost": (
        "Cells that span rows or columns have lost their spans",
        "use a backend that writes tables in HTML",
    ),
    "headings-lost": ("Headings are missing, or did not come out as headings", _OTHER),
    "body-as-headings": ("Body text came out as headings", _OTHER),
    "heading-levels-wrong": ("Headings are at the wrong levels", _OTHER),
    "no-structure": (
        "The output is plain text, which does not mark the truth's tables or headings",
        "if you need them, use a backend that writes Markdown",
    ),
}

KINDS = {
    "no-text": (
        "No text came out",
        "use another backend: one with OCR for a scan, or one that runs scripts for a web page "
        "that they fill",
    ),
    "page-missing": ("A page is missing", _OTHER_OR_OCR),
    "passage-missing": ("A whole passage is missing", _OTHER_OR_OCR),
    "unmapped-glyphs": ("Glyphs came out without their characters", _OTHER_OR_OCR),
    "letters-reversed": ("Letters are in reverse order", _OTHER),
    "words-reversed": ("Words are in reverse order", _OTHER),
    "columns-interleaved": ("Lines of different columns are interleaved", _OTHER),
    "vertical-read-across": ("Vertical text was read across its lines", _OTHER),
    "out-of-order": ("Text is out of order", _OTHER),
    "paragraph-interrupted": ("A sidebar, note or caption interrupts a paragraph", _OTHER),
    "one-character-a-line": ("There is one character on each line", CLEAN),
    "text-doubled": ("Text came out twice", _OTHER),
    "words-glued": ("Words are glued together", _OTHER),
    "digits-reversed": ("The digits of a number are reversed", _OTHER),
    "sign-changed": ("A value's sign, currency or percent sign is lost or wrong", _OTHER),
    "cells-glued": ("Neighbouring cells or numbers are glued together", _OTHER),
    "lam-alef-swapped": ("Lam and alef are swapped", _OTHER_OR_OCR),
    "brackets-mirrored": ("Brackets face the wrong way", _OTHER),
    "punctuation-wrong-side": ("Punctuation is on the wrong side of its word", _OTHER),
    "marks-detached": ("Vowel marks or accents are detached from their letters", _OTHER),
    "presentation-forms": ("Presentation forms or ligatures stand for plain letters", CLEAN),
    "radicals": ("Radicals stand for the ideographs that they look like", CLEAN),
    "invisible-characters": ("Invisible characters or tatweel were added", CLEAN),
    "soft-hyphens": ("Soft hyphens split words inside a line", "remove U+00AD from the output"),
    "width-changed": (
        "Full-width and half-width characters are exchanged",
        "apply NFKC to both the output and your queries",
    ),
    "quotes-changed": ("Curly and straight quotation marks are exchanged", None),
    "text-missing": ("Text is missing", _OTHER_OR_OCR),
    "text-added": ("There is text that the truth lacks", None),
    "characters-wrong": ("Characters came out as other characters", _OTHER_OR_OCR),
    "spaces-wrong": ("Spaces were added or lost", None),
    **STRUCTURE_KINDS,
}


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    example: str
    remedy: str | None


def findings_of(examples: Mapping[str, str]) -> list[Finding]:
    """Return the findings, the gravest first, given an example of each kind that was found."""
    return [
        Finding(kind, message, examples[kind], remedy)
        for kind, (message, remedy) in KINDS.items()
        if kind in examples
    ]


def quote(text: str, around: int = 0) -> str:
    """Return a short excerpt in quotation marks, from a little before the position `around`."""
    start = max(around - EXCERPT // 3, 0)
    excerpt = " ".join(text[start : start + 4 * EXCERPT].split())[:EXCERPT]
    return f"“{printable(excerpt)}”"
