"""The JSON of an extracted document (format 1). It is written page by page, and read whole."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields as fields_of
from typing import Any

from pdfgauge.errors import InputError
from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import Block, Cell, HiddenText, Line, OcrLine, Page, ReviewItem

_FORMAT = 1
_FIELDS_LEFT_OUT = frozenset({"spans", "can_span", "floating_group"})


def page_json(page: Page, *, is_first: bool, hidden: bool = False) -> str:
    """Return a page's part of the file. Its hidden text is there only if `hidden` is set."""
    stored = _stored_fields(page)
    if not hidden:
        del stored["hidden"]
    start = f'{{"format": {_FORMAT}, "pages": [' if is_first else ","
    return f"{start}\n{_valid_json(stored)}"


def json_end(pdf: tuple[object, Iterable[tuple[int, object]]] | None = None) -> Iterator[str]:
    """Yield the rest of the file, with a PDF's trailer and numbered objects if they are given."""
    yield "\n]"
    if pdf:
        trailer, objects = pdf
        yield f',\n"trailer": {json.dumps(trailer)},\n"objects": {{'
        for index, (number, value) in enumerate(objects):
            yield f'{"," if index else ""}\n"{number}": {json.dumps(value)}'
        yield "\n}"
    yield "}\n"


def read_json(text: str) -> ExtractedDocument:
    """Return the document in a file's text. Fields that older files lack get their defaults."""
    try:
        stored = json.loads(text)
        if stored["format"] != _FORMAT:
            raise ValueError(f"it has format {stored['format']}")
        return ExtractedDocument(list(with_context(_page(**page) for page in stored["pages"])))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"not the JSON of an extracted PDF or image ({error!r})") from None


def _valid_json(value: object) -> str:
    """Return JSON with null for NaN and the infinities, which a damaged PDF's sums can give."""
    try:
        return json.dumps(value, default=_stored_fields, ensure_ascii=False, allow_nan=False)
    except ValueError:
        lax = json.dumps(value, default=_stored_fields)
        return json.dumps(json.loads(lax, parse_constant=lambda _: None), ensure_ascii=False)


def _stored_fields(value: Any) -> dict[str, object]:
    names = (field.name for field in fields_of(value))
    return {name: getattr(value, name) for name in names if name not in _FIELDS_LEFT_OUT}


def _page(
    blocks: list[Any], review: Iterable[Any] = (), hidden: Iterable[Any] = (), **fields: Any
) -> Page:
    return Page(
        blocks=[_block(**_with_box(block)) for block in blocks],
        review=[ReviewItem(**_with_box(item)) for item in review],
        hidden=[HiddenText(**_with_box(text)) for text in hidden],
        **fields,
    )


def _block(lines: list[Any], cells: list[Any], **fields: Any) -> Block:
    return Block(
        lines=[(OcrLine if "engine" in line else Line)(**_with_box(line)) for line in lines],
        cells=[Cell(**_with_box(cell)) for cell in cells],
        **fields,
    )


def _with_box(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"box": tuple(fields["box"])}
