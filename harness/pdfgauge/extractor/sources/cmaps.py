"""Parsing the CMaps that a PDF embeds: from codes to text (ToUnicode), or to CIDs."""

import re
from bisect import bisect_right

_SECTION = re.compile(rb"begin(?:bf|cid)(char|range)([^n]*)")
_CODE_SPACE = re.compile(rb"begincodespacerange([^n]*)")
_COMMENT = re.compile(rb"%[^\r\n]*")
_STRING = re.compile(r"<([\s0-9A-Fa-f]*)>")
_CODE = r"<\s*([0-9A-Fa-f]{1,8})\s*>\s*"
_TARGET = r"(<[\s0-9A-Fa-f]*>|\[[^][]*\]|\d{1,7})"
_CHARACTER = re.compile(_CODE + _TARGET)
_RANGE = re.compile(_CODE + _CODE + _TARGET)
_PARENT = re.compile(rb"/([\w-]{1,64})\s+usecmap")
_VERTICAL = re.compile(rb"/WMode\s+1")


class EmbeddedCMap:
    """A CMap in which a faulty entry costs only itself. A target is decoded when it is used.

    Codes are compared as numbers, since producers often write them with the wrong length.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data = _COMMENT.sub(b"", data)
        self._singles: dict[int, str] = {}
        self._ranges: list[tuple[int, int, str]] = []
        for kind, section in _SECTION.findall(data):
            entries = section.decode("latin-1")
            if kind == b"char":
                self._singles |= {int(code, 16): to for code, to in _CHARACTER.findall(entries)}
                continue
            for first, last, target in _RANGE.findall(entries):
                codes = range(int(first, 16), int(last, 16) + 1)
                if target[0] == "[":
                    targets = (f"<{digits}>" for digits in _STRING.findall(target))
                    self._singles.update(zip(codes, targets, strict=False))
                elif first == last:
                    self._singles[codes.start] = target
                else:
                    self._ranges.append((codes.start, codes.stop, target))
        self._ranges.sort()

    def __bool__(self) -> bool:
        return bool(self._singles or self._ranges)

    @property
    def parent(self) -> str:
        """The name of the predefined CMap that this one extends, if any."""
        return found[1].decode() if (found := _PARENT.search(self.data)) else ""

    @property
    def is_vertical(self) -> bool:
        return bool(_VERTICAL.search(self.data))

    def code_pattern(self) -> re.Pattern[bytes] | None:
        """Return a pattern that matches one code, if the CMap declares its code space."""
        limits = _STRING.findall(b"".join(_CODE_SPACE.findall(self.data)).decode("latin-1"))
        spaces = [
            b"".join(
                b"[\\x%02x-\\x%02x]" % (min(pair), max(pair))
                for pair in zip(_bytes(low), _bytes(high), strict=False)
            )
            for low, high in zip(limits[::2], limits[1::2], strict=False)
        ]
        return re.compile(b"|".join(filter(None, spaces))) if any(spaces) else None

    def cid(self, code: int) -> int | None:
        return next((int(to) + step for to, step in self._targets(code) if to.isdigit()), None)

    def text(self, code: int) -> str | None:
        if not (targets := self._targets(code)):
            return None
        target, step = targets[0]
        if len(digits := target[1:-1]) == 4 and target[0] == "<" and digits.isalnum():
            return chr((int(digits, 16) + step) & 0xFFFF)  # Nearly every target is one unit.
        units = _bytes(target[1:-1]) if target[0] == "<" else int(target).to_bytes(4)[2:]
        if step or len(units) % 2:
            length = len(units) + len(units) % 2
            # Adding to the whole number lets a range run on past a last byte of FF.
            number = int.from_bytes(units) + step
            units = (number % 256**length).to_bytes(length)
        return units.decode("utf-16-be", "replace")

    def _targets(self, code: int) -> list[tuple[str, int]]:
        """Return the target of each entry that has the code, and the code's place in its range."""
        if (target := self._singles.get(code)) and target[0] != "[":
            return [(target, 0)]
        if not (place := bisect_right(self._ranges, (code + 1,))):
            return []
        # Ranges seldom overlap, except that the first may span all the others.
        ranges = self._ranges[place - 1], self._ranges[0]
        return [(target, code - start) for start, stop, target in ranges if code < stop]


def _bytes(digits: str) -> bytes:
    digits = "".join(digits.split())
    return bytes.fromhex("0" * (len(digits) % 2) + digits)
