"""Decoding the bytes of a PDF's strings into characters and widths."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from playa.cmapdb import IdentityCMap, get_unicode_map
from playa.encodingdb import name2unicode
from playa.font import CIDFont, Font, SimpleFont, Type3Font
from playa.fontmetrics import FONT_METRICS

from pdfgauge.extractor.page_content import Style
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
# Where word processors' symbol fonts have their bullets.
_BULLETS = {"\uf0b7": "•", "\uf0a7": "▪"}
# Adobe's glyph list gives these variants private code points.
_VARIANT = re.compile("(?:small|oldstyle|superior|inferior)$")
_TEX_SIZE = re.compile("(?:text|display|[bB]igg?)$")
# TeX's names for glyphs, where Adobe's glyph list lacks them.
_TEX_NAMES = {
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "bardbl": "‖",
    "epsilon1": "ε",
    "greatermuch": "≫",
    "lessmuch": "≪",
    "lscript": "ℓ",
    "negationslash": "\u0338",
    "prime": "′",
}
# Unicode's Dingbats block has the font's order, but for those that it had elsewhere already.
_DINGBATS = dict(zip("%*+Hlnstuw", "☎☛☞★●■▲▼◆◗", strict=True))
_STYLE_NAMES = {
    Style.BOLD: re.compile("bold|black|heavy|demi|cmbx", re.IGNORECASE),
    Style.ITALIC: re.compile("italic|oblique|cmti", re.IGNORECASE),
    Style.MONOSPACED: re.compile("mono|courier|consol|cmtt", re.IGNORECASE),
}
_USUAL_WIDTHS = FONT_METRICS["Helvetica"][1]


class Glyph(NamedTuple):
    """What one code of a font stands for. `advance` is in ems along the line, even if vertical."""

    text: str
    advance: float
    takes_word_spacing: bool
    # Plain Latin letters take no special handling, so a word of them can be one piece.
    is_plain: bool


def plain(text: str) -> str:
    """Return text without invisible characters, and with variant forms made ordinary."""
    return _NO_CHARACTER.sub(REPLACEMENT, text.translate(_PLAIN))


@lru_cache(maxsize=64)
def _collection(name: str, is_vertical: bool) -> Mapping[int, str]:
    try:
        return get_unicode_map(name, is_vertical).cid2unichr
    except (KeyError, ValueError):
        return {}


class FontDecoder:
    def __init__(self, font: Font) -> None:
        self._font = font
        self._glyphs: dict[int | tuple[bytes, int], Glyph] = {}
        self.name = (font.basefont or font.fontname).rpartition("+")[2] or "unknown"
        self.style = Style(
            sum(style for style, name in _STYLE_NAMES.items() if name.search(self.name))
        )
        self.is_vertical = font.vertical
        self.em = self._em()
        # Such a file counts on the viewer to have the font.
        self._lacks_widths = isinstance(font, SimpleFont) and not (
            any(font.widths.values()) or getattr(font, "char_widths", None)
        )

    def decode(self, string: bytes) -> list[Glyph]:
        font, known = self._font, self._glyphs
        codes: Iterable[int | tuple[bytes, int]] = string
        if isinstance(font, CIDFont):
            is_cut = isinstance(font.cmap, IdentityCMap) and len(string) % 2
            codes = font.cmap.decode(string[:-1] if is_cut else string)
        return [known.get(code) or self._decode_new(code) for code in codes]

    def _decode_new(self, key: int | tuple[bytes, int]) -> Glyph:
        font = self._font
        code, cid = (bytes([key]), key) if isinstance(key, int) else key
        text = self._text(code, cid)
        advance = -font.vdisp(cid) if font.vertical else font.hdisp(cid)
        if self._lacks_widths:
            advance = _USUAL_WIDTHS.get(text, 500) / 1000
        if text == SOFT_HYPHEN and advance:
            text = "-"  # It is drawn, and many fonts have one glyph for both.
        is_plain = text.isascii() and text.isalpha()
        self._glyphs[key] = glyph = Glyph(
            unicodedata.normalize("NFC", text), advance, code == b" ", is_plain
        )
        return glyph

    def _text(self, code: bytes, cid: int) -> str:
        """Return the first candidate that is a real character, else the first private one."""
        private = None
        for text in (plain(text) for text in self._candidates(code, cid) if text is not None):
            if REPLACEMENT not in text:
                if not _PRIVATE.search(text):
                    return text
                private = private or _BULLETS.get(text, text)
        return private or REPLACEMENT

    def _candidates(self, code: bytes, cid: int) -> Iterable[str | None]:
        """Yield the characters that a code may stand for, the most trusted first."""
        font = self._font
        table = getattr(font, "tounicode", None)
        mapped = table.bytes2unicode if table else {}
        if isinstance(font, SimpleFont):
            yield mapped.get(code, mapped.get(b"\0" + code))
            name = font.encoding.get(cid, "")
            unsized = _TEX_SIZE.sub("", name)
            yield name2unicode(name) or _TEX_NAMES.get(unsized) or name2unicode(unsized) or None
            if "Dingbats" in self.name and 32 < cid < 127:
                yield _DINGBATS.get(chr(cid), chr(0x26E0 + cid))
            base = _VARIANT.sub("", name)
            yield name2unicode(base.lower() if name.endswith("small") else base) or None
            # Such fonts nearly always keep to ASCII, whatever they call their glyphs.
            if not mapped and 32 <= cid < 127 and name in ("", f"a{cid}"):
                yield chr(cid)
        elif isinstance(font, CIDFont):
            if "ToUnicode" in font.spec:
                yield mapped.get(code)
            yield _collection(font.cidcoding, font.vertical).get(cid)
            if "ToUnicode" not in font.spec and mapped:
                # playa has read the embedded font's own table, which goes by glyph.
                index = (getattr(font, "cid2gid", None) or {}).get(cid, cid)
                yield mapped.get(index.to_bytes(2, "big"))
            elif "ToUnicode" in font.spec and not table and len(code) == 2:
                yield chr(int.from_bytes(code, "big"))  # The code is the code point.
        else:
            yield code.decode("latin-1")

    def _em(self) -> float:
        """Return the size of the em. A Type 3 font may have any, so its widest glyph is used."""
        font = self._font
        if not isinstance(font, Type3Font):
            return 1
        widest = abs(font.matrix[0]) * max(font.widths.values(), default=0)
        return 1 if not widest or 0.15 < widest < 3 else widest
