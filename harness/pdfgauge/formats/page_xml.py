"""Reading PAGE XML, in any of its versions and as Transkribus writes it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from pdfgauge.formats.reading_order import by_index, in_reading_order, places_in
from pdfgauge.formats.regions import (
    Region,
    document_of,
    is_grid,
    joined_words,
    number_in,
    plain_label,
    text_of,
)
from pdfgauge.formats.safe_xml import Element, local_name
from pdfgauge.model.document import Cell, Document
from pdfgauge.model.text_box import TextBox, text_boxes

# Transkribus and eScriptorium keep these in the attribute `custom`.
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^{}]*?\btype:\s*([^;}]*)")
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*([0-9]+)")


def parse_page_xml(root: Element) -> Document:
    return document_of(
        in_reading_order(list(_regions(page, "")), places_in(page)) for page in root.iter("{*}Page")
    )


def _regions(parent: Element, outer_label: str) -> Iterator[Region]:
    for element in _in_order(_subregions(parent)):
        if local_name(element) == "TableRegion" and is_grid(cells := _cells(element)):
            parts = sorted(_placed_cells(element), key=lambda part: (part[1].row, part[1].column))
            boxes = [box for part, cell in parts for box in _boxes(part, cell.text)]
            yield Region(element, "", [], cells, boxes=boxes)
            others = [other for other in _subregions(element) if _position(other) is None]
            for other in others:
                texts = _all_lines(other)
                yield Region(other, _label(other), texts, boxes=_boxes(other, text_of(texts)))
            continue
        label = _label(element) or outer_label
        inner = list(_regions(element, label))
        # A region's own text repeats that of the regions inside it.
        if _has_no_lines(element) and any(region.cells or any(region.lines) for region in inner):
            yield from inner
            continue
        labelled = ((label or own, text, line) for own, text, line in _lines(element))
        for name, group in groupby(labelled, lambda line: line[0]):
            lines = list(group)
            boxes = [box for _, text, line in lines for box in _boxes(line, text)]
            yield Region(element, name, [text for _, text, _ in lines], boxes=boxes)
        yield from inner


def _subregions(parent: Element) -> list[Element]:
    return [child for child in parent if local_name(child).endswith(("Region", "TableCell"))]


def _has_no_lines(region: Element) -> bool:
    return region.find("{*}TextLine") is None


def _in_order(elements: list[Element]) -> list[Element]:
    """Sort by the indexes that the elements carry, if all of them have one."""
    indexes = {
        element: element.get("index") or _custom(_CUSTOM_INDEX, element) for element in elements
    }
    if not all(indexes.values()):
        return elements
    return sorted(elements, key=lambda element: number_in(indexes[element]))


def _custom(pattern: re.Pattern[str], element: Element) -> str:
    return found[1] if (found := pattern.search(element.get("custom", ""))) else ""


def _label(element: Element) -> str:
    names = (_custom(_CUSTOM_TYPE, element), element.get("type", ""), local_name(element))
    return plain_label(names)


def _lines(region: Element) -> list[tuple[str, str, Element]]:
    """Return each line's label, text and element, or the region's if its text has more lines."""
    elements = _in_order(region.findall("{*}TextLine"))
    lines = [(_label(line), text, line) for line in elements if (text := _line(line))]
    own = text_of([_text(region)])
    is_partial = len(lines) < len(elements) and len(lines) < len(own.splitlines())
    return [("", own, region)] if is_partial or not lines else lines


def _all_lines(region: Element) -> list[str]:
    inner = [line for part in _subregions(region) for line in _all_lines(part) if line]
    return (
        inner
        if inner and _has_no_lines(region)
        else [text for _, text, _ in _lines(region)] + inner
    )


def _line(line: Element) -> str:
    return _text(line) or joined_words(list(map(_word, line.iterfind("{*}Word"))))


def _boxes(element: Element, text: str) -> list[TextBox]:
    if (coords := element.find("{*}Coords")) is None:
        return []
    # The first versions have an element for each point.
    outline = coords.get("points", "").replace(",", " ").split() or [
        point.get(axis, "") for point in coords for axis in "xy"
    ]
    page = next(element.iterancestors("{*}Page"))
    return text_boxes(text, outline, (page.get("imageWidth"), page.get("imageHeight")))


def _word(word: Element) -> tuple[str, int]:
    text = _text(word) or "".join(map(_text, word.iterfind("{*}Glyph")))
    coords = word.find("{*}Coords")
    return text, number_in(None if coords is None else coords.get("points"))


def _text(element: Element) -> str:
    """Return the reading with the lowest index."""
    if not (readings := by_index(element.iterfind("{*}TextEquiv"))):
        return ""
    first = readings[0]
    return (first.findtext("{*}Unicode") or first.findtext("{*}PlainText") or "").strip()


def _position(region: Element) -> Element | None:
    return region if local_name(region) == "TableCell" else region.find("{*}Roles/{*}TableCellRole")


def _placed_cells(table: Element) -> Iterator[tuple[Element, Cell]]:
    for region in _subregions(table):
        if (position := _position(region)) is not None:
            cell = Cell(
                text_of(_all_lines(region)),
                number_in(position.get("rowIndex") or position.get("row")),
                number_in(position.get("columnIndex") or position.get("col")),
                max(number_in(position.get("rowSpan")), 1),
                max(number_in(position.get("colSpan")), 1),
            )
            yield region, cell


def _cells(table: Element) -> list[Cell]:
    cells = [cell for _, cell in _placed_cells(table)]
    # Some programs count from 1.
    top = min((cell.row for cell in cells), default=0)
    left = min((cell.column for cell in cells), default=0)
    moved = (replace(cell, row=cell.row - top, column=cell.column - left) for cell in cells)
    return sorted(moved, key=lambda cell: (cell.row, cell.column))
