"""Reading an output that is written in Markdown."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pdfgauge.text.characters import SUBSCRIPTS, SUPERSCRIPTS

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# The HTML that converters write. Anything else in angle brackets is the document's own text.
_APART = re.compile(
    r"</?(?:br|hr|h[1-6]|p|pre|blockquote|div|table|thead|tbody|tr|t[dh]|caption|[uo]l|li)\b[^<>]*>",
    re.I,
)
_SMALL_DIGITS = re.compile(r"<(su[bp])>([0-9]+)</\1>")
_BULLET = re.compile(r"^[ \t]*([-*•◦▪●■–・])[ \t]", re.MULTILINE)
_FORMATTING = re.compile(
    r"<!--.*?-->|</?(?:a|b|i|u|s|em|strong|code|su[bp]|span|mark|img)(?:\s[^<>]*)?/?>", re.I | re.S
)


def plain_text(markdown: str, truth: str) -> str:
    """The text that a reader of the rendered Markdown sees.

    Markdown does not say which sign a bullet is, and a truth may or may not write raised digits as
    such. Both are spelled as the truth spells them.
    """

    def raised_or_lowered(found: re.Match[str]) -> str:
        digits = found[2].translate(SUPERSCRIPTS if found[1] == "sup" else SUBSCRIPTS)
        return digits if digits in truth else found[0]

    markdown = _SMALL_DIGITS.sub(raised_or_lowered, markdown.replace("\f", "\n\n"))
    bullet = _BULLET.search(truth)
    return "".join(_texts(_PARSER.parse(markdown), bullet[1] if bullet else ""))


def _texts(tokens: list[Token], bullet: str) -> Iterator[str]:
    in_cell = False
    for token in tokens:
        match token.type:
            case "inline":
                yield from _texts(token.children or [], bullet)
                yield "\t" if in_cell else "\n"
            case "text" | "code_inline" | "code_block" | "fence":
                yield token.content
            case "html_inline" | "html_block":
                yield html.unescape(_FORMATTING.sub("", _APART.sub("\n", token.content)))
            case "softbreak" | "hardbreak" | "tr_close":
                yield "\n"
            case "list_item_open":
                yield f"{token.info}{token.markup} " if token.info else f"{bullet} "
        in_cell = token.type in ("th_open", "td_open")
