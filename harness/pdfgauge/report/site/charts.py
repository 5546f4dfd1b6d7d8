"""Tables drawn as SVG charts. One file serves light and dark pages, and its text stays text."""

import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from matplotlib.transforms import Bbox

from pdfgauge.report.site.blocks import DisplayCell, Table
from pdfgauge.text.display import printable

# Placeholder colours that the SVG's own style sheet replaces.
_FOREGROUND, _BACKGROUND = "#010203", "#fdfcfb"
_THEME = (
    "svg{--ink:#1c2128;--paper:#fff;fill:var(--ink)}"
    "@media(prefers-color-scheme:dark){svg{--ink:#e4e8ee;--paper:#14181e}}"
)
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], _FOREGROUND),
    **dict.fromkeys(["xtick.color", "ytick.color"], _FOREGROUND),
    **dict.fromkeys(["figure.facecolor", "axes.facecolor"], _BACKGROUND),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon"], False),
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "svg.fonttype": "none",
    "svg.hashsalt": "pdfgauge",
    "text.parse_math": False,
    "text.hinting": "none",
    "hatch.linewidth": 0.5,
}
_COLOURS = matplotlib.colormaps["YlOrBr"]
_CAUSE_COLOURS = "#88ccee #ddcc77 #ee8866 #77aadd #44bb99 #cc99dd #bbcc33 #bbbbbb #ffaabb #eedd88"
_HATCHES = ("..", "xx", "////", "", "\\\\\\\\", "++", "oo", "----", "||||", "**")
# Each stands out from white and from the dark page.
_LINE_COLOURS = ("#d9730d", "#2b8fd6", "#1fa37a", "#c063b5", "#8c8c8c")
_MARKERS = "os^Dv<>"
# What a scatter chart's table says of each point.
UNBEATEN, NOT_RANKED, UNMARKED = "yes", "not ranked", "-"
_POINT_STYLES: dict[str, dict[str, Any]] = {
    UNMARKED: {"color": "#d9730d", "marker": "o", "markersize": 4.7},
    UNBEATEN: {"color": "#2b8fd6", "marker": "D", "label": "* Unbeaten by any ranked backend"},
    NOT_RANKED: {"color": "#8c8c8c", "marker": "o", "fillstyle": "none", "label": "Not ranked"},
}
_ROW_INCHES = 0.27
_MAX_LABEL_LENGTH = 32
_NOTE_WIDTH = 64
# The height of an axis with its ticks and title, in points.
_BELOW_AXIS = 38
_RISES = (0, 8, -8, 16, -16, 26, -26, 36, 48)


class Axis(NamedTuple):
    """A scatter chart's horizontal axis. `scale` turns a cell's value into the title's unit."""

    title: str
    left_is: str
    scale: float = 1


def heat_colours(cer: float) -> tuple[str, str]:
    """Return a cell's background and text colour. A square root spreads out the small errors."""
    depth = math.sqrt(min(max(cer, 0), 1))
    return to_hex(_COLOURS(depth)), "#000000" if depth < 0.72 else "#ffffff"


def heat_map(table: Table) -> str:
    width, height = len(table.columns) - 1, len(table.rows)
    with _figure(table, 0.58 * width, _ROW_INCHES * height) as (axes, svg_file):
        cells = [(x, y, cell) for y, row in enumerate(table.rows) for x, cell in enumerate(row[1:])]
        colours = [
            _BACKGROUND if cell.heat is None else heat_colours(cell.heat)[0] for *_, cell in cells
        ]
        mesh = axes.pcolormesh([[0] * width] * height, edgecolors=_BACKGROUND, linewidth=1)
        mesh.set(array=None, facecolor=colours)
        for x, y, cell in cells:
            colour = _FOREGROUND if cell.heat is None else heat_colours(cell.heat)[1]
            text, weight = (f"{cell.text}*", "bold") if cell.is_best else (cell.text, "normal")
            label = axes.text(x + 0.5, y + 0.55, text, ha="center", va="center", size=8)
            label.set(color=colour, weight=weight, in_layout=False)
        names = map(_label, table.columns[1:])
        axes.set_xticks([x + 0.5 for x in range(width)], names, rotation=35, ha="left")
        axes.set_yticks([y + 0.5 for y in range(height)], [_label(row[0]) for row in table.rows])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
        _write_notes(axes, table, 8)
    return svg_file.getvalue()


def stacked_bars(table: Table) -> str:
    places = range(len(table.rows))
    with _figure(table, 6.2, _ROW_INCHES * max(len(places), 3)) as (axes, svg_file):
        ends = [0.0 for _ in places]
        styles = zip(table.columns[1:], _CAUSE_COLOURS.split(), _HATCHES, strict=True)
        for column, (cause, colour, hatch) in enumerate(styles, 1):
            widths = [row[column].value or 0 for row in table.rows]
            if any(widths):
                bars = axes.barh(places, widths, left=ends, color=colour, label=cause.text)
                for bar in bars:
                    bar.set(hatch=hatch, edgecolor="#333333", linewidth=0.4)
                ends = [end + width for end, width in zip(ends, widths, strict=True)]
        axes.set_yticks(places, [_label(row[0]) for row in table.rows])
        axes.set(xlabel="Strict CER (shorter is better)", ylim=(len(places) - 0.4, -0.6))
        axes.set_xlim(0, 1.03 * max(ends) or 1)
        if any(ends):
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handleheight=1.4)
        _write_notes(axes, table, _BELOW_AXIS)
    return svg_file.getvalue()


