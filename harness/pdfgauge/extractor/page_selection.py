"""The pages that a user asks for, such as `1-3,7`."""

import operator
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from pdfgauge.errors import InputError

_RANGE = re.compile(r"\s*(\d{1,18})\s*(?:([-–])\s*(\d{1,18})?\s*)?")
_NO_END = sys.maxsize


@dataclass(frozen=True)
class PageSelection:
    """Page numbers, which count from 1 in the order of the file."""

    ranges: tuple[range, ...] = (range(1, _NO_END),)

    @classmethod
    def of(cls, pages: str | int | Iterable[int] | None) -> "PageSelection":
        if pages is None:
            return cls()
        if isinstance(pages, str):
            return cls(tuple(_parse_range(part, pages) for part in pages.split(",")))
        try:
            numbers = sorted(map(operator.index, pages if isinstance(pages, Iterable) else [pages]))
        except TypeError:
            raise InputError("pages must be whole numbers, or a string such as '1-3,7'") from None
        if not numbers or numbers[0] < 1:
            raise InputError("pages must name at least one page, and pages count from 1")
        ranges: list[range] = []
        for number in numbers:
            start = ranges.pop().start if ranges and number <= ranges[-1].stop else number
            ranges.append(range(start, number + 1))
        return cls(tuple(ranges))

    def __contains__(self, number: object) -> bool:
        return any(number in pages for pages in self.ranges)

    @property
    def first(self) -> int:
        return min(pages.start for pages in self.ranges)

    @property
    def last(self) -> int:
        return max(pages[-1] for pages in self.ranges)

    @property
    def highest_named(self) -> int:
        """The highest number that the user wrote. A range with no end names only its start."""
        return max(pages.start if pages.stop == _NO_END else pages[-1] for pages in self.ranges)


def _parse_range(part: str, whole: str) -> range:
    if not (found := _RANGE.fullmatch(part)):
        raise InputError(f"--pages {whole}: write numbers and ranges, as in 1-3,7 or 5-")
    first = int(found[1])
    stop = int(found[3]) + 1 if found[3] else _NO_END if found[2] else first + 1
    if first < 1:
        raise InputError(f"--pages {whole}: pages count from 1")
    if stop <= first:
        raise InputError(f"--pages {whole}: {part.strip()} ends before it starts")
    return range(first, stop)
