"""Numbers that a person should look at. None is ever corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import regex

from pdfgauge.external.ocr_words import Word
from pdfgauge.extractor.fallback.placed_lines import PlacedLine
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.model.document import Cell, ReviewItem

_NUMBER = regex.compile(r"\d+(?:[.,:/٫٬-]\d+)*")
# This includes any groups of thousands, which only the larger numbers of a column have.
_WHOLE_PART = regex.compile(r"(?<![\d.,٫])[-−+]?\d+(?:[,.'٬ ]\d{3}(?!\d)|,\d\d(?=,\d))*")


def numbers_to_review(
    cells: list[Cell], lines: list[PlacedLine], params: ExtractorParams
) -> Iterator[ReviewItem]:
    """Yield the numbers of a block that do not fit their column, or that OCR is unsure of."""
    listed = []
    for cell, usual in _misfits(cells, params.min_alike_cells):
        if inside := [line for line in lines if _is_in(line, cell)]:
            listed += inside
            confidence = min(word.confidence for line in inside for word in line.read.words)
            reason = f"its column has the form {usual}"
            yield ReviewItem(cell.text, cell.box, round(confidence, 3), reason)
    for line in (line for line in lines if line not in listed):
        for number, words in _numbers(line.read.words):
            if (
                confidence := min(word.confidence for word in words)
            ) < params.min_number_confidence:
                yield ReviewItem(number, line.box_of(words), round(confidence, 3), "low confidence")


def _numbers(words: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    """Yield each number in a line, and the OCR word that each of its characters came from."""
    texts = [f" {word.text}" if word.follows_space else word.text for word in words]
    owners = [word for word, text in zip(words, texts, strict=True) for _ in text]
    for number in _NUMBER.finditer("".join(texts)):
        yield number[0], owners[number.start() : number.end()]


def _misfits(cells: list[Cell], min_alike: int) -> Iterator[tuple[Cell, str]]:
    """Yield each cell that lacks the usual form of its column of numbers, with that form."""
    columns = defaultdict(list)
    for cell in cells:
        if cell.text and cell.column_span == 1 and (cell.row or _NUMBER.match(cell.text)):
            columns[cell.column].append(cell)
    for column in columns.values():
        usual, alike = Counter(_form(cell.text) for cell in column).most_common(1)[0]
        if "0" in usual and alike >= min_alike and 2 * alike >= len(column):
            yield from ((cell, usual) for cell in column if _form(cell.text) != usual)


def _form(text: str) -> str:
    """Return the form of a number: that of £1,250.50 is £0.00."""
    return regex.sub(r"\d", "0", _WHOLE_PART.sub("0", text))


def _is_in(line: PlacedLine, cell: Cell) -> bool:
    left, top, right, bottom = line.box
    x, y = (left + right) / 2, (top + bottom) / 2
    return cell.box[0] <= x <= cell.box[2] and cell.box[1] <= y <= cell.box[3]
