"""A PDF's objects, parsed when they are needed and kept for a while.

This is the only code that relies on playa's private fields.
"""

import re
from functools import cache
from typing import Any, BinaryIO

import playa
from playa.exceptions import PDFSyntaxError
from playa.parser import ObjectParser
from playa.pdftypes import ContentStream, int_value

from pdfgauge.errors import PdfgaugeError

_MAX_OBJECTS_KEPT = 2000
_MAX_OBJECT_STREAMS_KEPT = 50
_FONT_WITH_WIDTHS = re.compile(rb"(\s*<<[^<>(%]*?)/Widths\s*\[([0-9 \r\n]*+)\]([^<>(%]*+>>)")
_CATALOG = b"%PDF-1.4\n1 0 obj <</Type/Catalog>> endobj\ntrailer <</Root 1 0 R>>\n"


class PdfObjects(playa.Document):
    """playa's document, which would parse whole object streams and keep all that it has parsed."""

    def __init__(self, source: BinaryIO | bytes, password: str = "") -> None:
        # By object number: the content of an object stream, and where each object starts in it.
        self._unpacked: dict[int | None, tuple[bytes, list[int]]] = {}
        super().__init__(source, password)

    def forget(self) -> None:
        """Free what a page has used. Dictionaries stay longer, since pages share large ones."""
        objects = self._cached_objs
        if len(objects) > _MAX_OBJECTS_KEPT:
            objects.clear()
        for number in [number for number in objects if type(objects[number]) is ContentStream]:
            del objects[number]
        while len(self._unpacked) > _MAX_OBJECT_STREAMS_KEPT:
            del self._unpacked[next(iter(self._unpacked))]

    def _getobj_objstm(self, stream: ContentStream, index: int, objid: int) -> Any:
        if stream.objid not in self._unpacked:
            data, first = stream.buffer, int_value(stream.get("First", 0))
            starts = [
                first + int(offset) for offset in data[:first].split()[1::2] if offset.isdigit()
            ]
            self._unpacked[stream.objid] = data, starts
        data, starts = self._unpacked[stream.objid]
        if index >= len(starts):
            raise PDFSyntaxError(f"object {objid} is missing from its stream")
        # A font's widths are most of all that is parsed, and playa is slow over so many numbers.
        if font := _FONT_WITH_WIDTHS.match(data, starts[index]):
            spec: Any = next(ObjectParser(font[1] + font[3], self))[1]
            return spec | {"Widths": list(map(int, font[2].split()))}
        return next(ObjectParser(data, self, starts[index]))[1]


@cache
def check_private_fields() -> None:
    """Raise PdfgaugeError if playa's private fields misbehave on a small, valid PDF.

    Without this check, a change in playa would look like damage in the user's file.
    """
    pdf = PdfObjects(_CATALOG)
    if not pdf.catalog or 1 not in getattr(pdf, "_cached_objs", ()):
        raise PdfgaugeError(
            f"playa-pdf {playa.__version__} has changed private fields that we rely on; "
            "this is a fault in pdfgauge, please report it"
        )
