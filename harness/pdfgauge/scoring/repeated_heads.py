"""Finding the heads that an output repeats where a table goes on over a page break."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from pdfgauge.corpus.truth import OptionalPart
from pdfgauge.text.fast_replacement import Replacer

_MAX_HEAD_ROWS = 3

_unspaced = Replacer(dict.fromkeys(" \t\n\r\f\u00a0\u2005\u202f\u3000", ""))


def repeated_heads(truth: str, output: str) -> Iterator[OptionalPart]:
    """Yield the top rows of the truth's tables that the output has more often, as optional."""
    if "\t" not in truth:
        return
    wanted, got = _unspaced(truth), _unspaced(output)

    @cache
    def surplus(row: str) -> int:
        # The truth has each of its rows at least once.
        copies = got.count(letters := _unspaced(row))
        return max(copies - wanted.count(letters), 0) if copies > 1 else 0

    heads: dict[str, int] = {}
    for is_table, lines in groupby(truth.splitlines(), lambda line: "\t" in line.strip()):
        rows = list(lines)
        # If its last row comes twice as well, the whole table is doubled.
        if is_table and len(rows) > 2 and surplus(rows[0]) and not surplus(rows[-1]):
            count = min(surplus(rows[0]), len(rows) - 2)
            for row in rows[: min(_MAX_HEAD_ROWS, len(rows) - 2)]:
                if count := min(count, surplus(row)):
                    heads[row] = min(heads.get(row, 0) + count, surplus(row))
    yield from (OptionalPart("running-head", row, count) for row, count in heads.items())
