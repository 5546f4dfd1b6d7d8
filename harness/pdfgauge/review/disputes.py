"""The disputed places of the text in the editor, with the readings that can replace each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from pdfgauge.check.disputed_places import DisputedPlace, disputed_places
from pdfgauge.check.page_words import VisibleText, words_of
from pdfgauge.check.word_boxes import Box, WordBoxes
from pdfgauge.review.editor_blocks import EditorBlock
from pdfgauge.review.page_readings import OCR_LABEL, PageReadings, Reading

_BEST_READINGS = 2
# OCR alone sees a text layer's faults, but below this confidence it marks mostly its own.
_MIN_OCR_CONFIDENCE = 0.88
# A shorter line may be found in a reading by chance.
_MIN_LINE_LETTERS = 12
_HYPHEN_AND_SPACE = re.compile(r"(\S+-) (?=(\S+))")


@dataclass(frozen=True)
class Option:
    text: str
    backends: list[str]
    # False if these words come only from our own backends.
    may_draft: bool


@dataclass(frozen=True)
class Dispute:
    # They count through the editor's fields, with one character between each two.
    start: int
    end: int
    # The one that most backends give comes first.
    options: list[Option]
    boxes: list[Box]
    # Only a dispute of order has one.
    note: str = ""


def disputes_of(
    blocks: Sequence[EditorBlock], page: PageReadings, leaders: Sequence[str]
) -> list[Dispute]:
    """Return where the best readings differ from the blocks, in JavaScript's UTF-16 offsets."""
    fields = [(field, block) for block in blocks for field in block.texts]
    text = "\n".join(field for field, _ in fields)
    trusted = {*leaders, OCR_LABEL} if page.ocr_confidence >= _MIN_OCR_CONFIDENCE else {*leaders}
    shown = {
        reading.label: reading
        for rank, reading in enumerate(page.readings)
        if reading.label in trusted or rank < _BEST_READINGS
    }
    texts = {label: reading.text for label, reading in shown.items()}
    disputes = [
        Dispute(place.start, place.end, _options(place, text, shown), place.boxes)
        for place in disputed_places(text, texts, page.words)
    ]
    # Blanked, the blocks whose place is free keep their length.
    in_order = "\n".join(
        " " * len(field) if block.role in ("aside", "running-head") else field
        for field, block in fields
    )
    shown.pop(OCR_LABEL, None)
    disputes += _disputes_of_order(in_order, list(shown.values()), page)

    def in_utf16(offset: int) -> int:
        return len(text[:offset].encode("utf-16-le")) // 2

    return [
        replace(dispute, start=in_utf16(dispute.start), end=in_utf16(dispute.end))
        for dispute in sorted(disputes, key=lambda dispute: dispute.start)
    ]


def _options(place: DisputedPlace, base: str, readings: Mapping[str, Reading]) -> list[Option]:
    present, by_text = base[place.start : place.end], defaultdict(list)
    everything = "\n".join(reading.text for reading in readings.values())
    for label, text in place.readings.items():
        # A place's readings lack signs that may be Markdown's, such as asterisks.
        is_present = VisibleText(present).text.split() == text.split()
        by_text[present if is_present else _with_line_breaks(text, everything)].append(
            readings[label]
        )
    options = [
        Option(
            text,
            [reading.title for reading in own],
            may_draft=not text or any(reading.draft is not None for reading in own),
        )
        for text, own in by_text.items()
    ]
    return sorted(options, key=lambda option: -len(option.backends))


def _with_line_breaks(text: str, reading: str) -> str:
    """Return a part of a reading with its line breaks after hyphens, where a space is an error."""

    def restored(found: re.Match[str]) -> str:
        is_broken = re.search(rf"{re.escape(found[1])}\n\s*{re.escape(found[2])}", reading)
        return f"{found[1]}\n" if is_broken else found[0]

    return _HYPHEN_AND_SPACE.sub(restored, text)


def _disputes_of_order(
    text: str, readings: Sequence[Reading], page: PageReadings
) -> Iterator[Dispute]:
    """Yield each line that some reading has before the line that it follows here."""
    visible = VisibleText(text)
    words = words_of(visible.text)
    by_line = groupby(range(len(words)), lambda at: visible.text.rfind("\n", 0, words[at].start))
    lines = {}
    for _, group in by_line:
        indices = list(group)
        if len(letters := "".join(words[at].folded for at in indices)) >= _MIN_LINE_LETTERS:
            lines[indices[0], indices[-1] + 1] = letters
    earlier_in = defaultdict(list)
    for reading in readings:
        own = "".join(word.folded for word in words_of(VisibleText(reading.text).text))
        found = {line: own.find(part) for line, part in lines.items() if own.count(part) == 1}
        for above, line in pairwise(found):
            if found[line] < found[above]:
                earlier_in[line].append(reading.title)
    if not earlier_in:
        return
    boxes = WordBoxes(visible.text, words, page.words)
    for (start, end), titles in earlier_in.items():
        span = visible.written_span(words[start].start, words[end - 1].end)
        note = f"This line comes earlier in {', '.join(titles)}."
        yield Dispute(*span, [], boxes.of(start, end), note)
