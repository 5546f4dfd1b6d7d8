"""The stage that says what each block is, from its own page and from the pages around it."""

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from pdfgauge.extractor.layout.furniture import with_furniture_marked
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Page

_NOTE_MARK = regex.compile(r"[\p{N}*†‡]")


def with_roles(pages: Iterable[Page], params: ExtractorParams) -> Iterator[Page]:
    return with_furniture_marked((_marked(page, params) for page in pages), params)


def _marked(page: Page, params: ExtractorParams) -> Page:
    blocks = page.blocks
    sizes: Counter[float] = Counter()
    for line in (line for block in blocks for line in block.lines):
        sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0] if sizes else 0
    prose = [block for block in blocks if block.lines[0].size >= body and len(block.lines) > 1]
    foot = max(max((block.box[3] for block in prose), default=0), page.height / 2)
    for block in (block for block in blocks if block.role == "paragraph"):
        size = block.lines[0].size
        is_note = _NOTE_MARK.match(block.text) and len(block.text) > 8
        if size > params.min_heading_size * body and len(block.lines) <= params.max_heading_lines:
            block.role, block.level = "heading", 1
        elif size < params.max_footnote_size * body and block.box[1] > foot and is_note:
            block.role = "footnote"
    return page
