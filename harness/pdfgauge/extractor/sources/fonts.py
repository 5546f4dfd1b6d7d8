"""What simple and composite fonts share: choosing a code's text from several sources."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from statistics import StatisticsError, correlation
from typing import Any

from playa.fontmetrics import FONT_METRICS
from playa.pdftypes import PSLiteral, resolve1
from playa.utils import decode_text

from pdfgauge.extractor.sources.cmaps import EmbeddedCMap
from pdfgauge.extractor.sources.font_programs import FontProgram
from pdfgauge.extractor.sources.glyph_names import (
    symbol_codes,
)
from pdfgauge.extractor.sources.pdf_values import (
    stream_data,
)
from pdfgauge.formats.tagged_pdf.objects import as_dict
from pdfgauge.text.characters import (
    INVISIBLES,
    PRESENTATION_FORMS,
    PRIVATE_USE_CLASS,
    RADICALS,
    REPLACEMENT,
    SOFT_HYPHEN,
    UNMAPPED_CLASS,
)

_PLAIN = str.maketrans(
    dict.fromkeys(INVISIBLES, "")
    | PRESENTATION_FORMS
    | RADICALS
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\t\n\r\f\v\x85\u2028\u2029\xa0\u202f\u2002\u2003\u2009", " ")
)
# In other extractors' outputs the last five are layout, but no font means them so.
_NO_CHARACTER = re.compile(rf"[{UNMAPPED_CLASS}\x1c-\x1f\ufffe]")
_PRIVATE = re.compile(f"[{PRIVATE_USE_CLASS}]")
# Windows puts the codes of a symbol font here.
_SYMBOL_AREA = range(0xF020, 0xF100)
# Where Symbol and Wingdings have their bullets, for a font that has lost its name.
_BULLETS = {"\uf0b7": "•", "\uf0a7": "▪", "\uf0d8": "➢", "\uf0fc": "✓"}
_PLAIN_LETTERS = re.compile("[À-ÖØ-öø-ɏΑ-ώЀ-ҁ]+")
USUAL_WIDTHS = FONT_METRICS["Helvetica"][1]
ASCII = range(32, 127)
# So many glyphs' widths must follow Helvetica's so closely to show that a font follows ASCII.
_MIN_COMPARED_WIDTHS, _MIN_WIDTH_CORRELATION = 12, 0.85


# What one code stands for: its text, its advance in ems along the line, whether it takes word
# spacing, and whether it is plain. Digits and European letters are, so a word of them can be one
# piece. A named tuple would take twice as long to unpack.
Glyph = tuple[str, float, bool, bool]


def plain(text: str) -> str:
    """Return text without invisible characters, and with variant forms made ordinary."""
    return _NO_CHARACTER.sub(REPLACEMENT, text.translate(_PLAIN))


class Font:
    is_vertical = False
    em = 1.0
    ascii_shift = 0
    widths: Mapping[int, float]

    def __init__(self, spec: dict[str, Any], described: dict[str, Any]) -> None:
        self.descriptor = as_dict(described.get("FontDescriptor"))
        names = described.get("BaseFont"), self.descriptor.get("FontName"), spec.get("Name")
        self.name = next(filter(None, map(name_of, names)), "unknown").rpartition("+")[2]
        self._symbols = symbol_codes(self.name)
        self._has_pictures = "ding" in self.name.lower()
        self._to_unicode = EmbeddedCMap(stream_data(spec.get("ToUnicode")))

    def codes(self, string: bytes) -> Iterable[int]:
        return string

    def glyph(self, code: int) -> Glyph:
        raise NotImplementedError

    def _glyph(self, text: str, advance: float, takes_word_spacing: bool) -> Glyph:
        if text.isascii():
            return text, advance, takes_word_spacing, text.isalnum()
        if text == SOFT_HYPHEN and advance:
            text = "-"  # It is drawn, and many fonts have one glyph for both.
        text = unicodedata.normalize("NFC", text)
        return text, advance, takes_word_spacing, bool(_PLAIN_LETTERS.fullmatch(text))

    def _best(self, candidates: Iterable[str | None]) -> str:
        """Return the first candidate that is a real character, else the first private one."""
        private = None
        for candidate in candidates:
            if candidate is None:
                continue
            # A font of pictures may give, as their letters, the keys that type them.
            if self._has_pictures and len(candidate) == 1 and ord(candidate) in self._symbols:
                return self._symbols[ord(candidate)]
            if candidate.isascii() and candidate.isprintable():
                return candidate
            if REPLACEMENT in (text := plain(candidate)):
                continue
            if not _PRIVATE.search(text):
                return text
            if ord(text[0]) in _SYMBOL_AREA and (symbol := self._symbols.get(ord(text[0]) & 0xFF)):
                return symbol
            private = private or _BULLETS.get(text, text)
        return private or REPLACEMENT

    @cached_property
    def _has_ascii_order(self) -> bool:
        """Whether the widths show that the font has ASCII's characters in their usual places."""
        pairs = [
            (width, USUAL_WIDTHS.get(chr(code), 500))
            for code in ASCII
            if (width := self.widths.get(code - self.ascii_shift))
        ]
        with suppress(StatisticsError):
            if len(pairs) >= _MIN_COMPARED_WIDTHS:
                return correlation(*zip(*pairs, strict=True)) > _MIN_WIDTH_CORRELATION
        return False

    @cached_property
    def _program(self) -> FontProgram:
        return FontProgram(stream_data(self.descriptor.get("FontFile2")))


def name_of(value: Any) -> str:
    if isinstance(found := resolve1(value), bytes):
        return decode_text(found).strip()
    return found.name if isinstance(found, PSLiteral) else ""
