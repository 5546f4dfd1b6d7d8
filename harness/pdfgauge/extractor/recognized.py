"""Putting the words that OCR found into reading order, by the same layout as glyphs."""

from collections.abc import Iterator
from itertools import groupby
from statistics import median

from pdfgauge.extractor.document import Box, Page
from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import DOWNWARDS, Glyph, turned
from pdfgauge.extractor.layout import lay_out
from pdfgauge.programs.tesseract import Word

# In the usual thickness of a line's ink.
_WIDEST_SPACE = 0.85
_EM = 0.9
# The paper is taken to be this much larger than the text on it.
_MARGIN = 1.1


def text_in_order(words: list[Word], points_a_pixel: float, rules: list[Box]) -> str:
    if not words:
        return ""
    drawing = Drawing(rules=rules)
    lines = [list(line) for _, line in groupby(words, lambda word: word.line)]
    thicknesses = [min(right - left, bottom - top) for left, top, right, bottom in map(_box, lines)]
    usual = median(thicknesses)
    for line in lines:
        left, top, right, bottom = _box(line)
        angle = DOWNWARDS if bottom - top > 2.5 * (right - left) and len(line) > 1 else 0
        drawing.is_vertical |= bool(angle)
        for piece in _pieces(line, angle, usual):
            left, top, right, bottom = (
                points_a_pixel * each for each in turned(_box(piece), -angle)
            )
            text = "".join(" " * word.follows_space + word.text for word in piece).strip()
            size = points_a_pixel * usual * _EM
            drawing.glyphs[angle].append(Glyph(text, left, right, (top + bottom) / 2, size, ""))
    _, _, width, height = (_MARGIN * points_a_pixel * each for each in _box(words))
    return Page(1, width, height, lay_out(drawing, (0, 0, width, height))).text()


def _pieces(line: list[Word], angle: int, thickness: float) -> Iterator[list[Word]]:
    """OCR has a line's words in logical order already. They part only where a gutter may be."""
    piece = line[:1]
    for word in line[1:]:
        (start, _, end, _), (left, _, right, _) = (
            turned(_box(each), -angle) for each in (piece, [word])
        )
        if max(left - end, start - right) > _WIDEST_SPACE * thickness:
            yield piece
            piece = []
        piece.append(word)
    yield piece


def _box(words: list[Word]) -> Box:
    lefts, tops, rights, bottoms = zip(*(word.box for word in words), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
