"""Decoding the fonts that have one byte for each code: Type 1, TrueType and Type 3."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import Any

from playa.encodingdb import ENCODINGS
from playa.fontmetrics import FONT_METRICS
from playa.fontprogram import CFFFontProgram
from playa.pdftypes import PSLiteral

from pdfgauge.extractor.sources.fonts import ASCII, USUAL_WIDTHS, Font, Glyph, name_of, plain
from pdfgauge.extractor.sources.glyph_names import (
    TEX_CODES,
    named_text,
    numbered_code,
)
from pdfgauge.extractor.sources.pdf_values import (
    as_number,
    as_numbers,
    stream_data,
)
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list

_TYPE_1_CODE = re.compile(rb"dup\s+(\d{1,3})\s*/([^\s/]+)\s+put")
_LIGATURES = {"fi": "ﬁ", "fl": "ﬂ"}
_SYMBOLIC_FLAG = 1 << 2
# In ems. A Type 3 font whose widest glyph is outside these has an em of another size.
_MIN_WIDEST, _MAX_WIDEST = 0.15, 3


class SimpleFont(Font):
    def __init__(self, spec: dict[str, Any]) -> None:
        super().__init__(spec, spec)
        first = int(as_number(spec.get("FirstChar")))
        self.widths = dict(enumerate(as_numbers(spec.get("Widths")), first))
        self._has_widths = any(self.widths.values())
        self._subtype = name_of(spec.get("Subtype"))
        self._scale = 0.001
        if self._subtype == "Type3":
            self._scale = next(iter(as_numbers(spec.get("FontMatrix"))), self._scale)
            widest = abs(self._scale) * max(self.widths.values(), default=0)
            self.em = 1 if not widest or _MIN_WIDEST < widest < _MAX_WIDEST else widest
        encoding = as_dict(spec.get("Encoding"))
        self._base = ENCODINGS.get(name_of(encoding.get("BaseEncoding", spec.get("Encoding"))))
        self._differences: dict[int, str] = {}
        code = 0
        for entry in as_list(encoding.get("Differences")):
            if isinstance(entry, PSLiteral):
                self._differences[code] = entry.name
                code += 1
            else:
                code = int(as_number(entry))

    def glyph(self, code: int) -> Glyph:
        text = self._best(self._candidates(code))
        if not self._has_widths:
            # Such a file counts on the viewer to have the font.
            width = FONT_METRICS.get(self.name, (None, USUAL_WIDTHS))[1]
            advance = (width.get(text) or width.get(_LIGATURES.get(text, text), 500)) / 1000
        elif (found := self.widths.get(code)) is None:
            advance = as_number(self.descriptor.get("MissingWidth"), 500) / 1000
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
            elif code in ASCII:
                yield chr(code)

    @cached_property
    def _built_in_encoding(self) -> Mapping[int, str]:
        if program := stream_data(self.descriptor.get("FontFile")):
            entries = _TYPE_1_CODE.findall(program.partition(b"eexec")[0])
            if entries:
                return {int(code): name.decode("latin-1") for code, name in entries}
        elif program := stream_data(self.descriptor.get("FontFile3")):
            with suppress(Exception):  # playa fails in many ways on a damaged font.
                return CFFFontProgram(self.name, BytesIO(program)).code2name
        is_symbolic = int(as_number(self.descriptor.get("Flags"))) & _SYMBOLIC_FLAG
        has_no_names = self._subtype == "Type3" or (self._subtype == "TrueType" and is_symbolic)
        return {} if has_no_names else ENCODINGS["StandardEncoding"]
