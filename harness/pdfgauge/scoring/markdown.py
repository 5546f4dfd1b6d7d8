"""Reading an output that is written in Markdown."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# The HTML that converters write. Anything else in angle brackets is the document's own text.
_APART = re.compile(r"</?(?:br|p|div|table|thead|tbody|tr|t[dh]|caption|[uo]l|li)\b[^<>]*>", re.I)
_FORMATTING = re.compile(
    r"<!--.*?-->|</?(?:a|b|i|u|s|em|strong|su[bp]|span|mark|img)(?:\s[^<>]*)?/?>", re.I | re.S
)


def plain_text(markdown: str) -> str:
    """The text that a reader of the rendered Markdown sees."""
    return "".join(_texts(_PARSER.parse(markdown.replace("\f", "\n\n"))))


def _texts(tokens: list[Token]) -> Iterator[str]:
    in_cell = False
    for token in tokens:
        match token.type:
            case "inline":
                yield from _texts(token.children or [])
                yield "\t" if in_cell else "\n"
            case "text" | "code_inline" | "code_block" | "fence":
                yield token.content
            case "html_inline" | "html_block":
                yield html.unescape(_FORMATTING.sub("", _APART.sub("\n", token.content)))
            case "softbreak" | "hardbreak" | "tr_close":
                yield "\n"
            case "list_item_open" if token.info:
                # An item's number is on the page; a bullet's dash is only syntax.
                yield f"{token.info}{token.markup} "
        in_cell = token.type in ("th_open", "td_open")
