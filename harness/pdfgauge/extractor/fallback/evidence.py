"""The evidence for the lines that OCR read: their confidence, engine and box on the scan."""

from dataclasses import replace

import numpy as np

from pdfgauge.external.ocr_words import mean_confidence
from pdfgauge.extractor.fallback.doubtful_numbers import numbers_to_review
from pdfgauge.extractor.fallback.placed_lines import PlacedLine
from pdfgauge.extractor.geometry import enclosing_box, turned
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Block, Line, OcrLine, ReviewItem


def with_evidence(
    blocks: list[Block],
    read: list[PlacedLine],
    file: str | None,
    page: int,
    params: ExtractorParams,
) -> tuple[list[Block], list[ReviewItem]]:
    """Return the blocks with an OcrLine for each line from OCR, and the numbers to review."""
    blocks = list(blocks)
    review: list[ReviewItem] = []
    for index, parts_by_line in _parts_by_block(blocks, read).items():
        block, lines = blocks[index], list(blocks[index].lines)
        for number, parts in parts_by_line.items():
            lines[number] = _ocr_line(lines[number], parts, file, page)
        parts = [part for parts in parts_by_line.values() for part in parts]
        cells = [replace(cell, box=parts[0].placement.skewed(cell.box)) for cell in block.cells]
        box = enclosing_box([line.box for line in lines] + [cell.box for cell in cells])
        blocks[index] = replace(block, box=box, lines=lines, cells=cells)
        review += numbers_to_review(cells, parts, params)
    return blocks, review


def _parts_by_block(
    blocks: list[Block], read: list[PlacedLine]
) -> dict[int, dict[int, list[PlacedLine]]]:
    """Return what OCR read, by the index of the block and then of the line that it went into."""
    places = [(at, line) for at, block in enumerate(blocks) for line in range(len(block.lines))]
    boxes = np.array([line.box for block in blocks for line in block.lines])
    found: dict[int, dict[int, list[PlacedLine]]] = {}
    for part in read if places else ():
        centre, middle = (part.piece.left + part.piece.right) / 2, part.piece.middle
        x, y, _, _ = turned((centre, middle, centre, middle), part.read.angle)
        distances = np.maximum(boxes[:, :2] - (x, y), (x, y) - boxes[:, 2:]).max(axis=1)
        if distances.min() < part.piece.size / 2:
            block, line = places[distances.argmin()]
            found.setdefault(block, {}).setdefault(line, []).append(part)
    return found


def _ocr_line(line: Line, parts: list[PlacedLine], file: str | None, page: int) -> OcrLine:
    boxes = [part.box for part in parts]
    has_text_layer_too = sum(len(part.read.text) + 1 for part in parts) < len(line.text)
    return OcrLine(
        line.text,
        enclosing_box([*boxes, line.box] if has_text_layer_too else boxes),
        line.direction,
        "",
        line.size,
        file=file,
        page=page,
        confidence=round(mean_confidence([word for part in parts for word in part.read.words]), 3),
        engine="+".join(dict.fromkeys(name for part in parts for name in part.read.engines)),
    )
