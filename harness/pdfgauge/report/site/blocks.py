"""What a report is made of, before it is HTML or Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class DisplayCell:
    text: str
    # A cell that has one is a figure, and its column sorts by it.
    value: float | None = None
    # From the top of the site.
    link: str = ""
    # It may be the user's own words.
    is_name: bool = False
    is_best: bool = False
    # A CER, to shade the cell by.
    heat: float | None = None
    anchor: str = ""


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[DisplayCell]
    rows: Sequence[Sequence[DisplayCell]]
    notes: Sequence[str] = ()
    link: str = ""
    is_sortable: bool = True

    def holds_figures(self, column: int) -> bool:
        return any(row[column].value is not None for row in self.rows)


@dataclass(frozen=True)
class Chart:
    """A picture and its figures. The site shows a heat map's figures, which can be followed."""

    name: str
    svg: str
    figures: Table
    is_heat_map: bool = False

    @property
    def path(self) -> str:
        return f"charts/{self.name}.svg"


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    blocks: Sequence[str | Table | Chart]


def headings(*texts: str) -> list[DisplayCell]:
    return [DisplayCell(text) for text in texts]
