"""Reading hOCR, which may be XHTML or plain HTML."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from pdfgauge.errors import InputError
from pdfgauge.formats.html_tables import place_cells
from pdfgauge.formats.html_tags import BLOCKS, HEADINGS
from pdfgauge.formats.regions import (
    Region,
    document_of,
    is_grid,
    joined_words,
    number_in,
    plain_label,
    text_of,
)
from pdfgauge.formats.safe_xml import Element
from pdfgauge.model.document import Document
from pdfgauge.model.structure import MAX_GRID_PLACES
from pdfgauge.model.text_box import TextBox, text_boxes
from pdfgauge.text.characters import without_spaces

_WORDS = {"ocrx_word", "ocr_word"}
_LINES = {"ocr_line", "ocrx_line"}
_BBOX = re.compile(r"\bbbox((?:\s+-?[0-9]+(?:\.[0-9]+)?){4})")
# The readings that an engine considered and rejected.
_ALTERNATIVES = etree.XPath(
    "//*[@class='alternatives']/del | //script | //style"
    " | //*[starts-with(@id, 'lstm_choices_') or starts-with(@id, 'timestep')]"
)


def parse_hocr_markup(html: str, source: object) -> Element:
    """Return the root element. The HTML parser reads no DTD and has no entities but HTML's."""
    # Plain HTML may leave out </html>, but not </span>.
    must_end = html.startswith("<?xml") or html.count("<span") > html.count("</span>")
    if must_end and not re.search("(?i)</html", html):
        raise InputError(f"{source}: cannot be read as hOCR (it is cut off before </html>)")
    if "<!ENTITY" in html:
        raise InputError(f"{source}: cannot be read as hOCR (it has entities of its own)")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(html.encode("utf-8", "replace"), parser)
    if errors := parser.error_log.filter_from_fatals():
        raise InputError(f"{source}: cannot be read as hOCR ({errors[0].message.strip()})")
    return root


def parse_hocr(root: Element) -> Document:
    for element in _ALTERNATIVES(root):
        element.clear(keep_tail=True)
    for element in root.iter("br"):
        element.tail = f"\u2028{element.tail or ''}"
    pages = [element for element in root.iter() if "ocr_page" in _classes(element)]
    # A file that has not closed its pages has each inside the one before.
    outermost = [
        page for page in pages if not any("ocr_page" in _classes(up) for up in page.iterancestors())
    ]
    return document_of(
        _merged(_lines(page, Region(page, "", []))) for page in outermost or root.findall("body")
    )


def _classes(element: Element) -> set[str]:
    return {name for name in element.get("class", "").lower().split() if name.startswith("ocr")}


def _lines(element: Element, outer: Region) -> Iterator[Region]:
    """Yield a region for each line, with the element of the paragraph that it belongs to."""
    # A table that holds another only lays out the page.
    is_table = element.tag == "table" and element.find(".//table") is None
    if is_table and (table := _table(element, outer)):
        yield from table
        return
    region = _region(element, outer)
    if _is_line(element):
        text = _line(element)
        yield replace(region, lines=[text], boxes=_boxes(element, text))
        return
    yield replace(region, lines=[_unwrapped(element.text)])
    for child in _in_order(element):
        yield from _lines(child, region)
        yield replace(region, lines=[_unwrapped(child.tail)])


def _in_order(parent: Element) -> list[Element]:
    """Return the children, of which those with the property `order` change places by it."""
    numbered = [child for child in parent if _property(child, "order")]
    ordered = sorted(numbered, key=lambda child: number_in(_property(child, "order")))
    replacements = dict(zip(numbered, ordered, strict=True))
    return [replacements.get(child, child) for child in parent]


