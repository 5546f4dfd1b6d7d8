"""A page's part of the NAME.txt.draft that `pdfgauge draft` wrote, and a person may have edited."""

from pdfgauge.check.drafts import DRAFT_SUFFIX
from pdfgauge.check.page_finding import part_like
from pdfgauge.corpus.draft_record import DRAFTED_BY, UNKNOWN
from pdfgauge.corpus.truth_files import tags_of
from pdfgauge.files import read_written_text
from pdfgauge.review.page_readings import PageReadings
from pdfgauge.text.cleanup import clean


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
