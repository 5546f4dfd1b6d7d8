"""Marking running heads and page numbers, by what stands at the same place on nearby pages."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

import regex

from pdfgauge.extractor.geometry import merged
from pdfgauge.extractor.layout.markers import CAPTION, ends_sentence
from pdfgauge.extractor.layout.typesetting import TypesetBlock, undecided
from pdfgauge.extractor.page_content import PAGINATION
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.body_type import TypeCounts
from pdfgauge.extractor.roles.window import looking_ahead
from pdfgauge.model.document import Page

_PAGE_NUMBER = regex.compile(
    r"(?i)[-–—(\[| ]*(?:(?:page|seite|p[aá]gina|p[aá]g\.|p\.|стр\.|صفحة|עמוד|第) ?)?"
    r"(?:\d{1,6}|[ivx]{1,5})(?: ?(?:/|of|von|sur|de|di|из|من|מתוך) ?\d+)?"
    r"(?: ?(?:[页頁]|ページ|쪽)[,，/ ]*(?:共 ?\d+ ?[页頁])?)?[-–—)\]| ]*"
)
# By itself this may be a year or a sum.
_LONG_NUMBER = regex.compile(r"\d{4,}")
_NUMBER = regex.compile(r"\d{1,9}")
_OUTER_NUMBER = regex.compile(r"^\d{1,6}(?= |$)|(?<= )\d{1,6}$")
_MAX_BAND_BLOCKS = 8
# In points. Blocks that overlap less are not side by side.
_MAX_OVERLAP = 2


@dataclass(slots=True)
class _Band:
    """The blocks that stand side by side in a page's margin."""

    page: int
    blocks: list[TypesetBlock]
    is_outermost: bool
    # A space divides it from the next band inwards.
    is_apart: bool
    # It is in a side margin.
    is_beside: bool = False


@dataclass(slots=True)
class _Margins:
    page: Page
    # For each margin, its bands from the edge inwards.
    sides: list[list[_Band]]


def with_furniture_marked(
    pages: Iterable[Page], types: TypeCounts, params: ExtractorParams
) -> Iterator[Page]:
    before: deque[_Margins] = deque(maxlen=params.running_head_reach)
    for window in looking_ahead(
        (_margins(page, params) for page in pages), params.running_head_reach
    ):
        own, *after = window
        largest = params.max_furniture_size * types.body_of(own.page).size
        for side, bands in enumerate(own.sides):
            others = [band for margins in (*before, *after) for band in margins.sides[side]]
            _mark_side(bands, others, largest)
        before.append(own)
        yield own.page


def _beside_text(page: Page, params: ExtractorParams) -> list[TypesetBlock]:
    """Return the blocks in the side margins that are turned, or stand nearly alone at the top."""
    blocks = undecided(page.blocks)
    if not blocks:
        return []
    main = max(blocks, key=lambda block: len(block.text))
    reach = params.furniture_share * page.width
    outer = [
        block
        for block in blocks
        if block.box[2] < min(reach, main.box[0])
        or block.box[0] > max(page.width - reach, main.box[2])
    ]
    turned = [block for block in outer if block.frame.angle != main.frame.angle]
    # Many blocks there are the labels of a form, or notes.
    if turned or len(outer) > params.max_furniture_bands or len(main.lines) <= 2:
        return turned[:_MAX_BAND_BLOCKS]
    top = min(block.box[1] for block in blocks if len(block.lines) > 2)
    return [block for block in outer if top < block.box[3] < top + reach]


def _margins(page: Page, params: ExtractorParams) -> _Margins:
    beside = _beside_text(page, params)
    across = [block for block in page.blocks if not any(block is other for other in beside)]
    spans = merged([(block.box[1], block.box[3]) for block in across], -_MAX_OVERLAP)
    sides = []
    for ordered in (spans, spans[::-1]):
        bands = []
        for index, (top, bottom) in enumerate(ordered[: params.max_furniture_bands]):
            inside = [block for block in across if top <= block.box[1] and block.box[3] <= bottom]
            depth = bottom if ordered is spans else page.height - top
            found = undecided(inside)
            is_wrapped = any(len(block.lines) > 1 for block in found)
            share = params.wrapped_furniture_share if is_wrapped else params.furniture_share
            if (
                depth > share * page.height
                or not 0 < len(found) == len(inside) <= _MAX_BAND_BLOCKS
                or any(len(block.lines) > params.max_heading_lines for block in found)
            ):
                break
            gaps = [max(start - bottom, top - end) for start, end in ordered[index + 1 : index + 2]]
            is_apart = any(gap > params.furniture_gap * found[0].size for gap in gaps)
            is_apart |= len(ordered) == 1 and not is_wrapped
            bands.append(_Band(page.number, found, index == 0, is_apart))
        sides.append(bands)
    return _Margins(
        page, [*sides, [_Band(page.number, beside, False, True, True)] if beside else []]
    )


