"""Reading PDF objects that may be indirect, absent or of the wrong type."""

from typing import Any

from playa.pdftypes import ObjRef, PSLiteral, resolve1
from playa.utils import decode_text


class UnusableTagsError(Exception):
    """The PDF cannot be its own truth. The message is the cause."""


def as_dict(value: Any) -> dict[str, Any]:
    resolved = resolve1(value)
    return resolved if isinstance(resolved, dict) else {}


def as_list(value: Any) -> list[Any]:
    """Return an array's items, or a list of the one object that stands in its place."""
    resolved = resolve1(value)
    if resolved is None:
        return []
    return resolved if isinstance(resolved, list) else [value]


def as_name(value: Any) -> str:
    resolved = resolve1(value)
    return resolved.name if isinstance(resolved, PSLiteral) else ""


def as_text(value: Any) -> str | None:
    resolved = resolve1(value)
    if not isinstance(resolved, bytes):
        return None
    # PDF 2.0 allows UTF-8, which playa does not know.
    is_utf8 = resolved.startswith(b"\xef\xbb\xbf")
    text = resolved.decode("utf-8-sig", "replace") if is_utf8 else decode_text(resolved)
    return text.rstrip("\0")


def object_number(value: Any) -> int | None:
    return value.objid if isinstance(value, ObjRef) else None
