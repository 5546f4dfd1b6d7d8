"""Decoding Type 0 fonts, whose CMap turns codes of one or more bytes into CIDs."""

import re
import struct
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import regex
from playa.cmapdb import CMap, get_cmap, get_unicode_map
from playa.pdftypes import resolve1

from pdfgauge.extractor.sources.cmaps import EmbeddedCMap
from pdfgauge.extractor.sources.fonts import ASCII, Font, Glyph, name_of, plain
from pdfgauge.extractor.sources.pdf_values import (
    as_number,
    as_numbers,
    stream_data,
)
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list
from pdfgauge.text.characters import (
    NON_JOINER,
)

# The Arabic and the Indic scripts, whose glyphs depend on their neighbours.
_SHAPED = re.compile("[\u0620-\u065f\u066e-\u06d5\u0750-\u077f\u0900-\u0dff]")
_SHAPED_TARGET = re.compile(rb"<0(?:6[2-4]|[9A-Da-d].).[0-9A-Fa-f]*>\s*[]\r\n]")
_JOINS_BOTH_WAYS = regex.compile(r"\p{Joining_Type=D}$")
# Persian and Arabic share these letters' glyphs.
_ARABIC_LETTERS = str.maketrans("یکھہ", "يكهه")
# A map that has lost the high byte of U+FB00, and counted on from there, has these for ligatures.
_TRUNCATED_LIGATURES = {"û": ("u", "ff"), "ü": ("u", "fi"), "ý": ("y", "fl"), "þ": ("p", "ffi")}
# In thousandths of an em. An accent leaves the width of its letter as it is.
_MAX_ACCENT_WIDTH = 5
_MAX_CID = 0xFFFF


class CompositeFont(Font):
    # Most TrueType fonts have the space as glyph 3, and the rest of ASCII after it.
    ascii_shift = ord(" ") - 3

    def __init__(self, spec: dict[str, Any]) -> None:
        self._cid_font = font = as_dict(next(iter(as_list(spec["DescendantFonts"])), None))
        super().__init__(spec, font)
        self._is_shaped = bool(_SHAPED_TARGET.search(self._to_unicode.data))
        self._embedded = EmbeddedCMap(stream_data(spec.get("Encoding")))
        self._code = self._embedded.code_pattern()
        name = name_of(spec.get("Encoding")) or self._embedded.parent
        self._predefined = _predefined_cmap(name)
        self._cids: dict[int, int] = {}
        self._is_one_byte = name.startswith("OneByte")
        self._is_unicode = "Identity" in name_of(spec.get("ToUnicode")) or name.startswith("Uni")
        self.is_vertical = name.endswith("V") or self._embedded.is_vertical
        if self.is_vertical:
            self.widths = _cid_widths(font.get("W2"), 3)
            self._default_width = (as_numbers(font.get("DW2"))[1:] or [-1000])[0]
        else:
            self.widths = _cid_widths(font.get("W"), 1)
            self._default_width = as_number(font.get("DW"), 1000)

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
        system = as_dict(self._cid_font.get("CIDSystemInfo"))
        collection = f"{name_of(system.get('Registry'))}-{name_of(system.get('Ordering'))}"
        yield _collection(collection, self.is_vertical).get(cid)
        if self._is_unicode:
            yield code.to_bytes(4).decode("utf-16-be", "replace").lstrip("\0")
        yield from self._program.readings(self._glyph_index(cid))
        if cid + self.ascii_shift in ASCII and self._has_ascii_order:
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
        return stream_data(self._cid_font.get("CIDToGIDMap"))


def _cid_widths(array: object, numbers_per_glyph: int) -> dict[int, float]:
    """Return the advances by CID, from a font's W or W2."""
    widths: dict[int, float] = {}
    waiting: list[float] = []
    for entry in map(resolve1, as_list(array)):
        if isinstance(entry, list):
            first = int(waiting[-1]) if waiting else 0
            widths.update(enumerate(as_numbers(entry)[::numbers_per_glyph], first))
            waiting.clear()
            continue
        waiting.append(as_number(entry))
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
