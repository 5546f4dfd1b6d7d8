"""A table's rows as lines."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

# Pages write colspan="1000" for "the whole row".
_MAX_COLUMNS_SPANNED = 50


class Cell(NamedTuple):
    text: str
    columns: int
    rows: int

    @classmethod
    def of(cls, text: str, attributes: Mapping[str, str | None]) -> "Cell":
        columns = min(_span(attributes.get("colspan")), _MAX_COLUMNS_SPANNED)
        return cls(text, columns, _span(attributes.get("rowspan")))


def rows_as_text(rows: Iterable[list[Cell]]) -> str:
    """Tabs between cells. The places that a cell spans are empty, so columns stay in line."""
    lines = []
    free_from: dict[int, int] = {}
    for number, row in enumerate(rows):
        texts: list[str] = []
        for cell in row:
            while free_from.get(len(texts), 0) > number:
                texts.append("")
            if cell.rows > 1:
                places = range(len(texts), len(texts) + cell.columns)
                free_from.update(dict.fromkeys(places, number + cell.rows))
            texts += [cell.text, *[""] * (cell.columns - 1)]
        if any(texts):
            lines.append("\t".join(texts))
    return "\n".join(lines)


def _span(written: str | None) -> int:
    return max(int(written[:6]), 1) if written and written.isdecimal() else 1
