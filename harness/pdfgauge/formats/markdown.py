"""Reading the Markdown that converters write, by rendering it as HTML and reading that.

It is CommonMark with pipe tables, tables in tabs, footnotes, task lists and simple TeX.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from pdfgauge.formats.html import parse_html
from pdfgauge.formats.html_tags import BLOCKS, HEADINGS, INLINE, TABLE_PARTS, WITHOUT_TEXT, WRAPPERS
from pdfgauge.formats.markdown_pages import split_pages
from pdfgauge.formats.spelling import BULLET, EMPTY_BOX, TICKED_BOX, Spelling
from pdfgauge.formats.tex import FORMULA, formula_html
from pdfgauge.formats.text import tab_tables, visible_text
from pdfgauge.model.document import Document

# markdown-it drops what lies deeper, and a run of open brackets takes time in proportion to this.
_MAX_NESTING = 40

_ELEMENTS = BLOCKS | INLINE | WITHOUT_TEXT | WRAPPERS
# Other names, as in "<address>" or "<title>", may be printed text. They need an end tag or a value.
_NEEDS_NO_END_TAG = (
    HEADINGS
    | TABLE_PARTS
    | {"b", "i", "u", "p", "br", "hr", "wbr", "img", "div", "ul", "ol", "li", "dt", "dd", "aside"}
    | {"html", "body", "rt", "rp"}
)
# Few attributes go without a value, so that "<Table of fees>" and "a<b and c>d" are no tags.
_ATTRIBUTE = (
    r"""[\w:-]++\s*=\s*(?:"[^"]*+"|'[^']*+'|[^\s<>]++)[,;]?"""
    r"|open|checked|disabled|hidden|nowrap|border|reversed|markdown|alt|colspan|rowspan"
)
_TAG = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<!doctype[^<>]*>|<\?xml[^<>]*>"
    rf"|</?(?P<name>[a-z][a-z0-9]*+)(?P<attributes>(?:\s*+(?:{_ATTRIBUTE}))*+)\s*/?>",
    re.IGNORECASE | re.DOTALL,
)
_END_TAG = re.compile(r"</([a-z0-9]+)\s*>", re.IGNORECASE)
_NOTE_REFERENCE = re.compile(r"\[\^([^\s\[\]]+)\]")
_NOTE_DEFINITION = re.compile(rf"{_NOTE_REFERENCE.pattern}:")
_NOTE_NUMBER = re.compile("[1-9][0-9]{0,2}")
_AUTOLINK = re.compile(r"<[^<>\s]+>")
_BARE_BRACKET = re.compile(r"(?<![\\\]])\(")
_TASK_BOX = re.compile(r"\[([ xX])\]\s+")


def parse_markdown(markdown: str, spelling: Spelling | None = None) -> Document:
    """Read Markdown, with a page for each form feed. Images are dropped."""
    source = _Source(markdown, spelling or Spelling())
    pages = []
    for text in split_pages(markdown, source.spelling):
        tables = {rows.start: rows for rows in tab_tables(text.split("\n"))}
        tokens = _PARSER.parse(text, {"source": source, "tab_tables": tables})
        pages.append("".join(_block_html(tokens, source)))
    return parse_html("\f".join(pages), source.spelling)


def plain_text(markdown: str, truth: str) -> str:
    """Return the text that a reader of the rendered Markdown sees, in the truth's spelling."""
    spelling = Spelling(truth)
    return visible_text(parse_markdown(markdown, spelling), spelling)


class _Source:
    """What the rules need to know of the whole text."""

    def __init__(self, markdown: str, spelling: Spelling) -> None:
        self.spelling = spelling
        self._ended = {name.lower() for name in _END_TAG.findall(markdown)}
        self._escapes_brackets = not _BARE_BRACKET.search(markdown)
        labels = dict.fromkeys(_NOTE_DEFINITION.findall(markdown))
        self._notes = {label: number for number, label in enumerate(labels, 1)}

    def tag_at(self, text: str, position: int) -> re.Match[str] | None:
        """Return the tag or comment there, unless the angle bracket is the document's own text."""
        found = _TAG.match(text, position)
        if not found or not (name := (found["name"] or "").lower()):
            return found
        is_meant = name in _NEEDS_NO_END_TAG or name in self._ended
        has_values = "=" in found["attributes"] and name not in WITHOUT_TEXT
        return found if name in _ELEMENTS and (is_meant or has_values) else None

    def escaped(self, html: str) -> str:
        """Return raw HTML in which each angle bracket that opens no tag is an entity."""
        return re.sub("<", lambda at: "<" if self.tag_at(html, at.start()) else "&lt;", html)

    def prints(self, enclosed: str) -> bool:
        """Return whether the truth has this text with its brackets or dollar signs."""
        # A converter that leaves any round bracket as it is means TeX by "\(x\)".
        return (self._escapes_brackets or enclosed[0] != "(") and self.spelling.prints(enclosed)

    def note_number(self, label: str) -> int:
        """Return the number that a note's mark shows, or 0 if the label is no note's."""
        return int(label) if _NOTE_NUMBER.fullmatch(label) else self._notes.get(label, 0)


