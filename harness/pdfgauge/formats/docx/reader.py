"""A Word file as a document, and the text that may or may not be printed with it."""

import re
from collections.abc import Iterator
from pathlib import Path

from pdfgauge.formats.docx.blocks import BlockReader
from pdfgauge.formats.docx.elements import children
from pdfgauge.formats.docx.furniture import furniture
from pdfgauge.formats.docx.package import Package
from pdfgauge.formats.docx.shared import Parts, Shared
from pdfgauge.formats.safe_xml import Element
from pdfgauge.model.document import Block, Document, OptionalKind, Page

# With these, a file whose PDF is not at hand is given rather too many pages than too few.
_MIN_CHARACTERS_ON_PAGE = 800
_MIN_PARAGRAPHS_ON_PAGE = 20
_LISTED_LEVELS = re.compile(r'\\o\s*"?([1-9])-([1-9])')


def read_docx(path: Path, pages: int | None = None) -> tuple[Document, Parts]:
    """Return the document and its optional parts. `pages` is the number of pages in print."""
    package = Package(path)
    with package.archive:
        main = package.main_part()
        shared = Shared(package, main)
        body = children(main.root, "body")[0]
        sections = body.findall("{*}p/{*}pPr/{*}sectPr")
        sections.append(next(iter(children(body, "sectPr")), body.makeelement("sectPr")))
        reader = BlockReader(shared, main.name)
        reader.sections = sections[::-1]
        blocks = reader.read(body) + shared.endnotes
        reader.check_complete()
        parts = reader.optional
        parts.update(_unlisted_headings(reader, shared))
        parts += furniture(shared, main.name, sections, pages or _most_pages(body, blocks))
        if comments := package.related(main.name, "comments"):
            for comment in children(comments.root, "comment"):
                said = BlockReader(shared, comments.name).read(comment)
                parts.update(("comment", block.text) for block in said)
    if any(block.role == "heading" and not block.level for block in blocks):
        # The title is above the first level.
        for block in blocks:
            if block.role == "heading":
                block.level += 1
    tidied = Parts()
    for (kind, text), number in parts.items():
        if text.strip():
            tidied[kind, " ".join(text.split())] += number
    return Document([Page(blocks=blocks)]), tidied


def _unlisted_headings(reader: BlockReader, shared: Shared) -> Iterator[tuple[OptionalKind, str]]:
    """Yield the entries that a table of contents gains if it is updated for printing."""
    listed = {_letters(text) for kind, text in reader.optional if kind == "contents-entry"}
    ranges = (
        _LISTED_LEVELS.search(field.instruction) for field in reader.fields if field.name == "TOC"
    )
    levels = {
        level for found in ranges if found for level in range(int(found[1]), int(found[2]) + 1)
    }
    for level in sorted(levels):
        for marker, text in shared.styled.get(f"heading {level}", []):
            if _letters(text) not in listed:
                yield "list-number", marker
                yield "contents-entry", text


def _letters(text: str) -> str:
    return "".join(text.casefold().split())


def _most_pages(body: Element, blocks: list[Block]) -> int:
    breaks = body.xpath(
        "count(.//*[local-name() = 'sectPr' or local-name() = 'pageBreakBefore'"
        " or local-name() = 'drawing' or @*[local-name() = 'type'] = 'page'])"
    )
    by_characters = sum(len(block.text) for block in blocks) // _MIN_CHARACTERS_ON_PAGE
    by_paragraphs = len(body.findall(".//{*}p")) // _MIN_PARAGRAPHS_ON_PAGE
    return 1 + int(breaks) + max(by_characters, by_paragraphs)
