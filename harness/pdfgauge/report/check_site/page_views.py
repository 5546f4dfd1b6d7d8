"""The sampled pages of a checked file as its site shows them, with their disputed places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from pdfgauge.check.disputed_places import DisputedPlace, disputed_places
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.verdicts import NEAR, Candidate, FileVerdict

_MAX_PLACES = 15
# Pixels of the page that are shown to the side of a place, and above and below it.
_SIDE_MARGIN, _TOP_MARGIN = 90, 14

# Left, top, width and height, in pixels.
_Rectangle = tuple[int, int, int, int]


@dataclass(frozen=True)
class PlaceView:
    # Each text with the titles of the backends that give it. The advised backend's comes first.
    readings: dict[str, list[str]]
    marks: list[_Rectangle]

    @property
    def close_up(self) -> _Rectangle:
        left, top = (min(mark[axis] for mark in self.marks) for axis in (0, 1))
        right, bottom = (max(mark[axis] + mark[axis + 2] for mark in self.marks) for axis in (0, 1))
        width, height = right - left + 2 * _SIDE_MARGIN, bottom - top + 2 * _TOP_MARGIN
        return left - _SIDE_MARGIN, top - _TOP_MARGIN, width, height


@dataclass(frozen=True)
class PageView:
    number: int
    # A WebP file, or nothing.
    picture: bytes
    size: tuple[int, int]
    has_reference: bool
    # How many places are disputed, and the weightiest of them in the order of the text.
    disputed: int
    places: list[PlaceView]
    # The backends whose text is too far from the others' to have a reading of any place.
    left_out: list[str]


def page_views(
    evidence: Evidence, verdict: FileVerdict, pictures: Sequence[bytes]
) -> Iterator[PageView]:
    read = [candidate for candidate in verdict.backends if candidate.status == "ok"]
    paged = [candidate for candidate in read if evidence.output_pages(candidate.backend)]
    for place, index in enumerate(evidence.pages):
        picture = pictures[place] if pictures else b""
        size = Image.open(BytesIO(picture)).size if picture else (0, 0)
        texts = {item.title: evidence.text_of(item.backend, [place]) for item in paged}
        reference = evidence.references.get(place)
        words = reference.words if reference and picture else ()
        found = disputed_places(texts[paged[0].title], texts, words) if paged else []
        shown = sorted(found, key=lambda dispute: _weight(dispute, paged), reverse=True)
        shown = sorted(shown[:_MAX_PLACES], key=lambda dispute: dispute.start)
        views = [_place_view(dispute, size) for dispute in shown]
        left_out = [title for title in texts if found and title not in found[0].readings]
        yield PageView(index + 1, picture, size, bool(reference), len(found), views, left_out)


def _weight(place: DisputedPlace, candidates: Sequence[Candidate]) -> tuple[bool, bool, int]:
    """Rank first what the good backends dispute, then numbers, then what most backends dispute."""
    best, readings = candidates[0], place.readings
    own = readings.get(best.title)
    others = [item for item in candidates if readings.get(item.title, own) != own]
    has_digit = any(character.isdigit() for text in readings.values() for character in text)
    return any(item.loss - best.loss < NEAR for item in others), has_digit, len(others)


def _place_view(place: DisputedPlace, size: tuple[int, int]) -> PlaceView:
    readings = defaultdict(list)
    for title, text in place.readings.items():
        readings[text].append(title)
    width, height = size
    marks = [
        (int(x0 * width), int(y0 * height), int((x1 - x0) * width) + 1, int((y1 - y0) * height) + 1)
        for x0, y0, x1, y1 in place.boxes
    ]
    return PlaceView(dict(readings), marks)
