"""Escaping text so that Markdown does not read it as markup."""

import re

from pdfgauge.text.display import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=//)|(?<=www)\.")


def code_span(text: str) -> str:
    """Return the text as a code span, in which nothing is markup, a link or a mention."""
    ticks = "`" + longest_backticks(text)
    padding = " " if "`" in text or text != text.strip() or not text else ""
    return f"{ticks}{padding}{printable(text)}{padding}{ticks}"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def longest_backticks(text: str) -> str:
    return str(max(re.findall("`*", text), key=len))
