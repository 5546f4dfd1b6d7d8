"""Reading what a PDF's structure tree says of one page, from its parent tree upwards."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playa.pdftypes import resolve1

from pdfgauge.extractor.page_content import Tag, TaggedCell
from pdfgauge.formats.tagged_pdf.objects import as_dict, as_list, object_number
from pdfgauge.formats.tagged_pdf.vocabulary import Vocabulary

_INLINE = {
    *("Span", "Link", "Reference", "Quote", "Em", "Strong", "Sub", "Annot", "Form", "Code", "Lbl"),
    *("Ruby", "RB", "RT", "RP", "Warichu", "WT", "WP", "NonStruct", "Private"),
}
_HEADING_LEVELS = {"Title": 1} | {f"H{level}": level for level in range(1, 10)}
_MAX_SPAN = 1000


@dataclass(slots=True, eq=False)
class _Element:
    number: int
    role: str
    kids: list[Any]
    # The index of each kid: an element's by its number, and marked content's by `~mcid`.
    indexes: dict[int, int]
    # The indexes that lead to it from the root, and the elements on the way.
    path: tuple[int, ...]
    ancestors: tuple["_Element", ...]

    def nearest(self, *roles: str) -> "_Element | None":
        outwards = (self, *reversed(self.ancestors))
        return next((element for element in outwards if element.role in roles), None)


class StructureTree:
    """The tags of one document, which are read a page at a time."""

    def __init__(self, catalog: dict[str, Any]) -> None:
        self._catalog = catalog
        self._elements: dict[int, _Element] = {}

    def tags(self, page: dict[str, Any]) -> dict[int, Tag]:
        """Return a page's tags by `mcid`, or none if they are damaged."""
        try:
            key = resolve1(page.get("StructParents"))
            return self._tags(as_list(self._parents.get(key))) if isinstance(key, int) else {}
        except Exception:  # Such as a tag inside itself. The text can be read without tags.
            return {}

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(as_dict(self._catalog.get("StructTreeRoot")))

    @cached_property
    def _parents(self) -> dict[object, Any]:
        """Return the parent tree's entries, unresolved. Many files have them all in one node."""
        entries: dict[object, Any] = {}
        waiting, seen = [as_dict(self._catalog.get("StructTreeRoot")).get("ParentTree")], set()
        while waiting:
            if (number := object_number(reference := waiting.pop())) not in seen:
                seen.add(number)
                node = as_dict(reference)
                pairs = as_list(node.get("Nums"))
                entries.update(zip(pairs[::2], pairs[1::2], strict=False))
                waiting += as_list(node.get("Kids"))
        return entries

    def _tags(self, parents: list[Any]) -> dict[int, Tag]:
        owners = {
            mcid: self._element(reference)
            for mcid, reference in enumerate(parents)
            if object_number(reference)
        }
        # The next page shares the outer elements, which may have thousands of kids.
        self._elements = {
            element.number: element
            for owner in set(owners.values())
            for element in (*owner.ancestors, owner)
        }
        cells = self._cells()
        tags = {owner: _tag(owner, cells) for owner in set(owners.values())}
        paths = {mcid: (*owner.path, owner.indexes.get(~mcid, 0)) for mcid, owner in owners.items()}
        return {
            mcid: Tag(place, *tags[owners[mcid]][1:])
            for place, mcid in enumerate(sorted(paths, key=paths.__getitem__))
        }

    def _element(self, reference: Any) -> _Element:
        number = object_number(reference) or 0
        if known := self._elements.get(number):
            return known
        node = as_dict(reference)
        kids = as_list(node.get("K"))
        indexes = {_key(kid): index for index, kid in enumerate(kids)}
        element = _Element(number, self._vocabulary.role(node), kids, indexes, (), ())
        if object_number(node.get("P")):
            parent = self._element(node["P"])
            element.path = (*parent.path, parent.indexes.get(number, len(parent.kids)))
            element.ancestors = (*parent.ancestors, parent)
        self._elements[number] = element
        return element

    def _cells(self) -> dict[int, TaggedCell]:
        """Return the cells of the rows that have content on the page, by their numbers."""
        tables: dict[int, list[_Element]] = {}
        for row in self._elements.values():
            if row.role == "TR" and (table := row.nearest("Table")):
                tables.setdefault(table.number, []).append(row)
        cells = {}
        for number, rows in tables.items():
            # For each column, the first row that no cell above reaches into.
            free_from: dict[int, int] = {}
            for index, row in enumerate(sorted(rows, key=lambda row: row.path)):
                column = 0
                for kid in row.kids:
                    node = as_dict(kid)
                    if self._vocabulary.role(node) not in ("TH", "TD"):
                        continue
                    while free_from.get(column, 0) > index:
                        column += 1
                    spans = self._vocabulary.spans(node)
                    down, across = (_span(spans.get(name, "")) for name in ("rowspan", "colspan"))
                    down = min(down, len(rows) - index)
                    cells[_key(kid)] = TaggedCell(number, index, column, down, across)
                    free_from |= dict.fromkeys(range(column, column + across), index + down)
                    column += across
        return cells


def _key(kid: Any) -> int:
    mcid = kid.get("MCID") if isinstance(kid, dict) else kid
    return ~mcid if isinstance(mcid, int) else object_number(kid) or 0


def _span(value: str) -> int:
    return min(max(int(value), 1), _MAX_SPAN) if value.isdecimal() else 1


def _tag(owner: _Element, cells: dict[int, TaggedCell]) -> Tag:
    outwards = (owner, *reversed(owner.ancestors))
    roles = [element.role for element in outwards]
    block = next((element for element in outwards if element.role not in _INLINE), owner)
    level = next((_HEADING_LEVELS[role] for role in roles if role in _HEADING_LEVELS), 0)
    # An unnumbered heading is as deep as its section.
    level = level or (max(roles.count("Sect"), 1) if "H" in roles else 0)
    item, cell = owner.nearest("LI"), owner.nearest("TH", "TD")
    return Tag(
        place=0,
        element=block.number,
        heading_level=level,
        list_item=item.number if item else 0,
        cell=cells.get(cell.number) if cell else None,
        within=frozenset(roles),
    )
