"""Reading numbers, boxes, matrices and streams that may be indirect, absent or damaged."""

from contextlib import suppress
from math import inf
from typing import Any

from playa.pdftypes import ContentStream, Matrix, ObjRef, rect_value, resolve1
from playa.utils import normalize_rect

from pdfgauge.extractor.geometry import area_of
from pdfgauge.model.document import Box

# Python is twice as fast at sums of floats as at those that mix them with integers.
IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def as_box(value: Any) -> Box | None:
    """Return a rectangle, or None for one that is broken or empty, which viewers ignore."""
    with suppress(Exception):
        box = normalize_rect(rect_value(value))
        return box if 0 < area_of(box) < inf else None
    return None


def as_number(value: Any, default: float = 0) -> float:
    resolved = resolve1(value)
    return resolved if isinstance(resolved, int | float) and abs(resolved) < inf else default


def as_numbers(value: Any) -> list[float]:
    entries = array if isinstance(array := resolve1(value), list) else []
    return [entry if type(entry) in (int, float) else as_number(entry) for entry in entries]


def as_matrix(value: Any) -> Matrix:
    if len(values := as_numbers(value)) != len(IDENTITY):
        return IDENTITY
    a, b, c, d, e, f = map(float, values)
    return a, b, c, d, e, f


def unpacked(stream: ContentStream) -> tuple[bytes, bool]:
    """Return as much of a stream's content as can be read, and whether that is all."""
    try:
        return stream.decode(strict=True), True
    except ValueError as error:
        data = stream.decode()
        if "incorrect data check" in str(error):
            return data, False
        # Many sound files only lack the checksum, or pack nothing into no bytes.
        return data, not stream.rawdata.strip() or data.rstrip().endswith((b"ET", b"Q", b"EMC"))


def stream_data(value: Any) -> bytes:
    with suppress(Exception):  # A damaged stream can trip any filter.
        if isinstance(found := resolve1(value), ContentStream):
            return found.buffer
    return b""


def is_missing(value: Any) -> bool:
    """Return whether a value refers to an object that the file lacks."""
    return isinstance(value, ObjRef) and resolve1(value) is None
