"""The copies of single pages that `review` saves, so that `run` scores only those pages."""

import re
from typing import NamedTuple

COPIES = "reviewed-pages"

# A review of a subfolder leaves its copies in that subfolder.
_COPY_NAME = re.compile(rf"(?P<folder>(?:.*/)?){COPIES}/(?P<pdf>.+)-p(?P<number>[0-9]+)", re.DOTALL)


class PageId(NamedTuple):
    # The PDF's name as a document.
    pdf: str
    # From 1.
    number: int


def copied_page(name: str) -> PageId | None:
    """Return the page of which the document with this name is a copy, or None if it is no copy."""
    found = _COPY_NAME.fullmatch(name)
    return PageId(found["folder"] + found["pdf"], int(found["number"])) if found else None
