"""The text of a Word file's shapes, SmartArt and charts."""

from collections.abc import Iterator

from pdfgauge.formats.docx.elements import child, is_on, is_set
from pdfgauge.formats.safe_xml import Element
from pdfgauge.text.characters import ANY_NUMBER

# Word chooses the numbers on a chart's axis as it draws it.
_MAX_AXIS_LABELS = 12


def is_hidden_shape(element: Element) -> bool:
    style = element.get("style", "").replace(" ", "")
    return "visibility:hidden" in style or is_set(child(element, "docPr"), "hidden")


def drawn_paragraphs(root: Element | None) -> Iterator[str]:
    """Yield the text of each paragraph in a SmartArt diagram or a chart."""
    for paragraph in () if root is None else root.iter("{*}p"):
        pieces = (piece.text or " " for piece in paragraph.iter("{*}t", "{*}br"))
        if text := " ".join("".join(pieces).split()):
            yield text


def chart_labels(chart: Element | None) -> Iterator[str]:
    """Yield each title and name that a chart may show, and a placeholder for each number."""
    if chart is None:
        return
    yield from drawn_paragraphs(chart)
    names = (value.text or "" for value in chart.iterfind(".//{*}strCache//{*}v"))
    yield from dict.fromkeys(names)
    # A chart's only series also gives it its title.
    if len(series := chart.findall(".//{*}ser/{*}tx//{*}v")) == 1:
        yield series[0].text or ""
    numbers = _MAX_AXIS_LABELS * len(chart.findall(".//{*}valAx"))
    if any(map(is_on, chart.iter("{*}showVal", "{*}showPercent"))):
        numbers += len(chart.findall(".//{*}numCache/{*}pt"))
    yield from [ANY_NUMBER] * numbers
