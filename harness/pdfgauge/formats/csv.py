"""Reading a table from CSV, as spreadsheets save it."""

import csv
import io
import re
from itertools import dropwhile

from pdfgauge.errors import InputError
from pdfgauge.formats.text import table_block
from pdfgauge.model.document import Cell, Document, Page
from pdfgauge.model.structure import MAX_GRID_PLACES

# Where the decimal mark is a comma, spreadsheets separate cells with semicolons.
_DELIMITERS = ",;\t"
_DECLARATION = re.compile(r"\s*sep=([^\r\n])[\r\n]", re.IGNORECASE)


def parse_csv(text: str, source: object) -> Document:
    """Read one table, without empty rows, a title above it or lines of notes below it."""
    declared = _DECLARATION.match(text)
    text = text[declared.end() :] if declared else text
    try:
        rows = _rows(text, declared[1] if declared else _delimiter(text, source), strict=True)
    except csv.Error as error:
        raise InputError(f"{source}: not valid CSV ({error}); check its quotation marks") from None
    if any(any(row[1:]) for row in rows):
        rows = list(dropwhile(lambda row: not any(row[1:]), rows))
        while len(rows[-1]) == 1:
            rows.pop()
    if len(rows) * max(map(len, rows), default=0) > MAX_GRID_PLACES:
        raise InputError(f"{source}: over the limit of {MAX_GRID_PLACES:,} rows times columns")
    cells = [
        Cell(content.strip(), row, column)
        for row, contents in enumerate(rows)
        for column, content in enumerate(contents)
    ]
    return Document([Page(blocks=[table_block(cells, "all", can_span=False)])])


def _delimiter(text: str, source: object) -> str:
    """Return the delimiter that splits most rows, or of several the one that splits all alike."""
    widths = {sign: list(map(len, _rows(text, sign, strict=False))) for sign in _DELIMITERS}
    likely = [sign for sign, own in widths.items() if 2 * own.count(1) <= len(own) and sign in text]
    even = [sign for sign in likely if len(set(widths[sign])) == 1]
    if len(signs := even or likely or [","]) > 1:
        raise InputError(
            f"{source}: its cells may be separated by {' or '.join(map(repr, signs))}; "
            "say which in a first line such as sep=;"
        )
    return signs[0]


def _rows(text: str, delimiter: str, *, strict: bool) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [row for row in rows if "".join(row).strip()]
