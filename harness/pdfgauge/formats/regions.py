"""What ALTO, PAGE XML and hOCR share: labelled regions of lines, and the blocks they become."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby, product

import regex

from pdfgauge.formats.safe_xml import Element
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import FURNITURE, Block, Cell, Document, Page, Role
from pdfgauge.model.structure import MAX_GRID_PLACES
from pdfgauge.model.text_box import TextBox
from pdfgauge.text.characters import CJK_CLASS
from pdfgauge.text.direction import RIGHT_TO_LEFT, is_right_to_left
from pdfgauge.text.lines import with_plain_hyphens

# The labels of PAGE, SegmOnto, Transkribus, eScriptorium and hOCR, as `plain_label` spells them.
_ROLE_LABELS: dict[Role, str] = {
    "heading": "heading headline subheading subtitle title head",
    "running-head": "header footer runningtitle catchword signaturemark quiremarks "
    "topmargin bottommargin",
    "page-number": "pagenumber pageno numbering",
    "footnote": "footnote footnotecontinued endnote note notes",
}
_ROLES = {label: role for role, labels in _ROLE_LABELS.items() for label in labels.split()}
_FLOATING_LABELS = (
    "marginalia margintext leftmargin rightmargin innermargin outermargin commentary caption "
    "floating float textfloat graphic illustration image chart map stamp"
)
_FLOATING = {*_FLOATING_LABELS.split(), *_ROLE_LABELS["footnote"].split()}
DROP_CAPITALS = {"dropcapital", "dropcap"}
_KNOWN_LABELS = {*_ROLES, *_FLOATING, *DROP_CAPITALS}
_NOT_LABEL = re.compile(r"#.*|[^a-z]|(?:zone|region)\b|(?<=heading|capital)line")
_CJK_GAP = regex.compile(f"(?<=[{CJK_CLASS}]) (?=[{CJK_CLASS}])")
_NUMBER = re.compile(r"\s*-?[0-9]{1,9}")


@dataclass
class Region:
    element: Element
    # One of the known labels, or "" for body text.
    label: str
    lines: list[str]
    cells: list[Cell] = field(default_factory=list)
    level: int = 0
    # Neighbouring regions with the same element here are one floating block.
    floats_with: Element | None = None
    boxes: list[TextBox] = field(default_factory=list)


def plain_label(names: Iterable[str]) -> str:
    """Return the first known label, so that "MarginTextZone:handwritten#2" is "margintext"."""
    labels = (_NOT_LABEL.sub("", part) for name in names for part in name.lower().split(":"))
    return next((label for label in labels if label in _KNOWN_LABELS), "")


def number_in(text: str | None) -> int:
    """Return the integer that an attribute starts with, or 0."""
    return int(found[0]) if (found := _NUMBER.match(text or "")) else 0


def joined_words(words: Sequence[tuple[str, int]]) -> str:
    """Return a line from its words, each of which has its distance from the page's left edge."""
    words = [(text.strip(), left) for text, left in words if text.strip()]
    texts = [text for text, _ in words]
    lefts = [left for text, left in words if RIGHT_TO_LEFT.search(text)]
    # Some programs list the words of a right-to-left line from the left.
    if len(lefts) > 1 and lefts == sorted(set(lefts)) and is_right_to_left("".join(texts)):
        runs = groupby(reversed(texts), lambda text: bool(RIGHT_TO_LEFT.search(text)))
        texts = [text for is_rtl, run in runs for text in list(run)[:: 1 if is_rtl else -1]]
    return _CJK_GAP.sub("", " ".join(texts))


def is_grid(cells: Sequence[Cell]) -> bool:
    """Return True if the cells have text, do not overlap, and are within the limit on tables."""
    height = max((cell.row + cell.row_span for cell in cells), default=0)
    width = max((cell.column + cell.column_span for cell in cells), default=0)
    area = sum(cell.row_span * cell.column_span for cell in cells)
    if not any(cell.text for cell in cells) or not area <= height * width <= MAX_GRID_PLACES:
        return False
    covered = {
        (cell.row + down, cell.column + across)
        for cell in cells
        for down, across in product(range(cell.row_span), range(cell.column_span))
    }
    return len(covered) == area


def text_of(lines: Iterable[str]) -> str:
    """Return the lines that have text, with single spaces and ordinary hyphens at their ends."""
    tidied = (" ".join(line.split()) for text in lines for line in text.splitlines())
    return with_plain_hyphens("".join(f"{line}\n" for line in tidied if line)).rstrip()


def document_of(pages: Iterable[list[Region]]) -> Document:
    groups, numbered = count(1), list(enumerate(pages, 1))
    boxes = (
        replace(box, page=number)
        for number, regions in numbered
        for region in regions
        if _ROLES.get(region.label) not in FURNITURE
        for box in region.boxes
    )
    return Document(
        [Page(number, blocks=_blocks(regions, groups)) for number, regions in numbered],
        boxes=tuple(boxes),
    )


def _blocks(regions: list[Region], groups: Iterator[int]) -> list[Block]:
    blocks: list[Block] = []
    numbers: dict[Element, int] = {}
    for region in _with_drop_capitals_joined(regions):
        role = _ROLES.get(region.label, "paragraph")
        if role in FURNITURE:
            # An output may have the left and the right part of a running head far apart.
            blocks += [Block(role, line) for line in text_of(region.lines).splitlines()]
            continue
        if region.cells:
            block = table_block(region.cells, "terminated")
        else:
            block = Block(role, text_of(region.lines), level=region.level)
        floats_with = region.floats_with
        if floats_with is None and region.label in _FLOATING:
            floats_with = region.element
        if floats_with is not None:
            block.floating_group = numbers.setdefault(floats_with, next(groups))
        blocks.append(block)
    return blocks


def _with_drop_capitals_joined(regions: list[Region]) -> list[Region]:
    joined: list[Region] = []
    for region in regions:
        if not (text := text_of(region.lines)) and not region.cells:
            continue
        if (
            joined
            and joined[-1].label in DROP_CAPITALS
            and region.label in ("", "heading")
            and text
        ):
            region = replace(region, lines=[text_of(joined.pop().lines) + text])
        joined.append(region)
    return joined
