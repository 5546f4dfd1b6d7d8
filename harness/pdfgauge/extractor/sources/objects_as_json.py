"""A PDF's objects as values that JSON can hold, for `extract --objects`."""

import math
from collections.abc import Iterator

import playa
from playa.pdftypes import ContentStream, ObjRef, PSLiteral
from playa.utils import decode_text


def plain_objects(pdf: playa.Document) -> Iterator[tuple[int, object]]:
    for number in sorted(set(pdf)):
        try:
            yield number, plain_value(pdf[number])
        except Exception as error:  # People who study a file expect damage.
            yield number, {"damaged": type(error).__name__}


def plain_value(value: object) -> object:
    match value:
        case ObjRef():
            return {"ref": value.objid}
        case PSLiteral():
            return {"name": value.name}
        # This comes first: in playa's compiled build, a dict can pass for a ContentStream.
        case dict():
            return {str(key): plain_value(item) for key, item in value.items()}
        case ContentStream():
            return {"stream": plain_value(value.attrs), "bytes": len(value.rawdata)}
        case list() | tuple():
            return list(map(plain_value, value))
        case bytes():
            text = decode_text(value)
            return text if text.isprintable() else {"hex": value.hex()}
        case float() if not math.isfinite(value):
            return None
        case bool() | int() | float() | None:
            return value
    return str(value)
