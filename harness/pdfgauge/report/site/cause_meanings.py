"""What the name of each cause of errors means."""

from pdfgauge.scoring.causes import Cause

CAUSE_MEANINGS: dict[Cause, str] = {
    "invisible": "Characters that cannot be seen, such as soft hyphens and marks of direction",
    "forms": "The right character in another form, such as a ligature or a look-alike",
    "reversed": "Letters, words, digits or brackets that run in the wrong direction",
    "order": "Lines, columns or cells that come in the wrong order",
    "spacing": "Spaces that were added or lost",
    "unmapped": "A stand-in, such as (cid:7), for a character that could not be decoded",
    "duplicated": "Text that comes twice",
    "missing": "Text that was left out",
    "extra": "Text that is not in the truth",
    "misread": "One character in place of another",
}
