"""Parsing the dictionaries and arrays that keep to the plainest syntax, which nearly all do.

One search finds all of an object's tokens, and each distinct token is converted once. That is
several times as fast as playa's parser, which is left with all that is unusual or damaged.
"""

import re
from binascii import unhexlify
from typing import Any

from playa.parser import Lexer
from playa.pdftypes import ObjRef, PSLiteral
from playa.worker import DocumentRef

_END = rb"(?![^\s/\[\]()<>])"
_REFERENCE = rb"[1-9]\d*+ \d++ R" + _END
_NUMBER = rb"[-.\d]++" + _END
_NAME = rb"/(?:[^\s/\[\]()<>{}%#]++|#[0-9A-Fa-f]{2})++" + _END
# Strings with escapes, brackets or line ends are left to playa.
_STRING = rb"\([^()\\\r]*+\)|<[0-9A-Fa-f]*+>"
# The widths of a font are most of all that is parsed.
_WHOLE_NUMBERS = rb"\[[\d\s]*+\]"
_OTHER_TOKEN = rb"<<|>>|\[|\]|(?:true|false|null)" + _END
# Anything else gives one empty token, for all that is left.
_TOKEN = re.compile(
    rb"\s*+(?:(%b)|.+)"
    % b"|".join([_NAME, _REFERENCE, _NUMBER, _WHOLE_NUMBERS, _STRING, _OTHER_TOKEN]),
    re.DOTALL,
)
_KEYWORDS = {b"true": True, b"false": False, b"null": None}
_OPENING, _ARRAY_END, _DICTIONARY_END, _NUMBER_ARRAY = object(), object(), object(), object()
_BRACKETS = {b"[": _OPENING, b"<<": _OPENING, b"]": _ARRAY_END, b">>": _DICTIONARY_END}
_MAX_TOKENS_KEPT = 5000


class PlainParser(dict[bytes, Any]):
    """Parses the objects of one document, and keeps the values of the tokens that it met lately."""

    def __init__(self, document: DocumentRef | None) -> None:
        self._document = document

    def parse(self, data: bytes) -> Any:
        """Return the one object that the bytes hold, or raise ValueError if it is not plain."""
        if not 0 < len(self) < _MAX_TOKENS_KEPT:
            self.clear()
            self.update(_KEYWORDS | _BRACKETS)
        items: list[Any] = []
        outer: list[list[Any]] = []
        try:
            for token in _TOKEN.findall(data.rstrip()):
                if type(value := self[token]) is not object:
                    items.append(value)
                elif value is _NUMBER_ARRAY:
                    items.append([*map(int, token[1:-1].split())])
                elif value is _OPENING:
                    outer.append(items)
                    items = []
                else:
                    outer[-1].append(items if value is _ARRAY_END else _dictionary(items))
                    items = outer.pop()
        except (AttributeError, IndexError) as error:
            raise ValueError("a token, a key or a bracket is out of place") from error
        # Objects that are only references could refer to each other for ever.
        if outer or len(items) != 1 or type(items[0]) is ObjRef:
            raise ValueError("it is not one object")
        return items[0]

    def __missing__(self, token: bytes) -> Any:
        first = chr(token[0])
        value: Any
        if first == "/":
            value = next(Lexer(token))[1] if ord("#") in token else PSLiteral(token[1:].decode())
        elif first == "[":
            return _NUMBER_ARRAY
        elif first in "(<":
            return token[1:-1] if first == "(" else unhexlify(token[1:-1])
        elif token.endswith(b"R"):
            value = ObjRef(self._document, int(token.split()[0]))
        else:
            value = float(token) if ord(".") in token else int(token)
        self[token] = value
        return value


def _dictionary(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=True)
    return {key.name: value for key, value in pairs if value is not None}
