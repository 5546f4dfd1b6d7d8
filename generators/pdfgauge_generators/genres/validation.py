"""Checking that a genre's PDF shows its truth, with a copy in which each run has its own colour.

The copy says where each run's glyphs are, and the PDF's own pixels say whether a reader sees them.
No text layer is read.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import playa
import pypdfium2
from numpy.typing import NDArray
from selectolax.lexbor import LexborNode

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.html_tags import BLOCKS
from pdfgauge.model.document import Box
from pdfgauge_generators.composed_document import Colour
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.genres.design import mark_of
from pdfgauge_generators.genres.document import RUN, GenreDocument
from pdfgauge_generators.validation import (
    check_glyph_count,
    check_not_clipped,
    colour_of,
    inked_glyphs,
)

_PIXELS_PER_POINT = 3
# In levels of one colour channel, between a glyph and what is behind it.
_MIN_CONTRAST = 40
# In points: a smaller glyph, such as a vowel mark, may cover no whole pixel.
_MIN_GLYPH_SIDE = 3
# A renderer may add this share of glyphs, such as hyphens at the ends of lines.
_MAX_STRAY_SHARE = 0.002
_MIN_LEADER = 4
_FLOATING = ("aside", "figure", "figcaption", "caption")

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class _Glyph:
    page: int
    box: Box
    # The number of its outline in its font.
    code: int


def validate(pdf: bytes, marked: bytes, document: GenreDocument, truth: Truth) -> None:
    glyphs = _glyphs_by_colour(marked, document)
    pages = list(zip(_pixels(pdf), _pixels(marked), strict=True))
    shown = []
    for run in document.root().css(RUN):
        own = glyphs.pop(mark_of(run), [])
        if _inherited(run, "data-optional") is not None:
            continue
        check_glyph_count(len(own), min(_glyph_counts(document, run.text())), run.text())
        contrasts = [_contrast(glyph, mark_of(run), *pages[glyph.page]) for glyph in own]
        if _inherited(run, "data-hidden") is not None:
            if contrasts and np.median(np.concatenate([[0], *contrasts])) >= _MIN_CONTRAST:
                raise FixtureError(f"{_quote(run)} should be hidden, but can be seen")
            continue
        for glyph, contrast in zip(own, contrasts, strict=True):
            if _is_large(glyph) and contrast.max(initial=0) < _MIN_CONTRAST:
                raise FixtureError(f"{_quote(run)} cannot all be seen on page {glyph.page + 1}")
        if own:
            shown.append((run, own))
    if "data-hidden" not in document.html:
        check_not_clipped(pdf)
    _check_order(shown)
    _check_pages(shown)
    _check_nothing_else([glyph for rest in glyphs.values() for glyph in rest], document, truth)


def _glyphs_by_colour(marked: bytes, document: GenreDocument) -> dict[Colour, list[_Glyph]]:
    spaces = {face.width(" ") for face in document.faces}
    drawn: dict[Colour, list[_Glyph]] = defaultdict(list)
    with playa.parse(marked, space="screen") as opened:
        for page, content in enumerate(opened.pages):
            for text in content.texts:
                drawn[colour_of(text)] += [
                    _Glyph(page, glyph.bbox, glyph.cid)
                    for glyph in inked_glyphs(text, spaces)
                    if glyph.text != "\N{IDEOGRAPHIC SPACE}"
                ]
    return drawn


def _pixels(pdf: bytes) -> Iterator[Pixels]:
    """Yield each page as a viewer shows it, but with no smoothing, which would mix colours."""
    with pypdfium2.PdfDocument(pdf) as opened:
        opened.init_forms()
        for page in opened:
            bitmap = page.render(
                scale=_PIXELS_PER_POINT, rev_byteorder=True, no_smoothtext=True, no_smoothpath=True
            )
            yield bitmap.to_numpy()[..., :3].copy()


def _glyph_counts(document: GenreDocument, text: str) -> Iterator[int]:
    """Yield how many glyphs the text takes in the body's fonts, and in the display fonts."""
    for fonts in (document.fonts, document.display_fonts):
        yield sum(face.inked_glyphs(piece) for piece, face in fonts.split(text, bold=False))


