"""The tables, charts and sections of a report, before they become HTML or Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class DisplayCell:
    text: str
    # The number that the text shows, by which the column sorts.
    value: float | None = None
    # An address relative to the site's root.
    link: str = ""
    # A name may come from the user, so Markdown shows it as code.
    is_name: bool = False
    is_best: bool = False
    # An error from 0 to 1, such as a CER, to shade the cell by.
    heat: float | None = None
    # What the text means, shown where the pointer rests on it.
    hint: str = ""


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[DisplayCell]
    rows: Sequence[Sequence[DisplayCell]]
    notes: Sequence[str] = ()
    link: str = ""
    is_sortable: bool = True
    # Its names keep their links in Markdown, and on a phone each of its rows is a card.
    is_advice: bool = False

    def holds_figures(self, column: int) -> bool:
        return any(row[column].value is not None for row in self.rows)


@dataclass(frozen=True)
class Chart:
    """An SVG chart and its data. For a heat map the site shows the table, whose cells are links."""

    name: str
    svg: str
    figures: Table
    is_heat_map: bool = False

    @property
    def path(self) -> str:
        return f"charts/{self.name}.svg"


@dataclass(frozen=True)
class Fold:
    """Blocks that the site shows only once the reader opens them. Markdown always shows them."""

    summary: str
    blocks: Sequence[str | Table]


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    blocks: Sequence[str | Table | Chart | Fold]


def headings(*texts: str) -> list[DisplayCell]:
    return [DisplayCell(text) for text in texts]
