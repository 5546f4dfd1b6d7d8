"""Lines that OCR read, as glyphs for the layout, and as evidence afterwards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

from pdfgauge.external.ocr_words import Word, mean_confidence
from pdfgauge.extractor.drawing import Drawing
from pdfgauge.extractor.geometry import DOWNWARDS, Glyph, around, on_page, turned
from pdfgauge.extractor.ocr.line_crops import LineCrop
from pdfgauge.extractor.ocr.page_reader import Reading, ReadLine
from pdfgauge.extractor.ocr.preprocessing import PreprocessedImage
from pdfgauge.model.document import Block, Box, Line, OcrLine

# These fill only half of their em.
_OPENING, _CLOSING = regex.compile("[「『（(]"), regex.compile("[、。，」』）)]")
_POINTS_ON_A_LINE = 16


@dataclass(frozen=True)
class Placement:
    """Where a preprocessed lies on its page. A level box is in points, but turned as the preprocessed is."""

    area: Box
    preprocessed: PreprocessedImage
    pixels_across: int

    @cached_property
    def points_a_pixel(self) -> float:
        return (self.area[2] - self.area[0]) / self.pixels_across / self.preprocessed.scale

    def level(self, pixels: Box) -> Box:
        height, width = self.preprocessed.grey.shape
        left, top, right, bottom = (
            self.points_a_pixel * each for each in _moved(pixels, -width / 2, -height / 2)
        )
        return _moved((left, top, right, bottom), *self._centre)

    def on_page(self, level: Box) -> Box:
        x, y = self._centre
        return on_page(_moved(turned(_moved(level, -x, -y), self.preprocessed.skew), x, y), 0)

    def points_along(self, crop: LineCrop) -> NDArray[np.float64]:
        """On the page, down the middle of a line."""
        start, end = crop.box[crop.runs_down :: 2]
        places = np.linspace(start, end, 2 * _POINTS_ON_A_LINE + 1)[1::2]
        spots = [(crop.middle, at) if crop.runs_down else (at, crop.middle) for at in places]
        return np.array([self.on_page(self.level((*each, *each)))[:2] for each in spots])

    @property
    def _centre(self) -> tuple[float, float]:
        return (self.area[0] + self.area[2]) / 2, (self.area[1] + self.area[3]) / 2


@dataclass(frozen=True, eq=False)
class Recognized:
    line: ReadLine
    placement: Placement

    @cached_property
    def box(self) -> Box:
        return self.placement.on_page(self.placement.level(self.line.crop.box))

    def box_of(self, words: list[Word]) -> Box:
        crop = self.line.crop
        start, end = min(each.start for each in words), max(each.end for each in words)
        if self.line.is_upside_down:
            start, end = crop.image.width - end, crop.image.width - start
        left, top, right, bottom = crop.box
        first, last = (top, bottom) if crop.runs_down else (left, right)
        start, end = (min(max(first + each - crop.side, first), last) for each in (start, end))
        part = (left, start, right, end) if crop.runs_down else (start, top, end, bottom)
        return self.placement.on_page(self.placement.level(part))

    @cached_property
    def glyph(self) -> Glyph:
        """One for the whole line, which OCR has in the order of reading already."""
        line, crop = self.line, self.line.crop
        left, top, right, bottom = crop.box
        spine = (
            (crop.middle, top, crop.middle, bottom)
            if crop.runs_down
            else (left, crop.middle, right, crop.middle)
        )
        start, middle, end, _ = turned(self.placement.level(spine), -line.angle)
        size = self.placement.points_a_pixel * line.size
        if line.reader.script == "Han":
            start -= size / 2 * bool(_OPENING.match(line.text))
            end += size / 2 * bool(_CLOSING.match(line.text[-1]))
        return Glyph(line.text, start, end, middle, size, "")


def draw(drawing: Drawing, reading: Reading, found: list[Recognized]) -> None:
    for each in found:
        drawing.glyphs[each.line.angle].append(each.glyph)
        drawing.is_vertical |= each.line.angle == DOWNWARDS and each.line.reader.is_vertical
    if found:
        drawing.rules += map(found[0].placement.level, reading.rules)


def with_evidence(
    blocks: list[Block], found: list[Recognized], file: str | None, page: int
) -> list[tuple[Block, list[Recognized]]]:
    """Give the lines that OCR read their evidence, and their boxes on the page as scanned."""
    places = [(block, place) for block in blocks for place in range(len(block.lines))]
    boxes = np.array([block.lines[place].box for block, place in places]).reshape(-1, 4)
    parts: dict[int, list[Recognized]] = {}
    for each in found if places else ():
        glyph = each.glyph
        centre = (glyph.left + glyph.right) / 2
        x, y, _, _ = turned((centre, glyph.middle, centre, glyph.middle), each.line.angle)
        outside = np.maximum(boxes[:, :2] - (x, y), (x, y) - boxes[:, 2:]).max(axis=1)
        if outside.min() < glyph.size / 2:
            parts.setdefault(int(outside.argmin()), []).append(each)
    by_block: dict[int, tuple[Block, list[Recognized]]] = {}
    for index, own in parts.items():
        block, place = places[index]
        block.lines[place] = _evidence(block.lines[place], own, file, page)
        by_block.setdefault(id(block), (block, []))[1].extend(own)
    for block, own in by_block.values():
        for cell in block.cells:
            cell.box = own[0].placement.on_page(cell.box)
        block.box = around([each.box for each in block.lines] + [each.box for each in block.cells])
    return list(by_block.values())


def _evidence(line: Line, parts: list[Recognized], file: str | None, page: int) -> OcrLine:
    boxes = [each.box for each in parts]
    has_text_layer_too = sum(len(each.line.text) + 1 for each in parts) < len(line.text)
    return OcrLine(
        line.text,
        around(boxes + [line.box] * has_text_layer_too),
        line.direction,
        "",
        line.size,
        file=file,
        page=page,
        confidence=round(mean_confidence([word for each in parts for word in each.line.words]), 3),
        engine="+".join(dict.fromkeys(name for each in parts for name in each.line.engines)),
    )


def _moved(box: Box, x: float, y: float) -> Box:
    return float(box[0] + x), float(box[1] + y), float(box[2] + x), float(box[3] + y)
