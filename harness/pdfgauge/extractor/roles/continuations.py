"""Finding the paragraphs, listings and tables that go on over a column, a float or a page."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from operator import attrgetter

import regex

from pdfgauge.extractor.layout.line_joining import paragraph
from pdfgauge.extractor.layout.markers import CONTENTS_ENTRY, ends_sentence, list_marker
from pdfgauge.extractor.layout.typesetting import OUT_OF_FLOW, TypesetBlock
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.window import looking_ahead
from pdfgauge.model.document import Block, Joint, Page
from pdfgauge.text.characters import HYPHENS

_FORMULA = regex.compile(r"[=∑∫≤≥∈]")
# No more blocks than this stand between the parts of a paragraph.
_MAX_BETWEEN = 60


def with_continuations(pages: Iterable[Page], params: ExtractorParams) -> Iterator[Page]:
    resumed: Block | None = None
    for window in looking_ahead(pages, 1):
        page, own = window[0], _flow(window[0])
        after = _flow(window[-1]) if window[-1].number == page.number + 1 else []
        blocks = own + after
        for index, block in enumerate(own):
            # What stands between the parts of one block is not itself joined.
            if resumed is not None and block is not resumed:
                continue
            resumed = None
            if after and index == len(own) - 1 and _goes_on_overleaf(block, after[0], page, params):
                resumed = after[0]
            elif isinstance(block, TypesetBlock) and _is_unfinished(block):
                rest = _rest_of(block, blocks[index + 1 : index + _MAX_BETWEEN], params)
                if resumed := rest:
                    rest.joint = _joint(block, rest)
            if resumed:
                block.is_continued = resumed.continues = True
        yield page


def _flow(page: Page) -> list[Block]:
    return [block for block in page.blocks if block.role not in OUT_OF_FLOW]


def _is_unfinished(block: TypesetBlock) -> bool:
    if block.role != "paragraph" or ends_sentence(block.text) or CONTENTS_ENTRY.match(block.text):
        return False
    return block.last.is_full or block.text[-1] in HYPHENS or len(block.lines) > 2


def _rest_of(
    block: TypesetBlock, following: list[Block], params: ExtractorParams
) -> TypesetBlock | None:
    """Return the next block in the same type, if it starts in the middle of a sentence."""
    for other in following:
        if other.role == "heading":
            return None
        if other.role in ("table", "caption") or not isinstance(other, TypesetBlock):
            continue
        if other.floating_group and not block.floating_group and not other.text[0].islower():
            continue
        is_resized = abs(other.size - block.size) > params.max_size_noise * block.size
        if other.frame.angle != block.frame.angle or is_resized:
            # A displayed formula is part of the sentence, and keeps its place in it.
            if _FORMULA.search(other.text) and _is_below(other, block):
                return None
            # So does a scan's next line, whose size is only an estimate.
            step = (other.first.middle - block.last.middle) / block.size
            if other.has_estimated_size and 0 < step < params.max_line_spacing:
                return None
            continue
        # Inside a column, only a float explains a space in a sentence.
        is_cut = other is not following[0] or other.space_above >= params.min_float_height
        return other if is_cut and _resumes(block, other, params) else None
    return None


def _resumes(block: TypesetBlock, other: TypesetBlock, params: ExtractorParams) -> bool:
    if other.role != "paragraph" or list_marker(other.text) or other.first.has_drawn_bullet:
        return False
    width, other_width = (line.end - line.start for line in (block.last, other.first))
    is_wide = width > params.min_cut_line * block.size
    is_prose = len(other.lines) > 1 or ends_sentence(other.text)
    if other.text[0].islower():
        return (is_prose or other.text.count(" ") > 2) and (is_wide or len(block.lines) > 1)
    # With no small letter to show it, both parts must be set as one paragraph would be.
    is_alike = len(other.lines) == 1 or abs(width - other_width) < params.ragged_share * width
    is_alike &= Style.BOLD not in block.last.style ^ other.first.style
    is_cut = block.last.is_full and is_wide and len(block.lines) > 1
    return is_cut and is_prose and is_alike and other.indent < params.min_indent


def _is_below(block: Block, other: Block) -> bool:
    return block.box[1] > other.box[1] and other.box[0] < block.box[0] < other.box[2]


def _joint(block: TypesetBlock, rest: TypesetBlock) -> Joint:
    """Return how the lines on both sides of the cut would be joined inside a paragraph."""
    joined = paragraph([block.last.row, rest.first.row], block.frame)
    line = joined.lines[0].text
    if block.text[-1] in HYPHENS and not joined.text.startswith(line):
        return "hyphen"
    return "space" if joined.text[len(line) :][:1].isspace() else "nothing"


def _goes_on_overleaf(last: Block, first: Block, page: Page, params: ExtractorParams) -> bool:
    """Return whether a table or a listing that ends a page goes on at the top of the next one."""
    is_cut = last.box[3] > params.min_cut_depth * page.height
    if last.role != first.role or last.role not in ("table", "code") or not is_cut:
        return False
    if last.role == "code":
        return True
    widths = [max(cell.column + cell.column_span for cell in part.cells) for part in (last, first)]
    if widths[0] != widths[1]:
        return False
    rows, later_rows = _rows(last), _rows(first)
    pairs = zip(rows, later_rows[:-1], strict=False)
    first.repeated_rows = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if first.repeated_rows:
        return True
    # Words above numbers are the head of another table.
    has_digits = [any(map(str.isdigit, "".join(row))) for row in later_rows]
    has_own_head = not has_digits[0] and len(later_rows) > 2 and all(has_digits[1:])
    return not has_own_head and _have_same_columns(last, first, params)


def _rows(table: Block) -> list[list[str]]:
    return [[cell.text for cell in row] for _, row in groupby(table.cells, attrgetter("row"))]


def _have_same_columns(one: Block, other: Block, params: ExtractorParams) -> bool:
    """Return whether each column overlaps the same column of the other table."""
    extents = [
        {cell.column: cell.box[::2] for cell in table.cells if cell.column_span == 1 and cell.text}
        for table in (one, other)
    ]
    slack = params.column_shift
    return all(
        extents[1][column][0] - slack < right and left < extents[1][column][1] + slack
        for column, (left, right) in extents[0].items()
        if column in extents[1]
    )
