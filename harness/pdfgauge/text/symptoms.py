"""Signs of damage that show in a text by itself."""

import re

import regex

from pdfgauge.text.characters import (
    INVISIBLES,
    PRESENTATION_FORMS,
    RADICALS,
    RIGHT_TO_LEFT_CLASS,
    SOFT_HYPHEN,
    TATWEEL,
    VARIATION_SELECTOR_CLASS,
)

# What extractors write for a glyph without a character: its number or name, U+FFFD, or its code.
UNMAPPED = regex.compile(
    r"\(cid:\d+\)|/(?:uni[0-9A-F]{4}|(?:g|gid|glyph|cid)[0-9A-F]+)"
    r"|[\ufffd\uffff\p{Co}\p{Cs}\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"
)
# A soft hyphen that ends a line is layout.
INVISIBLE = re.compile(
    rf"[{INVISIBLES}{TATWEEL}{VARIATION_SELECTOR_CLASS}]|{SOFT_HYPHEN}(?![^\S\n\r\f]*[\n\r\f])"
)
PRESENTATION_FORM = re.compile(f"[{''.join(PRESENTATION_FORMS)}]")
RADICAL = re.compile(f"[{''.join(RADICALS)}]")
DETACHED_MARK = regex.compile(r"(?<!\S)\p{M}|(?<=\p{L})[´`¨ˆ˜¸ˇ˘˚]")
PUNCTUATION_BEFORE_WORD = regex.compile(rf"(?<!\S)[.,:;!?،؛؟](?=[{RIGHT_TO_LEFT_CLASS}])")
