"""Marking running heads and page numbers, by what stands at the same place on nearby pages."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Block, Page

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—(\[ ]*(?:(?:page|seite|p\.) ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|of|von|sur) ?\d+)?[-–—)\] ]*"
)


def with_furniture_marked(pages: Iterable[Page], params: ExtractorParams) -> Iterator[Page]:
    recent: deque[tuple[Page, dict[tuple[str, int], Block]]] = deque()
    for page in pages:
        own = {_key(block): block for block in _outermost(page, 1.5 * params.margin_share)}
        for key, block in own.items():
            if _PAGE_NUMBER.fullmatch(block.text):
                block.role = "page-number"
                continue
            for other, earlier in recent:
                is_repeated = key in earlier and block.role != "heading"
                if is_repeated and _counts_pages(earlier[key], block, page.number - other.number):
                    block.role = earlier[key].role = "running-head"
        recent.append((page, own))
        if len(recent) > params.running_head_reach:
            yield recent.popleft()[0]
    yield from (page for page, _ in recent)


def _outermost(page: Page, margin: float) -> Iterator[Block]:
    """Yield the single lines in the margins that stand apart above or below all other text."""
    for block in page.blocks:
        _, top, _, bottom = block.box
        if len(block.lines) > 1 or block.role not in ("paragraph", "heading", "footnote"):
            continue
        if not (bottom < margin * page.height or top > (1 - margin) * page.height):
            continue
        gap = 0.7 * (bottom - top)
        others = [other.box for other in page.blocks if other.box[1] > bottom or other.box[3] < top]
        is_first = all(box[1] > bottom + gap for box in others)
        if is_first or all(box[3] < top - gap for box in others):
            yield block


def _counts_pages(earlier: Block, later: Block, apart: int) -> bool:
    """Return whether each number in the blocks is unchanged, or rises as a page number would."""
    numbers = zip(*(re.findall(r"\d+", block.text) for block in (earlier, later)), strict=True)
    return all(
        old == new or (len(old) <= 3 >= len(new) and int(new) - int(old) == apart)
        for old, new in numbers
    )


def _key(block: Block) -> tuple[str, int]:
    return re.sub(r"\d+", "0", block.text), round(block.box[1])
