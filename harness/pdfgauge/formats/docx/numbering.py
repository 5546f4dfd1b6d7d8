"""The bullets and numbers that Word prints before list items and headings."""

import re
from collections import defaultdict

from pdfgauge.formats.docx.elements import attribute, child, children, integer, is_on
from pdfgauge.formats.docx.number_formats import format_number
from pdfgauge.formats.docx.styles import Style, Styles, as_printed
from pdfgauge.formats.docx.symbols import font_of, symbol_forms
from pdfgauge.formats.safe_xml import Element

_LEVELS = range(9)
_MAX_TEMPLATE_LENGTH = 100
_LEVEL_NUMBER = re.compile("%([1-9])")
_PIECE = re.compile(r"\d+(?:\.\d+)*|\w+|.")
_MIRRORED = str.maketrans("()[]", ")(][")


class Numbering:
    """The counters of a document's lists, which advance as its paragraphs are read in order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(entry, "numId"): entry for entry in children(root, "num")}
        self._definitions = {
            attribute(entry, "abstractNumId"): entry for entry in children(root, "abstractNum")
        }
        # Lists with one definition count on from each other.
        self._counters: dict[Element | None, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[Element, int]] = set()

    def next_marker(self, paragraph: Element, style: Style, toggles: frozenset[str]) -> list[str]:
        """Count the paragraph, and return each form in which its marker may be extracted."""
        instance = self._lists.get(attribute(style.paragraph_property(paragraph, "numPr", "numId")))
        if instance is None:
            return []
        levels = _by_level(self._definition(instance), "lvl") | {
            depth: level
            for depth, override in _by_level(instance, "lvlOverride").items()
            for level in children(override, "lvl")
        }
        depth = _depth(paragraph, style, levels)
        if (level := levels.get(depth)) is None:
            return []
        numbers = self._advance(instance, depth, levels)
        template = attribute(child(level, "lvlText"))[:_MAX_TEMPLATE_LENGTH].strip()
        toggles = self._styles.toggles(child(level, "rPr"), toggles)
        if not template or "vanish" in toggles:
            return []
        if number_format(level) == "bullet":
            return symbol_forms(template, font_of(child(level, "rPr")))
        formats = {} if is_on(child(level, "isLgl")) else levels
        forms = [as_printed(_filled(template, numbers, formats), toggles)]
        if not forms[0].isascii():
            # LibreOffice prints plain digits for the formats that it lacks, and a bare alef.
            forms += [_filled(template, numbers, {}), forms[0].replace("أ", "ا")]
        if is_on(style.paragraph_property(paragraph, "bidi")):
            # A right-to-left "1." is drawn as ".1".
            backwards = ["".join(reversed(_PIECE.findall(form))) for form in forms]
            forms += backwards + [form.translate(_MIRRORED) for form in backwards]
        return list(dict.fromkeys(filter(None, forms)))

    def _advance(self, instance: Element, depth: int, levels: dict[int, Element]) -> dict[int, int]:
        """Count an item at this depth, and return the current number of each level."""
        numbers = self._counters[self._definition(instance)]
        for outer in range(depth):
            numbers.setdefault(outer, integer(child(levels.get(outer), "start"), 0))
        number = (
            numbers[depth] + 1 if depth in numbers else integer(child(levels[depth], "start"), 0)
        )
        if (instance, depth) not in self._started or depth not in numbers:
            override = _by_level(instance, "lvlOverride").get(depth)
            number = integer(child(override, "startOverride"), number)
        self._started.add((instance, depth))
        numbers[depth] = number
        for inner in _LEVELS[depth + 1 :]:
            if depth < integer(child(levels.get(inner), "lvlRestart"), inner):
                numbers.pop(inner, None)
        return numbers

    def _definition(self, instance: Element) -> Element | None:
        definition = self._definitions.get(attribute(child(instance, "abstractNumId")))
        if (link := child(definition, "numStyleLink")) is None:
            return definition
        linked = self._styles.named(link, "numbering").find("pPr", "numPr", "numId")
        return self._definitions.get(
            attribute(child(self._lists.get(attribute(linked)), "abstractNumId"))
        )


def number_format(properties: Element | None) -> str:
    """Return the format that a list's level, or the settings of notes, give."""
    element = child(properties, "numFmt")
    return attribute(element, "format") or attribute(element)


def _filled(template: str, numbers: dict[int, int], levels: dict[int, Element]) -> str:
    """Return a template such as "%1.%2" with each number in its level's format."""

    def printed(reference: re.Match[str]) -> str:
        if (depth := int(reference[1]) - 1) not in numbers:
            return ""
        return format_number(numbers[depth], number_format(levels.get(depth)))

    return _LEVEL_NUMBER.sub(printed, template)


def _by_level(parent: Element | None, name: str) -> dict[int, Element]:
    found = {integer(element, 0, "ilvl"): element for element in children(parent, name)}
    return {depth: element for depth, element in found.items() if depth in _LEVELS}


def _depth(paragraph: Element, style: Style, levels: dict[int, Element]) -> int:
    """Return the level that the paragraph or its style names, or else that names its style."""
    owners = {attribute(child(level, "pStyle")): depth for depth, level in levels.items()}
    names = (attribute(element, "styleId") for element in style.chain)
    linked = next((owners[name] for name in names if name in owners), 0)
    return integer(style.paragraph_property(paragraph, "numPr", "ilvl"), linked)