def _block_html(tokens: Sequence[Token], source: _Source) -> Iterator[str]:
    # The number that each open list's last item has in the source, and the one that it shows.
    numbers: list[tuple[str, int]] = []
    for index, token in enumerate(tokens):
        match token.type:
            case "inline":
                yield from map(_inline_html, token.children or [])
            case "html_block":
                yield source.escaped(token.content)
            case "fence" | "code_block":
                yield f"<pre>{escape(token.content)}</pre>"
            case "table_open":
                yield "<table data-no-spans>"
            case "footnote_reference_open":
                yield f'<aside data-note="{source.note_number(token.meta["label"])}">'
            case "footnote_reference_close":
                yield "</aside>"
            case "list_item_open":
                box = _take_task_box(tokens[index + 1 : index + 3])
                marker = box or BULLET
                if token.info:
                    written, shown = numbers[-1]
                    numbers[-1] = (
                        token.info,
                        shown + 1 if token.info == written else int(token.info),
                    )
                    number = token.info if token.info != written else numbers[-1][1]
                    marker = f"{number}{token.markup} {box}"
                yield f'<li data-marker="{marker}">'
            case _:
                if token.type == "ordered_list_open":
                    numbers.append(("", 0))
                elif token.type == "ordered_list_close":
                    numbers.pop()
                yield f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"


def _inline_html(token: Token) -> str:
    match token.type:
        case "text" | "code_inline":
            return escape(token.content)
        case "html_inline":
            return token.content
        case "softbreak" | "hardbreak":
            return "\n"
    return ""


def _take_task_box(item: Sequence[Token]) -> str:
    """Remove the box from the start of a task list's item, and return it."""
    if item[0].type != "paragraph_open" or not (children := item[1].children):
        return ""
    if children[0].type != "text" or not (box := _TASK_BOX.match(children[0].content)):
        return ""
    children[0].content = children[0].content[box.end() :]
    return EMPTY_BOX if box[1] == " " else TICKED_BOX


def _inline_notation(state: StateInline, silent: bool) -> bool:
    """Read a tag, a note's mark, a formula, or an address whose brackets the truth has."""
    if state.src[state.pos] not in "<[$\\":
        return False
    source: _Source = state.env["source"]
    html = None
    if found := source.tag_at(state.src, state.pos):
        html = found[0]
    elif found := _AUTOLINK.match(state.src, state.pos):
        html = escape(found[0]) if source.prints(found[0]) else None
    elif found := _NOTE_REFERENCE.match(state.src, state.pos):
        number = source.note_number(found[1])
        html = f'<sup data-note="{number}"></sup>' if number else None
    elif found := FORMULA.match(state.src, state.pos):
        html = formula_html(found, source.prints, source.spelling)
    if not found or html is None or found.end() > state.posMax:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = found.end()
    return True


def _deepest_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a block as a paragraph where a list in it would pass the limit on nesting."""
    return state.level + 2 >= _MAX_NESTING and rules_block.paragraph(state, start, end, silent)


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read an HTML block as CommonMark does, but only from a real tag."""
    position = state.bMarks[start] + state.tShift[start]
    if not (found := state.env["source"].tag_at(state.src, position)):
        return False
    indent = state.sCount[start]
    if (found["name"] or "").lower() in TABLE_PARTS:
        # A table's indented rows are no code, even after a blank line or a page break.
        state.sCount[start] = min(indent, state.blkIndent)
    is_block = rules_block.html_block(state, start, end, silent)
    state.sCount[start] = indent
    return is_block


def _pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a pipe table without an empty head row, and with the cells beyond the head's width."""
    first = len(state.tokens)
    if not (is_table := rules_block.table(state, start, end, silent)) or silent:
        return is_table
    del state.tokens[first:]
    head, _, *body = (_pipe_cells(getLine(state, line)) for line in range(start, state.line))
    for row in body:
        while len(row) > len(head) and not row[-1].strip():
            row.pop()
        row += [""] * (len(head) - len(row))
    _push_table(state, [head, *body] if "".join(head).strip() else body)
    return True


def _pipe_cells(line: str) -> list[str]:
    cells = escapedSplit(line.strip().removeprefix("|"))
    return cells if cells[-1] else cells[:-1]


def _tab_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    rows = state.env["tab_tables"].get(start)
    if not rows or rows.stop > end:
        return False
    if not silent:
        lines = (state.src[state.bMarks[line] : state.eMarks[line]] for line in rows)
        _push_table(state, [line.split("\t") for line in lines])
        state.line = rows.stop
    return True


def _push_table(state: StateBlock, rows: list[list[str]]) -> None:
    state.push("table_open", "table", 1)
    for row in rows:
        state.push("tr", "tr", 0)
        for text in row:
            state.push("td", "td", 0)
            state.push("inline", "", 0).content = text.strip()
    state.push("table_close", "table", -1)


_PARSER = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
_PARSER.use(footnote_plugin, inline=False, move_to_end=False)
_PARSER.disable(["html_block", "html_inline", "footnote_ref"])
_PARSER.inline.ruler.before("escape", "notation", _inline_notation)
_PARSER.block.ruler.before("table", "deepest", _deepest_block)
_PARSER.block.ruler.at("table", _pipe_table, {"alt": ["paragraph", "reference"]})
_PARSER.block.ruler.before(
    "code", "html", _html_block, {"alt": ["paragraph", "reference", "blockquote"]}
)
_PARSER.block.ruler.before("code", "tab_table", _tab_table, {"alt": ["paragraph", "reference"]})
