"""Decoding the bytes of a PDF's strings into characters and widths."""

import re
import struct
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from io import BytesIO
from statistics import StatisticsError, correlation
from typing import Any, NamedTuple

import regex
from playa.cmapdb import CMap, get_cmap, get_unicode_map
from playa.encodingdb import ENCODINGS
from playa.fontmetrics import FONT_METRICS
from playa.fontprogram import CFFFontProgram
from playa.pdftypes import ContentStream, PSLiteral, resolve1
from playa.utils import decode_text

from pdfgauge.extractor.sources.cmaps import EmbeddedCMap
from pdfgauge.extractor.sources.font_programs import FontProgram
from pdfgauge.extractor.sources.font_styles import font_style
from pdfgauge.extractor.sources.glyph_names import (
    TEX_CODES,
    named_text,
    numbered_code,
    symbol_codes,
)
from pdfgauge.text.characters import (
    INVISIBLES,
    NON_JOINER,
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
# The Arabic and the Indic scripts, whose glyphs depend on their neighbours.
_SHAPED = re.compile("[\u0620-\u065f\u066e-\u06d5\u0750-\u077f\u0900-\u0dff]")
_SHAPED_TARGET = re.compile(rb"<0(?:6[2-4]|[9A-Da-d].).[0-9A-Fa-f]*>\s*[]\r\n]")
_JOINS_BOTH_WAYS = regex.compile(r"\p{Joining_Type=D}$")
_PLAIN_LETTERS = re.compile("[À-ÖØ-öø-ɏΑ-ώЀ-ҁ]+")
# Persian and Arabic share these letters' glyphs.
_ARABIC_LETTERS = str.maketrans("یکھہ", "يكهه")
# A map that has lost the high byte of U+FB00, and counted on from there, has these for ligatures.
_TRUNCATED_LIGATURES = {"û": ("u", "ff"), "ü": ("u", "fi"), "ý": ("y", "fl"), "þ": ("p", "ffi")}
_TYPE_1_CODE = re.compile(rb"dup\s+(\d{1,3})\s*/([^\s/]+)\s+put")
_USUAL_WIDTHS = FONT_METRICS["Helvetica"][1]
_LIGATURES = {"fi": "ﬁ", "fl": "ﬂ"}
_SYMBOLIC_FLAG = 1 << 2
# In thousandths of an em. An accent leaves the width of its letter as it is.
_MAX_ACCENT_WIDTH = 5
_MAX_CID = 0xFFFF
_ASCII = range(32, 127)
# So many glyphs' widths must follow Helvetica's so closely to show that a font follows ASCII.
_MIN_COMPARED_WIDTHS, _MIN_WIDTH_CORRELATION = 12, 0.85

_Dictionary = dict[str, Any]


class Glyph(NamedTuple):
    """What one code of a font stands for. `advance` is in ems along the line, even if vertical."""

    text: str
    advance: float
    takes_word_spacing: bool
    # Digits and European letters take no special handling, so a word of them can be one piece.
    is_plain: bool


def plain(text: str) -> str:
    """Return text without invisible characters, and with variant forms made ordinary."""
    return _NO_CHARACTER.sub(REPLACEMENT, text.translate(_PLAIN))


class _Glyphs(dict[int, Glyph]):
    """A font's glyphs by their codes, each made when it is first used."""

    def __init__(self, make: Callable[[int], Glyph]) -> None:
        self._make = make

    def __missing__(self, code: int) -> Glyph:
        self[code] = glyph = self._make(code)
        return glyph


class FontDecoder:
    """Decodes the strings of one font, given its dictionary. A faulty entry counts as missing."""

    def __init__(self, spec: _Dictionary) -> None:
        is_composite = "DescendantFonts" in spec
        self._font = font = _CompositeFont(spec) if is_composite else _SimpleFont(spec)
        self.name, self.is_vertical, self.em = font.name, font.is_vertical, font.em
        flags, weight, angle = (
            _number(font.descriptor.get(key)) for key in ("Flags", "FontWeight", "ItalicAngle")
        )
        self.style = font_style(self.name, int(flags), weight, angle, font.widths.values())
        self.glyphs = _Glyphs(font.glyph)

    def decode(self, string: bytes) -> list[Glyph]:
        return list(map(self.glyphs.__getitem__, self._font.codes(string)))


class _Font:
    """What simple and composite fonts share: choosing a code's text from several sources."""

    is_vertical = False
    em = 1.0
    ascii_shift = 0
    widths: Mapping[int, float]

    def __init__(self, spec: _Dictionary, described: _Dictionary) -> None:
        self.descriptor = _dictionary(described.get("FontDescriptor"))
        names = described.get("BaseFont"), self.descriptor.get("FontName"), spec.get("Name")
        self.name = next(filter(None, map(_name, names)), "unknown").rpartition("+")[2]
        self._symbols = symbol_codes(self.name)
        self._has_pictures = "ding" in self.name.lower()
        table = _data(spec.get("ToUnicode"))
        self._to_unicode = EmbeddedCMap(table)
        self._is_shaped = bool(_SHAPED_TARGET.search(table))

    def codes(self, string: bytes) -> Iterable[int]:
        return string

    def glyph(self, code: int) -> Glyph:
        raise NotImplementedError

    def _glyph(self, text: str, advance: float, takes_word_spacing: bool) -> Glyph:
        if text.isascii():
            return Glyph(text, advance, takes_word_spacing, text.isalnum())
        if text == SOFT_HYPHEN and advance:
            text = "-"  # It is drawn, and many fonts have one glyph for both.
        text = unicodedata.normalize("NFC", text)
        return Glyph(text, advance, takes_word_spacing, bool(_PLAIN_LETTERS.fullmatch(text)))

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
            (width, _USUAL_WIDTHS.get(chr(code), 500))
            for code in _ASCII
            if (width := self.widths.get(code - self.ascii_shift))
        ]
        with suppress(StatisticsError):
            if len(pairs) >= _MIN_COMPARED_WIDTHS:
                return correlation(*zip(*pairs, strict=True)) > _MIN_WIDTH_CORRELATION
        return False

    @cached_property
    def _program(self) -> FontProgram:
        return FontProgram(_data(self.descriptor.get("FontFile2")))


