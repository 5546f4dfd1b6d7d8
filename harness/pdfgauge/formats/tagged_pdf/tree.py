"""The structure tree, with standard roles and with the text that each element holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from playa.pdftypes import resolve1

from pdfgauge.formats.tagged_pdf.content import Content, ContentKey
from pdfgauge.formats.tagged_pdf.fonts import ordinary
from pdfgauge.formats.tagged_pdf.objects import (
    UnusableTagsError,
    as_list,
    as_text,
    object_number,
)
from pdfgauge.formats.tagged_pdf.pieces import Piece, replaced
from pdfgauge.formats.tagged_pdf.vocabulary import Vocabulary

MAX_DEPTH = 150


@dataclass(slots=True)
class Element:
    role: str
    children: list["Element | list[Piece]"] = field(default_factory=list)
    # A cell's `rowspan` and `colspan`, as HTML has them.
    spans: dict[str, str] = field(default_factory=dict)

    def pieces(self) -> Iterator[Piece]:
        for child in self.children:
            yield from child.pieces() if isinstance(child, Element) else child

    def elements(self, *roles: str) -> list["Element"]:
        """Return the children that are elements, and have one of these roles if any is given."""
        found = (child for child in self.children if isinstance(child, Element))
        return [child for child in found if not roles or child.role in roles]

    def holds(self, role: str) -> bool:
        return any(child.role == role or child.holds(role) for child in self.elements())


class TreeReader:
    """A reader that takes the marked content of the tree out of `content`, each part once."""

    def __init__(self, root: dict[str, Any], content: Content) -> None:
        self._root = root
        self._content = content
        self._vocabulary = Vocabulary(root)
        self._seen: set[int] = set()

    def read(self) -> Element:
        return self._element(self._root, None, ())

    def _element(
        self, node: dict[str, Any], page: int | None, ancestors: tuple[int | None, ...]
    ) -> Element:
        if len(ancestors) > MAX_DEPTH:
            raise UnusableTagsError(f"its tags are nested over {MAX_DEPTH} deep")
        page = object_number(node.get("Pg")) or page
        element = Element(self._vocabulary.role(node))
        for reference in as_list(node.get("K")):
            child, number = resolve1(reference), object_number(reference)
            if isinstance(child, int):
                element.children.append(self._take(page, None, child))
            elif not isinstance(child, dict):
                continue
            elif "S" not in child:
                stream = object_number(child.get("Stm", child.get("Obj")))
                mcid = resolve1(child.get("MCID"))
                own_page = object_number(child.get("Pg")) or page
                element.children.append(self._take(own_page, stream, mcid))
            elif number is not None and number in ancestors:
                raise UnusableTagsError("one of its tags contains itself")
            elif number not in self._seen:
                self._seen.update([] if number is None else [number])
                element.children.append(self._element(child, page, (*ancestors, number)))
        if element.role in ("TH", "TD"):
            element.spans = self._vocabulary.spans(node)
        # Some producers give every element an empty ActualText.
        if actual_text := as_text(node.get("ActualText")):
            pieces = list(element.pieces())
            # A page that was cut out of the file often leaves its tags behind.
            if pieces or page in self._content.pages:
                element.children = [replaced(pieces, ordinary(actual_text))]
        return element

    def _take(self, page: int | None, stream: int | None, mcid: object) -> list[Piece]:
        marked = self._content.marked
        if not isinstance(mcid, int):
            return marked.pop(ContentKey(stream, None), [])
        # A page that was wrapped in a form often keeps its tags unchanged.
        streams = [stream] if stream else [page, *self._content.pages.get(page, [])[:1]]
        keys = (ContentKey(number, mcid) for number in streams)
        return next((marked.pop(key) for key in keys if key in marked), [])
