"""Finding the heads that an output repeats where a table goes on over a page break."""

from collections import Counter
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

    def repeats(row: str) -> dict[str, int]:
        """Return the row's surplus or, as wrapped cells come in any order, that of its words."""
        if surplus(row) or not all(map(surplus, words := row.split())):
            return {row: surplus(row)}
        times = Counter(words)
        count = min(surplus(word) // uses for word, uses in times.items())
        return {word: count * uses for word, uses in times.items()}

    heads: Counter[str] = Counter()
    for rows in _tables(truth):
        # If its last row comes twice as well, the whole table is doubled.
        if len(rows) <= 2 or not any(repeats(rows[0]).values()) or any(repeats(rows[-1]).values()):
            continue
        count = len(rows) - 2
        for row in rows[: min(_MAX_HEAD_ROWS, count)]:
            parts = repeats(row)
            least = min(parts.values())
            if not (count := min(count, least)):
                break
            for part, copies in parts.items():
                heads[part] = min(heads[part] + copies * count // least, surplus(part))
    yield from (OptionalPart("running-head", part, count) for part, count in heads.items())


def _tables(truth: str) -> Iterator[list[str]]:
    """Yield each stretch of lines with tabs. A head goes on past a row that is one wide cell."""
    lines = groupby(truth.splitlines(), lambda line: "\t" in line.strip())
    groups = [list(group) for _, group in lines]
    for index, rows in enumerate(groups):
        if "\t" in rows[0].strip():
            between, following = [*groups[index + 1 : index + 3], [], []][:2]
            is_head = len(rows) <= _MAX_HEAD_ROWS and len(between) == 1 and between[0].strip()
            yield rows + following if is_head else rows
