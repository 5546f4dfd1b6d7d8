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
        definition = self._definition(instance)
        overrides = _by_level(instance, "lvlOverride")
        levels = _by_level(definition, "lvl") | {
            depth: level
            for depth, override in overrides.items()
            for level in children(override, "lvl")
        }
        depth = _depth(paragraph, style, levels)
        if (level := levels.get(depth)) is None:
            return []
        counters = self._counters[definition]
        for outer in range(depth):
            counters.setdefault(outer, integer(child(levels.get(outer), "start"), 0))
        number = counters[depth] + 1 if depth in counters else integer(child(level, "start"), 0)
        restart = child(overrides.get(depth), "startOverride")
        if (instance, depth) not in self._started or depth not in counters:
            number = integer(restart, number)
        self._started.add((instance, depth))
        counters[depth] = number
        for inner in _LEVELS[depth + 1 :]:
            if depth < integer(child(levels.get(inner), "lvlRestart"), inner):
                counters.pop(inner, None)

        template = attribute(child(level, "lvlText"))[:_MAX_TEMPLATE_LENGTH].strip()
        properties = child(level, "rPr")
        if number_format(level) == "bullet":
            return symbol_forms(template, font_of(properties)) if template else []

        def printed(reference: re.Match[str]) -> str:
            named = int(reference[1]) - 1
            name = "decimal" if is_on(child(level, "isLgl")) else number_format(levels.get(named))
            return format_number(counters[named], name) if named in counters else ""

        toggles = self._styles.toggles(properties, toggles)
        marker = as_printed(_LEVEL_NUMBER.sub(printed, template), toggles)
        if not marker or "vanish" in toggles:
            return []
        if not is_on(style.paragraph_property(paragraph, "bidi")):
            return [marker]
        # A right-to-left "1." is drawn as ".1".
        backwards = "".join(reversed(re.findall(r"\d+(?:\.\d+)*|\w+|.", marker)))
        return list(dict.fromkeys([marker, backwards, backwards.translate(_MIRRORED)]))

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


def _by_level(parent: Element | None, name: str) -> dict[int, Element]:
    found = {integer(element, 0, "ilvl"): element for element in children(parent, name)}
    return {depth: element for depth, element in found.items() if depth in _LEVELS}


def _depth(paragraph: Element, style: Style, levels: dict[int, Element]) -> int:
    """Return the level that the paragraph or its style names, or else that names its style."""
    owners = {attribute(child(level, "pStyle")): depth for depth, level in levels.items()}
    names = (attribute(element, "styleId") for element in style.chain)
    linked = next((owners[name] for name in names if name in owners), 0)
    return integer(style.paragraph_property(paragraph, "numPr", "ilvl"), linked)
