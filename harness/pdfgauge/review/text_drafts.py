"""A page's part of the NAME.txt.draft that `pdfgauge draft` wrote, and a person may have edited."""

import re

from rapidfuzz import fuzz

from pdfgauge.check.drafts import DRAFT_SUFFIX
from pdfgauge.corpus.draft_record import DRAFTED_BY, UNKNOWN
from pdfgauge.corpus.truth_files import tags_of
from pdfgauge.files import read_written_text
from pdfgauge.review.page_readings import PageReadings
from pdfgauge.text.cleanup import clean

# Below this similarity, out of 100, the page is taken not to be in the draft.
_MIN_SIMILARITY = 80
# It is slow to compare the whole page at each line, so its head is compared first.
_HEAD_CHARACTERS = 400
_FILLED_LINE = re.compile(r".+")


def text_draft(page: PageReadings) -> tuple[str, str] | None:
    """Return the drafter and the page's text in the PDF's draft, or None if there is none."""
    path = page.file.path.with_suffix(DRAFT_SUFFIX)
    if not path.is_file():
        return None
    drafter = tags_of(page.file.path).get(DRAFTED_BY, UNKNOWN)
    text = "\n".join(read_written_text(path).splitlines())
    if page.file.preflight.pages == 1:
        return drafter, text
    # The draft does not mark where its pages end, so its drafter's reading is sought in it.
    readings = sorted(page.readings, key=lambda reading: reading.label != drafter)
    parts = (part_like(clean(reading.text), text) for reading in readings)
    return next(((drafter, part) for part in parts if part), None)


def part_like(page: str, draft: str) -> str:
    """Return the lines of the draft from where the page starts to where it ends, or nothing."""
    head, lines = page[:_HEAD_CHARACTERS], [line.span() for line in _FILLED_LINE.finditer(draft)]
    starts = [
        start
        for start, _ in lines
        if fuzz.ratio(head, draft[start : start + len(head)]) >= _MIN_SIMILARITY
    ]
    if not page or not starts:
        return ""

    def similarity(start: int, end: int) -> float:
        return fuzz.ratio(page, draft[start:end])

    # The pages of a form all start and end alike, so the whole page decides.
    near = max(starts, key=lambda start: similarity(start, start + len(page)))
    ends = (end for start, end in lines if near <= start < near + 2 * len(page))
    end = max(ends, key=lambda end: similarity(near, end))
    # Text that was typed into the page may have shifted the first guess at its start.
    nearby = (start for start in starts if abs(start - near) < len(page))
    start = max(nearby, key=lambda start: similarity(start, end))
    return draft[start:end] if similarity(start, end) >= _MIN_SIMILARITY else ""
