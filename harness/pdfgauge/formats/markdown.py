"""Reading the Markdown that converters write: CommonMark with tables and some HTML."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Block, Cell, Document, Page
from pdfgauge.text.characters import SUBSCRIPTS, SUPERSCRIPTS

# The marker of every unordered item, since Markdown does not say which sign a bullet is.
BULLET = "•"

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# The HTML that converters write. Anything else in angle brackets is the document's own text.
_LINE_BREAKING_TAG = re.compile(
    r"</?(?:br|hr|h[1-6]|p|pre|blockquote|div|table|thead|tbody|tr|t[dh]|caption|[uo]l|li)\b[^<>]*>",
    re.I,
)
_FORMATTING_TAG = re.compile(
    r"<!--.*?-->|</?(?:a|b|i|u|s|em|strong|code|su[bp]|span|mark|img)(?:\s[^<>]*)?/?>", re.I | re.S
)
_SMALL_DIGITS = re.compile(r"<(su[bp])>([0-9]+)</\1>")
_TRUTH_BULLET = re.compile(r"^[ \t]*([-*•◦▪●■–・])[ \t]", re.MULTILINE)


def parse_markdown(markdown: str) -> Document:
    """Read Markdown as one page. Code and HTML blocks become paragraphs, and images are dropped."""
    blocks: list[Block] = []
    # The list items that have opened since the last block, as "- - text" opens two.
    markers: list[str] = []

    def add(block: Block) -> None:
        block.marker = " ".join(markers)
        if markers and block.role == "paragraph":
            block.role = "list-item"
        markers.clear()
        blocks.append(block)

    tokens = iter(_PARSER.parse(markdown.replace("\f", "\n\n")))
    for token in tokens:
        match token.type:
            case "list_item_open":
                markers.append(token.info + token.markup if token.info else BULLET)
            case "heading_open":
                add(Block("heading", _text_of(next(tokens)), level=int(token.tag[1])))
            case "paragraph_open":
                add(Block("paragraph", _text_of(next(tokens))))
            case "table_open":
                add(table_block(_read_cells(tokens), "terminated", can_span=False))
            case "code_block" | "fence" | "html_block" if text := _text_of(token):
                add(Block("paragraph", text.removesuffix("\n")))
    if markers:
        add(Block("paragraph", ""))
    return Document([Page(blocks=blocks)])


def plain_text(markdown: str, truth: str) -> str:
    """Return the text that a reader of the rendered Markdown sees.

    Markdown does not say which sign a bullet is, and a truth may or may not write raised digits as
    such. Both are spelled as the truth spells them.
    """

    def raised_or_lowered(found: re.Match[str]) -> str:
        digits = found[2].translate(SUPERSCRIPTS if found[1] == "sup" else SUBSCRIPTS)
        return digits if digits in truth else found[0]

    bullet = found[1] if (found := _TRUTH_BULLET.search(truth)) else ""
    lines = []
    for block in parse_markdown(_SMALL_DIGITS.sub(raised_or_lowered, markdown)).blocks:
        marker = f"{block.marker.replace(BULLET, bullet)} " if block.marker else ""
        lines.append(f"{marker}{block.text}\n")
    return "".join(lines)


def _read_cells(tokens: Iterator[Token]) -> list[Cell]:
    """Consume the tokens up to the end of a table, and return its cells."""
    cells, row, column = [], 0, 0
    for token in takewhile(lambda token: token.type != "table_close", tokens):
        if token.type == "inline":
            cells.append(Cell(_text_of(token), row, column))
            column += 1
        elif token.type == "tr_close":
            row, column = row + 1, 0
    return cells


def _text_of(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_text_of, token.children or []))
        case "text" | "code_inline" | "code_block" | "fence":
            return token.content
        case "html_inline" | "html_block":
            with_breaks = _LINE_BREAKING_TAG.sub("\n", token.content)
            return html.unescape(_FORMATTING_TAG.sub("", with_breaks))
        case "softbreak" | "hardbreak":
            return "\n"
    return ""
