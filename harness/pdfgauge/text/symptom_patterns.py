"""Regular expressions for damage that shows in a text without its truth."""

import re

import regex

from pdfgauge.text.characters import (
    INVISIBLES,
    PRESENTATION_FORMS,
    RADICALS,
    RIGHT_TO_LEFT_CLASS,
    SOFT_HYPHEN,
    TATWEEL,
    UNMAPPED_CLASS,
    VARIATION_SELECTOR_CLASS,
)
from pdfgauge.text.findings import quote

# What extractors write for a glyph without a character: its number or name, U+FFFD, or its code.
UNMAPPED = regex.compile(
    r"\(cid:\d+\)|/(?:uni[0-9A-F]{4}|(?:g|gid|glyph|cid)[0-9A-F]+)"
    rf"|[{UNMAPPED_CLASS}\p{{Co}}]"
)
CONTROL_OR_TATWEEL = re.compile(f"[{INVISIBLES}{TATWEEL}]")
# A soft hyphen at the end of a line is layout, not damage.
INNER_SOFT_HYPHEN = re.compile(rf"{SOFT_HYPHEN}(?![^\S\n\r\f]*[\n\r\f])")
INVISIBLE = re.compile(
    f"[{INVISIBLES}{TATWEEL}{VARIATION_SELECTOR_CLASS}]|{INNER_SOFT_HYPHEN.pattern}"
)
OTHER_WIDTH = re.compile("[\uff01-\uffee]")
PRESENTATION_FORM = re.compile(f"[{''.join(PRESENTATION_FORMS)}]")
RADICAL = re.compile(f"[{''.join(RADICALS)}]")
DETACHED_MARK = regex.compile(r"(?<!\S)\p{M}|(?<=\p{L})[´`¨ˆ˜¸ˇ˘˚]")
PUNCTUATION_BEFORE_WORD = regex.compile(rf"(?<!\S)[.,:;!?،؛؟](?=[{RIGHT_TO_LEFT_CLASS}])")

# The keys are kinds of finding.
PATTERNS: dict[str, re.Pattern[str] | regex.Pattern[str]] = {
    "unmapped-glyphs": UNMAPPED,
    "presentation-forms": PRESENTATION_FORM,
    "radicals": RADICAL,
    "invisible-characters": CONTROL_OR_TATWEEL,
    "soft-hyphens": INNER_SOFT_HYPHEN,
    "marks-detached": DETACHED_MARK,
    "punctuation-wrong-side": PUNCTUATION_BEFORE_WORD,
}


def example_of(found: re.Match[str] | regex.Match[str]) -> str:
    what = found[0] if len(found[0]) > 1 else f"U+{ord(found[0]):04X}"
    return f"{what} in {quote(found.string, found.start())}"
