"""The pages of a PDF, and the part of each that a viewer shows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import playa
from playa.pdftypes import Matrix
from playa.utils import transform_bbox

from pdfgauge.extractor.geometry import clipped, shared_area
from pdfgauge.extractor.sources.pdf_values import (
    as_box,
    as_matrix,
    as_number,
    is_missing,
)
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, as_name, object_number

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
_LETTER = (0, 0, 612, 792)
# For each /Rotate, the matrix that also makes y run downwards.
_TURNS = {0: (1, 0, 0, -1), 90: (0, 1, 1, 0), 180: (-1, 0, 0, 1), 270: (0, -1, -1, 0)}


class PageView(NamedTuple):
    """A page as it is shown: cropped, turned and in points from its top left."""

    ctm: Matrix
    width: float
    height: float
    user_unit: float
    is_guessed: bool


def page_dictionaries(pdf: playa.Document) -> Iterator[dict[str, Any] | None]:
    """Yield each page with what it inherits, or None for one that is listed but missing.

    playa's own list silently skips a page with no /Type, and makes a missing one blank.
    """
    if "Pages" not in pdf.catalog:
        yield from (page for _, page in pdf.pages.page_objects)
        return
    waiting: list[tuple[Any, dict[str, Any]]] = [(pdf.catalog["Pages"], {})]
    seen = set()
    while waiting:
        reference, inherited = waiting.pop()
        node = as_dict(reference)
        if "Kids" in node:
            if (number := object_number(reference) or id(node)) not in seen:
                seen.add(number)
                inherited = inherited | {key: node[key] for key in _INHERITED if key in node}
                kids = [None] if is_missing(node["Kids"]) else as_list(node["Kids"])
                waiting += [(kid, inherited) for kid in reversed(kids)]
        elif as_name(node.get("Type")) == "Page" or (node and "Type" not in node):
            yield inherited | node
        elif as_name(node.get("Type")) != "Pages" or node.get("Count"):
            yield None


def page_view(page: dict[str, Any]) -> PageView:
    media, crop = as_box(page.get("MediaBox")), as_box(page.get("CropBox"))
    box = media or _LETTER
    if crop and shared_area(crop, box):
        box = clipped(crop, box)
    unit = as_number(page.get("UserUnit"), 1)
    unit = unit if unit > 0 else 1
    turn = _TURNS.get(int(as_number(page.get("Rotate"))) % 360, _TURNS[0])
    a, b, c, d = (unit * value for value in turn)
    left, top, right, bottom = transform_bbox((a, b, c, d, 0, 0), box)
    ctm = as_matrix([a, b, c, d, -left, -top])
    return PageView(ctm, right - left, bottom - top, unit, not media)
