"""The parts of a long text, table or list that a page has room for."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup

from pdfgauge.report.site.error_marks import marked
from pdfgauge.scoring.error_spans import LocatedErrors

_MAX_CHARACTERS = 160
_CONTEXT = 25


def excerpt(text: str, limit: int = _MAX_CHARACTERS) -> Markup:
    """Return the start of a text as one line of HTML, with its invisible characters shown."""
    line = " ".join(text.split())
    return marked(LocatedErrors(line[:limit] + "…" if len(line) > limit else line, b""), "")


def quoted(text: str, limit: int = _MAX_CHARACTERS) -> Markup:
    """Return an excerpt in quotation marks, which keeps its own direction inside a sentence."""
    return Markup("“<bdi>{}</bdi>”").format(excerpt(text, limit))


def passage(text: str, start: int, end: int) -> str:
    """Return a part of a text with a few words on either side, and an ellipsis where it is cut."""
    first, last = max(start - _CONTEXT, 0), end + _CONTEXT
    # A cut is made at a space, if the script has one in reach.
    before = "…" + text[first:start].split(" ", 1)[-1] if first else text[: max(start, 0)]
    after = text[end:last].rsplit(" ", 1)[0] + "…" if last < len(text) else text[end:]
    return before + text[max(start, 0) : end] + after


def row_runs(height: int, wanted: Iterable[int], limit: int) -> list[tuple[range, bool]]:
    """Divide the rows into runs, with True for those that are shown.

    Of more than `limit` rows, only the first wanted ones are shown, each with its neighbours.
    """
    if height <= limit:
        return [(range(height), True)]
    near = {row + step for row in wanted for step in (-1, 0, 1) if 0 <= row + step < height}
    shown = set(sorted(near)[:limit])
    runs = ((list(rows), key) for key, rows in groupby(range(height), shown.__contains__))
    # A note that one row is left out would take as much room as that row.
    return [(range(rows[0], rows[-1] + 1), is_shown or len(rows) == 1) for rows, is_shown in runs]
