"""The heads, feet, page numbers and line numbers of a Word file's sections.

The file does not say where its pages break, so each count is the most that the pages allow.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pdfgauge.formats.docx.blocks import BlockReader
from pdfgauge.formats.docx.elements import attribute, child, children, integer, is_on
from pdfgauge.formats.docx.fields import Field
from pdfgauge.formats.docx.number_formats import format_number
from pdfgauge.formats.docx.package import Part
from pdfgauge.formats.docx.runs import PAGE, QUOTED_HEADING
from pdfgauge.formats.docx.shared import Parts, Shared
from pdfgauge.formats.safe_xml import Element
from pdfgauge.model.document import OptionalKind
from pdfgauge.text.characters import ANY_NUMBER, ANY_WORD, PLACEHOLDERS

_MAX_LINES_ON_PAGE = 70
_MAX_PAGE_NUMBERS = 100_000


class _Head(NamedTuple):
    """A head or a foot."""

    lines: list[str]
    # What it holds beside its lines, such as a watermark or the headings that it may quote.
    parts: Parts
    # The format that its PAGE field asks for, if any.
    number_format: str


def furniture(shared: Shared, main: str, sections: list[Element], pages: int) -> Parts:
    parts = _heads("header", shared, main, sections, pages)
    parts += _heads("footer", shared, main, sections, pages)
    steps = (integer(child(section, "lnNumType"), 0, "countBy") for section in sections)
    if step := min((step for step in steps if step > 0), default=0):
        parts["line-number", ANY_NUMBER] = pages * _MAX_LINES_ON_PAGE // step
    return parts


def _heads(place: str, shared: Shared, main: str, sections: list[Element], pages: int) -> Parts:
    """Return the parts of all heads if `place` is "header", or of all feet if it is "footer"."""
    has_even = is_on(child(shared.settings, "evenAndOddHeaders"))
    # A section that names no head of some type has that of the section before.
    heads: dict[str, _Head] = {}
    summed: Parts = Counter()
    most_on_page: Parts = Counter()
    # The sections that start each series of page numbers, by its first number and its text.
    series: dict[tuple[int, str, str], set[Element]] = {}
    start, starter = 1, sections[0]
    for section in sections:
        for reference in children(section, f"{place}Reference"):
            if part := shared.package.related(main, attribute(reference, "id")):
                heads[attribute(reference, "type") or "default"] = _read_head(shared, part)
        numbering = child(section, "pgNumType")
        if attribute(numbering, "start"):
            start, starter = integer(numbering, 1, "start"), section
        first = 1 if is_on(child(section, "titlePg")) else 0
        usual = min(pages - first, (pages + 1) // 2 if has_even else pages)
        counts = {"first": first, "default": usual, "even": usual if has_even else 0}
        for kind, head in heads.items():
            if not (times := counts.get(kind)):
                continue
            name = head.number_format or attribute(numbering, "fmt")
            on_page = head.parts.copy()
            for line in head.lines:
                if line.count(PAGE) == 1 and not any(map(_is_word_or_number, line)):
                    series.setdefault((start, name, line), set()).add(starter)
                else:
                    on_page["running-head", line.replace(PAGE, _placeholder(name))] += 1
            most_on_page |= on_page
            summed.update({key: number * times for key, number in on_page.items()})
    parts = summed & Counter({key: number * pages for key, number in most_on_page.items()})
    for (start, name, line), starters in series.items():
        for index in range(min(pages, _MAX_PAGE_NUMBERS // len(series))):
            text = line.replace(PAGE, format_number(start + index, name))
            parts["page-number", text] += min(len(starters), pages // (index + 1))
    return parts


def _read_head(shared: Shared, part: Part) -> _Head:
    reader = BlockReader(shared, part.name, is_furniture=True)
    text = "\n".join(block.text for block in reader.read(part.root))
    lines = [line.strip() for line in text.replace(QUOTED_HEADING, "\n").split("\n")]
    parts = reader.optional
    for field in reader.fields:
        if field.name == "STYLEREF":
            parts |= Counter(dict.fromkeys(_quoted(field, shared), 1))
    switches = (field.number_format for field in reader.fields if field.name == "PAGE")
    return _Head(list(filter(None, lines)), parts, next(filter(None, switches), ""))


def _quoted(field: Field, shared: Shared) -> Iterator[tuple[OptionalKind, str]]:
    """Yield each text that a STYLEREF field may show: that of any paragraph in its style."""
    yield "running-head", field.result
    name = "".join(field.arguments[1:2]).lower()
    # The field names a heading's style in the language of its author, or by its level alone.
    paragraphs = shared.styled.get(name) or shared.styled.get(f"heading {name[-1:]}", [])
    is_number = not {"\\n", "\\r", "\\w", "\\s"}.isdisjoint(field.arguments)
    for marker, text in paragraphs:
        yield ("list-number", marker.rstrip(".")) if is_number else ("running-head", text)


def _is_word_or_number(character: str) -> bool:
    return character.isalnum() or character in PLACEHOLDERS


def _placeholder(number_format: str) -> str:
    """Return the text that stands for any page's number in this format."""
    first = format_number(1, number_format)
    return ANY_WORD if first.isalpha() else re.sub(r"\d+", ANY_NUMBER, first)
