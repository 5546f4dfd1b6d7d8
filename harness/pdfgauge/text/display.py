"""Showing users' text on a terminal."""

import regex

# ZWNJ and ZWJ are spelling.
_UNPRINTABLE = regex.compile(r"(?V1)[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d]]")


def printable(text: str) -> str:
    """Text on one line, with code points for what would be invisible or steer the terminal."""
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)