def _contrast(glyph: _Glyph, mark: Colour, real: Pixels, marked: Pixels) -> NDArray[np.int16]:
    """Return how much each pixel of the glyph differs from the background in the real PDF."""
    left, top, right, bottom = (max(round(side * _PIXELS_PER_POINT), 0) for side in glyph.box)
    area = slice(max(top - 2, 0), bottom + 2), slice(max(left - 2, 0), right + 2)
    is_ink = (marked[area] == mark).all(axis=2)
    seen = real[area].astype(np.int16)
    if is_ink.all():
        return np.zeros(0, np.int16)
    behind = np.median(seen[~is_ink], axis=0).astype(np.int16)
    contrast: NDArray[np.int16] = np.abs(seen[is_ink] - behind).max(axis=1)
    return contrast


def _is_large(glyph: _Glyph) -> bool:
    left, top, right, bottom = glyph.box
    return min(right - left, bottom - top) >= _MIN_GLYPH_SIDE


def _check_order(shown: list[tuple[LexborNode, list[_Glyph]]]) -> None:
    """Check that each block starts below or beyond the start of the block before it."""
    flows: dict[int, dict[int, tuple[LexborNode, list[_Glyph]]]] = defaultdict(dict)
    for run, glyphs in shown:
        parents = list(_ancestors(run))
        flow = next((node.mem_id for node in parents if node.tag in _FLOATING), 0)
        block = next(node for node in parents if node.tag in BLOCKS)
        # The text of a cell that spans rows may stand beside any of them.
        if _inherited(run, "rowspan") in (None, "1"):
            flows[flow].setdefault(block.mem_id, (block, []))[1].extend(glyphs)
    for flow_blocks in flows.values():
        for (first, before), (second, after) in pairwise(flow_blocks.values()):
            common = _common_ancestor(first, second)
            frame = (
                _inherited(common, "data-vertical") is not None,
                _inherited(common, "dir") == "rtl",
            )
            page, along, line_end = _start(before, *frame)
            next_page, next_along, next_line_end = _start(after, *frame)
            is_later = next_along > along or next_line_end > line_end + 1
            if next_page < page or (next_page == page and not is_later):
                raise FixtureError(f"out of order: {_quote(second)} is not after {_quote(first)}")


def _check_pages(shown: list[tuple[LexborNode, list[_Glyph]]]) -> None:
    """Check that text with `data-page` is on that page, as a table of contents says."""
    for run, glyphs in shown:
        if (page := _inherited(run, "data-page")) and glyphs[0].page + 1 != int(page):
            raise FixtureError(f"{_quote(run)} is on page {glyphs[0].page + 1}, not {page}")


def _start(glyphs: list[_Glyph], is_vertical: bool, is_rtl: bool) -> tuple[int, float, float]:
    """Return the page of a block's first line, where the line starts, and its far side."""

    def in_frame(box: Box) -> tuple[float, float, float]:
        left, top, right, bottom = box
        if is_vertical:
            return top, -right, -left
        return -right if is_rtl else left, top, bottom

    page, (_, near, far) = glyphs[0].page, in_frame(glyphs[0].box)
    places = (in_frame(glyph.box) for glyph in glyphs if glyph.page == page)
    return page, min(place[0] for place in places if near <= (place[1] + place[2]) / 2 <= far), far


def _check_nothing_else(unmarked: list[_Glyph], document: GenreDocument, truth: Truth) -> None:
    """Check that the glyphs outside the runs are no more than the truth's optional parts."""
    # A long row of one glyph is a leader or a line to write on.
    rows = ([*row] for _, row in groupby(unmarked, lambda glyph: glyph.code))
    drawn = sum(len(row) for row in rows if len(row) < _MIN_LEADER)
    # Line numbers are runs, and the truth has only a placeholder for them.
    parts = (part for part in truth.optional if part.kind != "line-number")
    allowed = sum(max(_glyph_counts(document, part.text)) * part.count for part in parts)
    if drawn > allowed + _MAX_STRAY_SHARE * len(truth.text):
        raise FixtureError(f"{drawn - allowed} glyphs were drawn that are not in the truth")


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """Yield the node and the elements round it, innermost first."""
    current: LexborNode | None = node
    while current and current.tag != "body":
        yield current
        current = current.parent


def _common_ancestor(first: LexborNode, second: LexborNode) -> LexborNode:
    above = {node.mem_id for node in _ancestors(second)}
    return next(node for node in _ancestors(first) if node.mem_id in above)


def _inherited(node: LexborNode, attribute: str) -> str | None:
    holders = (found for found in _ancestors(node) if attribute in found.attributes)
    return next((holder.attributes[attribute] or "" for holder in holders), None)


def _quote(node: LexborNode) -> str:
    return f"“{node.text().strip()[:24]}”"
