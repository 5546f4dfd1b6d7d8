"""The disputed places of the text in the editor, with the readings that can replace each."""

from collections.abc import Sequence
from dataclasses import dataclass

from pdfgauge.check.disputed_places import disputed_places
from pdfgauge.check.word_boxes import Box
from pdfgauge.review.editor_blocks import EditorBlock
from pdfgauge.review.page_readings import PageReadings


@dataclass(frozen=True)
class Option:
    text: str
    backends: list[str]
    # False if only our own backends read it so.
    may_draft: bool


@dataclass(frozen=True)
class Dispute:
    # In JavaScript's UTF-16 units, through the editor's fields with one between each two.
    start: int
    end: int
    # The one that most backends give comes first.
    options: list[Option]
    boxes: list[Box]


def disputes_of(
    blocks: Sequence[EditorBlock], page: PageReadings, leaders: Sequence[str]
) -> list[Dispute]:
    """Return the places where a leading backend, or the page's best, differs from the blocks."""
    text = "\n".join(field for block in blocks for field in block.texts)
    shown = {
        reading.label: reading
        for rank, reading in enumerate(page.readings)
        if reading.label in leaders or rank < 2
    }
    texts = {label: reading.text for label, reading in shown.items()}
    disputes = []
    for place in disputed_places(text, texts, page.words):
        options = []
        for wording in dict.fromkeys(place.readings.values()):
            own = [shown[label] for label, read in place.readings.items() if read == wording]
            may_draft = any(reading.draft is not None for reading in own)
            options.append(Option(wording, [reading.title for reading in own], may_draft))
        options.sort(key=lambda option: -len(option.backends))
        start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in (place.start, place.end))
        disputes.append(Dispute(start, end, options, place.boxes))
    return disputes
