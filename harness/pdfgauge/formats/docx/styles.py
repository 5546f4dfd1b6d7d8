"""The styles of a Word file, and the properties that paragraphs, runs and cells get from them."""

import re
from collections.abc import Iterable, Sequence

from pdfgauge.formats.docx.elements import attribute, child, children, integer, is_on, is_set
from pdfgauge.formats.safe_xml import Element

_MAX_INHERITANCE = 50
# Word stores its own styles under their English names, whatever language it shows them in.
_HEADING_NAME = re.compile(r"heading ([1-9])")
_BODY_LEVEL = 9
_TOGGLES = ("vanish", "caps", "smallCaps")


class Style:
    """A style with those that it is based on, the nearest first."""

    def __init__(self, chain: Sequence[Element]) -> None:
        self.chain = chain
        self.names = [attribute(child(style, "name")).lower() for style in chain]
        self._found: dict[tuple[str, ...], Element | None] = {}
        self.toggles = frozenset(name for name in _TOGGLES if is_on(self.find("rPr", name)))

    def find(self, *path: str) -> Element | None:
        if path not in self._found:
            self._found[path] = _first(child(style, *path) for style in self.chain)
        return self._found[path]

    def paragraph_property(self, paragraph: Element, *path: str) -> Element | None:
        """Return a paragraph's own property, or else that of this style."""
        return _first([child(paragraph, "pPr", *path), self.find("pPr", *path)])

    def heading_level(self, paragraph: Element) -> int | None:
        """Return 0 for the title, 1 to 9 for a heading, and None for any other paragraph."""
        if self.names[:1] == ["title"]:
            return 0
        if (outline := self.paragraph_property(paragraph, "outlineLvl")) is not None:
            level = integer(outline, _BODY_LEVEL)
            return level + 1 if 0 <= level < _BODY_LEVEL else None
        named = next(filter(None, map(_HEADING_NAME.fullmatch, self.names)), None)
        return int(named[1]) if named else None

    def cell_toggles(self, regions: Iterable[str]) -> frozenset[str]:
        """Return what this table style switches on in a cell of these regions, like "firstRow"."""
        return self.toggles | {
            name
            for style in self.chain
            for region in children(style, "tblStylePr")
            if attribute(region, "type") in regions
            for name in _TOGGLES
            if is_on(child(region, "rPr", name))
        }


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in children(root, "style")}
        self._defaults = {
            attribute(style, "type"): name
            for name, style in self._elements.items()
            if is_set(style, "default")
        }
        self._styles: dict[str, Style] = {}
        self.paragraph_defaults = child(root, "docDefaults", "pPrDefault", "pPr")

    def named(self, reference: Element | None, kind: str) -> Style:
        """Return the style that an element like `pStyle` names, or the default of its kind."""
        if (name := attribute(reference)) not in self._elements:
            name = self._defaults.get(kind, "")
        if name not in self._styles:
            chain: list[Element] = []
            style = self._elements.get(name)
            while style is not None and len(chain) < _MAX_INHERITANCE:
                chain.append(style)
                style = self._elements.get(attribute(child(style, "basedOn")))
            self._styles[name] = Style(chain)
        return self._styles[name]

    def run_property(self, properties: Element | None, name: str) -> Element | None:
        """Return a property of this `rPr`, or else of its character style."""
        if properties is None:
            return None
        style = self.named(child(properties, "rStyle"), "character")
        return _first([child(properties, name), style.find("rPr", name)])

    def toggles(self, properties: Element | None, inherited: frozenset[str]) -> frozenset[str]:
        """Return which of "vanish", "caps" and "smallCaps" are on in a run with this `rPr`."""
        if properties is None:
            return inherited
        # A character style reverses what the paragraph has, while the run's own setting is final.
        toggles = inherited ^ self.named(child(properties, "rStyle"), "character").toggles
        for name in _TOGGLES:
            if (own := child(properties, name)) is not None:
                toggles = toggles | {name} if is_on(own) else toggles - {name}
        return toggles


def as_printed(text: str, toggles: frozenset[str]) -> str:
    """Return a run's text in capitals if it is set so. Small capitals are capitals in a PDF."""
    if toggles.isdisjoint(("caps", "smallCaps")):
        return text
    # Word leaves ß as it is.
    return "ß".join(piece.upper() for piece in text.split("ß"))


def _first(elements: Iterable[Element | None]) -> Element | None:
    return next((element for element in elements if element is not None), None)