class _SimpleFont(_Font):
    """A font with one byte for each code: Type 1, TrueType or Type 3."""

    def __init__(self, spec: _Dictionary) -> None:
        super().__init__(spec, spec)
        first = int(_number(spec.get("FirstChar")))
        self.widths = dict(enumerate(_numbers(spec.get("Widths")), first))
        self._has_widths = any(self.widths.values())
        self._subtype = _name(spec.get("Subtype"))
        self._scale = 0.001
        if self._subtype == "Type3":
            self._scale = next(iter(_numbers(spec.get("FontMatrix"))), self._scale)
            # Such a font may have any em, so its widest glyph is used if that is far from 1.
            widest = abs(self._scale) * max(self.widths.values(), default=0)
            self.em = 1 if not widest or 0.15 < widest < 3 else widest
        encoding = _dictionary(spec.get("Encoding"))
        self._base = ENCODINGS.get(_name(encoding.get("BaseEncoding", spec.get("Encoding"))))
        self._differences: dict[int, str] = {}
        code = 0
        for entry in _list(encoding.get("Differences")):
            if isinstance(entry, PSLiteral):
                self._differences[code] = entry.name
                code += 1
            else:
                code = int(_number(entry))

    def glyph(self, code: int) -> Glyph:
        text = self._best(self._candidates(code))
        if not self._has_widths:
            # Such a file counts on the viewer to have the font.
            width = FONT_METRICS.get(self.name, (None, _USUAL_WIDTHS))[1]
            advance = (width.get(text) or width.get(_LIGATURES.get(text, text), 500)) / 1000
        elif (found := self.widths.get(code)) is None:
            advance = _number(self.descriptor.get("MissingWidth"), 500) / 1000
        else:
            advance = found * self._scale
        return self._glyph(text, advance, code == ord(" "))

    def _candidates(self, code: int) -> Iterator[str | None]:
        """Yield the texts that a code may stand for, the most trusted first."""
        mapped, name = self._to_unicode.text(code), self._differences.get(code)
        named = named_text(name) if name else None
        # Some maps give only one letter of a ligature.
        if mapped and named and mapped != named and len(mapped) == 1 and mapped in plain(named):
            yield named
        yield mapped
        yield named
        yield self._symbols.get(code)
        if not name:
            name = (self._base or self._built_in_encoding).get(code, "")
            yield named_text(name)
        yield from self._program.readings(self._program.glyph_of_code(code))
        if self._to_unicode:
            return
        # Such fonts nearly always keep to ASCII, or to TeX's extension of it.
        if not name or numbered_code(name) == code or self._has_ascii_order:
            # Codes from 1 on are given out in the order of use, and say nothing.
            is_renumbered = all(self.widths.get(first) for first in (1, 2, 3))
            if self._subtype == "Type3" and not is_renumbered:
                yield TEX_CODES.get(code, chr(code))
            elif code in _ASCII:
                yield chr(code)

    @cached_property
    def _built_in_encoding(self) -> Mapping[int, str]:
        if program := _data(self.descriptor.get("FontFile")):
            entries = _TYPE_1_CODE.findall(program.partition(b"eexec")[0])
            if entries:
                return {int(code): name.decode("latin-1") for code, name in entries}
        elif program := _data(self.descriptor.get("FontFile3")):
            with suppress(Exception):  # playa fails in many ways on a damaged font.
                return CFFFontProgram(self.name, BytesIO(program)).code2name
        is_symbolic = int(_number(self.descriptor.get("Flags"))) & _SYMBOLIC_FLAG
        has_no_names = self._subtype == "Type3" or (self._subtype == "TrueType" and is_symbolic)
        return {} if has_no_names else ENCODINGS["StandardEncoding"]