def _region(element: Element, outer: Region) -> Region:
    classes = _classes(element)
    if element.tag in HEADINGS and not outer.label:
        return replace(outer, element=element, label="heading", level=int(str(element.tag)[1]))
    # Tesseract gives this class to a line across columns, and the standard to a running head.
    if element.tag == "span" and "ocr_par" in _classes(outer.element):
        classes.discard("ocr_header")
    label = plain_label(name.partition("_")[2] for name in sorted(classes))
    if label and (element.tag != "span" or not outer.label):
        is_block = element.tag != "span" or not classes.isdisjoint({"ocr_title", "ocr_dropcap"})
        return Region(element if is_block else outer.element, label, [])
    is_paragraph = element.tag in BLOCKS and classes.isdisjoint(_LINES) and not outer.label
    return replace(outer, element=element) if is_paragraph else outer


def _is_line(element: Element) -> bool:
    """Return True if nothing inside it is a line or a block, or holds the words of one."""
    return not any(
        inner.tag in BLOCKS or _classes(inner) & _LINES or (_classes(inner) and _words(inner))
        for inner in element.iterdescendants()
        if _classes(inner).isdisjoint(_WORDS)
    )


def _words(element: Element) -> list[Element]:
    return [inner for inner in element.iterdescendants() if _classes(inner) & _WORDS]


def _line(line: Element) -> str:
    words = [(_word(word), number_in(_property(word, "bbox"))) for word in _words(line)]
    text = _unwrapped("".join(line.itertext()))
    has_only_words = without_spaces(text) == without_spaces("".join(word for word, _ in words))
    return joined_words(words) if has_only_words and "\u2028" not in text else text


def _word(word: Element) -> str:
    # Tesseract puts each character's element on a line of its own.
    return _unwrapped("".join(text.strip() for text in word.itertext()))


def _property(element: Element, name: str) -> str:
    """Return the first number of a property in the element's title, or "" if there is none."""
    return found[1] if (found := re.search(rf"\b{name}\s+(\d+)", element.get("title", ""))) else ""


def _boxes(line: Element, text: str) -> list[TextBox]:
    pages = [outer for outer in line.iterancestors() if "ocr_page" in _classes(outer)]
    # Pages that were left open are read as one, so their boxes have no page to stand on.
    if len(pages) != 1 or not (frame := _bbox(pages[0])):
        return []
    corners = _bbox(line) or [number for word in _words(line) for number in _bbox(word)]
    left, top, right, bottom = frame
    outline = (number - frame[index % 2] for index, number in enumerate(corners))
    return text_boxes(text, outline, (right - left, bottom - top))


def _bbox(element: Element) -> list[float]:
    found = _BBOX.search(element.get("title", ""))
    return list(map(float, found[1].split())) if found else []


def _unwrapped(text: str | None) -> str:
    return re.sub("[\r\n]", " ", text or "")


def _table(table: Element, outer: Region) -> list[Region]:
    """Return a table after its caption, or nothing if its cells make no grid."""
    rows = [
        [
            (
                text_of(text for line in _lines(cell, outer) for text in line.lines),
                dict(cell.items()),
            )
            for cell in row.iterchildren("td", "th")
        ]
        for part in (table, *table)
        for row in part.iterchildren("tr")
    ]
    cells = place_cells([rows], max_places=MAX_GRID_PLACES)
    if not is_grid(cells):
        return []
    captions = (
        line
        for caption in table.iterchildren("caption")
        for line in _lines(caption, Region(caption, "caption", []))
    )
    lines = (line for cell in table.iter("td", "th") for line in _lines(cell, outer))
    boxes = [box for line in lines for box in line.boxes]
    return [*captions, Region(table, "", [], cells, boxes=boxes)]


def _merged(lines: Iterator[Region]) -> list[Region]:
    regions: list[Region] = []
    for line in lines:
        if regions and regions[-1].element is line.element and regions[-1].label == line.label:
            regions[-1].lines += line.lines
            regions[-1].boxes += line.boxes
        elif line.cells or text_of(line.lines):
            regions.append(replace(line, boxes=[*line.boxes]))
    return regions
