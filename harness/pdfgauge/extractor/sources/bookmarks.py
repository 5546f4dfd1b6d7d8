"""Reading the titles of a PDF's bookmarks, which name its headings."""

from contextlib import suppress
from typing import Any

from pdfgauge.formats.tagged_pdf.objects import as_dict, as_text, object_number

_MAX_BOOKMARKS = 5000


def read_bookmarks(catalog: dict[str, Any]) -> list[tuple[str, int]]:
    """Return each bookmark's title and its level from 1, as far as they can be read."""
    found: list[tuple[str, int]] = []
    seen: set[int | None] = {None}
    with suppress(Exception):  # The text can be read without bookmarks.
        waiting = [(as_dict(catalog.get("Outlines")).get("First"), 1)]
        while waiting and len(found) < _MAX_BOOKMARKS:
            reference, level = waiting.pop()
            if (number := object_number(reference)) not in seen:
                seen.add(number)
                node = as_dict(reference)
                found.append((as_text(node.get("Title")) or "", level))
                waiting += [(node.get("Next"), level), (node.get("First"), level + 1)]
    return found