class _CompositeFont(_Font):
    """A Type 0 font, whose CMap turns codes of one or more bytes into CIDs."""

    # Most TrueType fonts have the space as glyph 3, and the rest of ASCII after it.
    ascii_shift = ord(" ") - 3

    def __init__(self, spec: _Dictionary) -> None:
        descendants = spec["DescendantFonts"]
        self._cid_font = font = _dictionary(next(iter(_list(descendants)), descendants))
        super().__init__(spec, font)
        self._embedded = EmbeddedCMap(_data(spec.get("Encoding")))
        self._code = self._embedded.code_pattern()
        name = _name(spec.get("Encoding")) or self._embedded.parent
        self._predefined = _predefined_cmap(name)
        self._cids: dict[int, int] = {}
        self._is_one_byte = name.startswith("OneByte")
        self._is_unicode = "Identity" in _name(spec.get("ToUnicode")) or name.startswith("Uni")
        self.is_vertical = name.endswith("V") or self._embedded.is_vertical
        if self.is_vertical:
            self.widths = _cid_widths(font.get("W2"), 3)
            self._default_width = (_numbers(font.get("DW2"))[1:] or [-1000])[0]
        else:
            self.widths = _cid_widths(font.get("W"), 1)
            self._default_width = _number(font.get("DW"), 1000)

    def codes(self, string: bytes) -> Iterable[int]:
        if self._code:
            return map(int.from_bytes, self._code.findall(string))
        if self._predefined:
            found = [(int.from_bytes(code), cid) for code, cid in self._predefined.decode(string)]
            self._cids.update(found)
            return [code for code, _ in found]
        return string if self._is_one_byte else struct.unpack_from(f">{len(string) // 2}H", string)

    def glyph(self, code: int) -> Glyph:
        cid = self._embedded.cid(code) if self._embedded else None
        if cid is None:
            cid = self._cids.get(code, code)
        text = self._best(self._candidates(code, cid))
        advance = self.widths.get(cid, self._default_width) / (-1000 if self.is_vertical else 1000)
        is_space = code == ord(" ") and list(self.codes(b" ")) == [code]
        return self._glyph(text, advance, is_space)

    def _candidates(self, code: int, cid: int) -> Iterator[str | None]:
        """Yield the texts that a code may stand for, the most trusted first."""
        mapped = self._to_unicode.text(code)
        if self._is_shaped:
            yield self._shaped_text(self._glyph_index(cid), plain(mapped or ""))
        if mapped in _TRUNCATED_LIGATURES:
            yield self._ligature(cid, *_TRUNCATED_LIGATURES[mapped])
        yield mapped
        system = _dictionary(self._cid_font.get("CIDSystemInfo"))
        collection = f"{_name(system.get('Registry'))}-{_name(system.get('Ordering'))}"
        yield _collection(collection, self.is_vertical).get(cid)
        if self._is_unicode:
            yield code.to_bytes(4).decode("utf-16-be", "replace").lstrip("\0")
        yield from self._program.readings(self._glyph_index(cid))
        if cid + self.ascii_shift in _ASCII and self._has_ascii_order:
            yield chr(cid + self.ascii_shift)

    def _shaped_text(self, glyph: int, mapped: str) -> str | None:
        """Return a shaped glyph's text by the font program, which the map only chooses among.

        A producer that pairs glyphs with characters by position gives a glyph its neighbour's.
        """
        readings = self._program.readings(glyph) if self._program.has_substitutions else []
        alike = [reading.translate(_ARABIC_LETTERS) for reading in readings]
        text = mapped
        if readings and mapped.translate(_ARABIC_LETTERS) not in alike:
            text = max(readings, key=mapped.__contains__)
        if not _SHAPED.search(text + mapped):
            return None
        is_broken_off = _JOINS_BOTH_WAYS.search(text) and self._program.ends_joining(glyph)
        return text + NON_JOINER if is_broken_off else text

    def _ligature(self, cid: int, letter: str, ligature: str) -> str | None:
        """Return the ligature if the glyph is as wide as its parts, and not as the letter."""
        widths = self._widths_by_text
        if not widths.keys() >= {letter, *ligature} or (width := self.widths.get(cid)) is None:
            return None
        misfit = abs(width - sum(widths[part] for part in ligature))
        return ligature if misfit < abs(width - widths[letter]) > _MAX_ACCENT_WIDTH else None

    @cached_property
    def _widths_by_text(self) -> dict[str | None, float]:
        return {self._to_unicode.text(cid): width for cid, width in self.widths.items()}

    def _glyph_index(self, cid: int) -> int:
        indexes = self._glyph_indexes
        return int.from_bytes(indexes[2 * cid : 2 * cid + 2]) if indexes else cid

    @cached_property
    def _glyph_indexes(self) -> bytes:
        return _data(self._cid_font.get("CIDToGIDMap"))


