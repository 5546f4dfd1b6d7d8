"""Reading source texts from Markdown and plain-text files."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile
from pathlib import Path

import regex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.errors import InputError
from pdfgauge.files import read_written_text
from pdfgauge.formats.spelling import BULLET
from pdfgauge.formats.text import WRAP_WITHOUT_SPACE, table_block
from pdfgauge.model.document import Block, Cell, Span
from pdfgauge.text.characters import SOFT_HYPHEN
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.scripts import language_of
from pdfgauge_generators.source_text import MERGE_ABOVE, MERGE_BEFORE, SourceText, text_block

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
# About fifty pages.
MAX_CHARACTERS = 150_000

# With HTML off, tags in a text stay text.
_PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(footnote_plugin, inline=False)
    .use(front_matter_plugin)
)
_RUBY = regex.compile(r"\{(\p{Han}+)\|([\p{Hiragana}\p{Katakana}ー]+)\}")


@cache
def built_in_texts() -> dict[str, Path]:
    paths = sorted((BUILT_IN / "texts").glob("*/*.md"))
    return {f"{path.parent.name}-{path.stem}": path for path in paths}


def read_built_in(name: str) -> SourceText:
    path = built_in_texts()[name]
    return replace(read_source(path, name, path.parent.name), is_built_in=True)


def read_source(path: Path, name: str, language: str | None, encoding: str = "utf-8") -> SourceText:
    text = read_written_text(path, encoding)
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{path}: {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}; split it"
        )
    # The truth is what a reader sees, so what is invisible or only a glyph's form must go.
    text = unicodedata.normalize("NFC", repair_characters(text).replace(SOFT_HYPHEN, ""))
    blocks = _line_blocks(text) if path.suffix.lower() == ".txt" else _markdown_blocks(text)
    source = SourceText(name, language or language_of(text) or "und", tuple(blocks))
    if not source.all_text().strip():
        raise InputError(f"{path}: holds no text")
    return source


def _line_blocks(text: str) -> Iterator[Block]:
    """Yield each line as a paragraph. Unlike in a truth, a tab is only a space."""
    for line in filter(str.strip, text.splitlines()):
        yield text_block([Span(" ".join(line.split()))])


def _markdown_blocks(text: str) -> Iterator[Block]:
    tree = SyntaxTreeNode(_PARSER.parse(text))
    notes = {
        node.meta["id"]: " ".join(_plain(part) for part in node.walk() if part.type == "inline")
        for node in tree.walk()
        if node.type == "footnote"
    }
    return _blocks(tree, notes)


def _blocks(parent: SyntaxTreeNode, notes: dict[int, str]) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading" | "paragraph":
                level = int(node.tag[1]) if node.type == "heading" else 0
                if spans := _spans(node.children[0], notes):
                    yield text_block(spans, level, _marker(node))
            case "fence" | "code_block":
                yield from _line_blocks(node.content)
            case "table":
                rows = (part for part in node.walk() if part.type == "tr")
                yield _table([list(map(_plain, row.children)) for row in rows])
            case "bullet_list" | "ordered_list" | "list_item" | "blockquote":
                yield from _blocks(node, notes)


def _marker(node: SyntaxTreeNode) -> str:
    item = node.parent
    if item is None or item.type != "list_item" or node.previous_sibling or not item.parent:
        return ""
    if not item.info:
        return BULLET
    return f"{int(item.parent.attrs.get('start', 1)) + item.siblings.index(item)}."


def _table(rows: list[list[str]]) -> Block:
    """Return a table whose merge marks have become merged cells.

    If the merges do not fill the grid exactly, the marks stay as text and `compose` fails.
    """
    places = [
        Cell(text, row, column)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    cells = [cell for cell in places if cell.text not in (MERGE_BEFORE, MERGE_ABOVE)]
    for cell in cells:
        after = rows[cell.row][cell.column + 1 :]
        cell.column_span += len(list(takewhile(lambda text: text == MERGE_BEFORE, after)))
        below = (texts[cell.column] for texts in rows[cell.row + 1 :])
        cell.row_span += len(list(takewhile(lambda text: text == MERGE_ABOVE, below)))
    is_rectangle = sum(cell.row_span * cell.column_span for cell in cells) == len(places)
    return table_block(cells if is_rectangle else places, "inner")


def _plain(node: SyntaxTreeNode) -> str:
    return _single_spaced("".join(map(_text_of, _leaves(node)))).strip()


def _spans(inline: SyntaxTreeNode, notes: dict[int, str]) -> tuple[Span, ...]:
    spans, text = [], ""
    for node in _leaves(inline):
        text += _text_of(node)
        if node.type == "footnote_ref":
            spans += [*_with_ruby(text), Span("", note=notes[node.meta["id"]])]
            text = ""
    spans += _with_ruby(text.rstrip())
    if spans:
        spans[0] = Span(spans[0].text.lstrip(), spans[0].ruby, spans[0].note)
    return tuple(span for span in spans if span.text or span.note)


def _with_ruby(text: str) -> list[Span]:
    pieces = _RUBY.split(_single_spaced(text))
    spans = [Span(pieces[0])]
    for base, reading, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        spans += [Span(base, ruby=reading), Span(after)]
    return spans


def _leaves(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """Yield the leaf nodes, skipping images, whose descriptions are not printed."""
    for child in node.children:
        if child.type != "image":
            yield from _leaves(child) if child.children else [child]


def _text_of(leaf: SyntaxTreeNode) -> str:
    if leaf.type in ("softbreak", "hardbreak"):
        return "\n"
    return leaf.content if leaf.type in ("text", "code_inline") else ""


def _single_spaced(text: str) -> str:
    return regex.sub(r"\s+", " ", WRAP_WITHOUT_SPACE.sub("", text))
