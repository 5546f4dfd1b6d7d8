"""A PDF's objects, parsed when they are needed and kept for a while.

This is the only code that relies on playa's private fields.
"""

import re
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, BinaryIO

import playa
from playa.exceptions import PDFSyntaxError
from playa.parser import ObjectParser
from playa.pdftypes import ContentStream, int_value

from pdfgauge.errors import PdfgaugeError
from pdfgauge.extractor.sources.object_syntax import PlainParser

_MAX_OBJECTS_KEPT = 2000
_MAX_OBJECT_STREAMS_KEPT = 50
_OBJECT_START = re.compile(rb"\s*(\d{1,10}) (\d{1,5}) obj")
_OBJECT_END = re.compile(rb"endobj\s|stream\r?\n")
_STREAM_END = re.compile(rb"\r?\n?endstream\s+endobj\s")
# In bytes. An object that lacks its end must not cost a search of the whole file.
_MAX_PLAIN_LENGTH = 100_000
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
        start, end = starts[index], starts[index + 1] if index + 1 < len(starts) else len(data)
        try:
            return self._plain.parse(data[start : min(end, start + _MAX_PLAIN_LENGTH)])
        except ValueError:
            return next(ObjectParser(data, self, start))[1]

    def _getobj_parse(self, pos: int, objid: int) -> Any:
        if not self.decipher:
            with suppress(ValueError):
                return self._plain_object(pos, objid)
        # It counts as missing until it is read, since a stream's length may refer to the stream.
        self._cached_objs[objid] = None
        return super()._getobj_parse(pos, objid)

    def _plain_object(self, place: int, number: int) -> Any:
        """Return the object at a place in the file, or raise ValueError if it is not plain."""
        data = self.buffer
        start = _OBJECT_START.match(data, place)
        end = start and _OBJECT_END.search(data, place, place + _MAX_PLAIN_LENGTH)
        if not start or not end or int(start[1]) != number:
            raise ValueError("the object is not there")
        value = self._plain.parse(data[start.end() : end.start()])
        if end[0].startswith(b"endobj"):
            return value
        length = value.get("Length") if isinstance(value, dict) else None
        if type(length) is not int or not 0 <= length < len(data):
            raise ValueError("the stream has no direct length")
        if not _STREAM_END.match(data, end.end() + length):
            raise ValueError("the stream has another length")
        stream = ContentStream(value, data[end.end() : end.end() + length])
        stream.objid, stream.genno = number, int(start[2])
        return stream

    @cached_property
    def _plain(self) -> PlainParser:
        return PlainParser(ObjectParser(b"", self).docref)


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
