"""Decoding the bytes of a PDF's strings into characters and widths."""

from collections.abc import Callable
from typing import Any

from pdfgauge.extractor.sources.composite_fonts import CompositeFont
from pdfgauge.extractor.sources.content_syntax import string_value
from pdfgauge.extractor.sources.font_styles import font_style
from pdfgauge.extractor.sources.fonts import Glyph
from pdfgauge.extractor.sources.pdf_values import (
    as_number,
)
from pdfgauge.extractor.sources.simple_fonts import SimpleFont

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
        self._font = font = CompositeFont(spec) if is_composite else SimpleFont(spec)
        self.name, self.is_vertical, self.em = font.name, font.is_vertical, font.em
        flags, weight, angle = (
            as_number(font.descriptor.get(key)) for key in ("Flags", "FontWeight", "ItalicAngle")
        )
        self.style = font_style(self.name, int(flags), weight, angle, font.widths.values())
        self.glyphs = _Glyphs(font.glyph)

    def decode(self, string: bytes) -> list[Glyph]:
        return list(map(self.glyphs.__getitem__, self._font.codes(string)))


class LoadedFont(dict[bytes, list[Glyph]]):
    """A font, and the glyphs of the strings that it showed lately, by their tokens."""

    def __init__(self, decoder: FontDecoder) -> None:
        self.decoder = decoder

    def __missing__(self, token: bytes) -> list[Glyph]:
        if len(self) > _MAX_STRINGS_KEPT:
            self.clear()
        glyphs = self[token] = self.decoder.decode(string_value(token))
        return glyphs