def scatter(table: Table, axis: Axis, *, higher_is_better: bool) -> str:
    """Draw each row (backend, expense, score, mark) as a point in the style of its mark."""
    with _figure(table, 7.5, 4.4) as (axes, svg_file):
        points = [(axis.scale * (row[1].value or 0), row[2].value or 0) for row in table.rows]
        for mark, style in _POINT_STYLES.items():
            if marked := list(compress(points, (row[3].text == mark for row in table.rows))):
                axes.plot(*zip(*marked, strict=True), linestyle="", clip_on=False, **style)
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1.02), ncols=2, borderaxespad=0)
        expenses, errors = zip(*points, strict=True)
        _scale_expenses(axes, expenses)
        top = 1.1 * max(errors) + 0.01
        axes.set(ylim=(-0.03 * top, top))
        better = "higher" if higher_is_better else "lower"
        axes.set(xlabel=f"{axis.title} (left is {axis.left_is})")
        axes.set(ylabel=f"{table.columns[2].text} ({better} is better)")
        axes.grid(color="#888888", alpha=0.25)
        # Backends may share a point, so the label shows which of them is marked.
        labels = [_label(row[0]) + (" *" if row[3].text == UNBEATEN else "") for row in table.rows]
        _label_points(axes, points, labels)
    return svg_file.getvalue()


def _scale_expenses(axes: Axes, expenses: Sequence[float]) -> None:
    """Make the horizontal axis logarithmic, with a place for 0 if any expense is 0."""
    positive = [expense for expense in expenses if expense > 0] or [1]
    if min(expenses) > 0:
        axes.set(xscale="log", xlim=(min(positive) / 2, max(positive) * 5))
    else:
        first = 10.0 ** math.floor(math.log10(min(positive)))
        axes.set_xscale("symlog", linthresh=first)
        axes.set_xlim(-0.4 * first, max(positive) * 5)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())


def lines(table: Table, axis: str, steps: Sequence[int], backends: Sequence[str]) -> str:
    """Draw each row (backend, measure, values) as a line, styled by its place in `backends`."""
    with _figure(table, 3.6, 2.4) as (first, svg_file):
        panels = {"CER": first}
        for backend, measure, *cells in table.rows:
            if measure.text not in panels:
                panels[measure.text] = first.inset_axes((1.2, 0, 1, 1))
            place = backends.index(backend.text)
            panels[measure.text].plot(
                steps,
                [cell.value or 0 for cell in cells],
                color=_LINE_COLOURS[place % len(_LINE_COLOURS)],
                marker=_MARKERS[place % len(_MARKERS)],
                markersize=5,
                markerfacecolor="none",
                clip_on=False,
                label=_label(backend),
            )
        for name, axes in panels.items():
            is_error = axes is first
            axes.set_ylim(0, max(1.05 * axes.dataLim.ymax, 0.01) if is_error else 1)
            title = f"{name} (lower is better)" if is_error else name
            axes.set(xticks=steps, xlabel=axis, ylabel=title)
            axes.grid(color="#888888", alpha=0.25)
        first.legend(loc="lower left", bbox_to_anchor=(0, 1.02), ncols=4, borderaxespad=0)
        _write_notes(first, table, _BELOW_AXIS)
    return svg_file.getvalue()


def _label_points(axes: Axes, points: list[tuple[float, float]], labels: list[str]) -> None:
    """Put each label in the nearest free place, with a line to its point if that is far."""
    positions = axes.transData.transform(points)
    taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in positions]
    offsets = [(side, rise) for rise in _RISES for side in (9, -9)]
    for point, (x, y), label in zip(points, positions, labels, strict=True):
        width = 4.9 * len(label)
        lefts = {9: x + 9, -9: x - 9 - width}
        boxes = {
            (side, rise): Bbox.from_bounds(lefts[side], y + rise - 4, width, 8)
            for side, rise in offsets
        }
        inside = [key for key, box in boxes.items() if axes.bbox.contains(box.x0, y + key[1])]
        side, rise = min(inside or offsets, key=lambda offset: boxes[offset].count_overlaps(taken))
        taken.append(boxes[side, rise])
        line = {"arrowstyle": "-", "color": "#888888", "linewidth": 0.5, "shrinkB": 1}
        start = {"relpos": (1 if side < 0 else 0, 0.5), "shrinkA": 0}
        axes.annotate(
            label,
            point,
            (side, rise),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
            size=8,
            arrowprops=line | start if rise else None,
        )


def _write_notes(axes: Axes, table: Table, drop: int) -> None:
    """Write the table's notes `drop` points below the axes, since a picture is copied alone."""
    if text := textwrap.fill(printable(" ".join(table.notes)), _NOTE_WIDTH):
        axes.annotate(text, (0, 0), (0, -drop), "axes fraction", "offset points", va="top", size=8)


def _label(cell: DisplayCell) -> str:
    text = printable(cell.text)
    return text if len(text) <= _MAX_LABEL_LENGTH else f"{text[:15]}…{text[-16:]}"


@contextmanager
def _figure(table: Table, width: float, height: float) -> Iterator[tuple[Axes, io.StringIO]]:
    """Yield axes of this size in inches, and a buffer that holds the SVG after the block."""
    with matplotlib.rc_context(matplotlib.rcParamsDefault), warnings.catch_warnings():
        matplotlib.rcParams.update(_STYLE)
        # The browser draws the text, with fonts that have these glyphs.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((width, height), dpi=72)
        raw, themed = io.StringIO(), io.StringIO()
        yield figure.add_axes((0, 0, 1, 1)), themed
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        metadata["Title"] = printable(table.caption)
        figure.savefig(raw, format="svg", bbox_inches="tight", metadata=metadata)
    svg = raw.getvalue().replace(_FOREGROUND, "var(--ink)").replace(_BACKGROUND, "var(--paper)")
    themed.write(svg.replace("</style>", f"{_THEME}</style>", 1))
