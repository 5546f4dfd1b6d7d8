"""Writing Markdown in which a text stays text, and is not read as markup."""

import re
from collections.abc import Iterable

from pdfgauge.text.display import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=//)|(?<=www)\.")
_CUT = "\n*The rest is cut off to fit the size limit.*\n"


def code_span(text: str) -> str:
    """Return the text as a code span, in which nothing is markup, a link or a mention."""
    ticks = "`" + longest_backticks(text)
    padding = " " if "`" in text or text != text.strip() or not text else ""
    return f"{ticks}{padding}{printable(text)}{padding}{ticks}"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def fenced(heading: str, lines: list[str]) -> str:
    fence = "```" + longest_backticks("".join(lines))
    return "\n".join(["", heading, "", f"{fence}text", *lines, fence, ""])


def summary_start(command: str) -> str:
    return f"\n## pdfgauge {command}: "


def joined_blocks(blocks: Iterable[str], max_bytes: int | None) -> str:
    """Join blocks of Markdown, leaving out those past `max_bytes` and saying so."""
    kept: list[str] = []
    size = len(_CUT)
    for block in blocks:
        size += len(block.encode())
        if max_bytes is not None and size > max_bytes:
            return "".join([*kept, _CUT]) if kept else ""
        kept.append(block)
    return "".join(kept)


def longest_backticks(text: str) -> str:
    return str(max(re.findall("`*", text), key=len))
