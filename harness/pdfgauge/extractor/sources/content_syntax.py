"""The syntax of content streams.

One match of a regular expression takes an operator with all its operands, or a whole path. Operands
stay unparsed until an operator needs them, which is several times faster than a parser of tokens.
"""

import re
from binascii import unhexlify
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any

from playa.parser import ObjectParser
from playa.pdftypes import PSLiteral

from pdfgauge.extractor.sources.inks import COMPONENTS

_MAX_STRING_DEPTH = 32
_STRING = reduce(
    lambda inner, _: rb"\([^()\\]*+(?:\)|(?:[^()\\]++|\\.|%b)*+\))" % inner,
    range(_MAX_STRING_DEPTH),
    b"(?!)",
)
_HEX = rb"<[0-9A-Fa-f \t-\r\0]*+>"
_NAME = rb"/[^ \t-\r\0/\[\]()<>{}%]*+"
_COMMENT = rb"%[^\r\n]*+"
_NUMBER = rb"-?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)"
_SEGMENT = rb"(?:[mlcvyh]|re)(?![A-Za-z])"
# Numbers, spaces and the brackets of arrays.
_PLAIN = rb"""[^A-Za-z'"/(<%]*+"""
_OTHER_OPERAND = b"|".join([_STRING, _HEX, _NAME, b"<", _COMMENT, b"true|false|null"])
_OPERANDS = rb"%b(?:(?:%b)%b)*+" % (_PLAIN, _OTHER_OPERAND, _PLAIN)
_PATH = rb"%b(?:[-+.0-9 \r\n]*+%b)*+[ \r\n]*+" % (_SEGMENT, _SEGMENT)
# Its groups are the operands, all the rest of a path if they start one, and an operator. After a
# path, the operator is empty unless it needs no operands.
_OPERATION = re.compile(
    rb"(%b)(%b)?+([A-Za-z][A-Za-z*]*+|(?(2)|(?:.|\Z)))" % (_OPERANDS, _PATH), re.DOTALL
)
_TEXT_PART = re.compile(
    rb"(%b|%b) ?+(%b|)|(%b)|%b" % (_STRING, _HEX, _NUMBER, _NUMBER, _COMMENT), re.DOTALL
)
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|\r\n|.)|\r\n?", re.DOTALL)
_ESCAPED = {
    **{
        b"\\%c" % letter: b"%c" % code for letter, code in zip(b"btnfr", b"\b\t\n\f\r", strict=True)
    },
    **dict.fromkeys([b"\\\r\n", b"\\\r", b"\\\n"], b""),
    **dict.fromkeys([b"\r\n", b"\r"], b"\n"),
}
_ONLY_NAME = re.compile(rb"\s*/([\w.+-]+)(?:\s[-.\d\s]*)?")
_NUMBERS = re.compile(rb"(%b)|%b|%b" % (_NUMBER, _NAME, _COMMENT))
_SEGMENTS = re.compile(rb"((?:[^a-z%%]++|%b)*+)([a-z])e?" % _COMMENT)
# In bytes. A stream is quicker to list whole, but a longer one would take too much memory.
_MAX_LISTED_LENGTH = 1 << 21
_IMAGE_START = re.compile(rb"ID(?<!/MCID)(?![A-Za-z*])")
# An image's bytes may hold "EI" too, but seldom with plain text after it.
_IMAGE_END = re.compile(rb"EI(?=[\s\0]|\Z)(?![\s\S]{0,5}[^\s\0 -~])")
# Numbers are far quicker to search for than strings of one byte.
_LESS_THAN, _BACKSLASH = b"<\\"
_COMPONENTS = COMPONENTS | {"G": 1, "RGB": 3, "CMYK": 4}
# Its operands, the rest of a path, and its operator.
_Operation = tuple[bytes, bytes, bytes]


class OperandError(Exception):
    """An operator lacks its operands. Viewers skip it."""


def operations(data: bytes) -> Iterable[_Operation]:
    """Return each operation of a stream, without the bytes of its inline images."""
    if len(data) < _MAX_LISTED_LENGTH and not _IMAGE_START.search(data):
        return _OPERATION.findall(data)
    return _operations_in_turn(data)


def _operations_in_turn(data: bytes) -> Iterator[_Operation]:
    start = 0
    while True:
        for match in _OPERATION.finditer(data, start):
            operands, path, operator = match.groups(b"")
            if operator == b"ID":
                start = _image_end(inline_image(operands), data, match.end() + 1)
                yield operands, path, operator
                break
            yield operands, path, operator
        else:
            return


def numbers(operands: bytes, count: int | None = None) -> list[float]:
    """Return the last `count` numbers among the operands, or all of them."""
    try:
        found = [*map(float, operands.split())]
    except ValueError:
        found = [float(number) for number in _NUMBERS.findall(operands) if number]
    if count is None or len(found) == count:
        return found
    if len(found) < count:
        raise OperandError
    return found[-count:]


def objects(operands: bytes) -> list[Any]:
    return [value for _, value in ObjectParser(operands)]


def last_name(operands: bytes) -> str:
    if found := _ONLY_NAME.fullmatch(operands):
        return found[1].decode()
    for value in reversed(objects(operands)):
        if isinstance(value, PSLiteral):
            return value.name
    raise OperandError


def segments(path: bytes) -> list[tuple[bytes, bytes]]:
    """Return the operands and the first letter of each operator of a path."""
    return _SEGMENTS.findall(path)


def text_parts(operands: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """Return each string's token with the number after it, and third any number that is alone."""
    return _TEXT_PART.findall(operands)


def string_value(token: bytes) -> bytes:
    if token[0] == _LESS_THAN:
        digits = token.translate(None, b"<> \t\n\r\f\v\0")
        return unhexlify(digits + b"0" if len(digits) % 2 else digits)
    if _BACKSLASH not in token:
        return token[1:-1]
    return _ESCAPE.sub(_unescaped, token[1:-1])


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if digits := escape[1]:
        return bytes([code]) if (code := int(digits, 8)) <= 0xFF else b""
    return _ESCAPED.get(escape[0], escape[0][1:])


def inline_image(operands: bytes) -> dict[str, Any]:
    """Return an inline image's dictionary."""
    values = objects(operands)
    pairs = zip(values[::2], values[1::2], strict=False)
    image = {key.name: value for key, value in pairs if isinstance(key, PSLiteral)}
    image |= {"Width": image.get("W", image.get("Width"))}
    return image | {"Height": image.get("H", image.get("Height"))}


def _image_end(image: dict[str, Any], data: bytes, start: int) -> int:
    if not (end := _IMAGE_END.search(data, start + _least_length(image))):
        raise ValueError("an image in its content does not end")
    return end.end()


def _least_length(image: dict[str, Any]) -> int:
    if isinstance(length := image.get("L", image.get("Length")), int):
        return max(length, 0)
    space = getattr(image.get("CS", image.get("ColorSpace")), "name", "")
    sizes = image["Width"], image["Height"], image.get("BPC", image.get("BitsPerComponent", 1))
    if "F" in image or "Filter" in image or not all(isinstance(size, int) for size in sizes):
        return 0
    width, height, bits = sizes
    return max(int((width * bits * _COMPONENTS.get(space, 1) + 7) // 8 * height), 0)