def _cid_widths(array: object, numbers_per_glyph: int) -> dict[int, float]:
    """Return the advances by CID, from a font's W or W2."""
    widths: dict[int, float] = {}
    waiting: list[float] = []
    for entry in map(resolve1, _list(array)):
        if isinstance(entry, list):
            first = int(waiting[-1]) if waiting else 0
            widths.update(enumerate(_numbers(entry)[::numbers_per_glyph], first))
            waiting.clear()
            continue
        waiting.append(_number(entry))
        if len(waiting) == 2 + numbers_per_glyph:
            cids = range(max(int(waiting[0]), 0), min(int(waiting[1]), _MAX_CID) + 1)
            widths |= dict.fromkeys(cids, waiting[2])
            waiting.clear()
    return widths


def _predefined_cmap(name: str) -> CMap | None:
    with suppress(KeyError):
        if name and isinstance(cmap := get_cmap(name), CMap):
            return cmap
    return None


@lru_cache(maxsize=64)
def _collection(name: str, is_vertical: bool) -> Mapping[int, str]:
    try:
        return get_unicode_map(name, is_vertical).cid2unichr
    except (KeyError, ValueError):
        return {}


def _dictionary(value: Any) -> _Dictionary:
    return found if isinstance(found := resolve1(value), dict) else {}


def _list(value: Any) -> list[Any]:
    return found if isinstance(found := resolve1(value), list) else []


def _number(value: Any, default: float = 0) -> float:
    return found if isinstance(found := resolve1(value), int | float) else default


def _numbers(value: Any) -> list[float]:
    return [entry if type(entry) in (int, float) else _number(entry) for entry in _list(value)]


def _name(value: Any) -> str:
    if isinstance(found := resolve1(value), bytes):
        return decode_text(found).strip()
    return found.name if isinstance(found, PSLiteral) else ""


def _data(value: Any) -> bytes:
    with suppress(Exception):  # A damaged stream can trip any filter.
        if isinstance(found := resolve1(value), ContentStream):
            return found.buffer
    return b""
