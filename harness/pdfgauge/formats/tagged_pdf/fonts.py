"""The characters and widths of a font's codes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from playa.encodingdb import name2unicode
from playa.font import CIDFont, Font, SimpleFont

from pdfgauge.text.characters import (
    INVISIBLES,
    PRESENTATION_FORMS,
    RADICALS,
    REPLACEMENT,
    SOFT_HYPHEN,
    UNMAPPED_CLASS,
)
from pdfgauge.text.direction import RIGHT_TO_LEFT

_ORDINARY = str.maketrans(
    dict.fromkeys(INVISIBLES + SOFT_HYPHEN, "") | PRESENTATION_FORMS | RADICALS
)
_UNMAPPED = re.compile(rf"[{UNMAPPED_CLASS}\x1c-\x1f\ufffe]")
_WHITESPACE = re.compile(r"\s")
_USUAL_ADVANCE = 0.5


class Glyph(NamedTuple):
    text: str
    # In ems, along the line.
    advance: float
    takes_word_spacing: bool
    is_right_to_left: bool


def ordinary(text: str) -> str:
    """Return text as it is typed: without ligatures, presentation forms and invisible marks."""
    return _WHITESPACE.sub(" ", _UNMAPPED.sub(REPLACEMENT, text)).translate(_ORDINARY)


class GlyphTable:
    """A font's glyphs. One with no character is U+FFFD, where playa would give its code."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._known: dict[tuple[bytes, int], Glyph] = {}

    def decode(self, string: bytes) -> list[Glyph]:
        codes: Iterable[tuple[bytes, int]]
        if isinstance(self._font, CIDFont):
            codes = self._font.cmap.decode(string)
        else:
            codes = [(string[index : index + 1], cid) for index, cid in enumerate(string)]
        return [self._known.get(code) or self._learn(*code) for code in codes]

    def _learn(self, code: bytes, cid: int) -> Glyph:
        font, characters = self._font, self._characters(code, cid) or REPLACEMENT
        advance = -font.vdisp(cid) if font.vertical else font.hdisp(cid)
        if isinstance(font, SimpleFont) and not advance and not any(font.widths.values()):
            advance = _USUAL_ADVANCE  # The file counts on the viewer to have the font.
        # Many fonts have one glyph for both hyphens.
        text = "-" if characters == SOFT_HYPHEN and advance else ordinary(characters)
        glyph = Glyph(text, advance, code == b" ", bool(RIGHT_TO_LEFT.search(text)))
        self._known[code, cid] = glyph
        return glyph

    def _characters(self, code: bytes, cid: int) -> str | None:
        font = self._font
        if not isinstance(font, SimpleFont | CIDFont):
            return None
        mapped = font.tounicode.bytes2unicode if font.tounicode else {}
        if isinstance(font, SimpleFont):
            named = name2unicode(font.encoding.get(cid, ""))
            return mapped.get(code) or mapped.get(b"\0" + code) or named
        if font.unicode_map:
            return font.unicode_map.cid2unichr.get(cid)
        if "ToUnicode" in font.spec:
            return mapped.get(code)
        # playa has read the embedded font's own table, which goes by glyph.
        return mapped.get((font.cid2gid or {}).get(cid, cid).to_bytes(2, "big"))
