"""Decoding the bytes of a PDF's strings into characters and widths."""

from collections.abc import Callable
from typing import Any

from pdfgauge.extractor.sources.composite_fonts import CompositeFont
from pdfgauge.extractor.sources.content_syntax import string_value, text_parts
from pdfgauge.extractor.sources.font_styles import font_style
from pdfgauge.extractor.sources.fonts import Glyph
from pdfgauge.extractor.sources.pdf_values import (
    as_number,
)
from pdfgauge.extractor.sources.simple_fonts import SimpleFont

# What a text operator shows: the glyphs of each string, and the shift after it in thousandths.
ShownText = list[tuple[list[Glyph], float]]
_MAX_STRINGS_KEPT = 2000


class _Glyphs(dict[int, Glyph]):
    """A font's glyphs by their codes, each made when it is first used."""

    def __init__(self, make: Callable[[int], Glyph]) -> None:
        self._make = make

    def __missing__(self, code: int) -> Glyph:
        self[code] = glyph = self._make(code)
        return glyph


class FontDecoder:
    """Decodes the strings of one font, given its dictionary. A faulty entry counts as missing."""

    def __init__(self, spec: dict[str, Any]) -> None:
        is_composite = "DescendantFonts" in spec
        font = CompositeFont(spec) if is_composite else SimpleFont(spec)
        self.name, self.is_vertical, self.em = font.name, font.is_vertical, font.em
        flags, weight, angle = (
            as_number(font.descriptor.get(key)) for key in ("Flags", "FontWeight", "ItalicAngle")
        )
        self.style = font_style(self.name, int(flags), weight, angle, font.widths.values())
        self._codes, self._glyph = font.codes, _Glyphs(font.glyph).__getitem__
        # The strings and the whole operands that it decoded lately.
        self._strings: dict[bytes, list[Glyph]] = {}
        self._texts: dict[bytes, ShownText] = {}

    def decode(self, operands: bytes) -> ShownText:
        """Return what the operands of a text operator show."""
        if text := self._texts.get(operands):
            return text
        if len(self._texts) + len(self._strings) > _MAX_STRINGS_KEPT:
            self._texts, self._strings = {}, {}
        text, strings = [], self._strings
        for token, shift, lone_shift in text_parts(operands):
            if not token:
                text.append(([], float(lone_shift or 0)))
                continue
            if not (glyphs := strings.get(token)):
                glyphs = strings[token] = [*map(self._glyph, self._codes(string_value(token)))]
            text.append((glyphs, float(shift) if shift else 0.0))
        self._texts[operands] = text
        return text
