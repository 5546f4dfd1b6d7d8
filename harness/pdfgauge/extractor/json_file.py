"""A document as JSON, written as its pages arrive."""

import json
import math
from collections.abc import Iterator
from dataclasses import asdict

import playa
from playa.pdftypes import ContentStream, ObjRef, PSLiteral
from playa.utils import decode_text

from pdfgauge.model.document import Page

_START = '{"format": 1, "pages": ['


def page_json(page: Page) -> str:
    return (
        ("," if page.number > 1 else _START)
        + "\n"
        + json.dumps(asdict(page, dict_factory=_of_format_1), ensure_ascii=False)
    )


def _of_format_1(fields: list[tuple[str, object]]) -> dict[str, object]:
    return {name: value for name, value in fields if name not in ("level", "marker", "spans")}


def json_end(pdf: playa.Document | None) -> Iterator[str]:
    """With the objects of `pdf`, if there is one."""
    yield "\n]"
    if pdf is not None:
        yield f',\n"trailer": {json.dumps(_plain(pdf.trailer))},\n"objects": {{'
        for place, number in enumerate(sorted(set(pdf))):
            try:
                value = _plain(pdf[number])
            except Exception as error:  # People who study a file expect damage.
                value = {"damaged": type(error).__name__}
            yield f'{"," * bool(place)}\n"{number}": {json.dumps(value)}'
        yield "\n}"
    yield "}\n"


def _plain(value: object) -> object:
    match value:
        case ObjRef():
            return {"ref": value.objid}
        case PSLiteral():
            return {"name": value.name}
        case ContentStream():
            return {"stream": _plain(value.attrs), "bytes": len(value.rawdata)}
        case dict():
            return {str(key): _plain(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
        case bytes():
            text = decode_text(value)
            return text if text.isprintable() else {"hex": value.hex()}
        case float() if not math.isfinite(value):
            return None
        case bool() | int() | float() | None:
            return value
    return str(value)
