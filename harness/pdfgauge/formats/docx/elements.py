"""Reading elements by their local names, which Strict and Transitional files share."""

import re

from pdfgauge.formats.safe_xml import Element

_INTEGER = re.compile(r"\s*-?[0-9]{1,9}\s*")
_OFF = ("0", "false", "off")


def child(element: Element | None, *path: str) -> Element | None:
    """Return the first element at the end of this path of names, if there is one."""
    for name in path:
        element = next(element.iterchildren("{*}" + name), None) if element is not None else None
    return element


def children(element: Element | None, name: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren("{*}" + name))


def attribute(element: Element | None, name: str = "val") -> str:
    """Return the attribute of this name in any namespace, or an empty string."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def integer(element: Element | None, default: int, name: str = "val") -> int:
    value = attribute(element, name)
    return int(value) if _INTEGER.fullmatch(value) else default


def is_on(element: Element | None) -> bool:
    """Return whether a property such as `<w:caps/>` is there, and not switched off."""
    return element is not None and attribute(element) not in _OFF


def is_set(element: Element | None, name: str) -> bool:
    """Return whether an attribute is there, and true."""
    return attribute(element, name) not in ("", *_OFF)
