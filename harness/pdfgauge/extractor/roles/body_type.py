"""The type in which a document's running text is set, against which other blocks stand out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdfgauge.extractor.layout.typesetting import TypesetBlock, undecided
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Page

_MAX_TYPES = 100


class BodyType(NamedTuple):
    size: float
    style: Style
    font: str


class TypeCounts:
    """Counts the characters in each type, on the pages that have been read so far."""

    def __init__(self, params: ExtractorParams) -> None:
        self._params = params
        self._counts: Counter[BodyType] = Counter()
        self._usual = BodyType(0, Style.PLAIN, "")

    def counted(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            for block in undecided(page.blocks):
                may_be_note = block.text[0].isnumeric() and block.box[1] > page.height / 2
                is_body = is_prose(block, self._params) and not may_be_note
                weight = 1 if is_body else self._params.label_weight
                self._counts[_type_of(block)] += round(weight * len(block.text))
            for table in (block for block in page.blocks if block.cells):
                for line in table.lines:
                    key = BodyType(round(line.size, 1), Style.PLAIN, line.font)
                    self._counts[key] += round(self._params.label_weight * len(line.text))
            self._counts = Counter(dict(self._counts.most_common(_MAX_TYPES)))
            self._usual = _commonest(self._counts) or self._usual
            yield page

    def body_of(self, page: Page) -> BodyType:
        """Return the document's usual type, or a larger one in which the page has much prose."""
        counts: Counter[BodyType] = Counter()
        for block in undecided(page.blocks):
            if len(block.lines) > self._params.max_heading_lines:
                counts[_type_of(block)] += len(block.text)
        total = sum(len(block.text) for block in page.blocks)
        least = self._params.min_body_share * total
        larger = [key for key, count in counts.items() if count > least]
        return max([self._usual, *larger], key=lambda key: key.size)


def is_prose(block: TypesetBlock, params: ExtractorParams) -> bool:
    return (block.first.is_full and block.last is not block.first) or (
        block.first.end - block.first.start > params.min_sentence_width * block.size
    )


def _type_of(block: TypesetBlock) -> BodyType:
    return BodyType(round(block.size, 1), block.style, block.last.font)


def _commonest(counts: Counter[BodyType]) -> BodyType | None:
    """Return the commonest type of the commonest size, which several fonts may share."""
    sizes: Counter[int] = Counter()
    for key, count in counts.items():
        sizes[round(key.size)] += count
    return max(counts, key=lambda key: (sizes[round(key.size)], counts[key]), default=None)
