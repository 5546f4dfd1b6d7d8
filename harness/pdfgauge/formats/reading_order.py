"""The ReadingOrder element of PAGE XML and ALTO."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pdfgauge.formats.regions import DROP_CAPITALS, Region, number_in
from pdfgauge.formats.safe_xml import Element, local_name

# A rank in the reading order, and the member of an unordered group that it belongs to.
Place = tuple[int, Element | None]


def by_index(elements: Iterable[Element]) -> list[Element]:
    return sorted(elements, key=lambda element: number_in(element.get("index")))


def places_in(parent: Element) -> dict[str, Place]:
    """Return the place of each name in the ReadingOrder of PAGE or ALTO."""
    order = parent.find("{*}ReadingOrder")
    places: dict[str, Place] = {}
    for name, floats_with in _references(order, None) if order is not None else ():
        places.setdefault(name, (len(places), floats_with))
    return places


def in_reading_order(regions: list[Region], places: dict[str, Place]) -> list[Region]:
    """Sort regions by their places. Those that have none float."""
    found = [_place_of(region.element, places) for region in regions] if places else []
    if not any(found):
        return regions
    for index in reversed(range(len(regions) - 1)):
        if regions[index].label in DROP_CAPITALS:
            found[index] = found[index] or found[index + 1]
    ranked, unplaced_rank = [], -1
    for region, place in zip(regions, found, strict=True):
        # A region with no place comes first if it does so in the file, and otherwise last.
        rank, floats_with = place or (unplaced_rank, region.element)
        unplaced_rank = len(places) if place else unplaced_rank
        ranked.append((rank, replace(region, floats_with=floats_with)))
    return [region for _, region in sorted(ranked, key=lambda pair: pair[0])]


def _references(
    group: Element, floats_with: Element | None
) -> Iterator[tuple[str, Element | None]]:
    members = [child for child in by_index(group) if re.search("Group|Ref", local_name(child))]
    is_unordered = not local_name(group).startswith("Ordered") and len(members) > 1
    for member in members:
        # What lies in a floating block floats with it.
        inner = member if is_unordered and floats_with is None else floats_with
        yield from _references(member, inner)
        for name in (member.get("regionRef") or member.get("REF") or "").split():
            yield name, inner


def _place_of(element: Element, places: dict[str, Place]) -> Place | None:
    """Return the first place of a region or of a part of it, or else that of what holds it."""

    def placed(elements: Iterable[Element]) -> Iterator[Place]:
        names = (other.get("id") or other.get("ID") for other in elements)
        return (places[name] for name in names if name in places)

    own = min(placed(element.iter()), key=lambda place: place[0], default=None)
    return own or next(placed(element.iterancestors()), None)
