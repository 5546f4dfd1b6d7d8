"""Writing text so that TeX and Typst do not take it for markup."""

import re

from pdfgauge.text.characters import SOFT_HYPHEN

_TEX_SPECIAL = re.compile(r"[\\{}$&#^_%~]")


def tex_text(text: str) -> str:
    text = _TEX_SPECIAL.sub(lambda special: rf"\char{ord(special[0])}{{}}", text)
    return text.replace(SOFT_HYPHEN, r"\discretionary{-}{}{}")


def typst_string(text: str) -> str:
    """Return a Typst string literal, in which no character is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
