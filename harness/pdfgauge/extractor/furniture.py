"""Marking running heads and page numbers, by what stands at the same place on nearby pages."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from pdfgauge.extractor.layout import MARGIN
from pdfgauge.model.document import Block, Page

# Left and right pages may have different heads.
_REACH = 2
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—(\[ ]*(?:(?:page|seite|p\.) ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|of|von|sur) ?\d+)?[-–—)\] ]*"
)


def with_furniture_marked(pages: Iterable[Page]) -> Iterator[Page]:
    recent: deque[tuple[Page, dict[tuple[str, int], Block]]] = deque()
    for page in pages:
        own = {_key(block): block for block in _outermost(page)}
        for key, block in own.items():
            if _PAGE_NUMBER.fullmatch(block.text):
                block.role = "page-number"
                continue
            for other, earlier in recent:
                apart = page.number - other.number
                if (
                    key in earlier
                    and block.role != "heading"
                    and _counts_pages(earlier[key], block, apart)
                ):
                    block.role = earlier[key].role = "running-head"
        recent.append((page, own))
        if len(recent) > _REACH:
            yield recent.popleft()[0]
    yield from (page for page, _ in recent)


def _outermost(page: Page) -> Iterator[Block]:
    """Single lines that are the first or the last, and are in the margin or stand well apart."""
    for block in page.blocks:
        _, top, _, bottom = block.box
        if len(block.lines) > 1 or block.role not in ("paragraph", "heading", "footnote"):
            continue
        if not (bottom < 1.5 * MARGIN * page.height or top > (1 - 1.5 * MARGIN) * page.height):
            continue
        gap = 0.7 * (bottom - top)
        others = [each.box for each in page.blocks if each.box[1] > bottom or each.box[3] < top]
        if all(box[1] > bottom + gap for box in others) or all(
            box[3] < top - gap for box in others
        ):
            yield block


def _counts_pages(earlier: Block, later: Block, apart: int) -> bool:
    """Whether their numbers are the same or the pages'. Others are data, such as a total."""
    numbers = zip(*(re.findall(r"\d+", each.text) for each in (earlier, later)), strict=True)
    return all(a == b or (len(a) <= 3 >= len(b) and int(b) - int(a) == apart) for a, b in numbers)


def _key(block: Block) -> tuple[str, int]:
    return re.sub(r"\d+", "0", block.text), round(block.box[1])