def _mark_side(bands: list[_Band], others: list[_Band], largest: float) -> None:
    """Mark the furniture of one margin, up to the last space that has only furniture outside it."""
    found = [_furniture(band, others, largest) for band in bands]
    whole = list(takewhile(lambda at: len(found[at]) == len(bands[at].blocks), range(len(bands))))
    reached = bands[: len(whole) + 1]
    last = max((at for at, band in enumerate(reached) if band.is_apart and found[at]), default=-1)
    marked = [block for blocks in found[: last + 1] for block in blocks]
    # What the PDF marks as furniture needs no space, nor does a page number that counts.
    marked += [
        block
        for band in reached
        for block in band.blocks
        if _is_artifact(block)
        or (_PAGE_NUMBER.fullmatch(block.text) and _counts_pages(block, band, others))
    ]
    for block in marked:
        block.role = "page-number" if _PAGE_NUMBER.fullmatch(block.text) else "running-head"


def _furniture(band: _Band, others: list[_Band], largest: float) -> list[TypesetBlock]:
    """Return the blocks of a band that look like furniture."""
    blocks = [block for block in band.blocks if not CAPTION.match(block.text)]
    counting = [block for block in blocks if _counts_pages(block, band, others)]
    is_edge = band.is_outermost and band.is_apart

    def is_furniture(block: TypesetBlock) -> bool:
        is_number = bool(_PAGE_NUMBER.fullmatch(block.text))
        is_counting = any(block is other for other in counting)
        if _is_artifact(block) or (is_number and is_counting):
            return True
        if band.is_beside:
            return _repeats(block, others) > (0 if block.frame.angle else 1)
        if block.size > largest:
            return False
        if is_counting or _repeats(block, others):
            return True
        if not is_edge or len(block.lines) > 1:
            return False
        if is_number:
            return not _LONG_NUMBER.fullmatch(block.text)
        # A head beside the page number may change with the chapter.
        return bool(counting) and not ends_sentence(block.text)

    return [block for block in blocks if is_furniture(block)]


def _level_with(block: TypesetBlock, others: list[_Band]) -> Iterator[tuple[_Band, TypesetBlock]]:
    for band in others:
        for other in band.blocks:
            is_level = abs(other.box[1] - block.box[1]) < block.size / 2
            if is_level and abs(other.size - block.size) < block.size / 5:
                yield band, other


def _repeats(block: TypesetBlock, others: list[_Band]) -> int:
    return sum(other.text == block.text for _, other in _level_with(block, others))


def _counts_pages(block: TypesetBlock, band: _Band, others: list[_Band]) -> bool:
    """Return whether a block has a number that rises with the pages, as a page number does."""
    if not (numbers := _NUMBER.findall(block.text)):
        return False
    words, outer = _NUMBER.sub("", block.text), _OUTER_NUMBER.findall(block.text)
    is_edge = band.is_outermost and band.is_apart and not ends_sentence(block.text)
    agreeing = set()
    for other_band, other in _level_with(block, others):
        apart, theirs = other_band.page - band.page, _NUMBER.findall(other.text)
        if len(theirs) == len(numbers) and _NUMBER.sub("", other.text) == words:
            steps = {int(new) - int(old) for old, new in zip(numbers, theirs, strict=True)}
            if steps - {0} == {apart}:
                return True
        # The words may change, and the number may change sides.
        ends = {int(number) - apart for number in theirs[:1] + theirs[-1:]}
        if is_edge and other_band.is_apart and ends & set(map(int, outer)):
            agreeing.add(other_band.page)
    return len(agreeing) > 1


def _is_artifact(block: TypesetBlock) -> bool:
    return all(segment.mcid == PAGINATION for segment in block.first.row)
