"""A page's part of the NAME.txt.draft that `pdfgauge draft` wrote, and a person may have edited."""

from rapidfuzz import fuzz

from pdfgauge.check.drafts import DRAFT_SUFFIX
from pdfgauge.corpus.draft_record import DRAFTED_BY, UNKNOWN
from pdfgauge.corpus.truth_files import tags_of
from pdfgauge.files import read_written_text
from pdfgauge.review.page_readings import PageReadings
from pdfgauge.text.cleanup import clean

# Below this similarity, out of 100, the page is taken not to be in the draft.
_MIN_SIMILARITY = 80
# A search for more characters at once is slow.
_SOUGHT_CHARACTERS = 400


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
    parts = (_part_like(clean(reading.text), text) for reading in readings)
    return next(((drafter, part) for part in parts if part), None)


def _part_like(page: str, draft: str) -> str:
    """Return the lines of the draft from where the page starts to where it ends, or nothing."""
    first = fuzz.partial_ratio_alignment(page[:_SOUGHT_CHARACTERS], draft)
    if not first or first.score < _MIN_SIMILARITY:
        return ""
    rest = draft[draft.rfind("\n", 0, first.dest_start + 1) + 1 :]
    last = fuzz.partial_ratio_alignment(page[-_SOUGHT_CHARACTERS:], rest[: 2 * len(page)])
    end = last.dest_end if last else 0
    part = rest[:end].rstrip() + rest[len(rest[:end].rstrip()) :].partition("\n")[0]
    return part if fuzz.ratio(page, part) >= _MIN_SIMILARITY else ""
