"""Placing text that runs in another direction among the blocks of a page's main text."""

from pdfgauge.extractor.geometry import enclosing_box, overlap_across
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Block


def interleaved(main: list[Block], others: list[Block], params: ExtractorParams) -> list[Block]:
    """Return all the blocks in reading order. Those that land among the main ones are floating."""
    if not (main and others):
        return main + others
    left, top, right, _ = enclosing_box([block.box for block in main])
    body = max(main, key=lambda block: len(block.text))
    group = max(block.floating_group for block in main + others)
    # Only under horizontal text is the next block down also the next one to read.
    is_sought = body.direction != "ttb" and len(others) <= params.max_passages
    before: dict[int, list[Block]] = {}
    for block in others:
        is_at_start = block.box[2] <= left if body.direction == "ltr" else block.box[0] >= right
        is_title = is_at_start and _size(block) > params.min_title_size * _size(body)
        if block.box[3] <= top or is_title:
            place = 0
        else:
            under = (at for at, other in enumerate(main) if _ends_under(other, block))
            place = next(under, len(main)) if is_sought else len(main)
        if 0 < place < len(main):
            block.floating_group = group + place
        before.setdefault(place, []).append(block)
    placed = [block for at, own in enumerate(main) for block in (*before.get(at, ()), own)]
    return placed + before.get(len(main), [])


def _size(block: Block) -> float:
    return max((line.size for line in block.lines), default=0)


def _ends_under(lower: Block, upper: Block) -> bool:
    return lower.box[3] > upper.box[3] and overlap_across(lower.box, upper.box)
