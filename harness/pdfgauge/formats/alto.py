"""Reading ALTO, in any of its versions."""

from collections.abc import Iterator
from itertools import groupby

from pdfgauge.formats.reading_order import Place, in_reading_order, places_in
from pdfgauge.formats.regions import Region, document_of, joined_words, number_in, plain_label
from pdfgauge.formats.safe_xml import Element, local_name
from pdfgauge.model.document import Document
from pdfgauge.model.text_box import TextBox, text_boxes
from pdfgauge.text.characters import HYPHENS
from pdfgauge.text.lines import OTHER_HYPHENS


def parse_alto(root: Element) -> Document:
    tags = {tag.get("ID", ""): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}
    places = places_in(root)
    return document_of(
        in_reading_order(
            [region for block in _blocks(page) for region in _regions(block, tags, places)], places
        )
        for page in root.iter("{*}Page")
    )


def _blocks(page: Element) -> list[Element]:
    """Return the text blocks in the file's order, as far as IDNEXT gives no other."""
    blocks = list(
        page.iter("{*}TextBlock", "{*}ComposedBlock", "{*}Illustration", "{*}GraphicalElement")
    )
    named = {block.get("ID"): block for block in blocks if block.get("ID")}
    followers = {block.get("IDNEXT") for block in blocks} - {None}
    ordered: dict[Element, None] = {}

    def follow(block: Element | None) -> None:
        while block is not None and block not in ordered:
            ordered[block] = None
            for child in block.iterchildren("{*}TextBlock", "{*}ComposedBlock"):
                if child.get("ID") not in followers:
                    follow(child)
            block = named.get(block.get("IDNEXT"))

    # Followers come last, and are still unread only if their chain is a circle.
    for block in sorted(blocks, key=lambda block: _is_follower(block, followers)):
        follow(block)
    return [block for block in ordered if local_name(block) == "TextBlock"]


def _is_follower(block: Element, followers: set[str | None]) -> bool:
    return any(element.get("ID") in followers for element in (block, *block.iterancestors()))


def _regions(block: Element, tags: dict[str, str], places: dict[str, Place]) -> Iterator[Region]:
    """Yield the block, in pieces where a line has a label of its own, such as a heading's."""

    def label(*elements: Element) -> str:
        return plain_label(
            name
            for element in elements
            for name in (
                *(tags.get(tag, "") for tag in element.get("TAGREFS", "").split()),
                element.get("TYPE", local_name(element)),
            )
        )

    own = label(block, *block.iterancestors())
    lines = list(block.iter("{*}TextLine"))
    if all(line.get("ID") in places for line in lines):
        lines.sort(key=lambda line: places[line.get("ID", "")][0])
    for name, labelled in groupby(lines, lambda line: own or label(line)):
        texts = {line: _line(line) for line in labelled}
        boxes = [box for line, text in texts.items() for box in _boxes(line, text)]
        yield Region(block, name, list(texts.values()), boxes=boxes)


def _boxes(line: Element, text: str) -> list[TextBox]:
    page = next(line.iterancestors("{*}Page"))
    return text_boxes(text, _corners(line), (page.get("WIDTH"), page.get("HEIGHT")))


def _corners(line: Element) -> Iterator[float]:
    """Yield two corners of the line, or of each of its words if it has no place of its own."""
    for element in [line] if line.get("HPOS") else line.iterchildren("{*}String"):
        names = "HPOS", "VPOS", "WIDTH", "HEIGHT"
        left, top, width, height = (float(element.get(name, "")) for name in names)
        yield from (left, top, left + width, top + height)


def _line(line: Element) -> str:
    parts = list(line.iterchildren("{*}String", "{*}SP", "{*}HYP"))
    names = [local_name(part) for part in parts]
    # SP is optional. Where a line has it, two strings without one are one word.
    marks_spaces = "SP" in names[1:-1]
    words: list[tuple[str, int]] = []
    is_hyphenated = False
    for part, name, before in zip(parts, names, ["", *names], strict=False):
        if name == "String":
            text, left = part.get("CONTENT", ""), number_in(part.get("HPOS"))
            if marks_spaces and before == "String":
                text = words.pop()[0] + text
            words.append((text, left))
            is_hyphenated = part.get("SUBS_TYPE") == "HypPart1"
        elif name == "HYP":
            is_hyphenated = True
    text = joined_words(words)
    # SUBS_CONTENT is not needed, since the scorer accepts a hyphenated word whole or in parts.
    return text.rstrip(HYPHENS + OTHER_HYPHENS) + "-" if is_hyphenated and text else text
