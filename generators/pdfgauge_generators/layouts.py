"""The layouts that a suite can name. Lengths are in points."""

from dataclasses import dataclass
from typing import Literal

_A4 = (595, 842)
_A6 = (298, 420)


@dataclass(frozen=True)
class Layout:
    paper: tuple[int, int] = _A4
    margin: float = 62
    font_size: float = 11
    # This multiplies the script's usual line height.
    leading: float = 1
    # In a vertical layout these are tiers, one above the other.
    columns: int = 1
    column_gap: float = 24
    vertical: bool = False
    justified: bool = False
    title_across: bool = False
    # An empty figure at the head of the first column, so that the second starts higher.
    figure_height: float = 0
    ruled: bool = True
    ruby: bool = False
    footnotes: bool = False
    running_heads: bool = False
    drawing_order: Literal["reading", "interleaved", "shuffled"] = "reading"
    overprinted: bool = False
    turned: Literal["no", "by-rotate-key", "sideways"] = "no"
    needs: Literal["", "table", "list", "ruby", "note"] = ""

    @property
    def flow(self) -> str:
        return "vertical" if self.vertical else "columns" if self.columns > 1 else "one-column"

    @property
    def line_space(self) -> float:
        """The distance between the margins, along the lines."""
        return self.paper[1 if self.vertical else 0] - 2 * self.margin

    @property
    def column_depth(self) -> float:
        return self.paper[0 if self.vertical else 1] - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.line_space - (self.columns - 1) * self.column_gap) / self.columns

    @property
    def column_pitch(self) -> float:
        return self.column_width + self.column_gap


LAYOUTS = {
    "one-column": Layout(),
    "justified": Layout(margin=150, justified=True),
    "two-columns": Layout(columns=2, margin=50),
    "three-columns": Layout(columns=3, margin=40, column_gap=20, font_size=10),
    "title-across": Layout(columns=2, margin=50, title_across=True, justified=True),
    "staggered": Layout(columns=2, margin=50, title_across=True, figure_height=90),
    "interleaved": Layout(columns=2, margin=50, title_across=True, drawing_order="interleaved"),
    "shuffled": Layout(columns=2, margin=50, title_across=True, drawing_order="shuffled"),
    "vertical": Layout(paper=(595, 420), margin=45, vertical=True),
    "vertical-tiers": Layout(paper=(420, 595), margin=45, vertical=True, columns=2),
    "vertical-ruby": Layout(paper=(595, 420), margin=45, vertical=True, ruby=True, needs="ruby"),
    "ruby": Layout(ruby=True, needs="ruby"),
    "list": Layout(needs="list"),
    "footnotes": Layout(footnotes=True, needs="note"),
    "running-heads": Layout(paper=_A6, margin=44, running_heads=True),
    "ruled-table": Layout(needs="table"),
    "borderless-table": Layout(ruled=False, needs="table"),
    "rotated": Layout(turned="by-rotate-key"),
    "sideways": Layout(turned="sideways"),
    "overprinted": Layout(overprinted=True),
}
